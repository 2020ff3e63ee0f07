"""The launch files under the real `ros2 launch`, and tf under the real tf2, where those exist."""

import os
import random
import shutil
import signal
import subprocess
from pathlib import Path

import pytest
from node.live import LOOPBACK, START_S, Client

pytest.importorskip("launch_ros", reason="needs a full ROS 2")
pytest.importorskip("tf2_ros", reason="needs a full ROS 2")
import tf2_ros
from geometry_msgs.msg import PoseStamped, TransformStamped
from rclpy.time import Time

LAUNCH = Path(__file__).parents[2] / "launch"


@pytest.fixture
def client(monkeypatch, tmp_path):
    """Of the simulation, launched in a namespace."""
    domain = str(random.Random(os.urandom(4)).randrange(10, 100))
    for name, value in (LOOPBACK | {"ROS_DOMAIN_ID": domain, "XDG_STATE_HOME": tmp_path}).items():
        monkeypatch.setenv(name, str(value))
    options = ["namespace:=g1", "model:=gait", "display:=true"]
    command = [shutil.which("ros2"), "launch", LAUNCH / "sim.launch.py", *options]
    with subprocess.Popen(command, stdin=subprocess.DEVNULL) as launch:
        try:
            with Client("g1") as client:
                assert client.wait_for(client.is_connected, START_S)
                assert client.wait_for(lambda: client.status.state == "standing", START_S)
                yield client
        finally:
            launch.send_signal(signal.SIGINT)
    assert launch.returncode == 0


def test_tf_reaches_from_a_map_to_the_hands_and_places_a_goal(client):
    node, frames = client.node, tf2_ros.Buffer()
    tf2_ros.TransformListener(frames, node)
    localised = TransformStamped(child_frame_id="odom")
    localised.header.frame_id, localised.transform.translation.x = "map", 10.0
    tf2_ros.StaticTransformBroadcaster(node).sendTransform(localised)

    def place(link):
        assert client.wait_for(lambda: frames.can_transform("map", link, Time()), 30)
        return frames.lookup_transform("map", link, Time()).transform.translation

    hand = place("left_rubber_hand")
    assert (hand.x, hand.y, hand.z) == pytest.approx((10.1, 0.23, 0.7), abs=0.15)
    goal, goals = PoseStamped(), node.create_publisher(PoseStamped, "goal_pose", 1)
    goal.header.frame_id, goal.pose.position.x = "map", 10.6
    assert client.wait_for(goals.get_subscription_count, 30)
    goals.publish(goal)
    assert client.wait_for(lambda: client.status.outcome == "arrived", 60), client.status
    assert place("base_link").x == pytest.approx(10.6, abs=0.12)
