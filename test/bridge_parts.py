"""What the bridges' tests share."""

import socket
from contextlib import ExitStack

import numpy as np

from motion_gen.core.intent import Velocity
from motion_gen.core.joints import FPS
from motion_gen.core.limits import Limits
from motion_gen.core.motion import Motion
from motion_gen.core.plan import REST_FRAMES, Trajectory
from motion_gen.generate.gait import Gait, Style
from motion_gen.retarget import Retargeter

ELBOW = 18


class Puppet:
    """In place of the simulated robot where physics adds nothing: it is its reference."""

    look_ahead = 0

    def __init__(self, qpos):
        self.qpos, self.qvel, self.fallen = qpos, np.zeros(35), False

    def receive(self, trajectory, now):
        self.qpos = trajectory.row(int(now))

    def advance(self, seconds):
        pass


def free_ports(count):
    with ExitStack() as stack:
        servers = [
            stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)
        ]
        return [server.getsockname()[1] for server in servers]


def still(qpos, start=0):
    return Trajectory.of(start, Motion.still(qpos, REST_FRAMES))


def waving(stand, start, frames, swing=0.5, period=40):
    """From rest to rest: the left elbow swings, with no two nearby rows alike."""
    time = np.clip(np.arange(frames + 8) - 4, 0, frames)
    envelope = np.sin(np.pi / 2 * np.minimum(np.minimum(time, frames - time) / 12, 1)) ** 2
    motion = Motion.still(stand, len(time))
    motion.qpos[:, 7 + ELBOW] += swing * envelope * np.sin(2 * np.pi * time / period)
    return Trajectory.of(start, motion)


def walking(robot, velocity=(0.4, 0.0, 0.0), seconds=3.0, style=None, start=0):
    """The gait, from rest to rest."""
    limits = Limits.of(robot, "gentle")
    gait, retargeter = Gait(robot, limits), Retargeter(robot, limits)
    motion = Motion.still(robot.stand(), 32)
    while motion.seconds < seconds + 32 / FPS:
        step = gait.step(motion, Velocity(*velocity), style or Style())
        motion = Motion.join(motion, retargeter.extend(motion, step))
    motion = Motion.join(motion, retargeter.extend(motion, gait.stop(motion)))
    return Trajectory.of(start, Motion.join(motion[28:], Motion.still(motion.qpos[-1], 3)))
