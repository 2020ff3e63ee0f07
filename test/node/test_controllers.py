"""The guard with each controller's stand-in, between real processes."""

import signal
import time

import numpy as np
import pytest
from bridge_parts import free_ports
from node.going import set_going
from node.live import running

pytest.importorskip("rclpy")
from nav_msgs.msg import Odometry

from motion_gen.node import messages


def parameters(controller):
    if controller == "unitree":
        pytest.importorskip("unitree_hg.msg", reason="needs unitree_ros2's messages")
        return {}
    port, feedback_port = free_ports(2)
    return {"sonic.port": port, "sonic.feedback_port": feedback_port, "tracker": "builtin"}


def arm(live):
    """A busy machine may make it give up, so it is asked until it stands."""
    for _ in range(5):
        live.wait(lambda: live.client.is_connected() and live.status.state == "disarmed", 60)
        live.client.arm()
        if live.client.wait_for(lambda: live.status.state == "standing", 12):
            return time.sleep(0.5)
    pytest.fail(f"it does not arm: {live.status}")


@pytest.mark.parametrize("controller", ["sonic", "unitree"])
def test_from_arming_through_a_dead_guard_to_damping(controller):
    with running(controller, stand_in=True, **parameters(controller)) as live:
        odometry = []  # the guard reports the joints, so only this outlives it
        live.client.node.create_subscription(Odometry, "odom", odometry.append, 10)

        def stands():
            recent = np.array([messages.position_of(m.pose.pose, "") for m in odometry[-30:]])
            return np.ptp(recent, axis=0).max() < 0.01 and recent[-1, 2] > 0.7

        live.wait(lambda: len(odometry) > 30, 120)
        assert (live.status.state, live.trajectories) == ("disarmed", [])
        arm(live)
        set_going(live, "walk slowly")
        assert live.client.call("estop") == "estop"
        live.wait(stands)
        live.check_promise("gentle")

        live.wait(lambda: not live.status.action)
        live.client.call("reset")
        live.wait_until_idle()
        set_going(live, "walk backward")
        live.kill("guard_node")
        live.wait(stands)

        live.wait(lambda: live.status.state == "no_guard")
        live.processes.start("guard_node")
        arm(live)
        set_going(live, "walk slowly")
        live.kill("guard_node", signal.SIGINT)
        live.wait(lambda: live.processes.ended().get("guard_node") == 0)
        live.wait(stands)

        live.wait(lambda: live.status.state == "no_guard")
        live.processes.start("guard_node")
        live.wait(lambda: live.status.state == "disarmed", 60)
        live.observer.rows.clear()
        live.wait(lambda: len(live.observer.rows) > 10)
        live.client.call("damp")
        live.wait(lambda: odometry[-1].pose.pose.position.z < 0.5)
        live.kill("sim_robot_node")
