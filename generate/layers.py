"""Layers: a gesture or a held pose of the upper body, laid over whatever the legs do."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from motion_gen.core.blend import continued, ease
from motion_gen.core.hold import ArmHold
from motion_gen.core.intent import Route
from motion_gen.core.joints import ARMS, FPS, STAND, UPPER_BODY, WAIST, Array
from motion_gen.core.markers import hand_excursions
from motion_gen.core.motion import Motion
from motion_gen.core.poses import Poses
from motion_gen.core.robot import Robot
from motion_gen.core.step import Box

from .adaptable import RolloutWrapper
from .gait import Gait
from .upper_body import with_joints

_MOVED_RAD = 0.45  # a part of the body that a gesture moves less is left to the walk
_BLEND_RAD_S = 1.0  # the mean speed at which a layer is entered, and at which its loop is closed
_LEAST_BLEND_FRAMES = 10
_STILL_RAD = 2e-3  # a frame


@dataclass(frozen=True, eq=False)
class Layer:
    """Angles, (T, len(joints)), for an arm, or for the waist and both arms. It never changes."""

    label: str
    joints: tuple[int, ...]
    angles: Array
    holds: bool = False  # its last pose is kept, even by a stop
    repeats: bool = False
    box: Box | None = None  # between the hands
    played: int = 0  # frames of it that earlier steps had

    @classmethod
    def of_gesture(cls, label: str, joints: Array, repeats: bool) -> Layer:
        """From the (T, 29) angles of a standing robot."""
        moving = _moving_joints(joints)
        angles = joints[:, moving]
        if repeats:
            count = _blend_frames(angles[-1], angles[0])
            way_back = ease(np.arange(1, count) / count)[:, None] * (angles[0] - angles[-1])
            angles = np.vstack([angles, angles[-1] + way_back])
        return cls(label, moving, angles, repeats=repeats)

    @classmethod
    def of_peak(cls, label: str, joints: Array, robot: Robot) -> Layer:
        """A gesture until the hands first come as far as they ever do, and then that pose."""
        farness = hand_excursions(joints, robot).sum(axis=1)
        rise = joints[: int((farness >= 0.98 * farness.max()).argmax()) + 1]
        moving = _moving_joints(rise)
        return cls(label, moving, rise[:, moving], holds=True)

    @classmethod
    def of_pose(cls, label: str, joints: Array, box: Box | None = None) -> Layer:
        """The waist and arms of (29,) angles, held."""
        return cls(label, tuple(UPPER_BODY), joints[None, UPPER_BODY], holds=True, box=box)

    @classmethod
    def lowering(cls) -> Layer:
        """What follows a layer that is released."""
        return cls("", tuple(UPPER_BODY), STAND[None, UPPER_BODY])

    @property
    def hold(self) -> ArmHold:
        return (
            ArmHold(self.joints, self.box.mass_kg if self.box else 0.0) if self.holds else ArmHold()
        )

    @property
    def frames_left(self) -> int:
        """Of its first time through."""
        return max(len(self.angles) - self.played, 0)

    def after(self, frames: int) -> Layer:
        return replace(self, played=self.played + frames)

    def angles_at(self, frames: NDArray[np.int_]) -> Array:
        frames = np.maximum(frames + self.played, 0)
        last = len(self.angles) - 1
        return self.angles[frames % (last + 1) if self.repeats else np.minimum(frames, last)]


@dataclass
class LayeredRollout(RolloutWrapper):
    """The legs of one rollout under a layer.

    When the legs have no more to do, the robot stands until the layer has had `least_frames`.
    """

    layer: Layer
    least_frames: float
    gait: Gait
    robot: Robot

    @property
    def label(self) -> str:
        return " while ".join(filter(None, (self.layer.label, self.rollout.label)))

    def extend(self, history: Motion, elapsed: int, route: Route | None) -> Poses | None:
        layer, past = self.layer, history.joints[-2:, self.layer.joints]
        blend = _blend_frames(past[-1], layer.angles_at(np.array([elapsed - 1]))[0])
        poses = self.rollout.extend(history, elapsed, route)
        if poses is None:
            is_still = np.abs(past[1] - past[0]).max() < _STILL_RAD
            if elapsed >= self.least_frames and (is_still or not layer.holds):
                return None
            stop = self.gait.stop(history)
            poses = stop[np.minimum(np.arange(max(len(stop), blend + 3)), len(stop) - 1)]
        elif elapsed >= layer.frames_left and not (layer.holds or layer.repeats):
            return poses
        wanted = layer.angles_at(np.arange(elapsed - 1, elapsed + len(poses)))
        return with_joints(poses, layer.joints, continued(past, wanted, blend), self.robot)


def _moving_joints(joints: Array) -> tuple[int, ...]:
    moved = np.abs(joints - STAND).max(axis=0) > _MOVED_RAD
    arms = [arm for arm in ARMS if moved[arm].any()]
    if len(arms) == 1 and not moved[WAIST].any():
        return tuple(range(arms[0].start, arms[0].stop))
    return tuple(UPPER_BODY)


def _blend_frames(start: Array, end: Array) -> int:
    return max(math.ceil(np.abs(end - start).max() / _BLEND_RAD_S * FPS), _LEAST_BLEND_FRAMES)
