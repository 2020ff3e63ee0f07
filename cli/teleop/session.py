"""One operator's commands and messages: those of a terminal, or of one browser tab."""

from __future__ import annotations

import contextlib
import math
import threading
import time
from collections.abc import Callable

from motion_gen.core.errors import MotionGenError, Refused
from motion_gen.core.intent import Velocity
from motion_gen.node.client import Client

from .refusal_text import explain
from .status_monitor import StatusMonitor, StopCall
from .status_text import StatusSummary, summarise
from .velocity_publisher import VelocityPublisher

SERVICES = {  # and how the message begins when one fails
    "stop": "Stop was not confirmed, so use the robot's remote",
    "estop": "Emergency stop was not confirmed, so use the robot's remote",
    "reset": "Not reset",
    "arm": "Not armed",
    "disarm": "Not disarmed",
    "save_recording": "The recording was not saved",
}
_COMMAND_SHOWS_WITHIN_S = 5.0  # an idle status any sooner may be from before the command


class OperatorSession:
    """Sends what one operator asks for, and stops the robot when that operator leaves.

    Only `leave` and `close` ever wait, so that nothing gets between a person and the stop.
    `place` is "terminal" or "tab", for messages.
    """

    def __init__(
        self, client: Client, monitor: StatusMonitor, publisher: VelocityPublisher, place: str
    ) -> None:
        self.client, self.monitor, self._publisher, self._place = client, monitor, publisher, place
        self.recordings: list[str] = []  # the paths of those saved, on the recorder's machine
        self._refusal, self._refused_while_unready = "", False
        self._commanded_s = self._keys_down_until_s = -math.inf
        self._calls: dict[str, threading.Thread] = {}
        self._lock = threading.Lock()
        monitor.refusal_listeners.append(self._on_planner_refusal)

    @property
    def summary(self) -> StatusSummary:
        return summarise(self.monitor.status, self._stopped_by())

    @property
    def refusal(self) -> str:
        """Why this operator's last request failed; it goes once the system has recovered."""
        if self._refused_while_unready and self.summary.takes_commands:
            self.clear_refusal()
        return self._refusal

    @property
    def velocity(self) -> Velocity | None:
        """What is being published on cmd_vel, if anything."""
        return self._publisher.velocity

    def refuse(self, reason: object) -> None:
        """Show a refusal of our own, and add it to the monitor's list."""
        self.show_refusal(text := explain(str(reason)))
        self.monitor.log_refusal(text)

    def show_refusal(self, text: str) -> None:
        self._refusal, self._refused_while_unready = text, not self.summary.takes_commands

    def clear_refusal(self) -> None:
        self._refusal, self._refused_while_unready = "", False

    def drive(self, velocity: Velocity, seconds: float) -> None:
        """Keep to a velocity for `seconds`, unless it is renewed or released."""
        now_s = time.monotonic()
        if now_s > self._keys_down_until_s:
            self.clear_refusal()
        self._keys_down_until_s = now_s + seconds
        if self._publisher.hold(self, velocity, seconds, self._on_conflict):
            self._commanded_s = now_s
        else:
            self.show_refusal(f"Another {self._place} is driving the robot")

    def release(self) -> None:
        self._keys_down_until_s = -math.inf
        self._publisher.release(self)

    def begin_command(self) -> bool:
        """Call it before sending a command. False, with a refusal, if nobody would hear it."""
        self.clear_refusal()
        if self.monitor.status is None or not self.client.is_connected():
            self.refuse("Not sent: the planner and the guard are not both running")
            return False
        self._commanded_s = time.monotonic()
        return True

    def say(self, text: str) -> None:
        if self.begin_command():
            self.client.say(text)

    def trigger(self, name: str) -> None:
        """Give the cue that the running script is waiting for."""
        status = self.monitor.status
        if status and name and name == status.trigger:
            self.clear_refusal()
            self.client.trigger(name)
        else:
            self.refuse("Not sent: no step is waiting for that cue")

    def call(self, service: str) -> None:
        """Call one of `SERVICES`, without waiting for its answer."""
        if service in ("stop", "estop", "disarm"):
            self.release()
        if service in ("stop", "estop"):
            self.monitor.expect_stop(StopCall(service, self))
        self.clear_refusal()
        self.in_background(service, lambda: self._request(service))

    def in_background(self, name: str, work: Callable[[], object]) -> None:
        """Start `work` on a thread, unless one of that name still runs: a held key repeats."""

        def run() -> None:
            try:
                work()
            except MotionGenError as error:
                self.refuse(f"{SERVICES.get(name, 'Not sent')}: {error}")

        with self._lock:
            self._calls = {key: call for key, call in self._calls.items() if call.is_alive()}
            if name not in self._calls:
                self._calls[name] = threading.Thread(target=run, daemon=True)
                self._calls[name].start()

    def leave(self) -> None:
        """The operator is gone: stop the robot, if it may be acting on that operator's command."""
        self.release()
        if self._has_command_running() and self.monitor.status is not None:
            self._commanded_s = -math.inf
            cause = f"the {self._place} that gave the command closed or lost its link"
            self.monitor.expect_stop(StopCall("stop", self, cause))
            with contextlib.suppress(Refused):  # a guard that is gone has left a stop behind
                self.client.call("stop")

    def close(self) -> None:
        self.leave()
        self.monitor.refusal_listeners.remove(self._on_planner_refusal)
        for service in ("stop", "estop"):  # pressed just before leaving, it must still go out
            if call := self._calls.get(service):
                call.join()

    def _request(self, service: str) -> None:
        if service in ("arm", "disarm"):
            self.client.arm(service == "arm")
        elif service == "save_recording":
            self.recordings.append(self.client.call(service))
        else:
            self.client.call(service)

    def _has_command_running(self) -> bool:
        return self._commanded_s + _COMMAND_SHOWS_WITHIN_S > self.monitor.last_idle_s

    def _stopped_by(self) -> str:
        if (stop := self.monitor.last_stop) is None:
            return ""
        verb = "pressed" if stop.service == "estop" else "stopped"
        if stop.cause:
            return f"{verb} because {stop.cause}"
        if stop.caller is None:
            return f"{verb} by another operator or program"
        return f"{verb} in {'this' if stop.caller is self else 'another'} {self._place}"

    def _on_planner_refusal(self, text: str) -> None:
        if self._has_command_running():
            self.show_refusal(text)

    def _on_conflict(self) -> None:
        cause = "something else is driving the robot as well, on cmd_vel"
        self.refuse(f"Stopped: {cause}")
        self.monitor.expect_stop(StopCall("stop", self, cause))
        self.in_background("stop", lambda: self.client.call("stop"))
