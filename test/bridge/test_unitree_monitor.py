"""What the guard makes of the robot's topics, with stand-ins for Unitree's message classes."""

from types import SimpleNamespace

import pytest

from motion_gen.bridge.unitree.monitor import NO_BATTERY, RobotMonitor

SELECT = 0x08


def lowstate(tick, buttons=0):
    motor = SimpleNamespace(q=0.0, dq=0.0, temperature=(30, 35), motorstate=0)
    return SimpleNamespace(
        tick=tick,
        mode_machine=5,
        motor_state=[motor] * 35,
        imu_state=SimpleNamespace(quaternion=(1, 0, 0, 0)),
        wireless_remote=bytes([0, 0, buttons]) + bytes(37),
    )


@pytest.fixture
def monitor():
    monitor = RobotMonitor("Select")
    assert monitor.reading(0.0) is None
    monitor.hear_lowstate(lowstate(1), 10.0)
    return monitor


def test_a_battery_that_is_never_heard_is_trouble_after_a_grace(monitor):
    monitor.hear_lowstate(lowstate(2), 11.9)
    assert [monitor.reading(now_s).trouble for now_s in (11.9, 12.1)] == ["", NO_BATTERY]


def test_a_battery_that_falls_silent_is_trouble_until_it_is_heard(monitor):
    monitor.hear_battery(80.0, 10.0)
    assert (monitor.reading(14.9).battery_percent, monitor.reading(14.9).trouble) == (80, "")
    assert monitor.reading(15.1).battery_percent is None
    assert monitor.reading(15.1).trouble == NO_BATTERY
    monitor.hear_battery(79.0, 15.2)
    assert monitor.reading(15.2).trouble == ""


def test_a_short_press_shows_once_and_a_held_one_for_as_long_as_it_lasts(monitor):
    monitor.hear_lowstate(lowstate(2, SELECT), 10.0)
    monitor.hear_lowstate(lowstate(3), 10.0)
    assert [monitor.reading(10.0).remote_stop for _ in range(2)] == [True, False]
    monitor.hear_lowstate(lowstate(4, SELECT), 10.0)
    assert [monitor.reading(10.0).remote_stop for _ in range(2)] == [True, True]


def test_a_repeated_lowstate_is_no_news(monitor):
    monitor.hear_lowstate(lowstate(1), 11.0)
    assert monitor.reading(11.0).time_s == 10.0


@pytest.mark.parametrize(
    ("traffic", "rival"),
    [
        ("aaaaaaaa", False),  # SONIC before it is started
        ("aaabbbcdddd", False),  # some are lost
        ("axaxbxbx", True),  # a rival that holds a pose
        ("axaybzbw", True),  # a second policy
        ("aaabbxbccc", True),  # a slow rival
    ],
)
def test_two_writers_on_lowcmd_are_told_from_one(monitor, traffic, rival):
    for checksum in traffic:
        monitor.hear_motor_commands([checksum], "/lowcmd", 10.0)
    assert monitor.reading(10.9).trouble == ("a second commander publishes on /lowcmd" * rival)
    assert monitor.reading(11.1).trouble == ""
