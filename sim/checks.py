"""The validator's checks, on the reference motion and on how the simulated robot followed it.

Trackers stay upright on much that is impossible, so not falling is only one of the checks. Each
looks back a second at most, so drift before that counts for nothing.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from motion_gen.core.errors import Violation
from motion_gen.core.g1 import SUPPORT_M, TOUCH_M
from motion_gen.core.joints import FPS, JOINTS, Array
from motion_gen.core.rotations import quat_to_matrix

from .body import FOOT_NAMES, BodyGeometry, outline, pair_names, trailing_mean
from .trackers.tracker import twist_angle

LOST_HEIGHT_M = 0.3
BALANCE_S = 1.0
LOOK_BACK_FRAMES = FPS + 1
BALANCE_CHECKS = ("balance", "fall", "height", "tilt", "drift", "margin")  # that a stumble fails

_SECOND, _MOMENT = FPS, 12  # frames
_LOST_TILT_RAD = 1.0
_LOW_M, _LEAN_RAD = 0.12, 0.4  # the pelvis's mean errors over a moment
_SLIP_M, _SWERVE_RAD = 0.6, 0.7  # its drift in a second
_CLEARLY_LIFTED_M = 0.08
_DRIFT_FORGIVEN = 0.3  # of the way covered: every tracker cuts a fast stride short


class Measure(NamedTuple):
    """One check's value for each frame and part, (T, parts), and the most that it may be."""

    check: str
    parts: Sequence[str]
    values: Array
    limit: float
    unit: str

    def violation(self) -> Violation | None:
        """The worst frame of the first stretch that is over the limit, if there is one."""
        worst = self.values.max(axis=1)
        within = np.r_[worst <= self.limit, True]
        first = int(within.argmin())
        if within[first]:
            return None
        frame = first + int(worst[first : first + within[first:].argmax()].argmax())
        part = self.parts[self.values[frame].argmax()]
        return Violation(self.check, frame, part, float(worst[frame]), self.limit, self.unit)


def of_reference(wanted: BodyGeometry) -> Iterator[Measure]:
    """The checks on the reference alone, for what no controller could do."""
    heights = wanted.undersides[..., 2]
    yield Measure("self-collision", pair_names(wanted.robot), wanted.overlaps, 0.03, "m")
    yield Measure("floor depth", outline(wanted.robot)[3], -heights, 0.05, "m")
    aloft = _seconds_running(heights.min(axis=1, keepdims=True) > SUPPORT_M)
    yield Measure("support", ["time off the floor"], aloft, 0.7, "s")
    slid = trailing_mean(np.nan_to_num(wanted.skate)[:, None], _SECOND)
    yield Measure("skate", ["the supporting foot's speed"], slid, 0.15, "m/s")
    outside = wanted.imbalance(BALANCE_S)[:, None]
    yield Measure("balance", ["the weight's distance outside the feet"], outside, 0.05, "m")


def of_tracking(wanted: BodyGeometry, actual: BodyGeometry, torques: Array) -> Iterator[Measure]:
    """The checks on how the robot followed the reference. `torques` is (T, 29), N m."""
    height, lean = _pelvis_errors(wanted.qpos, actual.qpos[:, None])
    yield Measure("fall", ["the pelvis's height error"], height, LOST_HEIGHT_M, "m")
    yield Measure("fall", ["the pelvis's tilt error"], lean, _LOST_TILT_RAD, "rad")
    yield Measure("height", ["the pelvis's error"], trailing_mean(height, _MOMENT), _LOW_M, "m")
    yield Measure("tilt", ["the pelvis's error"], trailing_mean(lean, _MOMENT), _LEAN_RAD, "rad")
    errors = trailing_mean(np.abs(actual.qpos[:, 7:] - wanted.qpos[:, 7:]), _MOMENT)
    yield Measure("tracking", [f"{name}'s error" for name in JOINTS], errors, 0.8, "rad")
    yield Measure("tracking", ["the mean joint error"], errors.mean(1, keepdims=True), 0.22, "rad")
    slip, swerve = _drift(wanted.qpos, actual.qpos[:, None])
    yield Measure("drift", ["the pelvis's slip in a second"], slip, _SLIP_M, "m")
    yield Measure("drift", ["the pelvis's swerve in a second"], swerve, _SWERVE_RAD, "rad")
    asked, got = wanted.sole_heights, actual.sole_heights
    stuck = _seconds_running((asked > _CLEARLY_LIFTED_M) & (got < TOUCH_M))
    yield Measure(
        "contact", [f"the {foot}'s delay in lifting" for foot in FOOT_NAMES], stuck, 0.5, "s"
    )
    loose = _seconds_running((asked < TOUCH_M) & (got > _CLEARLY_LIFTED_M))
    yield Measure(
        "contact", [f"the {foot}'s delay in landing" for foot in FOOT_NAMES], loose, 0.5, "s"
    )
    load = 100 * trailing_mean(np.abs(torques), _SECOND) / wanted.robot.torque
    yield Measure("sustained torque", JOINTS, load, 90, "% of its peak")


