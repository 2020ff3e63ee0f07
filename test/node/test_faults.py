"""Each kind of fault in the campaign, struck mid-walk between real processes.

Kills and restarts are in test_failures.py. The planner here is reached through a relay.
"""

import math
import os
import random
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import numpy as np
import pytest
from node.going import assert_a_stop_is_obeyed, assert_it_stays, set_going
from node.live import running

from motion_gen.core.intent import Velocity
from motion_gen.core.joints import JOINTS
from motion_gen.core.planar import Pose2

pytest.importorskip("rclpy")
from scipy.interpolate import CubicHermiteSpline
from trajectory_msgs.msg import JointTrajectory

from motion_gen import msg
from motion_gen.node.messages import seconds_of

PLANNER = "motion_gen_node"
RELAYED = [
    (msg.Plan, "far/plan", "plan"),
    (msg.Held, "held", "far/held"),
]
dice = random.Random(0)


def sound(topic):
    return [0.0]


class Relay:
    """`delays` gives, for a topic, the seconds after which copies of a message arrive."""

    def __init__(self, node):
        self.delays = sound
        for kind, source, target in RELAYED:
            publish = node.create_publisher(kind, target, 10).publish
            node.create_subscription(kind, source, self._passing(source, publish), 10, raw=True)

    def _passing(self, topic, publish):
        def on_message(message):
            for delay_s in self.delays(topic):
                threading.Timer(delay_s, publish, [message]).start() if delay_s else publish(
                    message
                )

        return on_message


@pytest.fixture(scope="module")
def system():
    with running() as live:
        live.relay, children = Relay(live.client.node), live.processes.children
        live.kill(PLANNER)
        children[PLANNER].wait()
        remaps = [part for name in ("plan", "held") for part in ("-r", f"{name}:=far/{name}")]
        arguments = children[PLANNER].args[children[PLANNER].args.index("--ros-args") :]
        script = Path(__file__).with_name("faulty_planner.py")
        children[PLANNER] = subprocess.Popen([sys.executable, script, *arguments, *remaps])
        live.wait(lambda: live.client.node.count_subscribers("far/held"), 120)
        live.arrivals = []
        live.client.node.create_subscription(
            JointTrajectory,
            "joint_trajectory",
            lambda m: live.arrivals.append((time.time(), m)),
            99,
        )
        time.sleep(1.0)
        yield live


@pytest.fixture
def live(system, robot):
    """Whatever a test does, all that the guard sent meanwhile is checked after it."""
    system.arrivals.clear()
    yield system
    system.wait_until_the_robot_stands()
    system.relay.delays = sound
    time.sleep(0.3)
    system.check_promise()
    check_rules_of_joint_trajectory_controller(list(system.arrivals), robot)
    assert min(row[2] for row in system.observer.rows) > 0.6


@pytest.mark.parametrize("executable", [PLANNER, "guard_node"])
def test_a_frozen_process_leaves_a_stand_and_nothing_resumes(live, executable):
    set_going(live)
    live.kill(executable, signal.SIGSTOP)
    try:
        time.sleep(1.5)
        if executable == PLANNER:
            live.wait_until_the_robot_stands()
        else:
            time.sleep(1.0)
    finally:
        live.kill(executable, signal.SIGCONT)
    live.wait_until_the_robot_stands()
    assert_it_stays(live)


def test_a_cut_link_leaves_a_stand_and_nothing_resumes(live):
    set_going(live)
    live.relay.delays = lambda topic: []
    live.wait_until_the_robot_stands()
    live.wait(lambda: live.status.state == "no_guard")
    live.relay.delays = sound
    assert_it_stays(live)


@pytest.mark.parametrize(
    "delays",
    [
        lambda topic: [0.0] * (dice.random() >= 0.2),
        lambda topic: [0.2],
        lambda topic: [dice.expovariate(1 / 0.08) for _ in range(2)],
    ],
    ids=["20% loss", "200 ms delay", "repeated and reordered"],
)
def test_over_a_poor_link_a_stop_is_obeyed(live, delays):
    set_going(live)
    live.relay.delays = delays
    time.sleep(1.0)
    assert_a_stop_is_obeyed(live)


