"""Everything that `check` finds in a clip, as plain values for JSON."""

from __future__ import annotations

import math
from dataclasses import asdict, replace
from functools import cache
from typing import Any

import numpy as np

from motion_gen.core.errors import InputError, Violation
from motion_gen.core.joints import FPS, JOINTS, SIDES, STAND, Array
from motion_gen.core.limits import Limits
from motion_gen.core.motion import Motion
from motion_gen.core.robot import Robot
from motion_gen.generate.playback.loop import seam_of
from motion_gen.safety.gate import Gate
from motion_gen.sim.metrics import measure
from motion_gen.sim.validator import Validator

from .batch import Job

Report = dict[str, Any]


@cache
def judges(robot: Robot, profile: str, tracker: str | None) -> tuple[Limits, Validator]:
    return Limits.of(robot, profile), Validator(robot, tracker)


def report_on(profile: str, tracker: str | None, job: Job) -> Report:
    clip = job.read()
    motion = clip.motion
    if not isinstance(motion, Motion):
        raise InputError(f"{job.source} is a human's motion: `motion-gen retarget` it first")
    limits, validator = judges(job.robot, profile, tracker)
    streamed, figures = motion.resampled(FPS), measure(motion, validator)
    found = [*over_limits(motion, job.robot, limits)[:1], (figures.violation, FPS)]
    violations = [_described(violation, fps) for violation, fps in found if violation]
    landings = np.diff(streamed.contacts.astype(int), axis=0) > 0
    return {
        "file": str(job.source),
        "passed": not violations,
        "violations": violations,
        "notes": [*clip.notes, *figures.notes],
        "frames": len(motion),
        "fps": motion.fps,
        "seconds": motion.seconds,
        "meta": clip.meta,
        "limits": {"profile": profile} | _joint_figures(motion, streamed, limits),
        "contacts": {
            "planted_share": dict(zip(SIDES, motion.contacts.mean(axis=0).tolist(), strict=True)),
            "steps": int(landings.sum()),
            "airborne_share": figures.airborne_share,
            "floor_depth_m": figures.floor_depth_m,
            "self_overlap_m": figures.self_overlap_m,
        },
        "skate": {"mean_m_s": figures.skate_m_s},
        "balance": {"outside_feet_m": figures.imbalance_m},
        "seams": _seams(streamed) | {"loop": seam_of(motion)._asdict()},
        "physics": {
            name: getattr(figures, name)
            for name in ("tracker", "fell", "joint_error_rad", "drift_m", "peak_load_share")
        },
    }


def over_limits(motion: Motion, robot: Robot, limits: Limits) -> list[tuple[Violation, float]]:
    """Crossed limits, each with the rate at which its frames count.

    Accelerations count as they are streamed, at 25 fps; the rest in every frame of the file.
    """
    steady = replace(limits, joint_acceleration=np.full(len(JOINTS), np.inf), acceleration=math.inf)
    found = (
        (Gate(robot, steady).check_motion(motion), motion.fps),
        (Gate(robot, limits).check_motion(motion.resampled(FPS)), FPS),
    )
    return [(violation, fps) for violation, fps in found if violation]


def _described(violation: Violation, fps: float) -> Report:
    return asdict(violation) | {"time_s": violation.frame / fps, "message": violation.describe(fps)}


def _joint_figures(motion: Motion, streamed: Motion, limits: Limits) -> Report:
    excess = np.maximum(limits.lower - motion.joints, motion.joints - limits.upper).clip(0)
    speed = np.abs(_differences(motion.joints, 1)) * motion.fps
    acceleration = np.abs(_differences(streamed.joints, 2)) * FPS**2
    return {
        "position_excess_rad": _worst(excess, motion.fps),
        "speed_share": _worst(speed / limits.joint_speed, motion.fps),
        "acceleration_share": _worst(acceleration / limits.joint_acceleration, FPS),
    }


def _seams(motion: Motion) -> Report:
    """How far each end is from a still stand, and the step least like the two around it."""
    steps = np.diff(motion.joints, axis=0) if len(motion) > 1 else np.zeros_like(motion.joints)
    around = np.pad(steps, ((1, 1), (0, 0)), "edge")
    jumps = np.abs(steps - np.median([around[:-2], steps, around[2:]], axis=0))
    ends = {
        name: {
            "from_stand_rad": float(np.abs(motion.joints[row] - STAND).max()),
            "joint_speed_rad_s": float(np.abs(steps[row]).max() * FPS),
        }
        for name, row in (("start", 0), ("end", -1))
    }
    return ends | {"jump_rad": _worst(np.r_[jumps[:1] * 0, jumps], FPS)}


def _differences(values: Array, order: int) -> Array:
    """Numbered as the gate numbers them, from frame 1."""
    return np.r_[np.zeros_like(values[:1]), np.diff(values, order, axis=0)]


def _worst(values: Array, fps: float) -> Report:
    frame, joint = divmod(int(values.argmax()), len(JOINTS))
    return {"value": float(values[frame, joint]), "joint": JOINTS[joint], "time_s": frame / fps}
