"""`recorder_node`: remembers the last minutes, and writes them on request and after each fault.

It only listens, from a process of its own. Commands come from `events`, not from their topics:
a one-shot publisher waits for any one subscriber, and that must be the planner.
"""

from __future__ import annotations

import contextlib
import json
import math
import os
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Any

import rclpy.task
from diagnostic_msgs.msg import DiagnosticArray, DiagnosticStatus
from nav_msgs.msg import Odometry
from rclpy.callback_groups import ReentrantCallbackGroup
from rclpy.clock import Clock, ClockType
from rclpy.qos import QoSProfile, ReliabilityPolicy
from rclpy.serialization import deserialize_message
from sensor_msgs.msg import Imu, JointState
from std_msgs.msg import String
from std_srvs.srv import Trigger

from motion_gen import msg  # type: ignore[attr-defined,unused-ignore]
from motion_gen.core.errors import printable
from motion_gen.formats.recording import Entry

from ..running import ConfiguredNode, run
from ..settings import RecorderSettings
from .faults import TICK_S, Faults
from .store import Shelf, Window
from .topics import topic_of, twist_type

# No publisher of the stream ever waits for us, or sends anything twice.
_OVERHEARD = QoSProfile(depth=50, reliability=ReliabilityPolicy.BEST_EFFORT)
_EVERY = QoSProfile(depth=200)
_AFTERMATH_S = 3.0  # a fault's recording shows how the robot came to rest
_LONGEST_REASON = 500
_MOST_WRITES = 4  # waiting for the disk; each holds a window in memory


class RecorderNode(ConfiguredNode):
    def __init__(self) -> None:
        super().__init__("recorder")
        settings = self.configure(RecorderSettings)
        self._window, self._shelf = Window(settings.recording), Shelf(settings.recording)
        self._notes = {"model": "", "odom_link": settings.odom_link}
        self._faults = Faults(self._on_fault)
        self._reasons: list[str] = []  # of faults not yet written
        self._write_at_s = math.inf
        self._writer = ThreadPoolExecutor(1, "writer")
        self._writes: dict[Future[Path], Callable[[Future[Path]], None]] = {}
        self._hears_velocity = False

        self._record(msg.Held, "held", _OVERHEARD, lambda _: self._faults.heard("guard"))
        self._record(msg.Plan, "plan", _OVERHEARD)
        self._record(JointState, "joint_states", _OVERHEARD)
        self._record(Imu, "imu", _OVERHEARD)
        self._record(Odometry, "odom", _OVERHEARD)
        self._record(String, "events", _EVERY, self._on_event)
        self._record(String, "trigger", _EVERY)
        self._record(msg.Marker, "markers", _EVERY)
        self._record(msg.Status, "status", _EVERY, self._on_status)
        self._record(DiagnosticArray, "/diagnostics", _EVERY, self._on_diagnostics)
        waiting = ReentrantCallbackGroup()
        self.create_service(Trigger, "save_recording", self._on_save, callback_group=waiting)
        self.create_timer(TICK_S, self._tick, clock=Clock(clock_type=ClockType.STEADY_TIME))
        self.get_logger().info(f"recordings go to {printable(str(self._shelf.folder))}")

    def wind_down(self) -> bool:
        self._write_faults()
        return not self._writes

    def _record(
        self, kind: type, name: str, quality: Any, then: Callable[[bytes], None] = lambda _: None
    ) -> None:
        topic = topic_of(self.resolve_topic_name(name), kind)

        def on_message(data: bytes) -> None:
            self._window.add(Entry(time.monotonic_ns(), topic, data))
            then(data)

        self.create_subscription(kind, name, on_message, quality, raw=True)

    def _on_event(self, data: bytes) -> None:
        """Anyone may publish here: what is not one of the planner's events is only recorded."""
        with contextlib.suppress(ValueError, AttributeError, TypeError, RecursionError):
            self._faults.event(json.loads(deserialize_message(data, String).data))

    def _on_status(self, data: bytes) -> None:
        if model := deserialize_message(data, msg.Status).model:  # only a planner names one
            self._notes["model"] = model
            self._faults.heard("planner")
            if not self._hears_velocity and (kind := twist_type(self)):
                self._hears_velocity = True
                self._record(kind, "cmd_vel", _OVERHEARD)

    def _on_diagnostics(self, data: bytes) -> None:
        for status in deserialize_message(data, DiagnosticArray).status:
            if status.name == "motion_gen: guard":
                is_error = status.level == DiagnosticStatus.ERROR
                self._faults.diagnosis(status.message if is_error else "")

    async def _on_save(self, _: Any, response: Trigger.Response) -> Trigger.Response:
        if len(self._writes) >= _MOST_WRITES:
            response.message = "earlier recordings are still being written"
            return response
        ended = rclpy.task.Future(executor=self.executor)
        self._write("asked for", True, ended.set_result)
        write = await ended
        response.success, response.message = not write.exception(), _result(write)
        return response

    def _on_fault(self, reason: str) -> None:
        reason = printable(reason[:_LONGEST_REASON])
        self._write_at_s = min(self._write_at_s, time.monotonic() + _AFTERMATH_S)
        if reason not in self._reasons[-1:] and len(self._reasons) < 100:
            self._reasons.append(reason)

    def _tick(self) -> None:
        self._faults.tick()
        if time.monotonic() >= self._write_at_s and len(self._writes) < _MOST_WRITES:
            self._write_faults()
        for write in [write for write in self._writes if write.done()]:
            self._writes.pop(write)(write)

    def _write_faults(self) -> None:
        reason, self._reasons, self._write_at_s = "; ".join(self._reasons), [], math.inf

        def log(write: Future[Path]) -> None:
            verb = "could not record" if write.exception() else "recorded"
            self.get_logger().warning(f"{verb} a fault ({reason}): {_result(write)}")

        if reason:
            self._write(reason, False, log)

    def _write(self, reason: str, asked: bool, then: Callable[[Future[Path]], None]) -> None:
        """Entries are timed on the steady clock, so that setting the date tears no recording."""
        entries, date_ns = list(self._window.entries), time.time_ns() - time.monotonic_ns()
        notes = self._notes | {"reason": reason}

        def save() -> Path:
            dated = [entry._replace(time_ns=entry.time_ns + date_ns) for entry in entries]
            return self._shelf.save(dated, notes, asked)

        self._writes[self._writer.submit(save)] = then


def _result(write: Future[Path]) -> str:
    return printable(str(write.exception() or write.result()))


def main() -> None:
    os.nice(5)
    run(RecorderNode)
