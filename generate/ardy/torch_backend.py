"""The graphs run by torch: the reference for the start-up check, and CUDA graphs on a GPU."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn

from .backend import Inputs, Iteration, StepShape
from .features import Floats


class TorchBackend:
    """A `Backend` on torch. With fixed `shapes` on a GPU, `denoise` is replayed as a CUDA graph."""

    def __init__(
        self,
        graphs: dict[str, nn.Module],
        device: str = "cpu",
        half: bool = False,
        shapes: Sequence[StepShape] = (),
    ) -> None:
        self.shapes, self._device = shapes, device
        self._graphs = {name: graph.to(device) for name, graph in graphs.items()}
        if half:
            self._graphs["denoise"].get_submodule("stacks").half()
        self._replays: dict[StepShape, _Replay] = {}

    @torch.no_grad()
    def run(self, graph: str, inputs: Inputs) -> Sequence[Floats]:
        outputs = self._graphs[graph](**self._tensors(inputs))
        return [output.cpu().numpy() for output in outputs]

    def iteration(self, shape: StepShape, constant: Inputs) -> Iteration:
        fresh = dict(constant)

        def estimate(noisy: Floats, timestep: int) -> Floats:
            fresh.update(noisy=noisy, timestep=np.array([timestep]))
            if not self.shapes:
                return self.run("denoise", fresh)[0]
            if shape not in self._replays:
                self._replays[shape] = _Replay(self._graphs["denoise"], self._tensors(fresh))
            result = self._replays[shape](fresh)
            fresh.clear()  # the buffers now hold the constants
            return result

        return estimate

    def _tensors(self, inputs: Inputs) -> dict[str, Tensor]:
        return {name: torch.tensor(value, device=self._device) for name, value in inputs.items()}


class _Replay:
    """A module on fixed buffers; on a GPU, captured as one CUDA graph."""

    @torch.no_grad()
    def __init__(self, module: nn.Module, buffers: dict[str, Tensor]) -> None:
        self._module, self._buffers = module, buffers
        self._graph: torch.cuda.CUDAGraph | None = None
        if buffers["noisy"].is_cuda:
            warm_up = torch.cuda.Stream()  # capture needs cuBLAS set up, off the default stream
            warm_up.wait_stream(torch.cuda.current_stream())
            with torch.cuda.stream(warm_up):
                for _ in range(3):
                    module(**buffers)
            torch.cuda.current_stream().wait_stream(warm_up)
            self._graph = torch.cuda.CUDAGraph()
            with torch.cuda.graph(self._graph):
                (self._output,) = module(**buffers)

    @torch.no_grad()
    def __call__(self, changed: Inputs) -> Floats:
        for name, value in changed.items():
            self._buffers[name].copy_(torch.from_numpy(value))
        if self._graph is None:
            (self._output,) = self._module(**self._buffers)
        else:
            self._graph.replay()
        return self._output.cpu().numpy()
