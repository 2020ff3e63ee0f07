"""Small hand-made plans, each of which can be pushed to one limit."""

import numpy as np

from motion_gen.core.motion import Motion
from motion_gen.core.plan import Plan, Trajectory
from motion_gen.core.robot import Robot

EPOCH = 7
ELBOW, WRIST = 7 + 18, 7 + 19  # columns of qpos


def standing(frames=40):
    return np.tile(Robot.load().stand(), (frames, 1))


def motion(qpos, fps=25):
    return Motion(qpos, np.ones((len(qpos), 2), dtype=bool), fps)


def trajectory(qpos, start=0):
    return Trajectory.of(start, motion(qpos))


def gesture(column=ELBOW, by=0.3, first=3, over=20, frames=40, start_from=None):
    """One column eases to a new value; rows before `first` do not move."""
    qpos = standing(frames) if start_from is None else np.tile(start_from, (frames, 1))
    qpos[:, column] += eased(by, first, over, frames)
    return qpos


def plan(qpos, start=0, sequence=1, brake=10, early_stop=None, epoch=EPOCH, planner="a"):
    stop = None if early_stop is None else trajectory(early_stop, start)
    return Plan(epoch, sequence, planner, trajectory(qpos, start), start + brake, stop)


def forked(start=0, brake=8, start_from=None, **others):
    """A plan that goes on, with an early stop that shares its frames before `brake`."""
    main = gesture(by=0.6, over=30, frames=60, start_from=start_from)
    stop = main.copy()
    stop[brake:] = main[brake - 1]
    return plan(main, start, brake=brake, early_stop=stop[:30], **others)


def eased(by, first=3, over=20, frames=40):
    """(frames,): from zero to `by`."""
    return by * (1 - np.cos(np.pi * np.clip((np.arange(frames) - first + 1) / over, 0, 1))) / 2


def gliding(speeds, start_from=None):
    """A standing body that slides along x, at one speed for each frame, m/s."""
    qpos = standing(len(speeds)) if start_from is None else np.tile(start_from, (len(speeds), 1))
    qpos[:, 0] += np.cumsum(speeds) / 25
    return qpos
