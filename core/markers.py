"""Moments in a motion to time speech, lights or fingers by."""

from __future__ import annotations

from collections.abc import Iterator
from enum import Enum
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from .joints import FPS, HANDS, SIDES, Array
from .motion import Motion
from .robot import Robot

_GESTURE_M = 0.25  # from where a hand hangs; the swing of a walk is less
_RISE_M = 0.15  # since the last peak, so that a hand that wavers up there makes no more
_ARRIVED = 0.25  # of its top speed; the last centimetres creep, and a real arm ends them sooner


class MarkerKind(str, Enum):
    """`msg/Marker.msg` describes each."""

    STEP_START = "step_start"
    STEP_END = "step_end"
    FOOTFALL = "footfall"
    PEAK = "peak"
    USER = "user"
    GRASP = "grasp"
    RELEASE = "release"


class Marker(NamedTuple):
    frame: int
    kind: MarkerKind
    name: str = ""

    def stored(self) -> dict[str, object]:
        """As motion files keep it, with its time in seconds."""
        return {"time": self.frame / FPS, "kind": self.kind.value, "name": self.name}


def body_markers(motion: Motion, robot: Robot, first_frame: int = 0) -> list[Marker]:
    """Its footfalls and its gestures' peaks. None depends on more than the frame after its own."""
    landings = np.argwhere(motion.contacts[1:] & ~motion.contacts[:-1]).tolist()
    found = [(frame + 1, MarkerKind.FOOTFALL, side) for frame, side in landings]
    for side, distances in enumerate(hand_excursions(motion.joints, robot).T):
        found += [(frame, MarkerKind.PEAK, side) for frame in _peaks(distances)]
    return [Marker(first_frame + frame, kind, SIDES[side]) for frame, kind, side in sorted(found)]


def hand_excursions(joints: Array, robot: Robot) -> Array:
    """(T, 2), m: how far each wrist is from where it hangs in the stand, seen from the pelvis."""
    qpos = np.tile(robot.stand(), (len(joints) + 1, 1))
    qpos[1:, 7:] = joints
    hands = robot.link_poses(qpos)[0][:, HANDS]
    return np.asarray(np.linalg.norm(hands[1:] - hands[0], axis=-1))


def _peaks(distances: Array) -> Iterator[int]:
    """The frames at which a hand that has been moving outward all but stops."""
    lowest, top_speed = float("inf"), 0.0
    for frame, (now, after) in enumerate(pairwise(distances.tolist())):
        if now <= lowest:
            lowest, top_speed = now, 0.0
        top_speed = max(top_speed, after - now)
        if now >= max(_GESTURE_M, lowest + _RISE_M) and after - now <= _ARRIVED * top_speed:
            lowest, top_speed = now, 0.0
            yield frame
