"""Puts SONIC's protocol in front of the simulated robot, whose own tracker does the balancing."""

from __future__ import annotations

from contextlib import suppress

import msgpack
import numpy as np

from motion_gen.bridge.settings import SonicSettings
from motion_gen.bridge.sonic import messages
from motion_gen.bridge.sonic.transport import Transport, ZmqTransport
from motion_gen.core.errors import InputError
from motion_gen.core.joints import JOINTS, Array
from motion_gen.core.motion import Motion
from motion_gen.core.plan import Trajectory
from motion_gen.core.planar import Pose2
from motion_gen.core.robot import Robot, sole_corners
from motion_gen.core.rotations import heading
from motion_gen.sim.simulated_robot import SimulatedRobot

from .sonic_buffer import ReferenceBuffer, read_chunk, read_fields

# What both the bridge and the stand-in use unless told otherwise: not a real SONIC's ports.
STAND_IN_SETTINGS = SonicSettings(port=25556, feedback_port=25557, lowstate=False)

_TICK_S = 1 / messages.ROWS_PER_S
_CONFIG_TICKS = 2 * messages.ROWS_PER_S
_PAST_FRAMES, _NEXT_FRAMES = 2, 3  # given to the tracker, for its differences
_GRIP_M = 0.003  # a sole corner this much higher than the lowest has 1/e of its say


def rebuilt(robot: Robot, rows: Array) -> Motion:
    """The motion of (T, 33) pelvis quaternions and joints in which the lowest foot does not slide.

    The protocol carries no pelvis position, and our trackers need its height and velocity.
    """
    qpos = np.c_[np.zeros((len(rows), 3)), rows]
    corners = sole_corners(*robot.link_poses(qpos)).reshape(len(rows), -1, 3)
    qpos[:, 2] = -corners[..., 2].min(axis=1)
    heights = corners[..., 2] + qpos[:, 2:3]
    grip = np.exp(-(heights[1:] + heights[:-1]) / (2 * _GRIP_M)) + 1e-300
    slide = np.einsum("tc,tcx->tx", grip, np.diff(corners[..., :2], axis=0))
    qpos[1:, :2] = -np.cumsum(slide / grip.sum(axis=1, keepdims=True), axis=0)
    down = heights.reshape(len(rows), 2, -1).min(axis=2) < _GRIP_M
    return Motion(qpos, down)


class SonicStandIn:
    """Starts, merges, plays, reports and goes limp as `--input-type zmq_manager` does."""

    def __init__(
        self,
        simulated: SimulatedRobot,
        robot: Robot,
        settings: SonicSettings = STAND_IN_SETTINGS,
        transport: Transport | None = None,
    ) -> None:
        real = SonicSettings()
        if not transport and {settings.port, settings.feedback_port} & {
            real.port,
            real.feedback_port,
        }:
            raise InputError(
                f"the simulated robot does not use a real SONIC's ports, {real.port} and "
                f"{real.feedback_port}: set sonic.port and sonic.feedback_port"
            )
        self._transport = transport or ZmqTransport(
            ("127.0.0.1", settings.feedback_port),
            ("127.0.0.1", settings.port),
            (messages.POSE, messages.COMMAND),
        )
        self._simulated, self._robot, self._policy = simulated, robot, settings.policy
        self._frames = np.arange(-_PAST_FRAMES, simulated.look_ahead + _NEXT_FRAMES + 1)
        self._ticks, self._owed_ticks, self._turn = 0, 0.0, Pose2()
        self._idle()
        self.started = self.stopped = False
        self.resets = 0  # each moves the cursor, so one in motion makes the reference jump

    def advance(self, seconds: float) -> None:
        """In place of the simulated robot's own `advance`."""
        self._owed_ticks += seconds / _TICK_S
        while self._owed_ticks > 1 - 1e-6:
            self._owed_ticks -= 1
            if not self.stopped:
                self._listen()
                self._control()
            self._simulated.advance(_TICK_S)

    def close(self) -> None:
        self._transport.close()

    def _idle(self) -> None:
        """SONIC's own planner, which stands."""
        self._streaming = False
        self._buffer = ReferenceBuffer(messages.WINDOW_ROWS[self._policy])
        stand = self._robot.stand(Pose2.of(self._simulated.qpos))
        self.target = stand[7:]  # the reference in the latest tick
        self._simulated.receive(Trajectory.of(0, Motion.still(stand, 1)), 0)

    def _listen(self) -> None:
        """Like SONIC, it keeps only the newest pose, and drops what is malformed in silence."""
        pose = None
        for message in self._transport.receive():
            if message.startswith(messages.COMMAND):
                with suppress(ValueError, KeyError):
                    self._obey(read_fields(message.removeprefix(messages.COMMAND)))
                    pose = pose if self._streaming else None
            elif self._streaming:
                pose = message.removeprefix(messages.POSE)
        with suppress(ValueError):
            if pose and self._buffer.merge(chunk := read_chunk(pose)):
                self.resets += 1
                yaw = heading(self._simulated.qpos[3:7]) - heading(chunk.orientations[0])
                self._turn = Pose2(yaw=float(yaw))

    def _obey(self, command: dict[str, np.ndarray]) -> None:
        start, stop, planner = (bool(command[name].any()) for name in ("start", "stop", "planner"))
        if planner and self._streaming:
            self._idle()
        self._streaming = not planner
        self.started |= start and planner
        if stop:
            self.stopped = self._simulated.fallen = True  # which makes it limp

    def _control(self) -> None:
        if self._ticks % _CONFIG_TICKS == 0:
            folder = "" if self._policy == "default" else f"{self._policy}/"
            config = {"obs_config_path": f"policy/{folder}observation_config.yaml"}
            self._transport.send(messages.CONFIG + msgpack.packb(config))
        self._ticks += 1
        if not self.started or self.stopped:
            return
        if len(self._buffer):
            rows = self._buffer.rows(2 * self._frames)
            self.target = rows[_PAST_FRAMES, 4:]
            if self._ticks % 2:
                motion = rebuilt(self._robot, rows).moved(self._turn)
                self._simulated.receive(Trajectory.of(0, motion), _PAST_FRAMES)
            self._buffer.tick()
        qpos = self._simulated.qpos
        feedback = {
            "index": self._ticks,
            "base_quat": qpos[3:7].tolist(),
            "body_q": qpos[7:].tolist(),
            "body_dq": self._simulated.qvel[6:].tolist(),
            "body_q_target": self.target.tolist(),
            "motor_temperature": [35.0] * (2 * len(JOINTS)),  # motor heat is not simulated
        }
        self._transport.send(messages.DEBUG + msgpack.packb(feedback))
