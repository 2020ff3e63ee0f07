"""A plain walk, for the checks and measurements at start-up."""

from __future__ import annotations

from motion_gen.core.intent import Velocity
from motion_gen.core.limits import Limits
from motion_gen.core.motion import Motion
from motion_gen.core.robot import Robot
from motion_gen.generate.gait import Gait, Style
from motion_gen.generate.source import HISTORY_FRAMES
from motion_gen.retarget import Retargeter

_VELOCITY = Velocity(0.3, 0.0, 0.2)


def sample_walk(robot: Robot, frames: int) -> Motion:
    """The first `frames` of the gait's walk along a curve, from a stand."""
    limits = Limits.of(robot)
    gait, retargeter = Gait(robot, limits), Retargeter(robot, limits)
    walk = Motion.still(robot.stand(), HISTORY_FRAMES)
    while len(walk) < HISTORY_FRAMES + frames:
        step = gait.step(walk, _VELOCITY, Style())
        assert step  # a velocity has no end
        walk = Motion.join(walk, retargeter.extend(walk, step))
    return walk[HISTORY_FRAMES - 1 :][:frames]
