"""The graphs run by ONNX Runtime: any shape on a CPU, fixed shapes and bound buffers on a GPU."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime as ort

from .backend import BackendUnusable, Inputs, Iteration, StepShape
from .config import Config
from .features import Floats

Provider = tuple[str, dict[str, Any]]

CPU: Provider = ("CPUExecutionProvider", {})
CUDA: Provider = ("CUDAExecutionProvider", {"use_tf32": 0})  # float32 must mean float32
TENSORRT = "TensorrtExecutionProvider"


def open_session(
    path: Path,
    providers: Sequence[Provider],
    threads: int,
    dimensions: Mapping[str, int] | None = None,
) -> ort.InferenceSession:
    """A session on the first of `providers`. ONNX Runtime would fall back to the CPU unasked."""
    options = ort.SessionOptions()
    options.intra_op_num_threads = threads
    options.log_severity_level = 3
    options.add_session_config_entry("session.force_spinning_stop", "1")  # leave cores to physics
    if not _has_vnni():  # x86's older int8 instructions saturate; the safe ones cost twice as much
        options.add_session_config_entry("session.x64quantprecision", "1")
    for name, size in (dimensions or {}).items():
        options.add_free_dimension_override_by_name(name, size)
    wanted = providers[0][0]
    if wanted not in ort.get_available_providers():
        raise BackendUnusable(f"this ONNX Runtime has no {wanted}; install onnxruntime-gpu")
    # That optimiser would undo the operand order of the `streamed` variant.
    session = ort.InferenceSession(
        path, options, providers, disabled_optimizers={"GemmTransposeFusion"}
    )
    if wanted not in session.get_providers():
        raise BackendUnusable(f"{wanted} did not start; check the driver and its CUDA libraries")
    session.disable_fallback()
    return session


@cache
def _has_vnni() -> bool:
    processors = Path("/proc/cpuinfo")
    return processors.exists() and "vnni" in processors.read_text()


class OnnxBackend:
    """A `Backend` for steps of any shape. `denoise` is the file of the variant to run."""

    shapes: Sequence[StepShape] = ()

    def __init__(
        self, folder: Path, denoise: Path | None, provider: Provider, threads: int
    ) -> None:
        paths = {name: folder / f"{name}.onnx" for name in ("encode", "condition", "decode")}
        if denoise:
            paths["denoise"] = denoise
        self._sessions = {n: open_session(path, [provider], threads) for n, path in paths.items()}

    def run(self, graph: str, inputs: Inputs) -> Sequence[Floats]:
        return self._sessions[graph].run(None, inputs)

    def iteration(self, shape: StepShape, constant: Inputs) -> Iteration:
        def estimate(noisy: Floats, timestep: int) -> Floats:
            inputs = {"noisy": noisy, "timestep": np.array([timestep]), **constant}
            return self.run("denoise", inputs)[0]

        return estimate


class BoundOnnxBackend(OnnxBackend):
    """One session per shape, on buffers that never move, as replaying a CUDA graph requires.

    `kind` is cuda or tensorrt, or cpu for the same steps without a GPU.
    """

    def __init__(
        self,
        folder: Path,
        denoise: Path,
        config: Config,
        shapes: Sequence[StepShape],
        kind: str,
        engines: Path,
    ) -> None:
        super().__init__(folder, None, CPU if kind == "cpu" else CUDA, threads=1)
        self.shapes = shapes
        self._bound = {}
        for shape in shapes:
            # An engine's cache key holds neither the weights nor the input sizes.
            providers = denoise_providers(kind, engines / "-".join(map(str, shape)))
            session = open_session(denoise, providers, 1, shape.dimensions(config))
            outputs = shape.passes, config.generated_tokens, config.token_width
            self._bound[shape] = _Bound(session, "cpu" if kind == "cpu" else "cuda", outputs)

    def iteration(self, shape: StepShape, constant: Inputs) -> Iteration:
        self._bound[shape].write(constant)
        return self._bound[shape].estimate


def denoise_providers(kind: str, engines: Path) -> list[Provider]:
    if kind != "tensorrt":
        return [CPU if kind == "cpu" else (CUDA[0], {**CUDA[1], "enable_cuda_graph": 1})]
    engines.mkdir(parents=True, exist_ok=True)
    # The graph's own types say what is float16. trt_fp16_enable would let the scores be so too.
    options = {
        "trt_cuda_graph_enable": True,
        "trt_engine_cache_enable": True,
        "trt_engine_cache_path": str(engines),
        "trt_timing_cache_enable": True,
        "trt_timing_cache_path": str(engines.parent),
    }
    return [(TENSORRT, options), CUDA]


class _Bound:
    def __init__(self, session: ort.InferenceSession, device: str, outputs: Sequence[int]) -> None:
        self._session, self._binding = session, session.io_binding()
        self._buffers = {}
        for given in session.get_inputs():
            dtype = np.int64 if "int64" in given.type else np.float32
            buffer = ort.OrtValue.ortvalue_from_shape_and_type(given.shape, dtype, device)
            self._binding.bind_ortvalue_input(given.name, buffer)
            self._buffers[given.name] = buffer
        self._output = ort.OrtValue.ortvalue_from_shape_and_type(outputs, np.float32, device)
        self._binding.bind_ortvalue_output(session.get_outputs()[0].name, self._output)

    def write(self, inputs: Inputs) -> None:
        for name, value in inputs.items():
            self._buffers[name].update_inplace(np.ascontiguousarray(value))

    def estimate(self, noisy: Floats, timestep: int) -> Floats:
        self.write({"noisy": noisy, "timestep": np.array([timestep])})
        self._binding.synchronize_inputs()  # the copies are not on the session's stream
        self._session.run_with_iobinding(self._binding)
        return self._output.numpy()
