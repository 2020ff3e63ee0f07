"""The quickest form of a tracker that still does what the original does.

SONIC in float32 cannot validate a plan within a planning cycle on a CPU, and in 8 bits it can.
"""

from __future__ import annotations

import logging
from functools import lru_cache
from pathlib import Path

import numpy as np

from motion_gen.core.joints import FPS
from motion_gen.core.robot import Robot

from .sample_walk import sample_walk
from .trackers import load_tracker, locate_tracker
from .trackers.tracker import TICKS_PER_FRAME, Form, Tracker, is_large
from .worlds import Worlds

TOLERANCE_RAD = 0.02  # of the joint targets, root mean square
FORMS = {  # quickest first
    "in 8 bits": Form.BATCHED | Form.INT8,
    "in 8 bits but for any encoder": Form.BATCHED | Form.INT8 | Form.FLOAT_ENCODER,
    "in float32, all robots at once": Form.BATCHED,
    "in 8 bits, one robot at a time": Form.INT8,
}

log = logging.getLogger(__name__)


def load_fast_tracker(source: str | Path | None, robot: Robot) -> Tracker:
    """As `load_tracker`, but a large policy runs in the first of `FORMS` that passes."""
    path = locate_tracker(source)
    return _fastest(path, robot) if is_large(path) else load_tracker(path)


@lru_cache(maxsize=1)  # a planner has several validators
def _fastest(source: Path, robot: Robot) -> Tracker:
    original = load_tracker(source)
    for how, form in FORMS.items():
        try:
            faster = load_tracker(source, form)
            error = target_error(faster, original, robot)
        except Exception as failure:  # ONNX Runtime's errors have no other common base
            log.warning("%s cannot run %s: %s", original.name, how, failure)
            continue
        if error <= TOLERANCE_RAD:
            log.info("%s runs %s, %.3f rad from the original", original.name, how, error)
            return faster
        off = f"its joint targets are off by {error:.3f} rad, and the limit is {TOLERANCE_RAD}"
        log.warning("%s cannot run %s: %s", original.name, how, off)
    return original


def target_error(candidate: Tracker, original: Tracker, robot: Robot) -> float:
    """How far the joint targets differ, rad RMS, in the states in which the original walks."""
    walk, worlds, gaps = sample_walk(robot, 2 * FPS), Worlds(robot, original), []
    worlds.place(walk)
    for command in worlds.nominal.commands(walk, 0, len(walk) * TICKS_PER_FRAME):
        state = worlds.save(np.zeros(0))
        found = candidate.act(state.memory.copy(), command, state.qpos, state.qvel)
        worlds.tick(command)
        gaps.append(found - worlds.save(np.zeros(0)).targets)
    return float(np.sqrt(np.mean(np.square(gaps))))