def test_nan_from_the_model_reaches_nothing(live):
    set_going(live)
    before = live.status.plans_rejected + live.status.refusals
    live.kill(PLANNER, signal.SIGUSR1)
    live.wait(lambda: live.status.plans_rejected + live.status.refusals > before)
    live.client.call("stop")


def test_a_jump_of_the_planners_clock_ends_in_a_stand(live):
    set_going(live)
    live.kill(PLANNER, signal.SIGUSR2)
    live.wait(lambda: live.status.outcome == "stopped")


@pytest.mark.parametrize("services", [["stop"], ["estop", "reset"]])
def test_what_a_frozen_planner_was_sent_before_a_stop_never_moves_the_robot(live, services):
    live.wait_until_idle()
    commands = live.status.commands
    live.kill(PLANNER, signal.SIGSTOP)
    try:
        live.client.say("walk forward 1 m")
        live.client.go_to(live.observer.pose() @ Pose2(1.0))
        time.sleep(0.2)
        for service in services:
            live.client.call(service)
        time.sleep(0.2)
    finally:
        live.kill(PLANNER, signal.SIGCONT)
    live.wait(lambda: live.status.commands == commands + 2)
    assert_it_stays(live)
    assert not live.status.action


def test_a_report_that_no_guard_could_have_sent_is_ignored(live):
    reports = live.client.node.create_publisher(msg.Held, "far/held", 10)
    live.wait(reports.get_subscription_count)
    set_going(live)
    for report in (msg.Held(), msg.Held(state="standing", profile="wild", now=math.nan)):
        reports.publish(report)
        time.sleep(0.2)
    assert "error" not in live.status.reason
    assert live.client.perform("walk backward for 1 s").kind != "refused"


def test_with_every_core_busy_a_stop_is_obeyed(live):
    set_going(live)
    cores = min(len(os.sched_getaffinity(0)), 16)
    burners = [
        subprocess.Popen([sys.executable, "-c", "while True: pass"]) for _ in range(2 * cores)
    ]
    try:
        time.sleep(1.0)
        assert_a_stop_is_obeyed(live)
    finally:
        for burner in burners:
            burner.kill()
            burner.wait()


def test_a_drive_is_sent_as_joint_trajectory_controller_wants_it(live):
    for _ in range(20):
        live.client.drive(Velocity(0.4, 0.0, 0.4))
        time.sleep(0.05)
    live.wait(lambda: any(any(m.points[0].velocities) for _, m in list(live.arrivals)))


def check_rules_of_joint_trajectory_controller(arrivals, robot):
    """Those of Humble and Jazzy together, for (time of arrival, message) pairs."""
    playing = None
    for _, message in arrivals:
        points, stamp_s = message.points, seconds_of(message.header.stamp)
        assert sorted(message.joint_names) == sorted(JOINTS)
        assert {(len(p.positions), len(p.velocities)) for p in points} == {(29, 29)}
        assert not any(len(p.effort) or len(p.accelerations) for p in points)
        assert not any(points[-1].velocities)
        times = np.array([seconds_of(point.time_from_start) for point in points])
        assert times == pytest.approx(0.04 * np.arange(len(points)))
        assert times[-1] > 0.4  # or a little delay would put its end in the past
        # It joins points with cubics, and drops the old trajectory when a new one comes.
        rows = np.array([(point.positions, point.velocities) for point in points])
        curve = CubicHermiteSpline(times, rows[:, 0], rows[:, 1])
        between = curve(np.arange(0, times[-1], 0.005))
        assert ((between >= robot.lower) & (between <= robot.upper)).all()
        if playing:
            old, offset_s = playing[0], round((stamp_s - playing[1]) / 0.04) * 0.04
            soon = np.linspace(0, 0.04, 5)
            assert curve(soon) == pytest.approx(
                old(np.minimum(soon + offset_s, old.x[-1])), abs=1e-6
            )
        playing = curve, stamp_s
    assert all(0 < seconds_of(m.header.stamp) <= heard_s + 0.01 for heard_s, m in arrivals)
