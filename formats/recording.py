"""Recordings: ROS 2 messages in an MCAP file, as Foxglove and `ros2 bag` read them.

The schemas are in the file, so reading one needs no ROS.
"""

from __future__ import annotations

import json
import math
import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from motion_gen.core.errors import InputError, quoted
from motion_gen.core.files import atomic_path
from motion_gen.core.joints import FPS, JOINTS, PELVIS_FRAMES, QPOS_WIDTH, Array
from motion_gen.core.motion import Motion
from motion_gen.core.odometry_link import LIDAR, UPRIGHT_LIDAR, is_upside_down, pelvis_poses
from motion_gen.core.robot import Robot, sole_corners

from .clip import MOST_BYTES, Clip, Meta, check_numbers, check_timing, g1_motion, unit_quaternions

_NOTES = "motion_gen"  # the name of the file's metadata record
_HELD_SPACING_S = 0.25  # each `held` repeats the last half second, so most need no decoding


class Topic(NamedTuple):
    name: str
    type: str  # such as sensor_msgs/msg/JointState
    definition: str  # of the type and those inside it, as in .msg files


class Entry(NamedTuple):
    time_ns: int
    topic: Topic
    data: bytes  # CDR


def write(path: Path, entries: Iterable[Entry], notes: Mapping[str, str]) -> None:
    """Whole and on the disk, or not at all."""
    from mcap.writer import Writer

    with atomic_path(path) as draft, draft.open("wb") as file:
        writer = Writer(file)
        writer.start(profile="ros2")
        writer.add_metadata(_NOTES, dict(notes))
        channels: dict[Topic, int] = {}
        for time_ns, topic, data in entries:
            if topic not in channels:
                schema = writer.register_schema(topic.type, "ros2msg", topic.definition.encode())
                quality = {"offered_qos_profiles": ""}
                channels[topic] = writer.register_channel(topic.name, "cdr", schema, quality)
            writer.add_message(channels[topic], time_ns, data, time_ns)
        writer.finish()
        file.flush()
        os.fsync(file.fileno())  # after a fault, the power is often the next thing to go


@contextmanager
def _damage_explained() -> Iterator[None]:
    """The file's own schemas drive the decoder, so damage can surface as any exception."""
    try:
        yield
    except (ValueError, OSError):
        raise
    except Exception as error:
        cause = type(error).__name__
        raise ValueError(f"it is not a whole MCAP file of ROS 2 messages ({cause})") from error


@_damage_explained()
def read_measured(path: Path, robot: Robot, fps: float | None) -> Clip:
    """What the robot did, by `joint_states` and `odom`. Without `odom` it stays at the origin."""
    times_s, joints = _series(_joint_rows(path))
    if not len(times_s):
        raise ValueError("it has no joint_states with the G1's 29 joints; try mcap-reference")
    frames_s = _frame_times(times_s)
    qpos = _sampled(
        np.c_[np.tile([0, 0, 0, 1, 0, 0, 0], (len(joints), 1)), joints], times_s, frames_s
    )
    odometry = list(_messages(path, "odom"))
    if not odometry:
        note = "it has no odom, so the pelvis stays upright at the origin"
        return Clip(g1_motion(robot.grounded(qpos), fps or FPS, robot), _meta(path), [note])
    times_s, poses = _series((_stamp_s(m.header.stamp, t), _pose_row(m)) for t, m in odometry)
    qpos[:, :7] = _pelvis(path, robot, odometry[0][1], qpos, _sampled(poses, times_s, frames_s))
    # Odometry counts height from wherever it started.
    qpos[:, 2] -= np.median(sole_corners(*robot.link_poses(qpos))[..., 2].min(axis=(1, 2)))
    return Clip(g1_motion(qpos, fps or FPS, robot), _meta(path))


@_damage_explained()
def read_reference(path: Path, robot: Robot, fps: float | None) -> Clip:
    """What the guard played, by `held`."""
    times_s, rows = _series(_played_rows(path))
    if not len(times_s):
        raise ValueError("it has no held messages from a guard")
    nearest = np.rint(np.interp(_frame_times(times_s), times_s, np.arange(len(rows)))).astype(int)
    return Clip(g1_motion(rows[nearest], fps or FPS, robot), _meta(path))


def _messages(path: Path, topic: str, spacing_s: float = 0.0) -> Iterator[tuple[float, Any]]:
    """When each was heard, and the message."""
    from mcap.reader import make_reader
    from mcap_ros2.decoder import DecoderFactory

    with path.open("rb") as file:
        reader, decoders = make_reader(file, validate_crcs=True), DecoderFactory()
        summary = reader.get_summary()
        if summary is None:
            raise ValueError("it has no index: `mcap recover` makes one")
        if sum(chunk.uncompressed_size for chunk in summary.chunk_indexes) > MOST_BYTES:
            raise ValueError(f"it unpacks to more than the limit of {MOST_BYTES >> 20} MB")
        named = _least_nested({channel.topic for channel in summary.channels.values()}, topic)
        due_s = -math.inf
        for schema, channel, message in reader.iter_messages([named]):
            if (heard_s := message.log_time / 1e9) >= due_s:
                decode = decoders.decoder_for(channel.message_encoding, schema)
                if decode is None:
                    raise ValueError(f"its {topic} is not stored as ROS 2 messages")
                yield heard_s, decode(message.data)
                due_s = heard_s + spacing_s


