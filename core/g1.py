"""The G1's dimensions, and the thresholds that say when its feet are on the floor.

Whatever the URDF states is read from it: the legs here, joint limits in `robot` and masses in
`inertia`. Points of a foot are in the frame of its ankle roll link: x forward, z up.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from .joints import FEET, LINKS, SIDES, Array, per_joint

# Reflected rotor inertia of each joint, kg m², which the URDF lacks.
ARMATURE = per_joint(
    [0.010178, 0.025102, 0.010178, 0.025102, 0.007219, 0.007219],
    [0.010178, 0.007219, 0.007219],
    [0.003610] * 5 + [0.00425] * 2,
)

ANKLE_HEIGHT_M = 0.035  # of a flat foot's link above the floor
# A sole meets the floor with four small balls, as in the stock URDF. Other URDFs may have only a
# mesh, so they are stated here. `SOLE` is their lowest points, m: two at the heel, two at the toe.
SOLE_BALL_RADIUS_M = 0.005
SOLE = np.c_[[-0.05, -0.05, 0.12, 0.12], [0.025, -0.025, 0.03, -0.03], [-ANKLE_HEIGHT_M] * 4]
# Those, and the tips of toe and heel, which touch first on a steeply pitched foot, m.
FOOT_OUTLINE = np.r_[SOLE, [[0.142, 0.0, -0.028], [-0.06, 0.0, -0.02]]]
FOOT_AXIS = np.array([[-0.03, 0.0, -0.01], [0.107, 0.0, -0.021]])  # the ends of its capsule, m

# A foot counts as planted while it is both this low and this slow.
PLANTED_HEIGHT_M = 0.03
PLANTED_SPEED_M_S = 0.35
TOUCH_M = 0.015  # a point this low is on the floor, so its sliding counts as skate
SUPPORT_M = 0.04  # a point this low may bear weight: raw motion is seldom exactly on the floor


class LegDimensions(NamedTuple):
    """A leg as two straight bones between a ball hip and the ankle. Get it as `Robot.leg`."""

    hips: Array  # (2, 3), m: the left and right hip in the pelvis's frame
    thigh: float  # m
    shin: float  # m
    ankle: float  # m, from the foot link up to the ankle's pitch axis

    @classmethod
    def of(cls, positions: Array) -> LegDimensions:
        """From link positions (30, 3) with every joint at zero and the pelvis at the origin.

        The hip's three axes do not meet. It is put above the foot, level with the pitch axis.
        Lengths are rounded to 0.1 mm.
        """
        hip, knee, ankle, foot = (
            positions[LINKS.index(f"{SIDES[0]}_{name}_link"), 2]
            for name in ("hip_pitch", "knee", "ankle_pitch", "ankle_roll")
        )
        hips = np.c_[positions[FEET, :2], [hip, hip]].round(4)
        return cls(hips, *np.round([hip - knee, knee - ankle, ankle - foot], 4).tolist())

    def length_at(self, knee: Array) -> Array:
        """From hip to ankle at a knee angle (rad), m, by the law of cosines."""
        return np.sqrt(self.thigh**2 + self.shin**2 + 2 * self.thigh * self.shin * np.cos(knee))

    def knee_cosine(self, length_squared: Array) -> Array:
        """The inverse of `length_at`, from m². It is above 1 for a length out of reach."""
        return (length_squared - self.thigh**2 - self.shin**2) / (2 * self.thigh * self.shin)

    def spans(self, pelvis: Array, pelvis_turns: Array, feet: Array, foot_turns: Array) -> Array:
        """(T, 2, 3) from each hip to its ankle, m, given the poses of the pelvis and both feet."""
        hips = pelvis[:, None] + self.hips @ pelvis_turns.swapaxes(1, 2)
        return feet + self.ankle * foot_turns[..., 2] - hips
