import re
import time
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from node.live import running
from plans import forked
from scipy.spatial.transform import Rotation

from motion_gen.core.errors import InputError
from motion_gen.core.intent import Course, Intent, Keyframe, LimbTarget, Sampling, Waypoint
from motion_gen.core.joints import JOINTS, STAND, TORSO
from motion_gen.core.localization import Localization
from motion_gen.core.plan import Held, State
from motion_gen.core.planar import Pose2
from motion_gen.core.rotations import matrix_to_quat
from motion_gen.core.settings import leaves
from motion_gen.core.step import Step
from motion_gen.safety.fence import FenceSettings

pytest.importorskip("rclpy")
from nav_msgs.msg import Odometry
from rclpy.serialization import deserialize_message, serialize_message
from rosgraph_msgs.msg import Clock

from motion_gen.node import messages, steps
from motion_gen.node.config import NODE_SETTINGS
from motion_gen.node.guard.frame_clock import FrameClock
from motion_gen.node.odometry import OdometryReader


def wired(message):
    return deserialize_message(serialize_message(message), type(message))


def test_a_plan_crosses_the_wire_bit_for_bit():
    sent = forked(start=2**40)
    got = messages.plan_of(wired(messages.plan_message(sent)))
    assert (got.epoch, got.brake_frame, got.trajectory.start) == (7, sent.brake_frame, 2**40)
    for ours, theirs in ((sent.trajectory, got.trajectory), (sent.early_stop, got.early_stop)):
        assert np.array_equal(ours.motion.qpos, theirs.motion.qpos)
        assert np.array_equal(ours.velocities, theirs.velocities)


def test_a_ragged_plan_comes_out_empty():
    message = messages.plan_message(forked())
    message.trajectory.velocities.pop()
    assert len(messages.plan_of(message).trajectory.motion) == 0


def test_joints_are_matched_by_name():
    message = messages.joint_state(np.arange(29.0), -np.arange(29.0), 0)
    message.name, message.position = ["thumb", *JOINTS[::-1]], [9.0, *message.position[::-1]]
    assert messages.state_of(message, 0).joints.tolist() == list(range(29))
    message.name[1] = "other"
    assert messages.state_of(message, 0) is None


def test_an_intent_crosses_the_wire(robot):
    constraints = (
        Waypoint(1.0, np.array([1.0, 2.0]), 0.5),
        LimbTarget(2.0, "left_hand", np.array([1.0, 2.0, 3.0])),
        Keyframe(3.0, robot.stand(), ("right_foot",)),
    )
    sent = Intent(
        "wave",
        Course(Pose2(1, 2, 3), np.array([[4.0, 5.0]])),
        constraints,
        6.0,
        0,
        Sampling(3, 8, 4, 0.0),
    )
    got = steps.steps_of(wired(steps.goal_message([Step(sent)])))[0].intent
    assert (got.text, got.seconds, got.seed, got.route.via.tolist()) == ("wave", 6, 0, [[4, 5]])
    assert got.sampling == (3, 8, 4, 0, -1)
    assert got.route.goal == pytest.approx((1, 2, 3))
    for ours, theirs in zip(constraints, got.constraints, strict=True):
        for name, value in vars(ours).items():
            assert getattr(theirs, name) == pytest.approx(value)


def lidar_pose(robot, qpos):
    """(4, 4), with the mount of unitree_ros d6f13aa."""
    mount, torso = np.eye(4), np.eye(4)
    mount[:3, :3] = Rotation.from_euler("xyz", [np.pi, 0.0511207, 0]).as_matrix()
    mount[:3, 3] = 0.0002835, 0.00003, 0.428434
    torso[:3, 3], torso[:3, :3] = (part[0, TORSO] for part in robot.link_poses(qpos[None]))
    return torso @ mount


def odometry_at(pose, child="body"):
    message = Odometry(child_frame_id=child)
    message.pose.pose = messages.pose_message(pose[:3, 3], matrix_to_quat(pose[:3, :3]))
    return message