def _least_nested(names: set[str], topic: str) -> str:
    """Of the names that end in `topic`. /joint_states wins over /hand/joint_states."""
    found = sorted((name.count("/"), name) for name in names if name.split("/")[-1] == topic)
    if len(found) > 1 and found[0][0] == found[1][0]:
        both = " and ".join(quoted(name) for _, name in found[:2])
        raise ValueError(f"it has both {both}: keep one robot's, as `mcap filter` does")
    return found[0][1] if found else ""


def _joint_rows(path: Path) -> Iterator[tuple[float, list[float]]]:
    for heard_s, message in _messages(path, "joint_states"):
        angles = dict(zip(message.name, message.position, strict=False))
        if angles.keys() >= set(JOINTS):
            yield _stamp_s(message.header.stamp, heard_s), [angles[name] for name in JOINTS]


def _played_rows(path: Path) -> Iterator[tuple[float, Array]]:
    last_s = -math.inf
    for heard_s, held in _messages(path, "held", _HELD_SPACING_S):
        rows = np.reshape(held.trajectory.qpos, (-1, QPOS_WIDTH))
        for frame, row in enumerate(rows, held.trajectory.start):
            time_s = _stamp_s(held.stamp, heard_s) + (frame - held.now) / FPS
            if frame <= held.now and time_s > last_s + 0.5 / FPS:
                last_s = time_s
                yield time_s, row


def _stamp_s(stamp: Any, heard_s: float) -> float:
    return float(stamp.sec + stamp.nanosec * 1e-9) or heard_s


def _pose_row(odometry: Any) -> list[float]:
    place, turn = odometry.pose.pose.position, odometry.pose.pose.orientation
    return [place.x, place.y, place.z, turn.w, turn.x, turn.y, turn.z]


def _series(samples: Iterable[tuple[float, Any]]) -> tuple[Array, Array]:
    """Rising times and their rows. A row that is not finite is a fault's trace, and is left out."""
    finite = {time_s: row for time_s, row in samples if np.isfinite(row).all()}
    times_s = sorted(finite)
    return np.array(times_s), np.array([finite[time_s] for time_s in times_s])


def _frame_times(times_s: Array) -> Array:
    count = int((times_s[-1] - times_s[0]) * FPS + 1e-3) + 1
    check_timing(count, FPS)
    return times_s[0] + np.arange(count) / FPS


def _sampled(rows: Array, times_s: Array, frames_s: Array) -> Array:
    """Rows that begin with a position and a quaternion, at other times."""
    check_numbers(rows, "message")
    rows = np.c_[rows[:, :3], unit_quaternions(rows[:, 3:7]), rows[:, 7:]]
    frames = np.interp(frames_s, times_s, np.arange(len(rows)))
    return Motion(rows, np.ones((len(rows), 2), bool)).at(frames).qpos


def _pelvis(path: Path, robot: Robot, odometry: Any, qpos: Array, poses: Array) -> Array:
    """(T, 7) from the poses of the link that odometry follows. `qpos` is at the origin."""
    name = _notes(path).get("odom_link") or odometry.child_frame_id
    if name in PELVIS_FRAMES:
        return poses
    try:
        pelvis = pelvis_poses(robot, name, poses, qpos[:, 7:])
    except InputError as error:
        raise ValueError(f"its odom cannot be placed: {error}") from error
    if name == LIDAR and is_upside_down(pelvis):  # 0.1.0 took that link to be upright
        return pelvis_poses(robot, UPRIGHT_LIDAR, poses, qpos[:, 7:])
    return pelvis


def _notes(path: Path) -> dict[str, str]:
    from mcap.reader import make_reader

    with path.open("rb") as file:
        records = make_reader(file).iter_metadata()
        return next((record.metadata for record in records if record.name == _NOTES), {})


def _meta(path: Path) -> Meta:
    notes = _notes(path)
    starts = []
    for _, text in _messages(path, "events") if notes else []:
        # Anyone may have published on the topic: only the planner's own events count.
        with suppress(ValueError, RecursionError, TypeError, KeyError):
            if (event := json.loads(text.data))["event"] == "start":
                starts.append({"prompt": event["action"], "seed": event["seed"]})
    meta: Meta = {"model": notes["model"]} if notes.get("model") else {}
    if len(starts) == 1:
        meta |= starts[0]
    return meta | ({"settings": notes} if notes else {})
