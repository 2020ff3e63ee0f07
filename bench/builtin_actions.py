"""A kinematic test of each of 47 basic actions: does a motion show it, whatever made it?"""

from __future__ import annotations

from collections.abc import Callable

import numpy as np
from scipy.signal import find_peaks

from motion_gen.core.joints import FEET, FPS, HANDS, TORSO, Array
from motion_gen.core.motion import Motion
from motion_gen.core.robot import Robot
from motion_gen.core.rotations import heading

_PALM_M = 0.08  # beyond the wrist
_STEADY = slice(2 * FPS, None)  # by when a walk has reached its pace


class ActionMetrics:
    """Series over time. Limbs are (T, 3): ahead of the pelvis, to its left, and above the floor."""

    def __init__(self, motion: Motion, robot: Robot) -> None:
        positions, rotations = robot.link_poses(motion.qpos)
        self.yaw = np.unwrap(heading(motion.qpos[:, 3:7]))
        self.height, self.contacts = motion.qpos[:, 2], motion.contacts
        palms = positions[:, HANDS] + _PALM_M * rotations[:, HANDS][..., 0]
        limbs = np.concatenate([palms, positions[:, FEET]], axis=1)
        limbs = self._local(limbs - positions[:, :1] * (1, 1, 0))
        self.hand, self.other, self.foot, self.other_foot = limbs.swapaxes(0, 1)
        self.lower_hand = limbs[:, :2, 2].min(axis=1)  # its height
        ahead, up = self._local(rotations[:, TORSO].swapaxes(1, 2)[:, ::2]).swapaxes(0, 1)
        self.bend, self.tilt = np.arctan2(up[:, 0], up[:, 2]), np.arcsin(up[:, 1])
        self.twist = np.arctan2(ahead[:, 1], ahead[:, 0])
        velocity = self._local(FPS * np.gradient(positions[:, :1], axis=0))[:, 0]
        steady = _STEADY if len(motion) > 3 * FPS else slice(None)
        self.forward, self.left = velocity[steady, :2].mean(axis=0)
        yaw = self.yaw[steady]  # by a fitted line, since the hips swing with each step
        self.turning = np.polyfit(np.arange(len(yaw)) / FPS, yaw, 1)[0]
        self.turned = self.yaw[-1] - self.yaw[0]
        self.travel = np.linalg.norm(positions[-1, 0, :2] - positions[0, 0, :2])

    def _local(self, vectors: Array) -> Array:
        flat = (vectors[..., 0] + 1j * vectors[..., 1]) * np.exp(-1j * self.yaw)[:, None]
        return np.stack([flat.real, flat.imag, vectors[..., 2]], axis=-1)

    def walks(self, slowest: float, fastest: float) -> bool:
        """Straight, on alternating feet, at a speed in that range."""
        steps = min(swings(foot[:, 2], 0.015) for foot in (self.foot, self.other_foot))
        return slowest < self.forward < fastest and abs(self.turning) < 0.12 and steps >= 2

    def usually(self, series: Array) -> float:
        return float(np.median(series[_STEADY]))

    @property
    def one_armed(self) -> bool:
        """The right hand stays down, once whatever came before has had time to end."""
        return bool(self.other[round(1.2 * FPS) :, 2].max() < 0.9)


def swings(series: Array, size: float) -> int:
    """How many peaks stand out by `size`."""
    return len(find_peaks(series, prominence=size)[0])


def _held(condition: np.ndarray, seconds: float = 0.4) -> bool:
    return bool(condition.sum() >= seconds * FPS)


def _near(hand: Array, point: tuple[float, float, float], metres: float) -> np.ndarray:
    return np.asarray(np.linalg.norm(hand - point, axis=1) < metres)


def _both_near(b: ActionMetrics, point: tuple[float, float, float], metres: float) -> bool:
    return _held(_near(b.hand, point, metres) & _near(b.other * (1, -1, 1), point, metres))


def _waves(hand: Array) -> bool:
    """It goes from side to side at least twice, above the shoulder."""
    aside = np.abs(hand[hand[:, 2] > 1.15, 1])
    return swings(aside, 0.07) + swings(-aside, 0.07) >= 3


def _limps(b: ActionMetrics) -> bool:
    on_left, on_right = b.contacts[_STEADY].mean(axis=0)
    return b.walks(0.2, 0.5) and on_left < on_right - 0.08


def _runs(b: ActionMetrics, slowest: float, fastest: float) -> bool:
    """Quick steps, with next to no time on both feet."""
    steps = sum(swings(foot[_STEADY, 2], 0.015) for foot in (b.foot, b.other_foot))
    steady = b.contacts[_STEADY]
    is_quick = steps * FPS / len(steady) > 2.7 and steady.all(axis=1).mean() < 0.2
    return bool(is_quick and b.walks(slowest, fastest))


def _punches(hand: Array) -> int:
    return swings(hand[:, 0] * (hand[:, 2] > 0.95), 0.15) * bool(hand[:, 0].max() > 0.42)


def _dances(b: ActionMetrics) -> bool:
    hands = FPS * np.linalg.norm(np.diff([b.hand, b.other], axis=1), axis=-1).mean()
    return bool(hands > 0.25 and np.ptp(b.height) > 0.02 and np.ptp(b.twist + b.yaw) > 0.15)


