"""Encodes SONIC's `pose` and `command` messages, and decodes `g1_debug` and `robot_config`."""

from __future__ import annotations

import json
from dataclasses import dataclass

import msgpack
import numpy as np

from motion_gen.core.joints import JOINTS, TO_ISAACLAB, Array

ROWS_PER_S = 50
# How many rows ahead of its cursor each policy reads. The cursor stays that far from the end.
WINDOW_ROWS = {"default": 46, "sonic_v1_1": 46, "low_latency": 10}

POSE, COMMAND, DEBUG, CONFIG = b"pose", b"command", b"g1_debug", b"robot_config"
HEADER_BYTES = 1280
# The keys of `robot_config` that name the policy's files, and what a release calls each.
POLICY_FILES = {
    "model_path": "model_decoder.onnx",
    "encoder_file": "model_encoder.onnx",
    "obs_config_path": "observation_config.yaml",
}
DTYPES = {"f32": "<f4", "f64": "<f8", "i32": "<i4", "i64": "<i8", "u8": "u1", "bool": "u1"}


@dataclass(frozen=True, eq=False)
class Chunk:
    """Reference rows, 20 ms apart and numbered from `first`. Joints are in `JOINTS` order."""

    first: int
    joints: Array  # (N, 29), rad
    velocities: Array  # (N, 29), rad/s
    orientations: Array  # (N, 4), of the pelvis, wxyz

    @property
    def last(self) -> int:
        return self.first + len(self.joints) - 1


@dataclass(frozen=True, eq=False)
class Feedback:
    """One `g1_debug` message. Joints are in `JOINTS` order."""

    tick: int
    joints: Array
    velocities: Array
    orientation: Array
    target: Array  # the reference row that the policy followed in this tick
    temperatures: Array | None  # (29, 2), °C, as in Unitree's MotorState: casing, winding
    heading_offset: float  # rad, by which keys in its terminal have turned the reference


def pose_message(chunk: Chunk) -> bytes:
    """Protocol version 1, which carries joints."""
    return _packed(
        POSE,
        joint_pos=("f32", chunk.joints[:, TO_ISAACLAB]),
        joint_vel=("f32", chunk.velocities[:, TO_ISAACLAB]),
        body_quat=("f32", chunk.orientations),
        frame_index=("i64", np.arange(chunk.first, chunk.last + 1)),
    )


def command_message(*, planner: bool, start: bool = False, stop: bool = False) -> bytes:
    """`planner` picks SONIC's own planner over the stream. `stop` drops the robot."""
    flags = {"start": start, "stop": stop, "planner": planner}
    return _packed(COMMAND, **{name: ("u8", np.array([on])) for name, on in flags.items()})


def read_feedback(message: bytes) -> Feedback:
    """Raises `ValueError` unless it is a whole `g1_debug` message."""
    count = len(JOINTS)
    try:
        fields = msgpack.unpackb(message.removeprefix(DEBUG))
        joints, velocities, target = (
            np.array(fields[key], dtype=float).reshape(count)
            for key in ("body_q", "body_dq", "body_q_target")
        )
        orientation = np.array(fields["base_quat"], dtype=float).reshape(4)
        heat = np.array(fields.get("motor_temperature", ()), dtype=float)
        temperatures = heat.reshape(count, 2) if heat.size else None
        tick, offset = int(fields["index"]), float(fields.get("delta_heading", 0.0))
        return Feedback(tick, joints, velocities, orientation, target, temperatures, offset)
    except KeyError as error:
        raise ValueError(f"no {error}") from error
    except (TypeError, OverflowError, msgpack.UnpackException) as error:
        raise ValueError(error) from error


def read_policy_paths(message: bytes) -> dict[str, str]:
    """The path for each key of `POLICY_FILES` in a `robot_config` message, or `ValueError`."""
    try:
        fields = msgpack.unpackb(message.removeprefix(CONFIG))
        return {key: str(fields[key]) for key in POLICY_FILES}
    except KeyError as error:
        raise ValueError(f"no {error}") from error
    except (TypeError, msgpack.UnpackException) as error:
        raise ValueError(error) from error


def _packed(topic: bytes, **fields: tuple[str, np.ndarray]) -> bytes:
    layout = [
        {"name": name, "dtype": dtype, "shape": values.shape}
        for name, (dtype, values) in fields.items()
    ]
    count = len(next(iter(fields.values()))[1])
    header = json.dumps({"v": 1, "endian": "le", "count": count, "fields": layout})
    arrays = (values.astype(DTYPES[dtype]).tobytes() for dtype, values in fields.values())
    return b"".join([topic, header.encode().ljust(HEADER_BYTES, b"\0"), *arrays])
