"""Between ROS messages and our own values. Scalars must be plain floats, or ROS corrupts them."""

from __future__ import annotations

import array
import math
from dataclasses import fields
from typing import Any

import numpy as np
from builtin_interfaces.msg import Duration, Time
from geometry_msgs.msg import Point, Pose, Quaternion, Twist
from sensor_msgs.msg import Imu, JointState
from trajectory_msgs.msg import JointTrajectory, JointTrajectoryPoint

from motion_gen import msg  # type: ignore[attr-defined,unused-ignore]
from motion_gen.core.errors import InputError
from motion_gen.core.intent import Velocity
from motion_gen.core.joints import FPS, JOINTS, QPOS_WIDTH, Array
from motion_gen.core.limits import PROFILES
from motion_gen.core.localization import Localization
from motion_gen.core.motion import Motion
from motion_gen.core.plan import Held, Plan, State, Trajectory
from motion_gen.core.planar import Pose2
from motion_gen.core.rotations import euler_to_quat, heading, is_rotation
from motion_gen.core.settings import LimitSettings, parse
from motion_gen.core.state import RobotState

FRAME_NS = 1_000_000_000 // FPS
_HELD_SCALARS = [
    field.name for field in fields(Held) if field.type in ("int", "float", "bool", "str")
]
_MOST_HELD_FRAME = 2**40  # a guard would take a thousand years to count this far


def floats(values: Array) -> array.array[float]:
    return array.array("d", np.ascontiguousarray(values, dtype=float).tobytes())


def time_message(nanoseconds: int) -> Time:
    seconds, rest = divmod(max(nanoseconds, 0), 1_000_000_000)
    return Time(sec=seconds, nanosec=rest)


def seconds_of(stamp: Time) -> float:
    return float(stamp.sec + stamp.nanosec * 1e-9)


def trajectory_message(trajectory: Trajectory) -> Any:
    return msg.Trajectory(
        start=int(trajectory.start),
        qpos=floats(trajectory.motion.qpos),
        velocities=floats(trajectory.velocities),
        contacts=array.array("B", trajectory.motion.contacts.astype(np.uint8).tobytes()),
    )


def trajectory_of(message: Any) -> Trajectory:
    """One with ragged arrays comes out empty, for the gate to refuse."""
    frames = len(message.qpos) // QPOS_WIDTH
    columns = (message.qpos, message.velocities, message.contacts)
    widths = (QPOS_WIDTH, len(JOINTS), 2)
    if [len(column) for column in columns] != [frames * width for width in widths]:
        frames = 0
    qpos, velocities, contacts = (
        np.asarray(column)[: frames * width].reshape(frames, width)
        for column, width in zip(columns, widths, strict=True)
    )
    return Trajectory(message.start, Motion(qpos, contacts.astype(bool)), velocities)


def plan_message(plan: Plan) -> Any:
    message = msg.Plan(epoch=plan.epoch, sequence=plan.sequence, planner=plan.planner)
    message.trajectory, message.brake_frame = trajectory_message(plan.trajectory), plan.brake_frame
    if plan.early_stop:
        message.early_stop = trajectory_message(plan.early_stop)
    return message


def plan_of(message: Any) -> Plan:
    early_stop = trajectory_of(message.early_stop) if message.early_stop.qpos else None
    trajectory = trajectory_of(message.trajectory)
    return Plan(
        message.epoch,
        message.sequence,
        message.planner,
        trajectory,
        message.brake_frame,
        early_stop,
    )


def held_message(held: Held) -> Any:
    found = held.localization
    return msg.Held(
        state=held.state.value,
        trajectory=trajectory_message(held.trajectory),
        fence=[] if held.fence is None else floats(held.fence),
        limits=msg.Limits(**{name: float(bound) for name, bound in held.limits}),
        posture=[] if held.posture is None else floats(held.posture),
        localization=msg.Localization(
            frame_id=found.frame_id,
            has_odometry=found.has_odometry,
            problem=found.problem,
            offset=np.array(found.offset, dtype=float),
            leg_offset=np.array(found.leg_offset, dtype=float),
            uncertainty=float(found.uncertainty_m),
            jumps=found.jumps,
        ),
        **{name: getattr(held, name) for name in _HELD_SCALARS},
    )


