"""Adapting motion to Unitree's controller, which takes the waist, the arms and a velocity."""

from __future__ import annotations

import numpy as np

from motion_gen.core.errors import Violation
from motion_gen.core.intent import Route
from motion_gen.core.joints import HANDS, JOINTS, PELVIS, STAND, UPPER_BODY, WAIST, Array
from motion_gen.core.limits import Limits
from motion_gen.core.motion import Motion
from motion_gen.core.poses import Poses
from motion_gen.core.robot import Robot
from motion_gen.retarget.posture import sole_heights
from motion_gen.safety.bounds import Bound, first_violation
from motion_gen.safety.unitree_limits import (
    STRIDE_FRAMES,
    WALKING_BEND_RAD,
    WALKING_REACH_M,
    UnitreeLimits,
)

from ..gait import Style
from .plain_steps import WALK, PlainSteps

ONLY_UPPER_BODY = (
    "Unitree's controller picks its own steps, so only waist, arms and travel are played"
)
_DRAWN_IN = "the waist and arms are drawn in while it walks, as Unitree's controller needs"
_SHARE, _NEARLY = 0.8, 0.92  # of a limit: what is aimed for, and what a walk may start from
_REACHES = np.linspace(1, 0, 6)  # shares of the arms' way from the stand, tried in turn
_PELVIS_PER_WALK, _PELVIS_PER_TURN = 1.4, 2.1  # the pelvis's limits that keep the gait within
# Past these, what the legs do is the point of a motion, and leaving it out would be another one.
_JUMP_M, _KICK_M, _SQUAT_M = 0.08, 0.27, 0.18


def with_arm_speed(limits: Limits, unitree: UnitreeLimits) -> Limits:
    """`limits`, with the waist and arms no faster than the controller is asked to move them."""
    speeds = np.full(len(JOINTS), np.inf)
    speeds[WAIST.start :] = _NEARLY * unitree.arm_speed
    return limits.tightened(joint_speed=speeds)


def needs_legs(poses: Poses, robot: Robot) -> Violation | None:
    """The first jump, kick or squat, which waist and arms cannot stand in for."""
    heights = sole_heights(poses)
    crouch = robot.stand()[2] - poses.positions[:, [PELVIS], 2]
    return first_violation(
        Bound(f"beyond Unitree's controller, {name}", parts, values, -np.inf, most, "m")
        for name, parts, values, most in (
            ("a jump", ["the lower foot's height"], heights.min(axis=1, keepdims=True), _JUMP_M),
            ("a kick", ["a foot's height"] * 2, heights, _KICK_M),
            ("a squat", ["the pelvis's drop"], crouch, _SQUAT_M),
        )
    )


class UnitreeSteps(PlainSteps):
    """Plain steps at the controller's speeds, with no bend or long reach while the feet travel."""

    def __init__(self, robot: Robot, limits: Limits, unitree: UnitreeLimits) -> None:
        speed, turn = _PELVIS_PER_WALK * unitree.walk_speed, _PELVIS_PER_TURN * unitree.turn_rate
        super().__init__(robot, limits.tightened(speed=speed, turn_rate=turn))
        self.notes = [ONLY_UPPER_BODY]

    def step(
        self, history: Motion, route: Route | None, upper: Array, style: Style = WALK
    ) -> Poses:
        has_stepped = not history.contacts[-STRIDE_FRAMES - 2 :].all()
        if route is None and not has_stepped:
            return super().step(history, None, upper)
        drawn_in = self._drawn_in(upper, _SHARE)
        if np.abs(drawn_in - upper).max() > 0.1:
            self.notes = [ONLY_UPPER_BODY, _DRAWN_IN]
        now = history.joints[-1:, UPPER_BODY]
        may_walk = has_stepped or np.allclose(self._drawn_in(now, _NEARLY), now)
        return super().step(history, route if may_walk else None, drawn_in, style)

    def _drawn_in(self, upper: Array, share: float) -> Array:
        """The angles, within `share` of the bend and the reach that a walk allows."""
        upper, most_rad = upper.copy(), share * WALKING_BEND_RAD
        upper[:, 1:3] = upper[:, 1:3].clip(-most_rad, most_rad)
        qpos, arms = np.tile(self._robot.stand(), (len(upper), 1)), slice(WAIST.stop, None)
        joints = qpos[:, 7:]
        joints[:, WAIST] = upper[:, :3]
        for reach in _REACHES:
            joints[:, arms] = STAND[arms] + reach * (upper[:, 3:] - STAND[arms])
            hands = self._robot.link_poses(qpos)[0][:, HANDS, :2].mean(axis=1)
            if np.linalg.norm(hands, axis=1).max() < share * WALKING_REACH_M:
                break
        return joints[:, UPPER_BODY]