def of_margin(wanted: Array, nearby: Array, names: Sequence[str]) -> Iterator[Measure]:
    """That robots near the nominal one neither fall nor stagger, which they survive only by luck.

    `wanted` is (T, 36) qpos, and `nearby` (T, N, 36).
    """
    height, lean = _pelvis_errors(wanted, nearby)
    heights, tilts = ([f"the {what} error of {n}" for n in names] for what in ("height", "tilt"))
    yield Measure("margin", heights, height, LOST_HEIGHT_M, "m")
    yield Measure("margin", tilts, lean, _LOST_TILT_RAD, "rad")
    yield Measure("margin", heights, trailing_mean(height, _MOMENT), _LOW_M, "m")
    yield Measure("margin", tilts, trailing_mean(lean, _MOMENT), _LEAN_RAD, "rad")
    slip, swerve = _drift(wanted, nearby)
    yield Measure("margin", [f"the slip of {n}" for n in names], slip, _SLIP_M, "m")
    yield Measure("margin", [f"the swerve of {n}" for n in names], swerve, _SWERVE_RAD, "rad")


def notes(wanted: BodyGeometry, actual: BodyGeometry, first: int) -> list[str]:
    """Remarks on hops, from frame `first` on, that the robot took without leaving the floor."""
    asked, got = (body.sole_heights[first:].min(axis=1) for body in (wanted, actual))
    flights = np.flatnonzero(np.diff(np.r_[False, asked > TOUCH_M, False])).reshape(-1, 2)
    missed = [
        (asked[start:end].max(), start)
        for start, end in flights
        if asked[start:end].max() > 2 * TOUCH_M and got[start : end + 3].max() < TOUCH_M
    ]
    if not missed:
        return []
    height, start = max(missed)
    count = f"{len(missed)} hops, the highest" if len(missed) > 1 else "a hop of"
    return [f"the tracker leaves out {count} {100 * height:.0f} cm at {start / FPS:.2f} s"]


def _pelvis_errors(wanted: Array, actual: Array) -> tuple[Array, Array]:
    """(T, N) each: of the height and the tilt of (T, N, 36) qpos."""
    asked, got = (quat_to_matrix(qpos[..., 3:7])[..., 2, :] for qpos in (wanted[:, None], actual))
    lean = np.arccos((asked * got).sum(axis=-1).clip(-1, 1))
    return np.abs(actual[..., 2] - wanted[:, 2:3]), lean


def _seconds_running(flags: np.ndarray) -> Array:
    """(T, N): for how long each flag has been up."""
    frames = np.arange(1, len(flags) + 1)[:, None]
    return (frames - np.maximum.accumulate(np.where(flags, 0, frames), axis=0)) / FPS


def _drift(wanted: Array, actual: Array) -> tuple[Array, Array]:
    """(T, N) each: how the last second's travel and turn differ, each from its own start."""
    before = np.maximum(np.arange(len(wanted)) - _SECOND, 0)
    qpos = np.concatenate([wanted[:, None], actual], axis=1)
    place = qpos[..., 0] + 1j * qpos[..., 1]
    heading = np.unwrap(twist_angle(qpos[..., 3:7])).T
    travel = (place - place[before]) * np.exp(-1j * heading[before])
    slip, swerve = (
        np.abs(moves[:, 1:] - moves[:, :1]) - _DRIFT_FORGIVEN * np.abs(moves[:, :1])
        for moves in (travel, heading - heading[before])
    )
    return slip, swerve
