"""Puts SONIC's protocol in front of the simulated robot, whose own tracker does the balancing."""

from __future__ import annotations

from contextlib import suppress

import msgpack
import numpy as np

from motion_gen.bridge.settings import SonicSettings
from motion_gen.bridge.sonic import messages
from motion_gen.bridge.sonic.policy import expected_folder
from motion_gen.bridge.sonic.transport import Transport, ZmqTransport
from motion_gen.core.errors import InputError
from motion_gen.core.joints import JOINTS
from motion_gen.core.motion import Motion
from motion_gen.core.plan import Trajectory
from motion_gen.core.planar import Pose2
from motion_gen.core.robot import Robot
from motion_gen.core.rotations import heading
from motion_gen.sim.simulated_robot import SimulatedRobot

from .sonic_buffer import ReferenceBuffer, read_chunk, read_fields
from .sonic_pelvis import with_pelvis_position

# What both the bridge and the stand-in use unless told otherwise: not a real SONIC's ports.
STAND_IN_SETTINGS = SonicSettings(port=25556, feedback_port=25557, lowstate=False)

_TICK_S = 1 / messages.ROWS_PER_S
_CONFIG_TICKS = 2 * messages.ROWS_PER_S
_PAST_FRAMES, _NEXT_FRAMES = 2, 3  # given to the tracker, for its differences
_KEY_TURNS_RAD = {"q": 0.1, "e": -0.1}
_CLIP_ELBOWS_RAD = 0.05  # how the first pose of its own clip differs from the stand


class SonicStandIn:
    """Starts, plays, reports and ends as SONIC's deploy program does with `zmq_manager` input."""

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
        self._planner_mode, self._streaming, self._heading_offset = True, False, 0.0
        self._stand()
        folder = expected_folder(settings)
        self.config = {key: str(folder / name) for key, name in messages.POLICY_FILES.items()}
        self.started = self.stopped = False
        self.resets = 0  # each moves the cursor, so one in motion makes the reference jump

    def advance(self, seconds: float) -> None:
        """Let time pass, for the simulated robot too."""
        self._owed_ticks += seconds / _TICK_S
        while self._owed_ticks > 1 - 1e-6:
            self._owed_ticks -= 1
            if not self.stopped:
                self._listen()
                self._control()
            self._simulated.advance(_TICK_S)

    def press(self, key: str) -> None:
        """A key in SONIC's terminal: Enter toggles streaming, and Q or E turns the reference."""
        if self._planner_mode:
            return
        self._heading_offset += _KEY_TURNS_RAD.get(key, 0.0)
        if key == "\n":
            self._streaming = not self._streaming
            if not self._streaming:
                self._stand(_CLIP_ELBOWS_RAD)

    def close(self) -> None:
        self._transport.close()

    def _stand(self, elbows_rad: float = 0.0) -> None:
        """Forget the streamed rows, and hold a pose."""
        self._buffer = ReferenceBuffer(messages.WINDOW_ROWS[self._policy])
        stand = self._robot.stand(Pose2.of(self._simulated.qpos))
        stand[7:] += [elbows_rad if "elbow" in joint else 0.0 for joint in JOINTS]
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
                self.resets, self._heading_offset = self.resets + 1, 0.0
                yaw = heading(self._simulated.qpos[3:7]) - heading(chunk.orientations[0])
                self._turn = Pose2(yaw=float(yaw))

    def _obey(self, command: dict[str, np.ndarray]) -> None:
        start, stop, planner = (bool(command[name].any()) for name in ("start", "stop", "planner"))
        if planner and not self._planner_mode:
            self._planner_mode, self._streaming = True, False
            self._stand()  # as SONIC's own planner does
        elif self._planner_mode and not planner:  # only this change turns streaming on
            self._planner_mode, self._streaming = False, True
        self.started |= start and planner
        if stop:
            self.stopped = self._simulated.fallen = True  # which makes it limp
            self.close()  # the program exits

    def _control(self) -> None:
        if self.stopped:
            return
        if self._ticks % _CONFIG_TICKS == 0:
            self._transport.send(messages.CONFIG + msgpack.packb(self.config))
        self._ticks += 1
        if not self.started:
            return
        if len(self._buffer):
            rows = self._buffer.rows(2 * self._frames)
            self.target = rows[_PAST_FRAMES, 4:]
            if self._ticks % 2:
                turn = self._turn @ Pose2(yaw=self._heading_offset)
                motion = with_pelvis_position(self._robot, rows).moved(turn)
                self._simulated.receive(Trajectory.of(0, motion), _PAST_FRAMES)
            self._buffer.tick()
        qpos = self._simulated.qpos
        feedback = {
            "index": self._ticks,
            "base_quat": qpos[3:7].tolist(),
            "body_q": qpos[7:].tolist(),
            "body_dq": self._simulated.qvel[6:].tolist(),
            "body_q_target": self.target.tolist(),
            "delta_heading": self._heading_offset,
            "motor_temperature": [35.0] * (2 * len(JOINTS)),  # motor heat is not simulated
        }
        self._transport.send(messages.DEBUG + msgpack.packb(feedback))