# By label, for the left side.
TESTS: dict[str, Callable[[ActionMetrics], object]] = {
    "stand": lambda b: b.contacts[-1].all() and b.hand[-1, 2] < 0.85 and b.height[-1] > 0.74,
    "walk forward": lambda b: b.walks(0.45, 0.65),
    "walk slowly": lambda b: b.walks(0.18, 0.36),
    "walk fast": lambda b: b.walks(0.75, 1.05),
    "walk backward": lambda b: b.walks(-0.45, -0.22),
    "walk in a circle left": lambda b: b.forward > 0.35 and b.turning > 0.35,
    "veer left": lambda b: b.forward > 0.4 and 0.1 < b.turning < 0.3,
    "sidestep left": lambda b: b.left > 0.13 and abs(b.forward) < 0.06 and abs(b.turning) < 0.1,
    "turn left": lambda b: abs(b.turned - np.pi / 2) < 0.15,
    "turn around left": lambda b: abs(b.turned - np.pi) < 0.15,
    "spin left": lambda b: b.turning > 0.55 and np.hypot(b.forward, b.left) < 0.12,
    "jog": lambda b: _runs(b, 0.9, 1.4),
    "run": lambda b: _runs(b, 1.4, 2.0),
    "march": lambda b: b.walks(0.4, 0.7) and swings(b.foot[:, 2], 0.12) >= 3,
    "limp left": _limps,
    "sneak": lambda b: b.walks(0.25, 0.5) and b.usually(b.height) < 0.7 and b.usually(b.bend) > 0.2,
    "walk like a zombie": lambda b: b.walks(0.2, 0.42)
    and min(b.usually(b.hand[:, 0]), b.usually(b.other[:, 0])) > 0.4,
    "walk like an old person": lambda b: b.walks(0.15, 0.33) and b.usually(b.bend) > 0.4,
    "strut": lambda b: b.walks(0.55, 0.85) and b.usually(b.bend) < -0.04
    and swings(b.hand[:, 0], 0.15) >= 3,
    "carry a box": lambda b: b.walks(0.45, 0.75)
    and min(b.hand[_STEADY, 0].min(), b.other[_STEADY, 0].min()) > 0.25,
    "wave left hand": lambda b: _waves(b.hand) and b.one_armed,
    "wave both hands": lambda b: _waves(b.hand) and _waves(b.other),
    "raise left hand": lambda b: _held(b.hand[:, 2] > 1.42) and b.one_armed,
    "raise both hands": lambda b: _held(b.lower_hand > 1.42),
    "point ahead with left hand": lambda b: _held(_near(b.hand, (0.46, 0.16, 1.1), 0.14), 0.8)
    and b.one_armed,
    "point to the left": lambda b: _held(_near(b.hand, (0.0, 0.58, 1.08), 0.22)) and b.one_armed,
    "clap": lambda b: swings(b.other[:, 1] - b.hand[:, 1], 0.12) >= 3
    and (b.hand - b.other)[:, 1].min() < 0.2,
    "salute with left hand": lambda b: _held(_near(b.hand, (0.1, 0.1, 1.32), 0.09)) and b.one_armed,
    "shrug": lambda b: _both_near(b, (0.17, 0.4, 1.02), 0.12),
    "beckon with left hand": lambda b: swings(b.hand[:, 0], 0.1) >= 3 and b.one_armed,
    "shake hands with left hand": lambda b: swings(b.hand[b.hand[:, 0] > 0.3, 2], 0.04) >= 2
    and b.one_armed,
    "high five with left hand": lambda b: _held((b.hand[:, 2] > 1.3) & (b.hand[:, 0] > 0.22), 0.3)
    and b.one_armed,
    "cheer": lambda b: swings(b.lower_hand, 0.04) >= 2 and b.lower_hand.max() > 1.4,
    "spread arms": lambda b: _held((b.hand - b.other)[:, 1] > 1.08),
    "flex": lambda b: _both_near(b, (0.05, 0.22, 1.3), 0.12),
    "think with left hand": lambda b: _held(_near(b.hand, (0.22, 0.07, 1.15), 0.1), 0.8)
    and b.one_armed,
    "look around": lambda b: b.twist.max() > 0.45 and b.twist.min() < -0.45 and b.one_armed,
    "punch with left hand": lambda b: _punches(b.hand) >= 1 and b.other[FPS:, 0].max() < 0.35,
    "box": lambda b: _punches(b.hand) >= 2 and _punches(b.other) >= 2,
    "kick with left foot": lambda b: _held((b.foot[:, 0] > 0.35) & (b.foot[:, 2] > 0.18), 0.08),
    "bow": lambda b: _held((b.bend > 0.6) & (b.height > 0.7)),
    "squat": lambda b: _held((b.height < 0.62) & (b.bend < 0.5)),
    "stretch": lambda b: _held(b.lower_hand > 1.38, 1.0) and np.ptp(b.tilt) > 0.05,
    "reach down with left hand": lambda b: _held(b.hand[:, 2] < b.other[:, 2].clip(0, 0.35)),
    "lean left": lambda b: _held(b.tilt > 0.3),
    "twist": lambda b: swings(b.twist, 0.45) >= 2 and swings(-b.twist, 0.45) >= 2,
    "lift left knee": lambda b: _held((b.foot[:, 2] > 0.16) & (b.foot[:, 0] < 0.3), 0.25),
    "dance": _dances,
}  # fmt: skip


def shows(label: str, motion: Motion, robot: Robot) -> bool:
    """Whether `motion`, which begins with the command, is the action of that label."""
    if "right" in label:
        label, motion = label.replace("right", "left"), motion.mirrored()
    return bool(TESTS[label](ActionMetrics(motion, robot)))
