"""Arming, following, disarming and damping with SONIC."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from motion_gen.bridge.settings import SonicSettings
from motion_gen.bridge.timeout import Timeout
from motion_gen.core.errors import Refused, Violation
from motion_gen.core.joints import FPS
from motion_gen.core.plan import Trajectory
from motion_gen.core.state import RobotState

from . import messages
from .feedback import RUNNING_S, FeedbackReader
from .policy import look_ahead, policy_mismatch
from .streamer import ECHO_RAD, ChunkStreamer
from .transport import Transport, ZmqTransport

_WAKE_S, _ENGAGE_S, _DAMP_S = 10.0, 3.0, 5.0
_NOT_TAKEN_UP = (
    "SONIC does not take up the stream, as after Enter in its terminal: arm again to restart it"
)


class SonicBridge:
    """A `Bridge` that streams the whole body's reference to SONIC over ZMQ.

    `lowstate` gives the robot's own reading, which adds the remote, the battery and motor faults.
    """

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
        self._sonic = FeedbackReader(self._transport)
        self._streamer: ChunkStreamer | None = None  # None while disarmed
        self._last_streamer: ChunkStreamer | None = None  # SONIC should rest on what it sent
        self._lacks_lowstate = self._restarting = self._damp_was_connected = False
        self._waking, self._engaging = Timeout(_WAKE_S), Timeout(_ENGAGE_S)
        self._damping = Timeout(_DAMP_S)

    def poll(self, now_s: float) -> RobotState | None:
        sonic, streamer = self._sonic, self._streamer
        if (feedback := sonic.poll(now_s)) and streamer:
            streamer.hear(feedback.tick, feedback.target)
        if self._lowstate:
            state = self._lowstate(now_s)
            self._lacks_lowstate = state is None
            if state and streamer:  # the reading is as old as the older of the two
                state = replace(state, time_s=min(state.time_s, sonic.latest_s))
        else:  # while disarmed, a SONIC that has stopped is as one that has not started
            state = sonic.reading() if streamer or sonic.running else None
        trouble = sonic.unreadable or self._streaming_trouble()
        return replace(state, trouble=trouble) if state and trouble else state

    def check(self, trajectory: Trajectory) -> Violation | None:
        return None  # the validator judges what a whole-body tracker can follow

    def wake(self, now_s: float) -> bool:
        settings, sonic = self._settings, self._sonic
        if sonic.policy_paths and (mismatch := policy_mismatch(sonic.policy_paths, settings)):
            raise Refused(mismatch)
        if self._lacks_lowstate:
            why = "no lowstate from the robot: run `motion-gen doctor --controller sonic`"
        elif not sonic.policy_paths:
            why = f"nothing from SONIC at {settings.feedback_host}:{settings.feedback_port}"
        elif not sonic.running:
            # `planner` would cut a running stream short, so first give feedback time to show one.
            if now_s - sonic.config_s >= RUNNING_S:
                self._transport.send(messages.command_message(start=True, planner=True))
                self._last_streamer = None
            why = f"SONIC does not start: use --input-type zmq_manager --zmq-port {settings.port}"
        else:
            self._restart_streaming_if_off()
            if sonic.steady:  # until then it may be playing what an earlier guard gave it
                self._restarting = False
                return self._waking.done()
            why = "SONIC is still moving: wait until the robot stands"
        return self._waking.wait(now_s, sonic.unreadable or why)

    def engage(self, trajectory: Trajectory, now: float) -> bool:
        feedback, streamer = self._sonic.latest, self._streamer
        if feedback is None or not self._sonic.running:
            self._streamer = None
            return self._engaging.wait(now / FPS, "SONIC's feedback has stopped")
        if streamer and np.abs(feedback.target - streamer.latest.joints[0]).max() < ECHO_RAD:
            return self._engaging.done()
        # Repeated until it shows in the feedback, since SONIC drops rows while it changes mode.
        self._streamer = None
        self._engaging.wait(now / FPS, _NOT_TAKEN_UP)
        self._streamer = self._last_streamer = ChunkStreamer(trajectory, now, feedback.tick)
        self._transport.send(messages.command_message(planner=False))
        self._transport.send(messages.pose_message(self._streamer.latest))
        return False

    def send(self, trajectory: Trajectory, now: float) -> None:
        if self._streamer and (chunk := self._streamer.next_chunk(trajectory, now)):
            self._transport.send(messages.pose_message(chunk))

    def hand_back(self) -> bool:
        # Silence parks SONIC on our stand. Handing back to its planner would be a motion that
        # nothing has checked, and SONIC goes limp if that planner fails to start.
        self._streamer, self._restarting = None, False
        self._waking.done()
        return self._engaging.done()

    def damp(self, now_s: float) -> bool:
        """SONIC acknowledges nothing, but it damps the motors and exits, which closes its socket.

        Silence confirms nothing, since a cut cable is silent too.
        """
        if not self._damping.running:
            self.hand_back()
            self._damp_was_connected = False
        connected = self._transport.connected
        if self._damp_was_connected and not connected:
            return self._damping.done()
        self._damp_was_connected = connected
        self._transport.send(messages.command_message(stop=True, planner=False))
        seen = "was not seen to end" if connected else "is not connected"
        why = f"damp is not confirmed, as SONIC {seen}: if it runs, press O in its terminal"
        return self._damping.wait(now_s, why)

    def close(self) -> None:
        self._transport.close()

    def _restart_streaming_if_off(self) -> None:
        """Enter in SONIC's terminal turns streaming off, and only a change of mode turns it on.

        That goes through SONIC's own planner, as its start does, so it is done only at rest.
        """
        sonic, last = self._sonic, self._last_streamer
        if last and sonic.latest and sonic.steady and not last.has_sent(sonic.latest.target):
            self._last_streamer, self._restarting = None, True
            sonic.expect_motion()
        if self._restarting:
            self._transport.send(messages.command_message(planner=True))

    def _streaming_trouble(self) -> str:
        feedback = self._sonic.latest
        if not (self._streamer and feedback) or self._engaging.running:
            return ""
        if feedback.heading_offset:
            return "SONIC was turned by Q or E in its terminal: disarm, and arm again"
        return self._streamer.trouble
