"""The levels of caution with which a passage of a clip can be played."""

from __future__ import annotations

from math import inf
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from motion_gen.core.limits import Limits
from motion_gen.retarget.posture import HEIGHT_ROOM_M

Levels = NDArray[np.int64]  # one for each frame

_SHARE = 0.92  # of a limit, which leaves the solver room to keep the feet planted


class Ceilings(NamedTuple):
    """What a passage is fitted to."""

    speed: float  # m/s, of the pelvis
    turn_rate: float  # rad/s, of the pelvis
    foot_speed: float  # m/s
    hand_speed: float  # m/s
    tilt: float  # rad, of the pelvis
    foot_lift: float  # m
    flight: float  # m, of the lower foot
    min_height: float  # m, of the pelvis
    clearance: float  # m: the least height of a foot in mid-swing


_LEVELS = (
    Ceilings(inf, inf, inf, inf, inf, inf, inf, 0.0, 0.0),
    Ceilings(1.4, 3.0, 3.6, 4.0, 0.9, 0.6, inf, 0.5, 0.045),
    Ceilings(0.75, 1.8, 2.1, 3.0, 0.45, 0.3, 0.0, 0.62, 0.055),
    Ceilings(inf, inf, inf, 2.5, inf, inf, inf, 0.0, 0.0),
)
PLAIN = len(_LEVELS) - 1  # the last resort: plain steps take the place of the clip's legs


def ceilings_of(levels: Levels, limits: Limits) -> dict[str, NDArray[np.float64]]:
    """Each field of `Ceilings` for each frame: its level's, or the limits' if those are tighter."""
    found = dict(zip(Ceilings._fields, np.array(_LEVELS)[levels].T, strict=True))
    for name in ("speed", "turn_rate", "foot_speed", "hand_speed", "tilt"):
        found[name] = np.minimum(found[name], _SHARE * getattr(limits, name))
    found["flight"] = np.minimum(found["flight"], limits.flight_height)
    found["min_height"] = np.maximum(found["min_height"], limits.min_height + HEIGHT_ROOM_M)
    return found
