"""Failures that others have reported with a G1, run through the whole system on a virtual clock.

docs/safety.md lists every report, and where the rest are tested.
"""

import itertools
from dataclasses import replace

import numpy as np
import pytest
from rigs import armed, stands, studio, where

from motion_gen.bridge.settings import SonicSettings
from motion_gen.bridge.sonic import SonicBridge
from motion_gen.core.errors import Refused
from motion_gen.core.intent import Intent, Velocity
from motion_gen.core.plan import State
from motion_gen.core.planar import ORIGIN, Pose2
from motion_gen.core.state import RobotState
from motion_gen.node.loopback import LOOPBACK
from motion_gen.node.system import describe
from motion_gen.sim.simulated_robot import SimulatedRobot
from motion_gen.sim.stand_ins.memory_transport import MemoryTransport
from motion_gen.sim.stand_ins.sonic import SonicStandIn
from motion_gen.stream.rig import Rig, SimulatedController


def with_sonic(start=ORIGIN, **hardware):
    """Disarmed. `rig.hardware` is what its lowstate says besides the pose."""
    parts, (ours, theirs) = studio("gentle"), MemoryTransport.pair()
    body = SimulatedRobot(parts.pipeline.robot, start=start)

    def lowstate(now_s):
        state = RobotState(now_s, body.qpos[7:], body.qvel[6:], body.qpos[3:7], mode_machine=5)
        return replace(state, **hardware)

    sonic = SonicStandIn(body, parts.pipeline.robot, transport=theirs)
    bridge = SonicBridge(SonicSettings(), lowstate, ours)
    rig = Rig(parts, body, controller=SimulatedController(lambda: bridge, sonic))
    rig.sonic, rig.hardware = sonic, hardware
    return rig


def walk(rig):
    rig.planner.perform(Intent(route=Velocity(0.3)), lambda outcome: None)
    rig.run(1.0)
    assert rig.guard.report().state is State.MOVING


def test_no_change_of_prompt_makes_a_joint_jump():
    rig = armed()
    for pair in itertools.combinations(["jog", "sneak", "march", "turn left", "walk backward"], 2):
        for text in (*pair, pair[0]):
            rig.planner.perform(Intent(text), lambda outcome: None)
            rig.run(0.45)
    # Bounds a quarter or less above what it does; the gate would allow 1.2 rad a frame.
    qpos = np.array(rig.references)
    legs, upper_body = qpos[:, 7:19], qpos[:, 19:]
    assert np.abs(np.diff(legs, axis=0)).max() < 0.55  # rad; a steady jog has 0.5
    assert np.abs(np.diff(upper_body, axis=0)).max() < 0.25
    assert np.abs(np.diff(upper_body, 2, axis=0)).max() < 0.125
    assert np.linalg.norm(np.diff(qpos[:, :3], 2, axis=0), axis=1).max() < 0.021  # m
    assert rig.guard.report().state is not State.STANDING and not rig.simulated.fallen


@pytest.mark.parametrize("yaw", [-3.0, 1.5])
def test_arming_keeps_the_pose_and_the_heading(yaw):
    start = Pose2(2.0, -1.0, yaw)
    rig = with_sonic(start)
    rig.arm()
    assert Pose2.of(rig.guard.buffer.trajectory.row(rig.frame)).yaw == pytest.approx(yaw, abs=0.05)
    assert rig.sonic.target == pytest.approx(rig.simulated.qpos[7:], abs=0.15)
    walk(rig)
    rig.run(2.0)
    went = start.to(where(rig))
    assert went.x > 0.4 and abs(went.y) < 0.25 and abs(went.yaw) < 0.3


@pytest.mark.parametrize(
    ("hardware", "why"),
    [
        ({"casing_temperatures": np.where(np.arange(29) == 4, 90.0, 40.0)}, "left_ankle_pitch"),
        ({"battery_percent": 12.0}, "battery"),
        ({"motor_faults": (3,)}, "motor fault at left_knee"),
        ({"trouble": "a second commander publishes on /arm_sdk"}, "second commander"),
        ({"remote_stop": True}, "stop button"),
        ({"time_s": 0.0}, "old"),
    ],
)
def test_trouble_in_mid_walk_ends_in_a_stand_with_its_reason_and_nothing_resumes(hardware, why):
    rig = with_sonic()
    rig.arm()
    walk(rig)
    rig.hardware.update(hardware)
    rig.run(0.2)
    rig.hardware.clear()
    assert stands(rig) and rig.guard.buffer.at_rest
    assert why in rig.planner.status().reason
    assert rig.guard.latched == ("remote_stop" in hardware)


def test_a_robot_with_23_joints_is_refused_before_its_policy_is_started():
    rig = with_sonic(mode_machine=4)
    with pytest.raises(Refused, match="has 23 joints"):
        rig.arm()
    rig.run(3.0)
    assert not rig.sonic.started


def test_a_stalled_stream_has_already_delivered_a_stand_that_lasts():
    rig = with_sonic()
    rig.arm()
    walk(rig)
    rig.guard_runs = rig.planner_runs = False
    rig.run(4.0)
    stood = where(rig)
    rig.run(30.0)
    assert not rig.simulated.fallen and stood.to(where(rig)).distance < 0.05


@pytest.mark.parametrize("controller", ["sim", "sonic", "unitree"])
def test_a_simulation_keeps_off_the_robots_network(controller):
    assert describe(controller, stand_in=controller != "sim").environment == LOOPBACK
