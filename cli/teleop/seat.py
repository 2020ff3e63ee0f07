"""What an operator can do and is told, whether at a terminal or in a browser."""

from __future__ import annotations

import contextlib
import math
import threading
import time
from collections import deque
from collections.abc import Callable
from typing import Any

from motion_gen import msg  # type: ignore[attr-defined,unused-ignore]
from motion_gen.core.errors import MotionGenError, Refused
from motion_gen.core.intent import Velocity
from motion_gen.node.client import Client
from motion_gen.node.running import LATCHED

from .driver import Driver
from .wording import OFFLINE, plainly

_SILENCE_S = 3.0
_NOTICE_S = 10.0
_RIVAL = "another source is publishing cmd_vel as well, so the robot was stopped"


class Seat:
    """Only `leave` and `close` ever wait, so that nothing gets between a person and the stop."""

    def __init__(self, client: Client) -> None:
        self.client = client
        self.status: Any = None
        self.refusals: deque[tuple[str, str]] = deque(maxlen=5)  # time and words, newest first
        self.has_commanded = self._was_connected = False
        self._heard_s = self._noticed_s = -math.inf
        self._notice, self._refusal_count = "", 0
        self._calls: dict[str, threading.Thread] = {}
        self._lock = threading.Lock()
        self._driver = Driver(client, self._on_rival)
        client.node.create_subscription(msg.Status, "status", self._on_status, LATCHED)

    @property
    def state(self) -> str:
        if time.monotonic() - self._heard_s > _SILENCE_S:
            return OFFLINE
        # The planner's status arrives a moment before it can hear us.
        is_whole = self.status.model and self.status.state != self.status.NO_GUARD
        self._was_connected = self._was_connected or self.client.is_connected()
        return OFFLINE if is_whole and not self._was_connected else str(self.status.state)

    @property
    def notice(self) -> str:
        return self._notice if time.monotonic() - self._noticed_s < _NOTICE_S else ""

    @property
    def velocity(self) -> Velocity | None:
        return self._driver.velocity

    def tell(self, notice: str) -> None:
        self._notice, self._noticed_s = notice, time.monotonic()

    def refuse(self, reason: object) -> None:
        self.refusals.appendleft((time.strftime("%H:%M:%S"), plainly(str(reason))))

    def drive(self, velocity: Velocity, seconds: float) -> None:
        self.has_commanded = True
        self._driver.hold(velocity, seconds)

    def release(self) -> None:
        self._driver.release()

    def may_command(self) -> bool:
        """Call it before each command: one that nobody hears must not pass in silence."""
        if self.state == OFFLINE or not self.client.is_connected():
            self.refuse("not sent: the planner and the guard are not both running")
            return False
        self.has_commanded = True
        return True

    def say(self, text: str) -> None:
        if self.may_command():
            self.client.say(text)

    def call(self, service: str) -> None:
        """stop, estop, reset, arm, disarm or save_recording."""
        if service in ("stop", "estop", "disarm"):
            self.release()

        def request() -> None:
            if service in ("arm", "disarm"):
                self.client.arm(service == "arm")
            elif service == "save_recording":
                self.tell(f"saved {self.client.call(service)}")
            else:
                self.client.call(service)

        self.in_background(service, request)

    def in_background(self, name: str, work: Callable[[], object]) -> None:
        """One of each name at a time, as a held key asks over and over."""

        def run() -> None:
            try:
                work()
            except MotionGenError as error:
                self.refuse(f"{name}: {error}")

        with self._lock:
            self._calls = {key: call for key, call in self._calls.items() if call.is_alive()}
            if name not in self._calls:
                self._calls[name] = threading.Thread(target=run, daemon=True)
                self._calls[name].start()

    def leave(self) -> None:
        """The operator is gone. One who only watched does not disturb the robot."""
        self.release()
        if self.has_commanded and self.state != OFFLINE:
            self.has_commanded = False
            with contextlib.suppress(Refused):  # a guard that is gone has left a stop behind
                self.client.call("stop")

    def close(self) -> None:
        self.leave()
        self._driver.close()
        for service in ("stop", "estop"):  # pressed just before leaving, it must still go out
            if call := self._calls.get(service):
                call.join()

    def _on_rival(self) -> None:
        self.refuse(_RIVAL)
        self.in_background("stop", lambda: self.client.call("stop"))

    def _on_status(self, status: Any) -> None:
        if status.model:
            is_news = status.refusals not in (0, self._refusal_count)
            if is_news and self.status:
                self.refuse(status.refusal)
            self._refusal_count = status.refusals
        self.status, self._heard_s = status, time.monotonic()
