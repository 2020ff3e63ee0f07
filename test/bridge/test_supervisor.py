"""Arming, and letting go."""

from dataclasses import replace

import numpy as np
import pytest
from plans import gesture, plan

from motion_gen.bridge.direct import DirectBridge
from motion_gen.bridge.supervisor import Phase, Supervisor
from motion_gen.core.errors import Refused
from motion_gen.core.joints import STAND
from motion_gen.core.plan import State
from motion_gen.core.planar import Pose2
from motion_gen.core.rotations import euler_to_quat
from motion_gen.core.state import RobotState
from motion_gen.safety.gate import Gate
from motion_gen.safety.guard import Guard
from motion_gen.safety.watch import Watch


class Controller(DirectBridge):
    """Always reports afresh, and counts what it is sent."""

    sent = damped = 0

    def poll(self, now_s):
        return self.state and replace(self.state, time_s=now_s)

    def send(self, trajectory, now):
        self.sent += 1

    def damp(self):
        self.damped += 1


@pytest.fixture
def supervisor(robot, limits):
    controller = Controller()
    controller.state = RobotState(0, STAND + 0.02, np.zeros(29), euler_to_quat(0, 0, 2.0))
    return Supervisor(Guard(Gate(robot, limits), 0), Watch(), controller, "full")


def run(supervisor, frames):
    for _ in range(frames):
        supervisor.tick(supervisor.guard.due + 1)


def measure(supervisor, **changes):
    supervisor.bridge.state = replace(supervisor.bridge.state, **changes)


def move(supervisor):
    held, due = supervisor.report(), supervisor.guard.due
    qpos = gesture(start_from=held.trajectory.row(due))
    return supervisor.offer(plan(qpos, due, held.sequence + 1, epoch=held.epoch))


def test_nothing_is_sent_until_it_is_armed_from_the_measured_pose(supervisor):
    assert move(supervisor)
    run(supervisor, 5)
    assert (supervisor.bridge.sent, supervisor.report().state) == (0, State.DISARMED)
    supervisor.arm()
    held = supervisor.report().trajectory.row(99)
    assert held[7:] == pytest.approx(STAND + 0.02)
    assert Pose2.of(held).yaw == pytest.approx(2.0)
    assert (supervisor.bridge.sent, supervisor.report().state) == (1, State.STANDING)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        (None, "no state"),
        ({"battery_percent": 5}, "battery"),
        ({"joints": STAND + np.eye(29)[3] * 1.5}, "end standing"),
    ],
)
def test_it_says_why_it_will_not_arm(supervisor, changes, cause):
    supervisor.bridge.state = changes and replace(supervisor.bridge.state, **changes)
    with pytest.raises(Refused, match=cause):
        supervisor.arm()
    run(supervisor, 2)
    assert (supervisor.phase, supervisor.bridge.sent) == (Phase.IDLE, 0)


def test_it_waits_a_while_for_the_robot_to_be_still(supervisor):
    measure(supervisor, joint_velocities=np.full(29, 2.0))
    supervisor.arm()
    assert not move(supervisor)
    run(supervisor, 80)
    assert (supervisor.phase, "not at rest" in supervisor.report().reason) == (Phase.IDLE, True)


def test_disarming_first_reaches_the_stand(supervisor):
    supervisor.arm()
    move(supervisor)
    supervisor.disarm()
    run(supervisor, 15)
    assert (supervisor.sending, move(supervisor)) == (True, False)
    run(supervisor, 15)
    assert (supervisor.phase, supervisor.report().state) == (Phase.IDLE, State.DISARMED)


def test_a_concern_stops_and_the_remote_latches_but_only_an_operator_damps(supervisor):
    supervisor.arm()
    measure(supervisor, motor_faults=(3,))
    run(supervisor, 1)
    assert (move(supervisor), "left_knee" in supervisor.report().reason) == (False, True)
    measure(supervisor, motor_faults=(), remote_stop=True)
    run(supervisor, 1)
    measure(supervisor, remote_stop=False)
    run(supervisor, 9)
    assert (supervisor.report().state, supervisor.sending) == (State.ESTOP, True)
    assert supervisor.bridge.damped == 0
    supervisor.damp()
    assert (supervisor.bridge.damped, supervisor.sending) == (1, False)
    with pytest.raises(Refused, match="latched"):
        supervisor.arm()
