"""What the upper body must keep doing even when the robot stops."""

from __future__ import annotations

from typing import NamedTuple

PALM_AT = (0.10, 0.0, 0.0)  # m, in the frame of a wrist


class ArmHold(NamedTuple):
    """The default holds nothing, so a stop lowers the arms."""

    joints: tuple[int, ...] = ()  # of the waist and arms: a stop leaves these where they are
    load_kg: float = 0.0  # carried between the two hands
