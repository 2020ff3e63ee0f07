"""A controller that does as a test says, and a guard that is wired to it."""

from dataclasses import replace

import numpy as np
from plans import EPOCH, forked, gesture, plan

from motion_gen.core.joints import STAND
from motion_gen.core.limits import Limits
from motion_gen.core.robot import Robot
from motion_gen.core.state import RobotState
from motion_gen.safety.gate import Gate
from motion_gen.safety.guard import Guard
from motion_gen.safety.localizer import Localizer, OdometryCheckSettings
from motion_gen.safety.watch import Watch

UPRIGHT = RobotState(0.0, STAND, np.zeros(29), np.array([1.0, 0.0, 0.0, 0.0]))


class FakeBridge:
    """Each step gives what `answers` holds for it, or raises that. `calls` lists the steps."""

    look_ahead = 0

    def __init__(self):
        self.state, self.is_live = UPRIGHT, True
        self.answers = dict.fromkeys(("wake", "engage", "release", "damp"), True)
        self.calls, self.sent = [], []

    def measure(self, **changes):
        self.state = replace(self.state, **changes)

    def poll(self, now_s):
        if self.state and self.is_live:
            self.measure(time_s=now_s)
        return self.state

    def check(self, trajectory):
        return None

    def wake(self, now_s):
        return self._answer("wake", now_s)

    def engage(self, trajectory, now):
        return self._answer("engage", trajectory, now)

    def send(self, trajectory, now):
        self.sent.append((trajectory, now))

    def hand_back(self):
        return self._answer("release")

    def damp(self, now_s):
        return self._answer("damp", now_s)

    def _answer(self, step, *arguments):
        self.calls.append((step, *arguments))
        if isinstance(answer := self.answers[step], Exception):
            raise answer
        return answer


def disarmed_guard(fence=None, profile="full", epoch=EPOCH):
    robot, localizer = Robot.load(), Localizer(OdometryCheckSettings())
    gate = Gate(robot, Limits.of(robot, profile))
    return Guard(gate, Watch(), localizer, fence, FakeBridge(), profile, epoch)


def armed_guard(fence=None, profile="full"):
    """At frame 0, in `EPOCH`."""
    guard = disarmed_guard(fence, profile, EPOCH - 1)
    guard.arm()
    return guard


def run(guard, frames=1):
    for _ in range(frames):
        guard.tick(guard.buffer.due + 1)


def present(guard):
    return guard.buffer.trajectory.row(guard.buffer.due)


def offer(guard, qpos=None, **others):
    """As the next plan of a planner that is up to date. By default the elbow bends a little."""
    qpos = gesture(by=0.05, start_from=present(guard)) if qpos is None else qpos
    return guard.offer(plan(qpos, **{**_address(guard), **others}))


def offer_forked(guard, brake=8):
    """Returns the plan, which must be accepted."""
    fork = forked(brake=brake, start_from=present(guard), **_address(guard))
    assert guard.offer(fork), guard.report().refusal
    return fork


def _address(guard):
    held = guard.report()
    return {"start": guard.buffer.due, "sequence": held.sequence + 1, "epoch": held.epoch}
