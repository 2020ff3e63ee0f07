"""The client of Unitree's topics, over DDS. It needs Unitree's own message packages."""

import itertools
import sys
import time
import uuid
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from bridge_parts import Puppet, still

rclpy = pytest.importorskip("rclpy")

from rclpy.executors import SingleThreadedExecutor  # noqa: E402

from motion_gen.bridge.guard_settings import GuardSettings  # noqa: E402
from motion_gen.bridge.settings import UnitreeSettings  # noqa: E402
from motion_gen.bridge.unitree import UnitreeBridge  # noqa: E402
from motion_gen.bridge.unitree.messages import SET_VELOCITY, ArmCommand  # noqa: E402
from motion_gen.cli.doctor import controller  # noqa: E402
from motion_gen.core.errors import InputError  # noqa: E402
from motion_gen.node.guard.bridges import open_bridge  # noqa: E402
from motion_gen.node.sim_robot.unitree_topics import UnitreeTopics  # noqa: E402
from motion_gen.node.unitree import RosUnitreeClient  # noqa: E402
from motion_gen.sim.stand_ins.unitree import UnitreeStandIn  # noqa: E402


class Rig:
    def __init__(self, robot):
        self.context = rclpy.Context()
        self.context.init(domain_id=87)
        self.node = rclpy.create_node("rig", context=self.context)
        self.executor = SingleThreadedExecutor(context=self.context)
        self.executor.add_node(self.node)
        self.settings = UnitreeSettings(namespace=f"/g1_{uuid.uuid4().hex}")
        self.body = Puppet(robot.stand())
        self.g1 = UnitreeStandIn(self.body, robot)
        self.topics = UnitreeTopics(self.node, self.g1, self.settings)
        self.link, self.now_s = RosUnitreeClient(self.node, self.settings), 0.0

    def until(self, met, act=lambda: None):
        """Virtual time creeps, so that a busy machine runs into no time limit but this one."""
        deadline = time.monotonic() + 20
        while time.monotonic() < deadline:
            self.topics.advance(0.0)
            act()
            for _ in range(4):
                self.executor.spin_once(timeout_sec=0.002)
            self.now_s += 0.002
            if (state := self.link.reading(self.now_s)) and met(state):
                return state
        pytest.fail("it did not happen")


@pytest.fixture
def rig(robot):
    pytest.importorskip("unitree_hg.msg", reason="needs unitree_hg and unitree_api of unitree_ros2")
    rig = Rig(robot)
    yield rig
    rig.link.close()
    rig.node.destroy_node()
    rig.context.shutdown()


@pytest.mark.parametrize("name", ["sonic", "unitree"])
def test_missing_messages_are_a_clear_error(monkeypatch, name):
    monkeypatch.setitem(sys.modules, "unitree_api", None)
    monkeypatch.setattr(
        "motion_gen.node.guard.bridges.SonicBridge", None
    )  # so no port is ever opened
    with pytest.raises(InputError, match="unitree_ros2"):
        open_bridge(None, GuardSettings(controller=name))


def test_the_stand_in_refuses_a_real_robots_topics():
    with pytest.raises(InputError, match="real robot's topics"):
        UnitreeTopics(None, None, UnitreeSettings())


def test_everything_that_the_watch_needs_is_read(rig):
    rig.body.qpos = np.r_[0, 0, 0.7, 0.8, 0, 0, 0.6, np.arange(29) / 32]
    lowstate = rig.topics.lowstate
    lowstate.mode_machine, lowstate.motor_state[7].motorstate = 11, 512
    lowstate.motor_state[4].temperature[:] = 81, 99
    lowstate.wireless_remote[2], rig.topics.battery.soc = 0x08, 17
    state = rig.until(lambda state: state.battery_percent is not None)
    assert (state.joints == np.arange(29) / 32).all()
    assert state.orientation == pytest.approx([0.8, 0, 0, 0.6])
    assert (state.casing_temperatures[4], state.winding_temperatures[4]) == (81, 99)
    assert (state.mode_machine, state.motor_faults, state.battery_percent) == (11, (7,), 17)
    assert state.remote_stop and state.trouble == ""
    assert rig.node.count_publishers(f"{rig.settings.namespace}/arm_sdk") == 0


