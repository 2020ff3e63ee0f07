"""Choosing a back end: the fastest that was asked for, starts and passes the check."""

from __future__ import annotations

import importlib.util
import logging
import os
import sys
import timeit
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from motion_gen.core.errors import InputError

from . import check, exported
from .backend import Backend, BackendUnusable
from .checkpoint import Checkpoint
from .config import Config
from .graph.transformer import Target
from .onnx_backend import CpuBackend, CudaBackend, has_cuda

PRECISIONS = ("float32", "fp16", "int8", "int4")
# The precisions that each back end has.
BACK_ENDS = {
    "onnx-cuda": PRECISIONS,
    "torch-cuda": PRECISIONS[:2],
    "tensorrt": PRECISIONS[:2],
    "cpu": PRECISIONS,
    "torch-cpu": PRECISIONS[:2],
}
DEVICES = ("auto", "cuda", *BACK_ENDS)
_GPU_WEIGHTS = 20e6  # a smaller denoiser is quick enough on one core
_INT8_WEIGHTS = 5e6  # a smaller one gains little from fewer bits
_CPU_PROBE_STEPS = 4  # the CPU's graph is the same for any number, so the check need not run all

log = logging.getLogger(__name__)


class BackendChoice(NamedTuple):
    """A back end that has started and passed its check."""

    backend: Backend
    device: str
    precision: str
    error: float  # the denoiser's, relative to float32


def choose(
    model: Checkpoint,
    device: str,
    precision: str,
    threads: int | None,
    history_frames: int,
    steps: int,
) -> BackendChoice:
    """Starts the first back end that suits `device` and `precision` and passes the check.

    The check runs steps of the usual `history_frames` and `steps`, so a GPU has captured those.
    """
    if threads is not None and not 1 <= threads <= 256:
        raise InputError(f"threads must be from 1 to 256, not {threads}")
    threads = threads or _usual_threads(model.config)
    tries = candidates(model.config, device, precision)
    if all(name.endswith("cpu") for name, _ in tries):
        steps = min(steps, _CPU_PROBE_STEPS)
    if exported.is_exported(model.folder):
        check.verify_export(CpuBackend(model, Target(), threads, briefly=True), model)

    @cache
    def probes() -> list[check.Probe]:
        reference = CpuBackend(model, Target(), threads, briefly=True)
        return check.record(reference, model, history_frames, steps)

    failures: dict[str, list[str]] = {}  # what was tried, by why it failed

    def passing() -> Iterator[BackendChoice]:
        for name, bits in tries:
            try:
                expected = None if (name, bits) == ("cpu", "float32") else probes()
                backend = _start(model, name, bits, threads)
                off_by = check.verify(backend, model, expected, bits) if expected else 0.0
            except InputError:
                raise
            except Exception as error:  # ONNX Runtime's errors have no other common base
                reason = str(error).strip().partition("\n")[0]
                failures.setdefault(reason, []).append(f"{name} {bits}")
            else:
                yield BackendChoice(backend, name, bits, off_by)

    choices = passing()
    best = next(choices, None)
    reasons = "; ".join(f"{', '.join(tried)}: {reason}" for reason, tried in failures.items())
    if best is None:
        raise InputError(f"cannot run {model.folder} on {device} in {precision}: {reasons}")
    if precision == "auto" and (best.device, best.precision) == ("onnx-cuda", "int8"):
        # Some versions of its kernel unpack all the weights first, which is slower than fp16.
        best = min(best, next(choices, best), key=lambda each: _seconds(each.backend, probes()))
    if reasons:
        log.warning("using %s %s instead of %s", best.device, best.precision, reasons)
    return best


def candidates(config: Config, device: str, precision: str) -> list[tuple[str, str]]:
    """The back ends and precisions to try, best first."""
    if device not in DEVICES:
        raise InputError(f"unknown device {device!r}: use {', '.join(DEVICES)}")
    if precision not in ("auto", *PRECISIONS):
        raise InputError(f"unknown precision {precision!r}: use auto, {', '.join(PRECISIONS)}")
    names = [device]
    if device == "cuda":
        names = ["onnx-cuda", "torch-cuda", "tensorrt"]
    elif device == "auto":
        names = [*(_usable_gpu_back_ends() if config.layer_weights > _GPU_WEIGHTS else []), "cpu"]

    # A Jetson's step takes as long as reading the weights; a workstation's, as launching kernels.
    on_gpu = ["int8", "fp16", "float32"] if is_jetson() else ["fp16", "float32"]
    on_cpu = ["int8", "float32"] if config.layer_weights > _INT8_WEIGHTS else ["float32"]
    if precision != "auto":
        on_gpu = on_cpu = [precision]
    found = [(name, bits) for bits in on_gpu for name in names if not name.endswith("cpu")]
    found += [(name, bits) for bits in on_cpu for name in names if name.endswith("cpu")]
    found = [(name, bits) for name, bits in found if bits in BACK_ENDS[name]]
    if not found:
        raise InputError(f"{device} has no {precision}: use {' or '.join(BACK_ENDS[device])}")
    return found


def _usable_gpu_back_ends() -> list[str]:
    """Those that `auto` considers and whose runtime is installed with CUDA."""
    found = ["onnx-cuda"] if has_cuda() else []
    if has_nvidia_gpu() and importlib.util.find_spec("torch"):
        found.append("torch-cuda")
    return found


def has_nvidia_gpu() -> bool:
    """Whether its driver is loaded, on Linux or under WSL."""
    marks = "/proc/driver/nvidia/version", "/usr/lib/wsl/lib/libcuda.so.1"
    return is_jetson() or any(Path(mark).exists() for mark in marks)


def is_jetson() -> bool:
    return Path("/etc/nv_tegra_release").exists()


def _seconds(backend: Backend, probes: list[check.Probe]) -> float:
    return min(
        timeit.repeat(lambda: [backend.run(each.step) for each in probes], repeat=3, number=1)
    )


def _usual_threads(config: Config) -> int:
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    return max(1, min(cores // 2, 8)) if config.layer_weights > _GPU_WEIGHTS else 1


def _start(model: Checkpoint, name: str, precision: str, threads: int) -> Backend:
    if name == "cpu":
        return CpuBackend(model, Target(precision), threads)
    if name == "onnx-cuda":
        return CudaBackend(model, precision)
    if name == "tensorrt":
        from .tensorrt_backend import TensorRtBackend

        return TensorRtBackend(model, precision)
    if not importlib.util.find_spec("torch"):
        raise BackendUnusable("torch is not installed")
    from .torch_backend import TorchBackend

    return TorchBackend(model, precision, name.removeprefix("torch-"))
