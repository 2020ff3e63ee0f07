"""NVIDIA's GEAR-SONIC, fed as its deploy program feeds it in joint-tracking mode."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from motion_gen.core.errors import InputError
from motion_gen.core.g1 import ARMATURE
from motion_gen.core.joints import FROM_ISAACLAB, TO_ISAACLAB, Array, per_joint, symmetric_pose
from motion_gen.core.robot import Robot
from motion_gen.core.rotations import (
    CONJUGATE,
    euler_to_quat,
    heading,
    quat_multiply,
    quat_to_matrix,
    wrap,
)

from .tracker import (
    CONTROL_HZ,
    TICKS_PER_FRAME,
    Floats,
    Form,
    PolicyNetwork,
    Tracker,
    gravity,
    servos_for,
)

REPOSITORY = "nvidia/GEAR-SONIC"
FILES = ("model_encoder.onnx", "model_decoder.onnx")


class SonicRelease(NamedTuple):
    """How one released policy reads the reference."""

    variant: str
    stride: int  # ticks between the ten rows that it reads
    orientations_at: int  # where they start in the encoder's input
    yaw_only: bool  # they are relative to the pelvis's heading, not to its whole orientation


# By the width of the encoder's input.
LAYOUTS = {
    1762: SonicRelease("default", 5, 601, False),
    1247: SonicRelease("low_latency", 1, 584, False),
    1751: SonicRelease("sonic_v1_1", 5, 584, True),
}
_ROWS, _TOKEN = 10, 64
_JOINTS_END = 2 * _ROWS * 29  # a command is angles, speeds, orientations and the turn in this tick
_SENSED = np.split(np.arange(93), [3, 32, 61, 90])  # gyro, angles, speeds, last action, gravity
_DECODER_ORDER = np.concatenate([(93 * np.arange(_ROWS)[:, None] + i).ravel() for i in _SENSED])

_REST = symmetric_pose([-0.312, 0, 0, 0.669, -0.363, 0], [0, 0, 0], [0.2, 0.2, 0, 0.6, 0, 0, 0])
_ROTORS = ARMATURE[np.r_[1, 1:6, 7, 7:29]]  # it drives the hip pitch as hard as the hip roll
_ACTION_SCALE = per_joint(
    [0.350661, 0.350661, 0.547546, 0.350661, 0.438577, 0.438577],
    [0.547546, 0.438577, 0.438577],
    [0.438577] * 5 + [0.074501] * 2,
)


class Sonic(Tracker):
    """Runs SONIC's encoder and decoder.

    Its memory is ten ticks of sensing, oldest first, the last action and the wanted heading.
    """

    servos = servos_for(_ROTORS)

    def __init__(self, folder: Path, form: Form = Form.ORIGINAL) -> None:
        from .sonic_graph import plain_perceptron  # it imports onnx

        encoder_form = form & ~Form.INT8 if Form.FLOAT_ENCODER in form else form
        self._encoder = PolicyNetwork(folder / FILES[0], encoder_form, plain_perceptron)
        self._decoder = PolicyNetwork(folder / FILES[1], form, plain_perceptron)
        known = {((width,), (_TOKEN,)): width for width in LAYOUTS}
        if self._encoder.shapes not in known or self._decoder.shapes != ((994,), (29,)):
            raise InputError(
                f"cannot use the tracker {folder}: its encoder {self._encoder.shapes} and decoder "
                f"{self._decoder.shapes} match no SONIC release "
                f"({', '.join(layout.variant for layout in LAYOUTS.values())})"
            )
        self._width = known[self._encoder.shapes]
        self._layout = LAYOUTS[self._width]
        self.name = f"SONIC ({self._layout.variant})"
        self.look_ahead = ((_ROWS - 1) * self._layout.stride + 1) // TICKS_PER_FRAME

    def commands(self, rows: Array, robot: Robot) -> Floats:
        stride, ticks = self._layout.stride, len(rows) - 1 - self.look_ahead * TICKS_PER_FRAME

        def ahead(values: Array) -> Array:
            windows = sliding_window_view(values, (_ROWS - 1) * stride + 1, axis=0)
            return np.moveaxis(windows[:ticks, ..., ::stride], -1, 1)

        joints, yaw = rows[:, 7:][:, TO_ISAACLAB], heading(rows[:, 3:7])
        unturned = quat_to_matrix(euler_to_quat(0, 0, -yaw[:ticks]))
        columns = (
            ahead(joints),
            ahead(np.diff(joints, axis=0) * CONTROL_HZ),
            unturned[:, None] @ ahead(quat_to_matrix(rows[:, 3:7])[..., :2]),
            wrap(np.diff(yaw[: ticks + 1])),
        )
        return np.concatenate([c.reshape(ticks, -1) for c in columns], axis=1, dtype=np.float32)

    def start(self, command: Floats, qpos: Array, qvel: Array) -> Floats:
        past = np.zeros((_ROWS, 93))
        past[:, -1] = 1  # what the deploy program makes of the zero quaternions that it pads with
        return np.r_[past.ravel(), np.zeros(29), heading(qpos[3:7])].astype(np.float32)

    def act(self, memory: Floats, command: Floats, qpos: Array, qvel: Array) -> Array:
        past, action = memory[..., : _ROWS * 93], memory[..., _ROWS * 93 : -1]
        quat, wanted_heading = qpos[..., 3:7], memory[..., -1]
        angles, speeds = (qpos[..., 7:] - _REST)[..., TO_ISAACLAB], qvel[..., 6:][..., TO_ISAACLAB]
        sensed = (qvel[..., 3:6], angles, speeds, action, np.transpose(gravity(quat)))
        past[:] = np.concatenate([past[..., 93:], *sensed], axis=-1)
        token = self._encoder(self._reference(command, quat, wanted_heading))
        action[:] = self._decoder(np.concatenate([token, past[..., _DECODER_ORDER]], axis=-1))
        memory[..., -1] = wrap(wanted_heading + command[..., -1])
        return _REST + _ACTION_SCALE * action[..., FROM_ISAACLAB]

    def _reference(self, command: Floats, quat: Array, wanted_heading: Floats) -> Floats:
        """The encoder's input; slots for its other modes stay zero."""
        pelvis = euler_to_quat(0, 0, heading(quat)) if self._layout.yaw_only else quat
        wanted = euler_to_quat(0, 0, wanted_heading)
        to_pelvis = quat_to_matrix(quat_multiply(pelvis * CONJUGATE, wanted))
        ahead = command[..., _JOINTS_END:-1].reshape(*command.shape[:-1], -1, 3, 2)
        orientations = to_pelvis[..., None, :, :] @ ahead
        robots, at = quat.shape[:-1], self._layout.orientations_at
        seen = np.zeros((*robots, self._width), dtype=np.float32)
        seen[..., 4 : 4 + _JOINTS_END] = command[..., :_JOINTS_END]
        seen[..., at : at + 6 * _ROWS] = orientations.reshape(*robots, -1)
        return seen


def download(name: str) -> Path:
    """The folder for `nvidia/GEAR-SONIC`, or a variant: `nvidia/GEAR-SONIC/low_latency`."""
    import huggingface_hub

    variant = name.removeprefix(REPOSITORY).strip("/")
    # The hub's client asks the network even for what it has, and a robot may have none.
    cached = [
        huggingface_hub.try_to_load_from_cache(REPOSITORY, str(Path(variant, file)))
        for file in FILES
    ]
    if all(isinstance(path, str) for path in cached):
        return Path(str(cached[0])).parent
    try:
        paths = [
            huggingface_hub.hf_hub_download(REPOSITORY, file, subfolder=variant or None)
            for file in FILES
        ]
    except Exception as error:  # the hub's and its HTTP client's errors share no narrower base
        raise InputError(
            f"cannot download the tracker {name} ({type(error).__name__}): "
            f"give the folder that holds {' and '.join(FILES)} instead"
        ) from error
    return Path(paths[0]).parent
