"""A checkpoint as ONNX files, which run without torch."""

from __future__ import annotations

import io
import warnings
from collections.abc import Sequence
from pathlib import Path

import onnx
import torch
from torch import nn

from motion_gen.core.files import atomic_path

from . import check
from .backend import GRAPHS, Inputs
from .config import Config
from .features import Floats
from .graphs import load_graphs
from .statistics import Statistics
from .torch_backend import TorchBackend
from .variants import save_model, store_as_half

_OPSET = 17  # the first with LayerNormalization; JetPack 6's TensorRT reads it


def export(checkpoint: Path, out: Path, half_storage: bool = False) -> None:
    """Writes the new folder `out`, which `Ardy.load` runs as it is.

    `half_storage` rounds the denoiser's weights to float16 to halve their files; the arithmetic
    stays float32.
    """
    config = Config.read(checkpoint / "config.yaml")
    graphs = load_graphs(checkpoint, half_storage)
    with atomic_path(out) as draft:
        Statistics.read(checkpoint, config.channels).write(draft)
        config.write(draft / "config.yaml")
        reference = _Recorder(graphs)
        check.record(reference, config, draft)
        for name, graph in graphs.items():
            model = _trace(name, graph, reference.examples[name])
            if half_storage:
                store_as_half(model)
            save_model(model, draft / f"{name}.onnx")


class _Recorder(TorchBackend):
    """Keeps each graph's last inputs, to trace it with."""

    def __init__(self, graphs: dict[str, nn.Module]) -> None:
        super().__init__(graphs)
        self.examples: dict[str, Inputs] = {}

    def run(self, graph: str, inputs: Inputs) -> Sequence[Floats]:
        self.examples[graph] = dict(inputs)
        return super().run(graph, inputs)


def _trace(name: str, graph: nn.Module, example: Inputs) -> onnx.ModelProto:
    inputs, file = GRAPHS[name], io.BytesIO()
    with warnings.catch_warnings(), torch.no_grad():
        warnings.simplefilter("ignore")  # the tracer's notes are about sizes that are fixed
        torch.onnx.export(
            graph.eval(),
            tuple(torch.tensor(example[key]) for key in inputs),
            file,  # type: ignore[arg-type]
            input_names=list(inputs),
            dynamic_axes={key: dict(enumerate(axes)) for key, axes in inputs.items()},
            opset_version=_OPSET,
            dynamo=False,
        )
    return onnx.load_from_string(file.getvalue())
