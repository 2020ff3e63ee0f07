"""Meeting hand targets although the robot sags and drifts: the aim is moved by what it misses."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from motion_gen.core.intent import Constraint, LimbTarget
from motion_gen.core.joints import Array
from motion_gen.core.planar import Pose2
from motion_gen.core.robot import Robot
from motion_gen.generate.reaching import link_of

from .command import Outcome, OutcomeKind
from .context import PlanningContext
from .segment import HandMove

MET_M = 0.03
_CLOSE_M = 0.015  # nearer than this, sway hides what is left
_CORRECTIONS, _GAIN = 5, 0.9
_MOST_BIAS_M = 0.3  # a hand that is further off than this is blocked, not sagging


class HandSeeker:
    """Serves one step, whose reaches all profit from what the earlier ones missed by."""

    def __init__(self) -> None:
        self._bias: dict[str, Array] = {}  # by limb, m
        self._corrections = 0
        self._timed: list[tuple[int, LimbTarget]] = []  # each with its frame
        self._measured_until = -1  # frame

    def expect(self, constraints: Sequence[tuple[int, Constraint]]) -> None:
        """Have the hand targets among these measured on their frames, in place of any others."""
        self._timed = [
            (frame, each)
            for frame, each in constraints
            if isinstance(each, LimbTarget) and "hand" in each.limb and frame > self._measured_until
        ]

    def misses_in_passing(self, context: PlanningContext) -> list[str]:
        """In words, of the expected targets whose time has come."""
        due = [target for frame, target in self._timed if frame <= context.due()]
        if not due or (row := measured_row(context)) is None:
            return []
        self._measured_until = context.due()
        self.expect(self._timed)
        misses = np.linalg.norm(hand_misses(due, row, context.pipeline.robot), axis=1)
        return [
            f"the {target.limb.replace('_', ' ')} was {miss:.2f} m off at {target.time_s:g} s"
            for target, miss in zip(due, misses, strict=True)
            if miss > MET_M
        ]

    def aim(self, hands: HandMove) -> HandMove:
        """With the targets that the reference needs, for the robot's wrists to be on the real ones.

        For a pose that goes with the body, only the sag counts.
        """
        axes = np.array([0.0, 0.0, 1.0]) if hands.stance else np.ones(3)
        moved = [
            replace(t, position=t.position + axes * self._bias.get(t.limb, 0))
            for t in hands.targets
        ]
        return replace(hands, targets=tuple(moved))

    def conclude(self, targets: Sequence[LimbTarget], context: PlanningContext) -> Outcome | None:
        """How it ended, or None if the aim has been moved for another try."""
        row = measured_row(context)
        if row is None:
            return Outcome(OutcomeKind.DONE, "nothing measures where the hands are")
        misses = hand_misses(targets, row, context.pipeline.robot)
        worst = float(np.linalg.norm(misses, axis=1).max())
        # A correction can also make it worse, so each one must be more worth it than the last.
        worth_m = np.interp(self._corrections, (0, _CORRECTIONS), (_CLOSE_M, MET_M))
        if worst > worth_m and self._corrections < _CORRECTIONS:
            self._corrections += 1
            for target, miss in zip(targets, misses, strict=True):
                bias = self._bias.get(target.limb, 0) + _GAIN * miss
                self._bias[target.limb] = bias * min(1.0, _MOST_BIAS_M / np.linalg.norm(bias))
            return None
        self._corrections, has_odometry = 0, context.localization.has_odometry
        how = "measured" if has_odometry else "by dead reckoning; no odometry confirms it"
        reached = OutcomeKind.ARRIVED if has_odometry else OutcomeKind.DONE
        kind = reached if worst <= MET_M else OutcomeKind.STOPPED
        message = f"{worst:.3f} m from the hand target, {how}"
        return Outcome(kind, message, has_odometry, hand_error=worst)


def measured_row(context: PlanningContext) -> Array | None:
    """The robot's qpos in odometry's frame, by its joints and IMU; None unless it is armed."""
    held = context.link.held
    if held is None or held.posture is None or not held.armed:
        return None
    row = context.pipeline.robot.grounded(np.r_[0.0, 0.0, 0.0, held.posture][None])[0]
    return (context.pose() @ Pose2.of(row).inverse()).move_qpos(row)


def hand_misses(targets: Sequence[LimbTarget], row: Array, robot: Robot) -> Array:
    """(len(targets), 3), m: from each wrist of a qpos row to its target."""
    positions = robot.link_poses(row[None])[0][0]
    return np.array([target.position - positions[link_of(target)] for target in targets])
