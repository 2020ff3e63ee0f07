"""Which keys drive, and for how long a key counts as held in a terminal."""

from __future__ import annotations

import math

from motion_gen.core.intent import Velocity

# Shares of the fastest forward speed, sidestep and turn.
MOVES = {
    "w": (1, 0, 0), "s": (-1, 0, 0), "a": (0, 0, 1), "d": (0, 0, -1),
    "q": (1, 0, 0.6), "e": (1, 0, -0.6), "z": (0, 1, 0), "c": (0, -1, 0),
}  # fmt: skip
SPEEDS = (0.15, 0.25, 0.4, 0.55, 0.7)  # m/s, walking forward
USUAL_SPEED = 2  # index into SPEEDS
_BACK_SHARE, _SIDE_SHARE, _TURN_PER_M = 0.6, 0.4, 1.5

FIRST_HOLD_S = 0.8  # keyboards wait 0.25 to 0.66 s before they repeat
REPEAT_HOLD_S = 0.3
_REPEAT_GAP_S = 0.13  # and then repeat at least this often
_REPEATS = 3  # fewer may be quick taps, with the keyboard's pause still to come


def velocity_of(keys: set[str], speed: float) -> Velocity:
    """The velocity for some of `MOVES` held together, at a forward speed in m/s."""
    forward, left, turn = (
        max(-1.0, min(sum(MOVES[key][part] for key in keys), 1.0)) for part in range(3)
    )
    forward *= _BACK_SHARE if forward < 0 else 1.0
    return Velocity(forward * speed, left * speed * _SIDE_SHARE, turn * speed * _TURN_PER_M)


class KeyRepeatTimer:
    """A terminal reports no release, so a key is held until its next repeat is overdue."""

    def __init__(self) -> None:
        self._key, self._pressed_s, self._count = "", -math.inf, 0
        self.is_new_press = True  # the last one was not a repeat

    def hold_s(self, key: str, now_s: float) -> float:
        """Note a press of `key`, and return for how long it counts as held, s."""
        gap_s = now_s - self._pressed_s
        self.is_new_press = key != self._key or gap_s > FIRST_HOLD_S
        if key != self._key or gap_s > _REPEAT_GAP_S:
            self._count = 0
        elif gap_s > 0.005:  # presses that arrive together were held up on the way
            self._count += 1
        self._key, self._pressed_s = key, now_s
        return REPEAT_HOLD_S if self._count >= _REPEATS else FIRST_HOLD_S
