"""Reads bags that an independent writer made, with no ROS."""

import random

import numpy as np
import pytest
from rosbags.rosbag2 import StoragePlugin, Writer
from rosbags.typesys import Stores, get_typestore

from motion_gen.core.errors import InputError
from motion_gen.core.joints import JOINTS
from motion_gen.core.planar import Pose2
from motion_gen.core.rotations import matrix_to_quat
from motion_gen.formats import read_motion

STORE = get_typestore(Stores.ROS2_HUMBLE)


def made(kind, *fields):
    package, name = kind.split("/")
    return STORE.types[f"{package}/msg/{name}"](*fields)


def odometry(header, link, position, quat):
    turn = made("geometry_msgs/Quaternion", *quat[1:], quat[0])
    pose = made("geometry_msgs/Pose", made("geometry_msgs/Point", *position), turn)
    still = made("geometry_msgs/Twist", *[made("geometry_msgs/Vector3", 0, 0, 0)] * 2)
    pose = made("geometry_msgs/PoseWithCovariance", pose, np.zeros(36))
    twist = made("geometry_msgs/TwistWithCovariance", still, np.zeros(36))
    return made("nav_msgs/Odometry", header, link, pose, twist)


def bag(folder, robot, qpos, link="pelvis", names=JOINTS, other_topic=""):
    """50 rows a second in a namespace, joints in reverse, and odometry 5 m above the floor."""
    index, mount = robot.mount(link or "pelvis")
    positions, rotations = (part[:, index] for part in robot.link_poses(qpos))
    places = positions + rotations @ mount[:3, 3] + (0, 0, 5)
    quats = matrix_to_quat(rotations @ mount[:3, :3])
    with Writer(folder / "bag", version=9, storage_plugin=StoragePlugin.MCAP) as writer:
        states = writer.add_connection(
            "/g1/joint_states", "sensor_msgs/msg/JointState", typestore=STORE
        )
        poses = writer.add_connection("/g1/odom", "nav_msgs/msg/Odometry", typestore=STORE)
        if other_topic:
            writer.add_connection(other_topic, "sensor_msgs/msg/JointState", typestore=STORE)
        for number, row in enumerate(qpos):
            time_ns = 10**12 + number * 20_000_000
            stamp = made("builtin_interfaces/Time", *divmod(time_ns, 10**9))
            header, nothing = made("std_msgs/Header", stamp, "odom"), np.zeros(0)
            angles = row[:6:-1].copy()
            state = made("sensor_msgs/JointState", header, names[::-1], angles, nothing, nothing)
            writer.write(states, time_ns, STORE.serialize_cdr(state, states.msgtype))
            if link:
                pose = odometry(header, link, places[number], quats[number])
                writer.write(poses, time_ns, STORE.serialize_cdr(pose, poses.msgtype))
    return next((folder / "bag").glob("*.mcap"))


@pytest.fixture
def qpos(robot):
    rows = np.array([robot.stand(Pose2(0.01 * n, 1.0, 0.1 * n)) for n in range(51)])
    rows[:, 7 + 12 :] += np.linspace(0, 1, 51)[:, None] * np.linspace(0.1, 0.3, 17)
    return rows


@pytest.mark.parametrize("link", ["pelvis", "mid360_link"])
def test_the_motion_comes_back_whichever_link_odometry_follows(tmp_path, robot, qpos, link):
    motion = read_motion(bag(tmp_path, robot, qpos, link), robot).motion
    assert motion.fps == 25
    for read, true in zip(robot.link_poses(motion.qpos), robot.link_poses(qpos[::2]), strict=True):
        assert read == pytest.approx(true, abs=1e-6)


def test_without_odometry_the_robot_stands_at_the_origin(tmp_path, robot, qpos):
    clip = read_motion(bag(tmp_path, robot, qpos, link=""), robot)
    motion = clip.motion
    assert clip.notes == ["it has no odom, so the pelvis stays upright at the origin"]
    assert motion.joints == pytest.approx(qpos[::2, 7:])
    assert motion.qpos[-1, :7] == pytest.approx(robot.stand()[:7])


def test_another_robots_bag_is_refused(tmp_path, robot, qpos):
    path = bag(tmp_path, robot, qpos, names=[f"joint{n}" for n in range(29)])
    with pytest.raises(InputError, match="29 joints"):
        read_motion(path, robot)
    with pytest.raises(InputError, match="no held messages"):
        read_motion(path, robot, "mcap-reference")


def test_a_bag_of_two_robots_is_refused(tmp_path, robot, qpos):
    with pytest.raises(InputError, match=r"both '/g1/joint_states' and '/g2/joint_states'"):
        read_motion(bag(tmp_path, robot, qpos, other_topic="/g2/joint_states"), robot)


def test_a_hands_joints_beside_the_robots_are_passed_over(tmp_path, robot, qpos):
    path = bag(tmp_path, robot, qpos, other_topic="/g1/hand/joint_states")
    assert read_motion(path, robot).motion.joints == pytest.approx(qpos[::2, 7:])


def test_a_damaged_file_is_read_or_explained(tmp_path, robot, qpos):
    path, rng = bag(tmp_path, robot, qpos[:3]), random.Random(0)
    whole = path.read_bytes()
    for damaged in (b"", b"hello", whole[: len(whole) // 2], whole[:-1]):
        path.write_bytes(damaged)
        with pytest.raises(InputError, match="cannot read"):
            read_motion(path, robot)
    refused = 0
    for _ in range(150):
        damaged = bytearray(whole)
        damaged[rng.randrange(len(whole))] = rng.randrange(256)
        path.write_bytes(damaged)
        try:
            assert np.isfinite(read_motion(path, robot).motion.qpos).all()
        except InputError:
            refused += 1
    assert refused
