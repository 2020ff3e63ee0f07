"""`motion_gen_node`: hears commands, and proposes validated plans to the guard."""

from __future__ import annotations

import gc
import json
import math
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

import numpy as np
from diagnostic_msgs.msg import DiagnosticArray, DiagnosticStatus, KeyValue
from geometry_msgs.msg import PoseStamped, Twist, TwistStamped
from nav_msgs.msg import OccupancyGrid, Path
from rclpy.subscription import Subscription
from std_msgs.msg import String

from motion_gen import msg  # type: ignore[attr-defined,unused-ignore]
from motion_gen.core.errors import InputError, quoted
from motion_gen.core.markers import Marker
from motion_gen.generate.catalog import Catalog
from motion_gen.safety.occupancy import OccupancyMap
from motion_gen.stream.command import OutcomeKind
from motion_gen.stream.cycle_time import CycleTime
from motion_gen.stream.pipeline import Pipeline
from motion_gen.stream.planner import Planner
from motion_gen.stream.status import NO_GUARD, Status
from motion_gen.stream.wiring import Wiring

from .. import messages
from ..frames import Frames
from ..outcomes import marker_message
from ..running import LATCHED, NEWEST, SENSED, ConfiguredNode, run
from ..steps import course_of
from .perform_server import PerformServer
from .settings import PlannerNodeSettings

_STEP_S = 0.02
_STATUS_S = 0.5
_LISTS = ("actions", "action_kinds", "steps", "understood")  # too long for diagnostics
_HAS_MESSAGE_INFO = hasattr(Subscription, "CallbackType")  # Humble does not pass it on


