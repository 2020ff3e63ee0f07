"""Random motion of the kinds that the planner sends: walks, goals, small steps, gestures, stops."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from motion_gen.core.blend import ease
from motion_gen.core.intent import STEP_IN_PLACE, Course, Route, Velocity
from motion_gen.core.joints import FEET, FPS, STAND, WAIST, per_joint
from motion_gen.core.limits import Limits
from motion_gen.core.motion import Motion
from motion_gen.core.planar import Pose2
from motion_gen.core.poses import Poses
from motion_gen.core.robot import Robot
from motion_gen.core.rotations import euler_to_quat
from motion_gen.generate.gait import STYLES, Gait, Style
from motion_gen.generate.source import HISTORY_FRAMES, Rollout
from motion_gen.retarget import Retargeter

_GESTURE_LOW = per_joint([0] * 6, [-0.7, -0.15, -0.1], [-2.8, -0.1, -1.0, -1.4, -1.2, -0.6, -0.6])
_GESTURE_HIGH = per_joint([0] * 6, [0.7, 0.15, 0.3], [0.6, 1.6, 1.0, 0.4, 1.2, 0.6, 0.6])
_OUTWARDS = np.where(np.arange(29) == 23, -1, 1)  # the right shoulder rolls the other way


class MotionSynthesizer:
    """Makes random motion with the gait and the retargeter. Each method extends a motion."""

    def __init__(self, robot: Robot, seed: int) -> None:
        self.robot, self.random = robot, np.random.default_rng(seed)
        self.retargeter = Retargeter(robot, Limits.of(robot))
        self._gait = Gait(robot, Limits.of(robot))

    def stand(self) -> Motion:
        return Motion.still(self.robot.stand(), HISTORY_FRAMES)

    def stop(self, motion: Motion, hold_s: float = 1.0) -> Motion:
        """The gait's stop, and then stillness."""
        motion = self._add(motion, self._gait.stop(motion[-HISTORY_FRAMES:]))
        return Motion.join(motion, Motion.still(motion.qpos[-1], round(hold_s * FPS)))

    def walk(self, motion: Motion, route: Route, style: Style, seconds: float) -> Motion:
        """Walks until the route ends, or breaks off in mid-stride when the time is up."""
        end = len(motion) + round(seconds * FPS)
        while len(motion) < end:
            if (poses := self._gait.step(motion[-HISTORY_FRAMES:], route, style)) is None:
                break
            motion = self._add(motion, poses[: end - len(motion)])
        return motion

    def roll_out(self, motion: Motion, rollout: Rollout, seconds: float) -> Motion:
        """Until the rollout ends, or the time is up."""
        start = len(motion)
        while (elapsed := len(motion) - start) < seconds * FPS:
            if (poses := rollout.extend(motion, elapsed, None)) is None:
                break
            motion = self._add(motion, poses)
        return motion

    def roam(self, motion: Motion) -> Motion:
        """Walks at one to three random velocities, in a random style."""
        uniform, plain = self.random.uniform, self.random.random() < 0.6
        style = STYLES["walk" if plain else self.random.choice(list(STYLES))]
        style = replace(style, limp=style.limp * self.random.choice((-1, 1)))
        for _ in range(self.random.integers(1, 4)):
            rates = uniform((-0.7 * style.speed, -0.3, -1.0), (1.6 * style.speed, 0.3, 1.0))
            rates = rates * (self.random.random(3) < (0.75, 0.35, 0.5)) + STEP_IN_PLACE
            motion = self.walk(motion, Velocity(*rates), style, uniform(1, 3.5))
        return motion

    def go(self, motion: Motion, most_m: float, most_rad: float) -> Motion:
        """Walks to a random goal within `most_m` on each axis and `most_rad` of heading."""
        move = self.random.uniform(-1, 1, 3) * (most_m, most_m, most_rad)
        return self.walk(motion, Course(Pose2.of(motion.qpos[-1]) @ Pose2(*move)), Style(), 15)

    def gesture(self, motion: Motion, keys: int = 3) -> Motion:
        """From a stand: random postures of arms and waist, squats and bows, over planted feet."""
        uniform, start = self.random.uniform, motion.qpos[-1]
        path = [np.zeros((1, 31))]  # offsets from the stand: squat, bow and the joints
        for key in range(keys + 1):
            joints = (
                uniform(_GESTURE_LOW, _GESTURE_HIGH) * _OUTWARDS * (self.random.random(29) < 0.6)
            )
            trunk = uniform(0, (0.3, 0.8)) * (self.random.random(2) < 0.35)
            target = np.r_[trunk, joints] * (key < keys)
            change = target - path[-1][-1]
            seconds = max(
                np.abs(change * np.r_[8, 2.5, np.ones(29)]).max() / uniform(1.5, 3.5), 0.5
            )
            frames = np.arange(1, (seconds + uniform(0, 1)) * FPS + 1)
            path.append(path[-1][-1] + ease(frames / (seconds * FPS))[:, None] * change)
        squat, bow, offsets = np.split(np.concatenate(path[1:]), [1, 2], axis=1)
        joints = STAND + offsets
        joints[:, : WAIST.start] = start[7 : 7 + WAIST.start]
        joints[:, [0, 6]] -= 4 * squat + bow
        joints[:, [3, 9]] += 6.5 * squat
        joints[:, [4, 10]] -= 1.7 * squat
        pitch = (0.8 * squat + bow)[:, 0]
        root = np.c_[-0.13 * pitch, 0 * pitch, start[2] - squat, euler_to_quat(0, pitch, 0)]
        qpos = Pose2.of(start).move_qpos(np.c_[root, joints])
        poses = Poses.of(Motion(qpos, np.ones((len(qpos), 2), dtype=bool)), self.robot)
        for wanted, planted in zip(
            (poses.positions, poses.rotations), self.robot.link_poses(start[None]), strict=True
        ):
            wanted[:, FEET] = planted[:, FEET]
        return self._add(motion, poses)

    def _add(self, motion: Motion, poses: Poses) -> Motion:
        return Motion.join(motion, self.retargeter.extend(motion[-HISTORY_FRAMES:], poses))