def held_of(message: Any) -> Held:
    """Raises `InputError` unless a guard could have sent it."""
    trajectory, found = trajectory_of(message.trajectory), message.localization
    frames = [message.now, message.epoch_began, trajectory.start]
    numbers = [*found.offset, *found.leg_offset, found.uncertainty, *message.fence]
    numbers += [*message.posture, message.posture_frame]
    is_sound = (
        message.state in {state.value for state in State}
        and message.profile in PROFILES
        and len(trajectory.motion) > 0
        and len(message.fence) in (0, 8)
        and len(message.posture) in (0, 4 + len(JOINTS))
        and 0 <= message.look_ahead <= 4 * FPS
        and all(abs(frame) < _MOST_HELD_FRAME for frame in frames)
        and abs(message.now - trajectory.start) < 4 * FPS
        and np.isfinite(numbers).all()
        and np.isfinite(trajectory.motion.qpos).all()
    )
    if not is_sound:
        raise InputError("it is not a guard's report")
    limits = {name: getattr(message.limits, name) for name in LimitSettings.model_fields}
    return Held(
        state=State(message.state),
        trajectory=trajectory,
        fence=np.reshape(message.fence, (4, 2)) if message.fence else None,
        limits=parse(LimitSettings, limits),
        posture=np.array(message.posture) if message.posture else None,
        localization=Localization(
            offset=Pose2(*found.offset.tolist()),
            leg_offset=Pose2(*found.leg_offset.tolist()),
            uncertainty_m=found.uncertainty,
            has_odometry=found.has_odometry,
            jumps=found.jumps,
            frame_id=found.frame_id,
            problem=found.problem,
        ),
        **{name: getattr(message, name) for name in _HELD_SCALARS},
    )


def joint_points(trajectory: Trajectory) -> list[JointTrajectoryPoint]:
    rows = zip(trajectory.motion.joints, trajectory.velocities, strict=True)
    return [JointTrajectoryPoint(positions=floats(q), velocities=floats(v)) for q, v in rows]


def joint_trajectory(points: list[JointTrajectoryPoint], stamp_ns: int) -> JointTrajectory:
    """The first point is due at the stamp."""
    for index, point in enumerate(points):
        seconds, rest = divmod(index * FRAME_NS, 1_000_000_000)
        point.time_from_start = Duration(sec=seconds, nanosec=rest)
    message = JointTrajectory(joint_names=JOINTS, points=points)
    message.header.stamp = time_message(stamp_ns)
    return message


def joint_state(positions: Array, velocities: Array, stamp_ns: int) -> JointState:
    message = JointState(name=JOINTS, position=floats(positions), velocity=floats(velocities))
    message.header.stamp = time_message(stamp_ns)
    return message


def state_of(message: JointState, time_s: float) -> RobotState | None:
    """Joints are matched by name. None if it lacks any, as a message from the hands would."""
    index = {name: place for place, name in enumerate(message.name[: len(message.position)])}
    if not index.keys() >= set(JOINTS):
        return None
    order = [index[name] for name in JOINTS]
    has_rates = len(message.velocity) == len(message.position)
    velocities = np.asarray(message.velocity)[order] if has_rates else np.full(len(JOINTS), np.nan)
    return RobotState(time_s, np.asarray(message.position)[order], velocities)


def orientation_of(imu: Imu) -> Array | None:
    """wxyz. None if the message says that it has none."""
    turn, has_one = imu.orientation, imu.orientation_covariance[0] != -1
    return np.array([turn.w, turn.x, turn.y, turn.z]) if has_one else None


def pose_message(position: Array, quat: Array) -> Pose:
    (x, y, z), (qw, qx, qy, qz) = position.tolist(), quat.tolist()
    return Pose(position=Point(x=x, y=y, z=z), orientation=Quaternion(w=qw, x=qx, y=qy, z=qz))


def floor_pose_message(pose: Pose2) -> Pose:
    return pose_message(np.array([pose.x, pose.y, 0.0]), euler_to_quat(0, 0, pose.yaw))


def position_of(pose: Pose, what: str) -> Array:
    position = np.array([pose.position.x, pose.position.y, pose.position.z])
    if not np.isfinite(position).all():
        raise InputError(f"the position of {what} is not finite")
    return position


def quat_of(pose: Pose, what: str) -> Array:
    turn = pose.orientation
    quat = np.array([turn.w, turn.x, turn.y, turn.z])
    length = math.hypot(*quat)
    if not is_rotation(quat):
        raise InputError(f"the quaternion of {what} has length {length:.3g}; it must be 1")
    return quat / length


def floor_pose_of(pose: Pose, what: str) -> Pose2:
    x, y, _ = position_of(pose, what).tolist()
    return Pose2(x, y, float(heading(quat_of(pose, what))))


def velocity_of(twist: Twist) -> Velocity:
    return Velocity(twist.linear.x, twist.linear.y, twist.angular.z)


def twist_message(velocity: Velocity) -> Twist:
    twist = Twist()
    twist.linear.x, twist.linear.y, twist.angular.z = map(float, velocity)
    return twist
