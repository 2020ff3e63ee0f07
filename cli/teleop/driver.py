"""Publishes cmd_vel steadily for as long as somebody keeps asking, and no longer."""

from __future__ import annotations

import math
import threading
import time
from collections import deque
from collections.abc import Callable
from typing import Any

from motion_gen.core.intent import Velocity
from motion_gen.node import messages
from motion_gen.node.client import Client
from motion_gen.node.recorder.topics import twist_type
from motion_gen.node.running import SENSED

_PERIOD_S = 0.05
_REMEMBERED = 60  # of our own messages, to tell them from another source's


class Driver:
    """If another source speaks on cmd_vel at once, it calls `on_rival` and falls silent."""

    def __init__(self, client: Client, on_rival: Callable[[], None]) -> None:
        self._client, self._on_rival = client, on_rival
        self._lock = threading.Lock()
        self._wanted, self._until_s = Velocity(), -math.inf
        self._sent: deque[Velocity] = deque(maxlen=_REMEMBERED)
        self._is_driving = self._has_yielded = False
        self._listener: Any = None
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    @property
    def velocity(self) -> Velocity | None:
        return self._wanted if self._is_driving else None

    def hold(self, velocity: Velocity, seconds: float) -> None:
        with self._lock:
            is_new = velocity != self._wanted or not self._is_driving
            self._wanted, self._until_s = velocity, time.monotonic() + seconds
            if is_new:
                self._publish()

    def release(self) -> None:
        with self._lock:
            self._until_s = -math.inf
            self._publish()

    def close(self) -> None:
        self._closed.set()
        self._thread.join()
        self.release()

    def _run(self) -> None:
        node = self._client.node
        while not self._closed.wait(_PERIOD_S):
            if self._listener is None and (kind := twist_type(node)):
                self._listener = node.create_subscription(kind, "cmd_vel", self._hear, SENSED)
            with self._lock:
                self._publish()

    def _publish(self) -> None:
        was_driving, is_held = self._is_driving, time.monotonic() < self._until_s
        self._has_yielded &= is_held
        self._is_driving = is_held and not self._has_yielded
        if self._is_driving or was_driving:
            self._sent.append(self._wanted if self._is_driving else Velocity())
            self._client.drive(self._sent[-1])

    def _hear(self, message: Any) -> None:
        with self._lock:
            heard = messages.velocity_of(getattr(message, "twist", message))
            if not self._is_driving or heard in self._sent:
                return
            # With no closing zero, which would let the other source go on after the stop.
            self._is_driving, self._has_yielded = False, True
        self._on_rival()
