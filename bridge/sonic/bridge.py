"""The bridge to NVIDIA's GEAR-SONIC deploy program, which tracks the whole body."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from motion_gen.bridge.settings import SonicSettings
from motion_gen.bridge.timeout import Timeout
from motion_gen.core.errors import Refused, Violation
from motion_gen.core.joints import FPS, Array
from motion_gen.core.plan import Trajectory
from motion_gen.core.state import RobotState

from . import messages
from .streamer import ChunkStreamer
from .transport import Transport, ZmqTransport

_RUNNING_S = 0.5  # feedback as fresh as this means that the policy runs
_CONFIG_S = 5.0  # `robot_config` comes every 2 s
_STEADY_S, _STEADY_RAD = 1.0, 0.05  # SONIC's own idle reference creeps
_WAKE_S, _ENGAGE_S, _DAMP_S = 10.0, 3.0, 3.0
_ECHO_RAD = 1e-4


def look_ahead(policy: str) -> int:
    """How many frames ahead a policy reads."""
    return math.ceil(messages.WINDOW_ROWS[policy] * FPS / messages.ROWS_PER_S)


def policy_mismatch(heard: str, settings: SonicSettings) -> str:
    """What is wrong if SONIC names a policy, and it is not the one that plans are tested with."""
    if heard in ("", settings.policy):
        return ""
    return f"SONIC runs its {heard} policy: set sonic.policy to that"


class SonicBridge:
    """A `Bridge`. `lowstate` gives Unitree's own reading, which says more than SONIC's."""

    def __init__(
        self,
        settings: SonicSettings,
        lowstate: Callable[[float], RobotState | None] | None = None,
        transport: Transport | None = None,
    ) -> None:
        self._settings, self._lowstate = settings, lowstate
        self._transport = transport or ZmqTransport(
            (settings.bind, settings.port),
            (settings.feedback_host, settings.feedback_port),
            (messages.DEBUG, messages.CONFIG),
        )
        self.look_ahead = look_ahead(settings.policy)
        self._feedback: messages.Feedback | None = None
        self._now_s = self._feedback_s = self._config_s = -math.inf
        self._steady_target: Array | None = None
        self._steady_since_s = math.inf
        self._unreadable = self._policy = ""
        self._streamer: ChunkStreamer | None = None
        self._waking, self._engaging = Timeout(_WAKE_S), Timeout(_ENGAGE_S)
        self._damping = Timeout(_DAMP_S)

    def poll(self, now_s: float) -> RobotState | None:
        self._now_s = now_s
        self._listen()
        state = self._own_reading()
        if self._lowstate:
            body = self._lowstate(now_s)
            # Once engaged, the reading is as old as the older of the two.
            late = body and self._streamer and self._feedback_s < body.time_s
            state = replace(body, time_s=self._feedback_s) if body and late else body
        trouble = self._unreadable or (self._streamer.trouble if self._streamer else "")
        return replace(state, trouble=trouble) if state and trouble else state

    def check(self, trajectory: Trajectory) -> Violation | None:
        return None  # the validator judges what a whole-body tracker can follow

    def wake(self, now_s: float) -> bool:
        settings = self._settings
        if mismatch := policy_mismatch(self._policy, settings):
            raise Refused(mismatch)
        if self._lowstate and self._lowstate(now_s) is None:
            why = "no lowstate from the robot: run `motion-gen doctor --controller sonic`"
        elif self._running:
            # It may still be playing what an earlier guard gave it.
            if now_s - self._steady_since_s >= _STEADY_S:
                return self._waking.done()
            why = "SONIC is still moving: wait until the robot stands"
        elif now_s - self._config_s < _CONFIG_S:
            # `planner` would cut a running stream short, so first give feedback time to show one.
            if now_s - self._config_s >= _RUNNING_S:
                self._transport.send(messages.command_message(start=True, planner=True))
            why = f"SONIC does not start: use --input-type zmq_manager --zmq-port {settings.port}"
        else:
            why = f"nothing from SONIC at {settings.feedback_host}:{settings.feedback_port}"
        return self._waking.wait(now_s, self._unreadable or why)

    def engage(self, trajectory: Trajectory, now: float) -> bool:
        if self._feedback is None or not self._running:
            self._streamer = None
            return self._engaging.wait(now / FPS, "SONIC's feedback has stopped")
        target, stream = self._feedback.target, self._streamer
        if stream and np.abs(target - stream.latest.joints[0]).max() < _ECHO_RAD:
            return self._engaging.done()
        # Repeated until it shows in the feedback, since SONIC drops rows while it changes mode.
        self._streamer = None
        self._engaging.wait(now / FPS, "SONIC does not take up the stream")
        self._streamer = ChunkStreamer(trajectory, now, self._feedback.tick)
        self._transport.send(messages.command_message(planner=False))
        self._transport.send(messages.pose_message(self._streamer.latest))
        return False

    def send(self, trajectory: Trajectory, now: float) -> None:
        if self._streamer and (chunk := self._streamer.next_chunk(trajectory, now)):
            self._transport.send(messages.pose_message(chunk))

    def release(self) -> bool:
        # Silence parks SONIC on our stand. Handing back to its planner would be a motion that
        # nothing has checked, and SONIC goes limp if that planner fails to start.
        self._streamer = None
        self._waking.done()
        return self._engaging.done()

    def damp(self, now_s: float) -> bool:
        self.release()
        self._transport.send(messages.command_message(stop=True, planner=False))
        if not self._running:
            return self._damping.done()
        return self._damping.wait(now_s, "damp is not confirmed: SONIC still runs its policy")

    def close(self) -> None:
        self._transport.close()

    @property
    def _running(self) -> bool:
        return self._now_s - self._feedback_s < _RUNNING_S

    def _listen(self) -> None:
        """Only the newest feedback is decoded, so a backlog never becomes a delay."""
        newest = None
        for message in self._transport.receive():
            if message.startswith(messages.CONFIG):
                self._config_s, self._policy = self._now_s, messages.read_policy(message)
            else:
                newest = message
        if newest is None:
            return
        try:
            feedback = messages.read_feedback(newest)
        except ValueError as error:
            self._unreadable = f"SONIC's feedback is unreadable: {error}"
            return
        steady = self._steady_target if self._running else None
        if steady is None or not np.abs(feedback.target - steady).max() <= _STEADY_RAD:
            self._steady_target, self._steady_since_s = feedback.target, self._now_s
        self._feedback, self._feedback_s, self._unreadable = feedback, self._now_s, ""
        if self._streamer:
            self._streamer.hear(feedback.tick, feedback.target)

    def _own_reading(self) -> RobotState | None:
        # While disarmed, a SONIC that has stopped is as one that has not started.
        if (feedback := self._feedback) is None or not (self._streamer or self._running):
            return None
        casing, winding = (None, None) if feedback.temperatures is None else feedback.temperatures.T
        joints, velocities = feedback.joints, feedback.velocities
        return RobotState(
            self._feedback_s, joints, velocities, feedback.orientation, casing, winding
        )
