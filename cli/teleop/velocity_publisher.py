"""Publishes cmd_vel at a steady rate while an operator holds a key."""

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
_REMEMBERED = 60  # of our own messages, to tell them from another node's


class VelocityPublisher:
    """Serves one operator at a time, and gives way if another node publishes cmd_vel too."""

    def __init__(self, client: Client) -> None:
        self._client = client
        self._operator: object = None
        self._on_conflict: Callable[[], None] = lambda: None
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

    def hold(
        self, operator: object, velocity: Velocity, seconds: float, on_conflict: Callable[[], None]
    ) -> bool:
        """Publish `velocity` for `seconds` from now. False if another operator is driving.

        If another node publishes meanwhile, it calls `on_conflict` and is silent until released.
        """
        with self._lock:
            if operator is not self._operator and time.monotonic() < self._until_s:
                return False
            self._operator, self._on_conflict = operator, on_conflict
            is_new = velocity != self._wanted or not self._is_driving
            self._wanted, self._until_s = velocity, time.monotonic() + seconds
            if is_new:
                self._publish()
        return True

    def release(self, operator: object) -> None:
        with self._lock:
            if operator is self._operator:
                self._until_s = -math.inf
                self._publish()

    def close(self) -> None:
        self._closed.set()
        self._thread.join()
        self.release(self._operator)

    def _run(self) -> None:
        node = self._client.node
        while not self._closed.wait(_PERIOD_S):
            if self._listener is None and (kind := twist_type(node)):
                self._listener = node.create_subscription(kind, "cmd_vel", self._on_cmd_vel, SENSED)
            with self._lock:
                self._publish()

    def _publish(self) -> None:
        was_driving, is_pressed = self._is_driving, time.monotonic() < self._until_s
        self._has_yielded &= is_pressed
        self._is_driving = is_pressed and not self._has_yielded
        if self._is_driving or was_driving:
            self._sent.append(self._wanted if self._is_driving else Velocity())
            self._client.drive(self._sent[-1])

    def _on_cmd_vel(self, message: Any) -> None:
        with self._lock:
            heard = messages.velocity_of(getattr(message, "twist", message))
            if not self._is_driving or heard in self._sent:
                return
            # With no closing zero, which would let the other node drive on after the stop.
            self._is_driving, self._has_yielded = False, True
        self._on_conflict()
