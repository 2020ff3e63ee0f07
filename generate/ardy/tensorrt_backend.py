"""A step run as one TensorRT engine, through ONNX Runtime."""

from __future__ import annotations

import ctypes
import hashlib

import onnxruntime as ort

from motion_gen.core.files import cache_folder

from .backend import BackendUnusable, StepResult
from .checkpoint import Checkpoint
from .config import TOKEN_FRAMES, WINDOW_TOKENS, Config
from .graph.builder import Graph
from .graph.inputs import ALIGNMENT, Step, arrange
from .graph.step import step_graph
from .graph.transformer import Target
from .onnx_backend import CUDA, open_session

_LIBRARY = "libnvinfer.so.10"


class TensorRtBackend:
    """A `Backend` with one engine for steps of any size. It is built once, and cached."""

    def __init__(self, model: Checkpoint, precision: str) -> None:
        try:
            ctypes.CDLL(_LIBRARY)
        except OSError as error:
            raise BackendUnusable(f"TensorRT is not installed: there is no {_LIBRARY}") from error
        config = self._config = model.config
        graph = step_graph(model, Target(precision, gpu=True, fused=False))
        digest = hashlib.sha256(ort.__version__.encode())  # TensorRT's own key omits the weights
        for values in graph.weights.values():
            digest.update(values.data)
        most = WINDOW_TOKENS - config.generated_tokens
        # The graph's types say what is float16. trt_fp16_enable would let the scores be so too.
        options = {
            "trt_engine_cache_enable": True,
            "trt_engine_cache_path": str(cache_folder() / f"tensorrt-{digest.hexdigest()[:20]}"),
            "trt_profile_min_shapes": profile(graph, config, 1, 0, 1, 1),
            "trt_profile_opt_shapes": profile(graph, config, 3, 1, 6, 2),
            "trt_profile_max_shapes": profile(
                graph, config, 3, most, most + ALIGNMENT, config.num_base_steps
            ),
        }
        providers = [("TensorrtExecutionProvider", options), CUDA]
        self._session = open_session(graph, providers, threads=1, weights_as_inputs=False)

    def run(self, step: Step) -> StepResult:
        return StepResult(*self._session.run(None, arrange(self._config, step, padded=True)))


def profile(graph: Graph, config: Config, passes: int, known: int, far: int, steps: int) -> str:
    """The inputs' shapes in TensorRT's notation, for `known` history and `far` future tokens."""
    generated, slots = config.generated_tokens, max(1, known)
    sizes = {
        "iterations": steps,
        "passes": passes,
        "history_frames": slots * TOKEN_FRAMES,
        "history_tokens": slots,
        "window_tokens": known + generated,
        "generated_rows": passes * generated,
        "far_rows": far,
        "rows": passes * (generated + slots + 3) + far,
    }
    shapes = []
    for given in graph.inputs:
        dims = given.type.tensor_type.shape.dim
        if any(dim.dim_param for dim in dims):
            shape = (str(sizes.get(dim.dim_param, dim.dim_value)) for dim in dims)
            shapes.append(f"{given.name}:{'x'.join(shape)}")
    return ",".join(shapes)
