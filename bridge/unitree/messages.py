"""The commands and replies of Unitree's stock controller, as plain Python with no ROS."""

from __future__ import annotations

import struct
import zlib
from typing import Any, NamedTuple, Protocol

import numpy as np

from motion_gen.core.joints import JOINTS, UPPER_BODY, Array, per_joint
from motion_gen.core.state import RobotState

MOTOR_SLOTS = 35
WEIGHT_SLOT = 29  # its `q` blends the stock controller (0) with `arm_sdk` (1)

GET_FSM, SET_FSM, SET_VELOCITY = 7001, 7101, 7105
DAMP_FSM = 1
WALKING_FSMS = (500, 501)  # which of them walks depends on the firmware

# The arms have the gains of Unitree's example. The waist is stiffer, or the torso sags forward.
_STIFFNESS = per_joint([0] * 6, [150] * 3, [60] * 7)  # N m/rad
_DAMPING = per_joint([0] * 6, [4] * 3, [1.5] * 7)  # N m s/rad
BUTTONS = ("R1", "L1", "Start", "Select", "R2", "L2", "F1", "F2",
           "A", "B", "X", "Y", "Up", "Right", "Down", "Left")  # fmt: skip
_MIRRORED_BITS = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))


class ArmCommand(NamedTuple):
    """One command for `arm_sdk`. Of its 29 joints, only the waist and arms are sent."""

    weight: float
    joints: Array  # rad
    velocities: Array  # rad/s


class Reply(NamedTuple):
    """The locomotion service's answer to one of our requests."""

    api_id: int
    code: int  # 0 if it was taken, which need not mean obeyed
    data: str


class UnitreeClient(Protocol):
    """Reads and writes the robot's topics, over ROS or on a stand-in. No call blocks."""

    def reading(self, now_s: float) -> RobotState | None:
        """The latest `lowstate`, with the battery and any second commander. Once a tick."""

    def command_arms(self, command: ArmCommand, halfway: ArmCommand | None = None) -> None:
        """Send `command`, and `halfway` half a frame later, since `arm_sdk` is meant for 50 Hz."""

    def request(self, api_id: int, parameter: dict[str, Any]) -> None:
        """Send a request to the locomotion service."""

    def replies(self) -> list[Reply]:
        """The answers to our requests that have come since the last call."""

    def close(self) -> None: ...


def motor_table(command: ArmCommand) -> Array:
    """(35, 5): q, dq, tau, kp and kd of each slot of a LowCmd for `arm_sdk`."""
    table = np.zeros((MOTOR_SLOTS, 5))
    columns = [command.joints, command.velocities, np.zeros(len(JOINTS)), _STIFFNESS, _DAMPING]
    table[UPPER_BODY] = np.column_stack(columns)[UPPER_BODY]
    table[WEIGHT_SLOT, 0] = command.weight
    return table


def low_cmd_crc(mode_machine: int, modes: list[int], table: Array) -> int:
    """CRC-32/MPEG-2 over the LowCmd's C struct, each 32-bit word fed high byte first."""
    motors = (struct.pack("<B3x5f4x", mode, *row) for mode, row in zip(modes, table, strict=True))
    image = struct.pack("<xB2x", mode_machine) + b"".join(motors) + bytes(16)
    # zlib has the same polynomial, with every bit mirrored and the result inverted.
    mirrored = np.frombuffer(image, "<u4").byteswap().tobytes().translate(_MIRRORED_BITS)
    return int(f"{zlib.crc32(mirrored) ^ 0xFFFFFFFF:032b}"[::-1], 2)


def pressed(wireless_remote: bytes, button: str) -> bool:
    """Whether a button of the hand-held remote is down."""
    return bool(int.from_bytes(wireless_remote[2:4], "little") >> BUTTONS.index(button) & 1)