def test_a_press_between_two_ticks_is_not_lost(rig):
    remote = rig.topics.lowstate.wireless_remote

    def tap():
        for buttons in (0, 0x08, 0, 0x01, 0):
            remote[2] = buttons
            rig.topics.advance(0.0)

    rig.until(lambda state: state.remote_stop, tap)
    rig.until(lambda state: not state.remote_stop)


def test_a_second_program_on_lowcmd_is_named(rig):
    from unitree_hg.msg import LowCmd

    rig.link.close()
    rig.link = RosUnitreeClient(rig.node, rig.settings, watch_lowcmd=True)
    topic, ticks = f"{rig.settings.namespace}/lowcmd", itertools.count(1)
    sonic, rival = (rig.node.create_publisher(LowCmd, topic, 32) for _ in range(2))

    def write(*publishers):
        tick = next(ticks)
        for _ in range(5):
            for publisher in publishers:
                publisher.publish(LowCmd(crc=tick if publisher is sonic else 0))

    rig.until(lambda _: sonic.get_subscription_count())
    for _ in range(10):
        assert rig.until(lambda state: state.battery_percent, lambda: write(sonic)).trouble == ""
    assert rig.until(lambda state: state.trouble, lambda: write(sonic, rival)).trouble.endswith(
        topic
    )


def test_a_lowstate_whose_tick_stands_still_goes_stale(rig):
    def freeze():
        rig.topics.lowstate.tick = 5

    rig.until(lambda state: rig.now_s - state.time_s > 0.05, freeze)


def test_arming_and_commands_cross_and_are_not_taken_for_a_rival(rig, robot):
    bridge = UnitreeBridge(rig.settings, robot, rig.link)
    pose = still(np.r_[robot.stand()[:7], np.arange(29) / 64])
    rig.until(lambda _: bridge.poll(rig.now_s) and bridge.wake(rig.now_s))
    rig.until(lambda _: bridge.engage(pose, 0.0))
    walk = {"velocity": [0.25, 0.0, -0.5], "duration": 0.3}
    state = rig.until(
        lambda _: rig.g1.arms.weight == 1 and rig.g1.velocity == (0.25, 0.0, -0.5),
        lambda: (bridge.send(pose, 0.0), rig.link.request(SET_VELOCITY, walk)),
    )
    assert (rig.g1.arms.joints[12:] == np.arange(12, 29) / 64).all()
    assert state.trouble == ""


def test_the_halfway_command_follows(rig):
    first, halfway = (ArmCommand(weight, np.zeros(29), np.zeros(29)) for weight in (0.25, 0.5))
    rig.until(lambda _: rig.g1.arms.weight == 0.25, lambda: rig.link.command_arms(first))
    rig.link.command_arms(first, halfway)
    rig.until(lambda _: rig.g1.arms.weight == 0.5)


@pytest.mark.parametrize("topic", ["arm_sdk", "sport/request"])
def test_a_second_commander_is_named(rig, topic):
    rival = RosUnitreeClient(rig.node, rig.settings)

    def command():
        if topic == "arm_sdk":
            rival.command_arms(ArmCommand(1.0, np.ones(29), np.zeros(29)))
        else:
            rival.request(SET_VELOCITY, {"velocity": [0.1, 0.0, 0.0]})

    assert rig.until(lambda state: state.trouble, command).trouble.endswith(topic)
    rival.close()


def test_the_doctor_reads_the_robot_and_its_mode_and_moves_nothing(rig, monkeypatch):
    monkeypatch.setenv("ROS_DOMAIN_ID", str(rig.context.get_domain_id()))
    rig.g1.fsm, rig.topics.battery.soc = 500, 9
    settings = GuardSettings(controller="unitree", unitree=rig.settings)
    with ThreadPoolExecutor() as pool:
        found = pool.submit(list, controller.findings(settings))
        rig.until(lambda _: found.done())
    assert [text for text, _, _ in found.result()] == [
        "the battery is at 9%, limit 20%",
        "the robot is in FSM 500, not 501",
    ]
    assert (rig.g1.arms.weight, rig.g1.fsm) == (0, 500)
