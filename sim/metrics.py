"""Summary measurements of a clip's contacts, balance and physics, for `motion-gen check`."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from motion_gen.core.errors import Unsafe, Violation
from motion_gen.core.g1 import TOUCH_M
from motion_gen.core.joints import FPS, JOINTS
from motion_gen.core.motion import Motion
from motion_gen.core.planar import Pose2

from .body import BodyGeometry
from .checks import BALANCE_S
from .validator import Validator


@dataclass(frozen=True)
class ClipMetrics:
    """What `measure` finds. Geometry is measured at the clip's own rate, and physics at 25 fps."""

    floor_depth_m: float  # the deepest that any part goes
    skate_m_s: float  # the mean speed of the slowest point that is on the floor
    self_overlap_m: float  # the deepest
    airborne_share: float  # of frames with nothing on the floor
    imbalance_m: float  # the furthest that the weight is outside the feet, over a second
    tracker: str
    fell: bool
    joint_error_rad: float  # the mean, up to any fall
    drift_m: float  # between robot and reference at the end
    peak_load_share: float  # the largest mean torque over a second, as a share of the motor's peak
    violation: Violation | None  # its frame is at 25 fps
    notes: list[str]


def measure(motion: Motion, validator: Validator) -> ClipMetrics:
    """Judge a clip as it is. Raises `Unsafe` only if its numbers cannot be simulated."""
    verdict = validator.judge(motion)
    if verdict.violation and not verdict.measures:
        raise Unsafe(verdict.violation)
    body = BodyGeometry(validator.robot, motion.qpos, motion.fps)
    lowest = body.undersides[..., 2].min(axis=1)
    sliding = body.skate[np.isfinite(body.skate)]
    wanted = motion.at(np.array([(len(verdict.qpos) - 1) * motion.fps / FPS])).qpos[0]
    loads = (m.values.max() / 100 for m in verdict.measures if m.parts == JOINTS)
    return ClipMetrics(
        floor_depth_m=max(0.0, -float(lowest.min())),
        skate_m_s=float(sliding.mean()) if len(sliding) else 0.0,
        self_overlap_m=max(0.0, float(body.overlaps.max())),
        airborne_share=float((lowest >= TOUCH_M).mean()),
        imbalance_m=float(body.imbalance(BALANCE_S).max()),
        tracker=validator.tracker.name,
        fell=any(m.check == "fall" and m.violation() for m in verdict.measures),
        joint_error_rad=verdict.joint_error,
        drift_m=Pose2.of(wanted).to(Pose2.of(verdict.qpos[-1])).distance,
        peak_load_share=float(next(loads)),
        violation=verdict.violation,
        notes=verdict.notes,
    )
