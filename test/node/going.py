"""Steps that the tests of faults and controllers share."""

import time

import pytest


def set_going(live, text="walk", goal=None):
    """A busy machine may cut a command short, so it is given until the robot walks."""
    for _ in range(6):
        live.wait(lambda: live.client.is_connected() and not live.status.dead_reckoning)
        start = live.observer.pose()
        live.client.go_to(start @ goal) if goal else live.client.say(text)
        if live.client.wait_for(lambda: start.to(live.observer.pose()).distance > 0.2, 4):  # noqa: B023
            return
    pytest.fail(f"it does not walk: {live.status}")


def assert_it_stays(live):
    stood = live.observer.pose()
    time.sleep(1.0)
    assert stood.to(live.observer.pose()).distance < 0.05


def assert_a_stop_is_obeyed(live):
    """By the simulated robot's motion. Left alone, it would walk on for some 15 m."""
    assert live.client.call("stop") in ("stopping", "standing")
    told_at = live.observer.pose()
    live.wait_until_the_robot_stands()
    assert_it_stays(live)
    assert told_at.to(live.observer.pose()).distance < 1.0
