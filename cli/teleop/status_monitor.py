"""Follows the `status` topic for every operator of one teleop or console process."""

from __future__ import annotations

import math
import time
from collections import deque
from collections.abc import Callable
from typing import Any, NamedTuple

from motion_gen import msg  # type: ignore[attr-defined,unused-ignore]
from motion_gen.node.client import Client
from motion_gen.node.running import LATCHED

from .refusal_text import explain

_SILENCE_S = 3.0  # the guard takes over the topic 2 s after the planner falls silent
_STOP_SHOWS_WITHIN_S = 5.0
_SERVICE_OF_REASON = {"stop was called": "stop", "emergency stop": "estop"}


class StopCall(NamedTuple):
    """A call of the `stop` or `estop` service, which does not itself record its caller."""

    service: str
    caller: object = None  # None for another process
    cause: str = ""  # if it was not that the operator pressed the button


class StatusMonitor:
    """Keeps the current status, the last refusals, and who stopped the robot."""

    def __init__(self, client: Client) -> None:
        self._client = client
        self.refusals: deque[tuple[str, str]] = deque(maxlen=5)  # time and reason, newest first
        self.refusal_listeners: list[Callable[[str], None]] = []  # for the planner's refusals
        self.last_stop: StopCall | None = None  # while the status gives that stop as its reason
        self.last_idle_s = -math.inf  # when the planner last reported nothing to do
        self._status: Any = None
        self._heard_s = -math.inf
        self._was_connected = False
        self._refusal_count = 0
        self._own_stops: dict[str, tuple[float, StopCall]] = {}  # by service, with their time
        client.node.create_subscription(msg.Status, "status", self._on_status, LATCHED)

    @property
    def status(self) -> Any:
        """The latest `motion_gen/Status`; None once the topic has gone silent."""
        status = self._status
        if time.monotonic() - self._heard_s > _SILENCE_S:
            return None
        # The planner's first status arrives a moment before it can hear us.
        self._was_connected = self._was_connected or self._client.is_connected()
        is_complete = status.model and status.state != status.NO_GUARD
        return None if is_complete and not self._was_connected else status

    @property
    def is_idle(self) -> bool:
        return (status := self.status) is not None and _is_idle(status)

    def log_refusal(self, reason: str) -> None:
        self.refusals.appendleft((time.strftime("%H:%M:%S"), reason))

    def expect_stop(self, call: StopCall) -> None:
        """Say that this process is about to call a stop service."""
        self._own_stops[call.service] = time.monotonic(), call

    def _on_status(self, status: Any) -> None:
        before, now_s = self._status, time.monotonic()
        if before is None or (status.reason, status.commands) != (before.reason, before.commands):
            self.last_stop = self._stop_behind(status.reason)
        if status.model:
            if before and status.refusals not in (0, self._refusal_count):
                self.log_refusal(reason := explain(status.refusal))
                for listener in tuple(self.refusal_listeners):
                    listener(reason)
            self._refusal_count = status.refusals
            if _is_idle(status):
                self.last_idle_s = now_s
        self._status, self._heard_s = status, now_s

    def _stop_behind(self, reason: str) -> StopCall | None:
        if (service := _SERVICE_OF_REASON.get(reason)) is None:
            return None
        called_s, call = self._own_stops.pop(service, (-math.inf, None))
        return call if time.monotonic() - called_s < _STOP_SHOWS_WITHIN_S else StopCall(service)


def _is_idle(status: Any) -> bool:
    return not status.action and status.state in ("standing", "disarmed")
