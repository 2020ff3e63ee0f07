"""Random motions that a G1 can do, and ways of spoiling them so that none could."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from motion_gen.core.blend import ease
from motion_gen.core.intent import Velocity
from motion_gen.core.joints import FEET, FPS, JOINTS, Array
from motion_gen.core.motion import Motion
from motion_gen.core.rotations import euler_to_quat, quat_to_matrix
from motion_gen.generate.gait import Style
from motion_gen.generate.source import HISTORY_FRAMES
from motion_gen.train.tracker.synthesizer import MotionSynthesizer

Recipe = Callable[[MotionSynthesizer], Motion]

SOUND: dict[str, Recipe] = {
    "walk, jog, march, sneak or limp": lambda c: c.stop(c.roam(c.stand())),
    "walk to a goal": lambda c: c.stop(c.go(c.stand(), 2.5, 3.0)),
    "small steps": lambda c: c.stop(c.go(c.stand(), 0.15, 0.3)),
    "gesture, squat or bow": lambda c: c.gesture(c.stand()),
    "stop in mid-gesture": lambda c: c.stop(c.gesture(c.stand())[: c.random.integers(40, 80)]),
}


def _any(c: MotionSynthesizer) -> Array:
    return list(SOUND.values())[c.random.integers(len(SOUND))](c).qpos


def _still(c: MotionSynthesizer) -> Array:
    return Motion.still(c.robot.stand(), 5 * FPS).qpos


def _walk(c: MotionSynthesizer, seconds: float = 4) -> Array:
    ahead = Velocity(c.random.uniform(0.5, 0.8), 0.0, c.random.uniform(-0.3, 0.3))
    return c.stop(c.walk(c.stand(), ahead, Style(), seconds)).qpos


def _spell(c: MotionSynthesizer, qpos: Array) -> Array:
    """(T,): eases from 0 to 1, stays there for 1.2 to 2 s, and eases back."""
    seconds, start = np.arange(len(qpos)) / FPS, c.random.uniform(0.2, 0.8)
    end = start + 0.6 + c.random.uniform(1.2, 2.0)
    return ease((seconds - start) / 0.6) - ease((seconds - end) / 0.6)


def _lifted(c: MotionSynthesizer, low_m: float, high_m: float) -> Array:
    qpos = _any(c)
    qpos[:, 2] += c.random.uniform(low_m, high_m) * _spell(c, qpos)
    return qpos


def _glide(c: MotionSynthesizer) -> Array:
    qpos, way = c.gesture(c.stand()).qpos, c.random.uniform(-np.pi, np.pi)
    travel = c.random.uniform(0.25, 1.2) * np.cumsum(_spell(c, qpos)) / FPS
    qpos[:, :2] += travel[:, None] * (np.cos(way), np.sin(way))
    return qpos


def _twirl(c: MotionSynthesizer) -> Array:
    qpos = _still(c)
    qpos[:, 3:7] = euler_to_quat(0, 0, c.random.uniform(1.5, 4) * np.cumsum(_spell(c, qpos)) / FPS)
    return qpos


def _wrong_travel(c: MotionSynthesizer) -> Array:
    qpos = _walk(c)
    qpos[:, :2] *= c.random.choice((-1, 0, 0.3, 1.8, 2.5))
    return qpos


def _lean(c: MotionSynthesizer) -> Array:
    """Stiff as a plank, forwards or backwards about the ankles."""
    qpos = _still(c)
    pitch = c.random.choice((-0.6, 1)) * c.random.uniform(0.35, 0.65) * _spell(c, qpos)
    qpos[:, 3:7] = euler_to_quat(0, pitch, 0)
    qpos[:, [7 + 4, 7 + 10]] -= pitch[:, None]
    return _on_its_feet(c, qpos)


def _chair(c: MotionSynthesizer) -> Array:
    qpos = _still(c)
    bend = c.random.uniform(0.8, 1.3) * _spell(c, qpos)
    qpos[:, [7 + 0, 7 + 6]] -= bend[:, None]
    qpos[:, [7 + 3, 7 + 9]] += bend[:, None]
    return _on_its_feet(c, qpos)


def _on_its_feet(c: MotionSynthesizer, qpos: Array) -> Array:
    foot = c.robot.link_poses(qpos)[0][:, FEET[0]]
    qpos[:, :3] += foot[0] - foot
    return qpos


def _posed(c: MotionSynthesizer, **angles: tuple[float, float]) -> Array:
    """Standing, with joints of one side taken to angles from these ranges."""
    qpos = _still(c)
    spell = _spell(c, qpos)
    for name, span in angles.items():
        column = 7 + JOINTS.index(f"left_{name}_joint")
        qpos[:, column] += (c.random.uniform(*span) - qpos[0, column]) * spell
    return qpos


def _hurried(c: MotionSynthesizer) -> Array:
    motion = _motion(_walk(c, 10))
    return motion.at(np.arange(0, len(motion), c.random.uniform(3, 4))).qpos


def _jitter(c: MotionSynthesizer) -> Array:
    qpos = _any(c)
    qpos[:, 7:] += c.random.normal(0, c.random.uniform(0.15, 0.3), (len(qpos), len(JOINTS)))
    return qpos


def _slope(c: MotionSynthesizer) -> Array:
    qpos = _walk(c)
    qpos[:, 2] += c.random.uniform(0.1, 0.5) * np.linalg.norm(qpos[:, :2], axis=1)
    return qpos


def _teleport(c: MotionSynthesizer) -> Array:
    qpos, way = _any(c), quat_to_matrix(euler_to_quat(0, 0, c.random.uniform(-np.pi, np.pi)))
    qpos[c.random.integers(HISTORY_FRAMES, len(qpos) - 5) :, :3] += (
        c.random.uniform(0.5, 2) * way[0]
    )
    return qpos


def _motion(qpos: Array) -> Motion:
    return Motion(qpos, np.ones((len(qpos), 2), dtype=bool))


def _either_side(spoil: Callable[[MotionSynthesizer], Array]) -> Recipe:
    return lambda c: _motion(spoil(c)).mirrored() if c.random.random() < 0.5 else _motion(spoil(c))


_SPOILED: dict[str, Callable[[MotionSynthesizer], Array]] = {
    "hover": lambda c: _lifted(c, 0.06, 0.4),
    "sink into the floor": lambda c: _lifted(c, -0.3, -0.07),
    "glide": _glide,
    "twirl on still legs": _twirl,
    "steps that do not match the travel": _wrong_travel,
    "lean": _lean,
    "sit on no chair": _chair,
    "lift a leg without shifting weight": lambda c: _posed(
        c, hip_pitch=(-1.2, -0.8), knee=(1.4, 2)
    ),
    "arm through the chest": lambda c: _posed(c, shoulder_roll=(-1.0, -0.4), elbow=(0.9, 1.4)),
    "leg through the other": lambda c: _posed(c, hip_roll=(-0.5, -0.35)),
    "walk at triple speed": _hurried,
    "joint jitter": _jitter,
    "climb a missing slope": _slope,
    "teleport": _teleport,
}
IMPOSSIBLE = {name: _either_side(spoil) for name, spoil in _SPOILED.items()}
