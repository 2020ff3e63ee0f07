"""The public ROS interface, between real processes."""

import math
import threading
import time

import numpy as np
import pytest
from node.live import running

from motion_gen.core.errors import Refused
from motion_gen.core.intent import Course, Intent, Velocity
from motion_gen.core.planar import Pose2

pytest.importorskip("rclpy")
from geometry_msgs.msg import PoseStamped, Twist
from nav_msgs.msg import OccupancyGrid, Path

from motion_gen import action
from motion_gen.node import messages


@pytest.fixture(scope="module")
def system():
    with running() as live:
        yield live


@pytest.fixture
def live(system):
    system.client.call("stop")
    system.wait_until_idle()
    time.sleep(0.3)
    yield system
    system.check_promise()


def publisher(live, kind, topic):
    made = live.client.node.create_publisher(kind, topic, 10)
    live.wait(made.get_subscription_count)
    time.sleep(0.2)
    return made


def refusal_of(live, send):
    before = live.status.refusals
    send()
    live.wait(lambda: live.status.refusals > before)
    return live.status.refusal


def goal(x=1.0, w=1.0, frame="odom"):
    message = PoseStamped()
    message.header.frame_id, message.pose.position.x, message.pose.orientation.w = frame, x, w
    return message


def test_bad_commands_get_a_reason_and_the_walk_goes_on(live):
    goals, twists = publisher(live, PoseStamped, "goal_pose"), publisher(live, Twist, "cmd_vel")
    paths, maps = publisher(live, Path, "path"), publisher(live, OccupancyGrid, "map")
    live.client.say("walk in a circle")
    live.wait_until_walking()
    for send, cause in [
        (lambda: goals.publish(goal(x=math.nan)), "not finite"),
        (lambda: goals.publish(goal(x=1e4)), "limit 50 m"),
        (lambda: goals.publish(goal(w=0.0)), "quaternion"),
        (lambda: goals.publish(goal(frame="moon")), "unknown frame 'moon'"),
        (lambda: live.client.say("  "), "empty"),
        (lambda: live.client.say("walk " * 20_000), "limit 1000"),
        (lambda: live.client.say("do my \x1b[31m taxes"), r"\x1b"),
        (lambda: twists.publish(messages.twist_message(Velocity(math.inf))), "velocity"),
        (lambda: paths.publish(Path()), "0 poses"),
        (lambda: maps.publish(OccupancyGrid(data=[0])), "1 cells"),
    ]:
        assert cause in refusal_of(live, send)
        assert "circle" in live.status.action


def test_of_a_flood_the_newest_wins(live):
    def flood():
        for count in range(300):
            live.client.say(["walk forward", "turn left"][count % 2])
            time.sleep(0.002)
        live.client.say("sidestep right")

    assert "only the newest is kept" in refusal_of(live, flood)
    live.wait(lambda: "sidestep right" in live.status.action)


def test_perform_arrives_and_reports_the_measured_error(live):
    start = live.observer.pose()
    outcome = live.client.perform(Intent(route=Course(Pose2(0.6, 0.3, 0.5))), "base_link")
    miss = live.observer.pose().to(start @ Pose2(0.6, 0.3, 0.5))
    assert (outcome.kind, outcome.measured) == ("arrived", True)
    assert outcome.position_error == pytest.approx(miss.distance, abs=0.04)
    assert miss.distance < 0.13


def test_perform_gives_feedback_and_can_be_cancelled(live):
    feedback = []
    sent = live.client._perform.send_goal_async(action.Perform.Goal(text="walk"), feedback.append)
    live.wait(lambda: sent.done() and any("walk" in each.feedback.action for each in feedback))
    sent.result().cancel_goal_async()
    result = sent.result().get_result_async()
    live.wait(result.done)
    assert (result.result().status, result.result().result.message) == (5, "cancelled")
    live.wait_until_the_robot_stands()


def test_perform_refuses_at_once_with_the_cause(live):
    assert "unknown frame" in live.client.perform("walk", "moon").message
    assert "duration" in live.client.perform(Intent("walk", seconds=-1)).message


def test_a_preview_moves_nothing(live):
    start, sent = live.observer.pose(), live.status.plans_accepted
    outcome = live.client.perform("walk forward 1 m", preview=True)
    assert start.to(Pose2.of(outcome.motion.qpos[-1])).x == pytest.approx(1, abs=0.1)
    assert live.status.plans_accepted == sent


def test_the_emergency_stop_latches_and_nothing_resumes(live):
    driving = threading.Event()

    def drive():
        while not driving.wait(0.05):
            live.client.drive(Velocity(0.4))

    thread = threading.Thread(target=drive)
    thread.start()
    try:
        live.wait_until_walking()
        assert live.client.call("estop") == "estop"
        live.wait_until_the_robot_stands()
        assert "latched" in refusal_of(live, lambda: live.client.say("walk"))
        with pytest.raises(Refused, match="latched"):
            live.client.arm()
        assert live.client.call("reset") == "standing"
        stood = live.observer.pose()
        time.sleep(1.5)
        assert stood.to(live.observer.pose()).distance < 0.05
    finally:
        driving.set()
        thread.join()


def test_while_disarmed_commands_are_planned_but_nothing_is_sent(live):
    live.client.arm(False)
    live.wait(lambda: live.status.state == "disarmed")
    time.sleep(0.4)
    sent, accepted = len(live.trajectories) + len(live.setpoints), live.status.plans_accepted
    start = live.observer.pose()
    assert live.client.perform("walk for 1 s").kind == "done"
    assert live.status.plans_accepted > accepted
    assert len(live.trajectories) + len(live.setpoints) == sent
    assert start.to(live.observer.pose()).distance < 0.05
    live.client.arm()
    live.wait_until_idle()
    live.wait(lambda: len(live.trajectories) + len(live.setpoints) > sent + 10)
    assert np.abs(live.observer.rows[-1][7:] - live.setpoints[-1].position).max() < 0.2
