"""Setting the guard's parameters while it runs, as `ros2 param set` does."""

import threading

import pytest
from node.live import running

pytest.importorskip("rclpy")
from rcl_interfaces.srv import SetParameters
from rclpy.parameter import Parameter

from motion_gen.core.intent import Intent


def set_on_guard(live, name, value):
    """Why it was refused, or ""."""
    service, answered = live.client.node.create_client(SetParameters, "guard/set_parameters"), []
    assert service.wait_for_service(30)
    request = SetParameters.Request(parameters=[Parameter(name, value=value).to_parameter_msg()])
    while not answered:  # a new client's first answer can be lost while it is being discovered
        done = threading.Event()
        (future := service.call_async(request)).add_done_callback(lambda _, done=done: done.set())
        answered = [future.result()] if done.wait(5) else []
    (result,) = answered[0].results
    return "" if result.successful else result.reason


def test_a_limit_tightened_in_mid_walk_stops_the_robot_and_holds_afterwards():
    with running(**{"limits.speed": 1.2}) as live:
        assert "past the configured 1.2" in set_on_guard(live, "limits.speed", 2)
        assert "valid number" in set_on_guard(live, "limits.speed", "fast")
        assert "read-only" in set_on_guard(live, "fence.front", 9.0)
        live.client.say("walk forward")
        live.wait_until_walking()
        assert set_on_guard(live, "limits.speed", 0.4) == ""
        live.wait(lambda: live.status.reason == "the limit on speed was tightened")
        live.wait_until_idle()
        motion = live.client.perform(Intent("walk forward", seconds=2), preview=True).motion
        steps = motion.qpos[1:, :2] - motion.qpos[:-1, :2]
        assert 0.1 < 25 * ((steps**2).sum(axis=1) ** 0.5).max() <= 0.4
        live.check_promise()
