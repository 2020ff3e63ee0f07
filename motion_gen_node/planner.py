"""`motion_gen_node`: hears commands, and proposes validated plans to the guard."""

from __future__ import annotations

import gc
import json
import math
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from typing import Any

import numpy as np
from diagnostic_msgs.msg import DiagnosticArray, DiagnosticStatus, KeyValue
from geometry_msgs.msg import PoseStamped, Twist, TwistStamped
from nav_msgs.msg import OccupancyGrid, Odometry, Path
from sensor_msgs.msg import JointState
from std_msgs.msg import String

from motion_gen import msg  # type: ignore[attr-defined,unused-ignore]
from motion_gen.core.errors import InputError
from motion_gen.core.joints import FPS, Array
from motion_gen.core.limits import Limits
from motion_gen.core.plan import Held
from motion_gen.core.planar import Pose2
from motion_gen.generate.catalog import Catalog
from motion_gen.safety.watch import variant_limits
from motion_gen.stream.desk import Desk, Report
from motion_gen.stream.obstacles import Obstacles
from motion_gen.stream.planner import Planner, Wiring
from motion_gen.stream.stages import Stages

from . import messages
from .frames import Frames
from .odometry import OdometryReader
from .perform_server import PerformServer
from .planner_settings import PlannerNodeSettings
from .running import LATCHED, NEWEST, SENSED, ConfiguredNode, run
from .steps import course_of

_STEP_S = 0.02
_STATUS_S = 0.5
_UNUSABLE_IN_A_ROW = 3  # readings; one alone may only have waited in a queue


