"""Choosing a back end: the fastest that was asked for, starts and passes the check."""

from __future__ import annotations

import logging
import os
import sys
from pathlib import Path
from typing import NamedTuple

import onnxruntime as ort

from motion_gen.core.errors import InputError

from . import check, store
from .backend import Backend, BackendUnusable, fixed_shapes
from .config import Config
from .onnx_backend import CPU, BoundOnnxBackend, OnnxBackend

# What each `device` may run on, fastest first.
DEVICES = {
    "cpu": ("cpu",),
    "cuda": ("tensorrt", "onnx-cuda", "torch-cuda"),
    "auto": ("tensorrt", "onnx-cuda", "cpu"),
    **{name: (name,) for name in ("tensorrt", "onnx-cuda", "torch-cuda", "torch-cpu")},
}
PRECISIONS = ("auto", "float32", "fp16", "int8")
_LARGE_WEIGHTS = 20e6  # beyond a CPU's cache, so that reading them sets the time

log = logging.getLogger(__name__)


class BackendChoice(NamedTuple):
    """A back end that has started and passed its check."""

    backend: Backend
    device: str
    precision: str
    error: float  # the denoiser's, relative to float32


def is_large(config: Config) -> bool:
    """Whether the denoiser's weights are too many for a CPU's cache."""
    sizes = config.denoiser
    layer = sizes.latent_dim * (4 * sizes.latent_dim + 2 * sizes.ff_size)
    return 2 * sizes.num_layers * layer > _LARGE_WEIGHTS


def cpu_variant(config: Config, precision: str) -> str:
    return "streamed" if precision == "float32" and is_large(config) else precision


def choose(
    folder: Path, config: Config, device: str, precision: str, threads: int | None, history: int
) -> BackendChoice:
    """Starts the first back end that suits `device` and `precision` and passes the check.

    `history` is the number of history frames that fixed shapes are made for.
    """
    if device not in DEVICES:
        raise InputError(f"unknown device {device!r}: use {', '.join(DEVICES)}")
    if precision not in PRECISIONS:
        raise InputError(f"unknown precision {precision!r}: use {', '.join(PRECISIONS)}")
    if threads is not None and not 1 <= threads <= 256:
        raise InputError(f"threads must be from 1 to 256, not {threads}")
    onnx_folder = store.exported(folder)
    failures: dict[str, list[str]] = {}  # what was tried, by why it failed
    for name, bits in _candidates(config, device, precision):
        try:
            backend = _start(folder, config, name, bits, threads, history)
            off_by = check.verify(backend, config, onnx_folder, bits)
        except InputError:
            raise
        except Exception as error:  # ONNX Runtime's errors have no other common base
            failures.setdefault(str(error), []).append(f"{name} {bits}")
        else:
            for reason, tried in failures.items():
                log.warning("using %s %s instead of %s: %s", name, bits, ", ".join(tried), reason)
            return BackendChoice(backend, name, bits, off_by)
    reasons = "; ".join(f"{', '.join(tried)}: {reason}" for reason, tried in failures.items())
    reasons = reasons or "int8 runs only on the CPU"
    if "cpu" in DEVICES[device] and precision in ("auto", "float32"):
        raise InputError(f"the exported model in {onnx_folder} is damaged or incomplete: {reasons}")
    raise InputError(f"cannot run {folder} on {device} in {precision}: {reasons}")


def _candidates(config: Config, device: str, precision: str) -> list[tuple[str, str]]:
    """A small model gains nothing from a GPU or from fewer bits, so `auto` spares it both."""
    names, large = DEVICES[device], is_large(config)
    if device == "auto" and not (
        large and "CUDAExecutionProvider" in ort.get_available_providers()
    ):
        names = DEVICES["cpu"]
    if precision != "auto":
        return [(name, precision) for name in names if precision != "int8" or name == "cpu"]
    gpus = [name for name in names if not name.endswith("cpu")]
    found = [(name, bits) for bits in ("fp16", "float32") for name in gpus]
    found += [("cpu", "int8")] if "cpu" in names and large else []
    return found + [(name, "float32") for name in names if name not in gpus]


def _start(
    folder: Path, config: Config, name: str, precision: str, threads: int | None, history: int
) -> Backend:
    shapes = fixed_shapes(config, history)
    if name == "cpu":
        cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
        threads = threads or (max(1, min(cores // 2, 8)) if is_large(config) else 1)
        denoise = store.variant(folder, cpu_variant(config, precision))
        return OnnxBackend(store.exported(folder), denoise, CPU, threads)
    if name in ("tensorrt", "onnx-cuda"):
        if "CUDAExecutionProvider" not in ort.get_available_providers():
            raise BackendUnusable("this ONNX Runtime has no GPU support; install onnxruntime-gpu")
        engines = store.work_folder(folder) / f"engines-{precision}-{ort.__version__}"
        denoise, kind = store.variant(folder, precision), name.removeprefix("onnx-")
        return BoundOnnxBackend(store.exported(folder), denoise, config, shapes, kind, engines)
    if not store.has_weights(folder):
        raise BackendUnusable(
            "torch needs the checkpoint's safetensors, and this folder is an export"
        )
    import torch

    from .graphs import load_graphs
    from .torch_backend import TorchBackend

    if name == "torch-cpu":
        return TorchBackend(load_graphs(folder), "cpu", precision == "fp16")
    if not torch.cuda.is_available():
        raise BackendUnusable("torch finds no CUDA device")
    return TorchBackend(load_graphs(folder), "cuda", precision == "fp16", shapes)
