"""A whole system in real processes, for tests. Importing it skips them where there is no ROS."""

import contextlib
import os
import random
import signal
import tempfile
import time

import numpy as np
import pytest

pytest.importorskip("rclpy", reason="needs ROS 2")
pytest.importorskip("motion_gen.msg", reason="needs the built ROS messages")

from sensor_msgs.msg import JointState
from trajectory_msgs.msg import JointTrajectory

from motion_gen.cli.processes import Processes
from motion_gen.cli.tour import Observer
from motion_gen.core.joints import FPS, JOINTS
from motion_gen.core.limits import Limits
from motion_gen.core.plan import PROMISED_FRAMES
from motion_gen.core.robot import Robot
from motion_gen.core.rotations import tilt
from motion_gen.node.client import Client
from motion_gen.node.loopback import LOOPBACK
from motion_gen.node.messages import seconds_of
from motion_gen.node.system import describe

START_S = 120


class Live:
    """`observer` has what the simulated robot did; the lists have what the guard sent."""

    def __init__(self, processes, client):
        self.processes, self.client = processes, client
        self.observer = Observer(client)
        self.trajectories, self.setpoints = [], []
        subscribe = client.node.create_subscription
        subscribe(JointTrajectory, "joint_trajectory", self.trajectories.append, 100)
        subscribe(JointState, "joint_setpoint", self.setpoints.append, 100)

    @property
    def status(self):
        return self.client.status

    def wait(self, condition, timeout_s=30):
        assert self.client.wait_for(condition, timeout_s), f"timed out at {self.status}"

    def wait_until_idle(self, timeout_s=60):
        self.wait(lambda: self.status.state == "standing" and not self.status.action, timeout_s)

    def wait_until_walking(self):
        start = self.observer.pose()
        self.wait(lambda: start.to(self.observer.pose()).distance > 0.4)

    def wait_until_the_robot_stands(self):
        """By what the simulated robot does, whatever any status says."""

        def stands():
            _, rows = self.observer.since(time.monotonic() - 0.6)
            return len(rows) > 5 and np.ptp(rows[:, 7:], axis=0).max() < 0.05

        self.wait(stands)
        row = self.observer.rows[-1]
        assert row[2] > 0.7
        assert tilt(row[3:7]) < 0.2

    def kill(self, executable, number=signal.SIGKILL):
        self.processes.children[executable].send_signal(number)

    def check_promise(self, profile="full"):
        """Over all messages so far: inside the limits, ending at rest, promises kept."""
        limits, promised = Limits.of(Robot.load(), profile), {}
        assert self.trajectories
        first_s = seconds_of(self.trajectories[0].header.stamp)
        for message in list(self.trajectories):
            assert tuple(message.joint_names) == JOINTS
            q = np.array([point.positions for point in message.points])
            assert not any(message.points[-1].velocities)
            assert (q[-1] == q[-2]).all()
            assert ((q >= limits.lower - 1e-6) & (q <= limits.upper + 1e-6)).all()
            assert (np.abs(np.diff(q, axis=0)) * FPS <= limits.joint_speed + 1e-6).all()
            assert (
                np.abs(np.diff(q, 2, axis=0)) * FPS**2 <= limits.joint_acceleration + 1e-6
            ).all()
            start = round((seconds_of(message.header.stamp) - first_s) * FPS)
            for frame, row in enumerate(q[: PROMISED_FRAMES + 1], start):
                assert (promised.setdefault(frame, row) == row).all()
        for message in list(self.setpoints):
            frame = round((seconds_of(message.header.stamp) - first_s) * FPS)
            assert (promised.get(frame, message.position) == np.array(message.position)).all()


@contextlib.contextmanager
def running(controller="sim", stand_in=False, config="", **parameters):
    """On loopback, in a ROS domain of its own. With the simulated robot, armed and standing."""
    with pytest.MonkeyPatch.context() as patch, tempfile.TemporaryDirectory() as state:
        patch.setenv("XDG_STATE_HOME", state)  # where faults are recorded
        domain = str(random.Random(os.urandom(4)).randrange(10, 100))
        for name, value in (LOOPBACK | {"ROS_DOMAIN_ID": domain}).items():
            patch.setenv(name, value)
        system = describe(controller, parameters.pop("model", "gait"), config, stand_in=stand_in)
        system.overrides.update(parameters)
        with Processes(system) as processes, Client() as client:
            live = Live(processes, client)
            if "use_sim_time" not in parameters:  # then nothing runs until the test moves the clock
                live.wait(lambda: client.is_connected() or processes.ended(), START_S)
            assert not processes.ended()
            if controller == "sim":
                live.wait(lambda: live.status.state == "standing" and live.observer.rows, START_S)
                live.wait(lambda: not live.status.dead_reckoning)
            yield live
