"""The checks that a repaired clip must pass, or be refused."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import numpy as np

from motion_gen.core.errors import Violation
from motion_gen.core.g1 import TOUCH_M
from motion_gen.core.joints import FEET, LINKS, PELVIS, TORSO, Array
from motion_gen.core.limits import Limits
from motion_gen.core.motion import Motion
from motion_gen.core.poses import Poses
from motion_gen.core.robot import Robot
from motion_gen.core.shapes import capsules, clearances, collision_pairs
from motion_gen.safety.gate import Gate

from .feet import outlines

_STRAY_M = 0.4  # further from the source, it is another motion
_DEPTH_M = 0.005
_SKATE_M_S, _SKATE_FRAMES = 0.02, 25  # a mean over at least that many frames
_BATCH_FRAMES = 250  # keeps the clearances of a long clip in the processor's cache


def first_violation(
    motion: Motion, source: Poses, robot: Robot, limits: Limits
) -> Violation | None:
    """The first of: straying from `source`, floor depth, overlap, a crossed limit."""
    for start in range(0, len(motion), _BATCH_FRAMES):
        frames = slice(start, start + _BATCH_FRAMES)
        for check, parts, values, limit in _measures(motion[frames], source[frames], robot):
            if values.max() > limit:
                frame, part = divmod(int(values.argmax()), len(parts))
                return Violation(check, start + frame, parts[part], values.max(), limit, "m")
    return Gate(robot, limits).check_motion(motion)


def skate(motion: Motion, robot: Robot) -> Violation | None:
    """Whether the supporting foot slides too much on average; its frame is the worst."""
    points = outlines(*robot.link_poses(motion.qpos))
    speeds = np.linalg.norm(np.diff(points[..., :2], axis=0), axis=-1) * motion.fps
    low = np.maximum(points[1:, ..., 2], points[:-1, ..., 2]) < TOUCH_M
    touching = low.any(axis=(1, 2))
    slides = np.where(touching, np.where(low, speeds, np.inf).min(axis=(1, 2)), 0.0)
    mean = slides.sum() / max(touching.sum(), _SKATE_FRAMES)
    if mean <= _SKATE_M_S:
        return None
    part = "the mean slide of the supporting foot"
    return Violation("skate", int(slides.argmax()) + 1, part, mean, _SKATE_M_S, "m/s")


def _measures(
    motion: Motion, source: Poses, robot: Robot
) -> Iterator[tuple[str, Sequence[str], Array, float]]:
    positions, rotations = robot.link_poses(motion.qpos)
    links = [PELVIS, TORSO, *FEET]
    strays = np.linalg.norm(positions[:, links] - source.positions[:, links], axis=-1)
    parts = [f"the distance of {LINKS[link]} from the source" for link in links]
    yield "cannot be followed within the limits", parts, strays, _STRAY_M
    depths = -outlines(positions, rotations)[..., 2].min(axis=-1)
    yield "floor", [f"the depth of {LINKS[foot]}" for foot in FEET], depths, _DEPTH_M
    names = [LINKS[shape.link] for shape in capsules(robot)]
    parts = [f"the overlap of {names[a]} and {names[b]}" for a, b in collision_pairs(robot)]
    yield "self-collision", parts, -clearances(robot, positions, rotations), _DEPTH_M