def test_lidar_odometry_gives_the_pelvis_whatever_the_waist_does(robot):
    qpos = robot.stand(Pose2(3, -1, 2))
    qpos[7 + 12 : 7 + 15] = (0.8, 0.2, 0.3)
    pose, joints = lidar_pose(robot, qpos), qpos[7:]
    for link, message in (
        ("", odometry_at(pose, "mid360_link")),
        ("mid360_link", odometry_at(pose)),
        ("mid360_upright", odometry_at(pose @ np.diag([1, -1, -1, 1]))),
    ):
        within = 0.02 if link == "mid360_upright" else 1e-9  # that is the URDF's older mount
        pelvis = OdometryReader(robot, link).pelvis(message, joints)
        assert pelvis == pytest.approx(qpos[:7], abs=within)
    with pytest.raises(InputError, match="'body'"):
        OdometryReader(robot, "").pelvis(odometry_at(pose), STAND)


def test_odometry_whose_world_is_the_lidars_first_pose_is_refused(robot):
    first, later = (lidar_pose(robot, robot.stand(at)) for at in (Pose2(), Pose2(1, 0.5, 0.5)))
    with pytest.raises(InputError, match="upside down"):
        OdometryReader(robot, "mid360_link").pelvis(
            odometry_at(np.linalg.inv(first) @ later), STAND
        )


def test_joint_states_without_velocities_are_not_at_rest():
    message = messages.joint_state(STAND, np.zeros(0), 0)
    assert np.isnan(messages.state_of(message, 0).joint_velocities).all()


def test_a_report_crosses_the_wire_and_a_spoilt_one_is_refused():
    found = Localization(Pose2(1.0, 2.0, 3.0), Pose2(4.0, 5.0, 0.5), 0.25, True, 2, "world", "why")
    fence = FenceSettings().corners(Pose2())
    sent = Held(9.5, 3, State.FALLEN, forked().trajectory, 1.5, True, True, "concern")
    message = wired(messages.held_message(replace(sent, fence=fence, localization=found)))
    got = messages.held_of(message)
    assert (got.localization, got.fence.tolist()) == (found, fence.tolist())
    assert (got.state, got.epoch_began, got.latched, got.concern) == (
        "fallen",
        1.5,
        True,
        "concern",
    )
    for spoilt in ({"state": ""}, {"profile": "wild"}, {"now": np.nan}, {"fence": [1.0]}):
        message = wired(messages.held_message(sent))
        for name, value in spoilt.items():
            setattr(message, name, value)
        with pytest.raises(InputError):
            messages.held_of(message)


def test_the_guard_follows_the_simulated_clock():
    with running("external", use_sim_time=True) as live:
        clock = live.client.node.create_publisher(Clock, "/clock", 10)
        joints = live.client.node.create_publisher(messages.JointState, "joint_states", 10)
        imu = live.client.node.create_publisher(messages.Imu, "imu", 10)
        now_ns = 10**9

        def advance(frames):
            nonlocal now_ns
            for _ in range(frames):
                now_ns += messages.FRAME_NS
                clock.publish(Clock(clock=messages.time_message(now_ns)))
                imu.publish(messages.Imu())
                joints.publish(messages.joint_state(STAND, np.zeros(29), now_ns))
                time.sleep(0.05)

        live.wait(lambda: advance(1) or getattr(live.status, "state", "") == "disarmed", 120)
        advance(10)
        live.client.arm()
        advance(10)
        time.sleep(0.5)
        sent = len(live.setpoints)
        time.sleep(0.5)
        assert 0 < sent == len(live.setpoints)
        assert messages.seconds_of(live.setpoints[-1].header.stamp) == pytest.approx(
            now_ns / 1e9, abs=0.09
        )
        live.kill("guard_node")  # with the clock stopped it could not wind down


def test_every_parameter_is_documented():
    text = "".join(path.read_text() for path in (Path(__file__).parents[2] / "docs").glob("*.md"))
    documented = set(re.findall(r"`([\w.]+)`", text))
    names = {name for model in NODE_SETTINGS.values() for name, _, _ in leaves(model())}
    assert names - documented == set()


def test_a_stamp_survives_pre_emption_but_follows_a_step_of_the_clock():
    def ticking(*milliseconds):
        readings = iter(milliseconds)
        return SimpleNamespace(now=lambda: SimpleNamespace(nanoseconds=next(readings) * 10**6))

    ros = ticking(1000, 1000, 1090, 1120, 5160)
    node = SimpleNamespace(
        get_clock=lambda: ros, get_parameter=lambda _: SimpleNamespace(value=False)
    )
    clock = FrameClock(node)
    clock.source = ticking(10, 50, 100, 130, 130, 170, 170)
    clock.start()
    seen = [(clock.now(), clock.stamp_ns(0) // 10**6) for _ in range(3)]
    assert seen == [(1, 1000), (3, 1000), (4, 5000)]