class PlannerNode(ConfiguredNode):
    """Connects a `Planner` to its topics, its action and a timer."""

    def __init__(self) -> None:
        super().__init__("motion_gen_node")
        self._settings = settings = self.configure(PlannerNodeSettings)
        self._plans = self.create_publisher(msg.Plan, "plan", NEWEST)
        self._status = self.create_publisher(msg.Status, "status", LATCHED)
        self._too_slow = self.create_publisher(String, "planner_too_slow", LATCHED)
        self._events = self.create_publisher(String, "events", 100)
        self._markers = self.create_publisher(msg.Marker, "markers", 100)
        self._diagnostics = self.create_publisher(DiagnosticArray, "/diagnostics", 10)
        self._frames = Frames(self, lambda: self._planner.context.pose())
        simulated_time = self.get_parameter("use_sim_time").value
        self._wiring = Wiring(
            clock=self._ros_time_s if simulated_time else time.monotonic,
            send=lambda plan: self._plans.publish(messages.plan_message(plan)),
            wake=self.create_guard_condition(self._step).trigger,
            generator=ThreadPoolExecutor(1, "generator"),
            preparer=ThreadPoolExecutor(1, "preparer"),
            log_event=self._log_event,
            announce=self._announce,
            locate_frame=self._frames.origin,
        )
        limits = settings.limits_of(settings.chosen_profile)  # until the guard reports its own
        unitree = settings.unitree if settings.controller == "unitree" else None
        self._catalog = Catalog(settings, settings.robot(), limits, self._encoder, unitree)
        self._catalog.time_model()
        tracker, controller_check = settings.validating_tracker, settings.controller_check()
        pipeline = Pipeline(settings.robot(), limits, tracker, controller_check)
        self._planner: Planner = Planner(settings, self._catalog, pipeline, self._wiring)
        self._planner.context.cycle_time = CycleTime.measure(
            pipeline
        )  # the tracker must stand, too
        self._published: Status | None = None
        self._published_s = -math.inf
        self._stamps: dict[Marker, int] = {}  # of those that are still to come, ns

        self.create_subscription(msg.Held, "held", self._on_held, NEWEST)
        self._listen(String, "text_command", self._on_text)
        self._listen(String, "trigger", lambda name, age_s: self._planner.trigger(name.data, age_s))
        self._listen(PoseStamped, "goal_pose", self._on_poses)
        self._listen(Path, "path", self._on_poses)
        twist_type = TwistStamped if settings.cmd_vel_stamped else Twist
        self._listen(twist_type, "cmd_vel", self._on_twist, SENSED)
        for quality in (LATCHED, NEWEST):  # a map server latches; other publishers do not
            self._listen(OccupancyGrid, "map", self._on_map, quality)
        self._perform = PerformServer(self, self._planner, self._frames)
        self.create_timer(_STEP_S, self._step)
        gc.freeze()
        self.get_logger().info(f"ready; model {self._catalog.description}")

    def recover(self, error: Exception) -> None:
        """What the planner did not foresee ends its commands."""
        super().recover(error)
        self._planner.machine.stop(f"an error in the planner: {quoted(repr(error), 200)}")

    def wind_down(self) -> bool:
        self._planner.machine.stop("the planner is shutting down")
        for executor in (self._wiring.generator, self._wiring.preparer):
            executor.shutdown(cancel_futures=True)
        return True

    def _encoder(self) -> Any:
        from ..encoder.client import EncoderClient

        return EncoderClient(self)

    def _ros_time_s(self) -> float:
        return float(self.get_clock().now().nanoseconds / 1e9)

    def _listen(
        self, kind: type, topic: str, handle: Callable[[Any, float | None], None], quality: Any = 10
    ) -> None:
        """`handle` is given each message and its age, s, by the stamp that DDS puts on it."""

        def on_message(message: Any, info: Any) -> None:
            try:
                handle(message, info and time.time() - info["source_timestamp"] / 1e9)
            except InputError as error:
                self._planner.reject(f"{topic}: {error}")
            self._publish_status()

        callback: Any = on_message if _HAS_MESSAGE_INFO else partial(on_message, info=None)
        self.create_subscription(kind, topic, callback, quality)

    def _step(self) -> None:
        self._planner.step()
        self._perform.update(self._publish_status())

    def _on_held(self, message: Any) -> None:
        try:
            held = messages.held_of(message)
        except InputError as error:
            self.get_logger().warning(f"held is ignored: {error}", throttle_duration_sec=5.0)
            return
        self._frames.world = held.localization.frame_id
        self._planner.hear(held)

    def _on_text(self, message: String, age_s: float | None) -> None:
        self._planner.text(message.data, age_s)

    def _on_poses(self, message: PoseStamped | Path, age_s: float | None) -> None:
        poses = message.poses if isinstance(message, Path) else [message]
        course = course_of([stamped.pose for stamped in poses])
        self._planner.course(course.moved(self._frames.origin(message.header.frame_id)), age_s)

    def _on_twist(self, message: Twist | TwistStamped, age_s: float | None) -> None:
        twist = message.twist if isinstance(message, TwistStamped) else message
        self._planner.velocity(messages.velocity_of(twist), age_s)

    def _on_map(self, grid: OccupancyGrid, age_s: float | None) -> None:
        info, frame = grid.info, grid.header.frame_id
        if len(grid.data) != info.width * info.height:
            raise InputError(f"it has {len(grid.data)} cells, not {info.width} by {info.height}")
        cells = np.frombuffer(grid.data, np.int8).reshape(info.height, info.width)
        origin = messages.floor_pose_of(info.origin, "the map")
        if self._frames.moves_with_robot(frame):  # what it shows stays where it was seen
            origin, frame = self._frames.origin(frame) @ origin, ""
        self._planner.set_map(OccupancyMap(cells, info.resolution, origin), frame)

    def _announce(self, marker: Marker, ahead_s: float, cancelled: bool) -> None:
        """A cancellation bears the very stamp that it was announced with."""
        now_ns = self.get_clock().now().nanoseconds
        self._stamps = {told: at for told, at in self._stamps.items() if at > now_ns}
        stamp_ns = self._stamps.setdefault(marker, now_ns + round(ahead_s * 1e9))
        self._markers.publish(marker_message(marker, stamp_ns, cancelled))

    def _log_event(self, kind: str, facts: dict[str, object]) -> None:
        self._events.publish(String(data=json.dumps({"event": kind} | facts)))
        if kind == "refusal":
            self.get_logger().warning(f"refused: {facts['reason']}", throttle_duration_sec=0.2)

    def _publish_status(self) -> Status:
        status, now_s = self._planner.status(), time.monotonic()
        is_due = now_s - self._published_s >= _STATUS_S
        if is_due or status != self._published:
            self._published, stamp = status, self.get_clock().now().to_msg()
            self._status.publish(msg.Status(stamp=stamp, **vars(status)))
            self._too_slow.publish(String(data=self._planner.context.too_slow))
        if is_due:
            self._published_s = now_s
            self._diagnostics.publish(_diagnostics(status, stamp))
        return status


def _diagnostics(status: Status, stamp: Any) -> DiagnosticArray:
    is_troubled = status.state == NO_GUARD or status.outcome == OutcomeKind.REFUSED
    facts = {name: value for name, value in vars(status).items() if name not in _LISTS}
    diagnosis = DiagnosticStatus(
        level=DiagnosticStatus.WARN if is_troubled else DiagnosticStatus.OK,
        name="motion_gen: planner",
        hardware_id="unitree_g1",
        message=status.action or status.reason or status.state,
        values=[KeyValue(key=name, value=str(value)) for name, value in facts.items()],
    )
    array = DiagnosticArray(status=[diagnosis])
    array.header.stamp = stamp
    return array


def main() -> None:
    run(PlannerNode)


if __name__ == "__main__":
    main()