class PlannerNode(ConfiguredNode):
    def __init__(self) -> None:
        super().__init__("motion_gen_node")
        self._settings = settings = self.configure(PlannerNodeSettings)
        self._plans = self.create_publisher(msg.Plan, "plan", NEWEST)
        self._status = self.create_publisher(msg.Status, "status", LATCHED)
        self._events = self.create_publisher(String, "events", 100)
        self._diagnostics = self.create_publisher(DiagnosticArray, "/diagnostics", 10)
        simulated_time = self.get_parameter("use_sim_time").value
        self._wiring = Wiring(
            clock=self._ros_time_s if simulated_time else time.monotonic,
            send=lambda plan: self._plans.publish(messages.plan_message(plan)),
            wake=self.create_guard_condition(self._step).trigger,
            worker=ThreadPoolExecutor(1, "generator"),
            reader=ThreadPoolExecutor(1, "reader"),
            note=self._note,
        )
        self._limits_key = settings.chosen_profile, 0  # until the guard reports its own
        limits = settings.limits_of(settings.chosen_profile)
        self._catalog = Catalog(settings, settings.robot(), limits, self._encoder)
        self._catalog.time_model()
        self._desk = self._build(limits)
        self._frames = Frames(self, lambda: self._desk.planner.pose())
        self._odometry = OdometryReader(settings.robot(), settings.odom_link)
        self._unusable_odometry = 0
        self._joints: Array | None = None
        self._joints_subscription: Any = None
        self._robot_zero_s = 0.0  # the time of frame 0 on the robot's ROS clock
        self._report: Report | None = None
        self._reported_s = -math.inf

        self.create_subscription(msg.Held, "held", self._on_held, NEWEST)
        self.create_subscription(Odometry, "odom", self._on_odometry, SENSED)
        self._command(String, "text_command", lambda text: self._desk.text(text.data))
        self._command(PoseStamped, "goal_pose", lambda goal: self._on_poses(goal.header, [goal]))
        self._command(Path, "path", lambda path: self._on_poses(path.header, path.poses))
        twist_type = TwistStamped if settings.cmd_vel_stamped else Twist
        self._command(twist_type, "cmd_vel", self._on_twist, SENSED)
        for quality in (LATCHED, NEWEST):  # a map server latches; other publishers do not
            self._command(OccupancyGrid, "map", self._on_map, quality)
        self._perform = PerformServer(self, lambda: self._desk, self._frames)
        self.create_timer(_STEP_S, self._step)
        gc.freeze()
        self.get_logger().info(f"ready; model {self._desk.planner.catalog.description}")

    def wind_down(self) -> bool:
        self._desk.stop("the planner is shutting down")
        for executor in (self._wiring.worker, self._wiring.reader):
            executor.shutdown(cancel_futures=True)
        return True

    def _build(self, limits: Limits) -> Desk:
        stages = Stages(self._settings.robot(), limits, self._settings.validating_tracker)
        stages.validator  # noqa: B018 (proves now that the tracker can stand)
        return Desk(Planner(self._settings, self._catalog, stages, self._wiring))

    def _follow_limits(self, profile: str, variant: int) -> bool:
        """Plan within the guard's profile, and its hardware variant. Whether anything changed."""
        self._limits_key, before = (profile, variant), self._desk.planner
        limits = variant_limits(self._settings.limits_of(profile), variant)
        if all(map(np.array_equal, vars(limits).values(), vars(before.stages.limits).values())):
            return False
        self._desk.stop("the guard's limits changed")
        self._catalog.set_limits(limits)
        self._desk = self._build(limits)
        self._desk.planner.obstacles = before.obstacles
        return True

    def _encoder(self) -> Any:
        from .encoder.client import EncoderClient

        return EncoderClient(self)

    def _ros_time_s(self) -> float:
        return float(self.get_clock().now().nanoseconds / 1e9)

    def _command(
        self, kind: type, topic: str, handle: Callable[[Any], None], quality: Any = 10
    ) -> None:
        def on_message(message: Any) -> None:
            try:
                handle(message)
            except InputError as error:
                self._desk.reject(f"{topic}: {error}")
            self._publish_status()

        self.create_subscription(kind, topic, on_message, quality)

    def _step(self) -> None:
        self._desk.step()
        self._perform.tend(self._publish_status())

    def _on_held(self, message: Any) -> None:
        held: Held = messages.held_of(message)
        key = held.profile, held.mode_machine
        if key != self._limits_key and self._follow_limits(*key):
            return  # this report has grown old meanwhile
        self._robot_zero_s = messages.seconds_of(message.stamp) - held.now / FPS
        self._desk.hear(held)

    def _on_poses(self, header: Any, poses: list[PoseStamped]) -> None:
        course = course_of([stamped.pose for stamped in poses])
        self._desk.course(course.moved(self._frames.origin(header.frame_id)))

    def _on_twist(self, message: Twist | TwistStamped) -> None:
        self._desk.velocity(messages.velocity_of(getattr(message, "twist", message)))

    def _on_map(self, grid: OccupancyGrid) -> None:
        info = grid.info
        if len(grid.data) != info.width * info.height:
            raise InputError(f"it has {len(grid.data)} cells, not {info.width} by {info.height}")
        cells = np.frombuffer(grid.data, np.int8).reshape(info.height, info.width)
        frame = self._frames.origin(grid.header.frame_id)
        origin = frame @ messages.floor_pose_of(info.origin, "the map")
        self._desk.map(lambda: Obstacles(cells, info.resolution, origin))

    def _on_joints(self, message: JointState) -> None:
        if state := messages.state_of(message, 0.0):
            self._joints = state.joints

    def _on_odometry(self, message: Odometry) -> None:
        planner = self._desk.planner
        if planner.shadow is None or not planner.link.is_up:
            return
        if self._odometry.needs_joints(message) and self._joints_subscription is None:
            subscribe = self.create_subscription
            self._joints_subscription = subscribe(
                JointState, "joint_states", self._on_joints, SENSED
            )
        now = planner.link.now()
        joints = planner.shadow.line.row(round(now))[7:] if self._joints is None else self._joints
        try:
            pelvis = self._odometry.pelvis(message, joints)
            age_s = self._odometry.age_s(message, self._robot_zero_s + now / FPS)
        except InputError as error:
            self._unusable_odometry += 1
            if self._unusable_odometry == _UNUSABLE_IN_A_ROW:
                self._desk.refuse(f"odom is not used: {error}")
            return
        self._frames.world, self._unusable_odometry = message.header.frame_id or "odom", 0
        planner.locate(Pose2.of(pelvis), age_s)

    def _note(self, kind: str, facts: dict[str, object]) -> None:
        self._events.publish(String(data=json.dumps({"event": kind} | facts)))
        if kind == "refusal":
            self.get_logger().warning(f"refused: {facts['reason']}", throttle_duration_sec=0.2)

    def _publish_status(self) -> Report:
        report, now_s = self._desk.report(), time.monotonic()
        periodic = now_s - self._reported_s >= _STATUS_S
        if periodic or report != self._report:
            self._report, stamp = report, self.get_clock().now().to_msg()
            self._status.publish(msg.Status(stamp=stamp, **asdict(report)))
        if periodic:
            self._reported_s = now_s
            self._diagnostics.publish(_diagnostics(report, stamp))
        return report


def _diagnostics(report: Report, stamp: Any) -> DiagnosticArray:
    troubled = report.state == "no_guard" or report.outcome == "refused"
    facts = {name: value for name, value in vars(report).items() if name != "actions"}
    status = DiagnosticStatus(
        level=DiagnosticStatus.WARN if troubled else DiagnosticStatus.OK,
        name="motion_gen: planner",
        hardware_id="unitree_g1",
        message=report.action or report.reason or report.state,
        values=[KeyValue(key=name, value=str(value)) for name, value in facts.items()],
    )
    array = DiagnosticArray(status=[status])
    array.header.stamp = stamp
    return array


def main() -> None:
    run(PlannerNode)


if __name__ == "__main__":
    main()
