"""The last step: the actor is made to go after lost ground harder than its reward taught it to.

The gains mix a few of its inputs, so they fold into its first layer and cost nothing to run. They
were chosen on the validation motions and the gait's styles, as the most that added no falls.
"""

from __future__ import annotations

from pathlib import Path

import numpy as np
import onnx
from onnx import numpy_helper

from motion_gen.core.files import atomic_path
from motion_gen.sim.trackers.builtin import MEMORY_SHAPE, SLIP, WANTED_VELOCITY

# Forward, then to the left.
SLIP_GAINS = (2.0, 1.5)
CATCH_UP_PER_S = (1.3, 0.5)  # wanted speed that is added for each metre of lost ground
SPEED_GAIN = 1.08


def write_chasing(selected: Path, path: Path) -> None:
    """`selected` is a file that `export` wrote. The estimator's inputs stay as they are."""
    model = onnx.load(selected)
    tensors = {tensor.name: tensor for tensor in model.graph.initializer}
    reads, mean, weight, bias = (
        numpy_helper.to_array(tensors[name]) for name in ("reads", "mean", "actor.0.w", "actor.0.b")
    )
    extra = _added(reads[0] % MEMORY_SHAPE[1]) @ weight
    for name, values in (("actor.0.w", weight + extra), ("actor.0.b", bias + mean @ extra)):
        tensors[name].CopyFrom(numpy_helper.from_array(values, name))
    with atomic_path(path) as draft:
        onnx.save(model, draft)


def _added(columns: np.ndarray) -> np.ndarray:
    """What each input adds to each other, given the column of the memory that each is from."""
    added = np.zeros((len(columns), len(columns)), np.float32)
    for axis in range(2):
        slip = np.flatnonzero(columns == SLIP.start + axis)
        speeds = np.flatnonzero(columns == WANTED_VELOCITY.start + axis)
        added[slip, slip], added[speeds, speeds] = SLIP_GAINS[axis] - 1, SPEED_GAIN - 1
        added[slip, speeds] = -CATCH_UP_PER_S[axis]
    return added
