"""Everything that the guard publishes."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from diagnostic_msgs.msg import DiagnosticArray, DiagnosticStatus, KeyValue
from rclpy.node import Node
from sensor_msgs.msg import JointState
from trajectory_msgs.msg import JointTrajectory

from motion_gen import msg  # type: ignore[attr-defined,unused-ignore]
from motion_gen.bridge.direct import DirectBridge
from motion_gen.core.joints import FPS
from motion_gen.core.plan import Held
from motion_gen.safety.guard import Guard

from .. import messages
from ..running import LATCHED, NEWEST

_REPEAT_FRAMES = 4  # what has not changed is still sent this often, against loss
_SHORTEST_FRAMES = 14  # ros2_control rejects a trajectory that has ended by the time it arrives
_REPORTED_PAST_FRAMES = 12
_PLANNER_SILENCE_FRAMES = 2 * FPS
_NO_PLANNER = "the planner is not running"


class GuardOutputs:
    """Call `tick` once a frame, and `changed` after anything that may have changed the guard."""

    def __init__(self, node: Node, guard: Guard, stamp_ns: Callable[[float], int]) -> None:
        self._node, self._guard, self._stamp_ns = node, guard, stamp_ns
        self._held = node.create_publisher(msg.Held, "held", NEWEST)
        self._reference = node.create_publisher(msg.Held, "reference", NEWEST)
        self._trajectory = node.create_publisher(JointTrajectory, "joint_trajectory", 10)
        self._setpoint = node.create_publisher(JointState, "joint_setpoint", 10)
        self._diagnostics = node.create_publisher(DiagnosticArray, "/diagnostics", 10)
        bridged = not isinstance(guard.bridge, DirectBridge)
        self._states = node.create_publisher(JointState, "joint_states", 10) if bridged else None
        self._status: Any = None  # ours only while the planner's is silent
        node.create_subscription(msg.Status, "status", self._on_status, NEWEST)
        self._planner_heard = 0
        self._sent_frame = self._diagnosed_frame = -FPS
        self._summary: tuple[object, ...] = ()
        self._diagnosis: tuple[object, ...] = ()
        self._state_time_s = -math.inf

    def tick(self) -> None:
        guard, due = self._guard, self._guard.buffer.due
        if guard.arming.is_armed:
            frame = guard.buffer.trajectory.window(due, due + 1)
            setpoint = (frame.motion.joints[0], frame.velocities[0], self._stamp_ns(due))
            self._setpoint.publish(messages.joint_state(*setpoint))
        state = guard.measured
        if self._states and state and state.time_s > self._state_time_s:
            self._state_time_s = state.time_s
            measured = (state.joints, state.joint_velocities, self._stamp_ns(state.time_s * FPS))
            self._states.publish(messages.joint_state(*measured))
        held = guard.report()
        if self._summarise(held) != self._summary or due - self._sent_frame >= _REPEAT_FRAMES:
            self._send(held, due)
        self._diagnose(held, due)

    def changed(self) -> None:
        due, held = self._guard.buffer.due, self._guard.report()
        if self._summarise(held) != self._summary:
            self._send(held, due)
        self._diagnose(held, due)

    def _summarise(self, held: Held) -> tuple[object, ...]:
        closing_stand = held.trajectory.motion.qpos[-1].tobytes()
        news = held.epoch, held.state, held.sequence, held.refused_sequence, closing_stand
        return *news, bool(held.concern), held.limits, held.localization.has_odometry

    def _send(self, held: Held, due: int) -> None:
        self._summary, self._sent_frame = self._summarise(held), due
        message = messages.held_message(
            replace(held, trajectory=held.trajectory.since(due - _REPORTED_PAST_FRAMES))
        )
        message.stamp = messages.time_message(self._stamp_ns(held.now))
        if self._guard.arming.is_armed:
            self._reference.publish(message)
            end = max(held.trajectory.end, due + _SHORTEST_FRAMES)
            points = messages.joint_points(held.trajectory.window(due, end))
            self._trajectory.publish(messages.joint_trajectory(points, self._stamp_ns(due)))
        self._held.publish(message)

    def _on_status(self, status: Any) -> None:
        if status.model:  # only a planner names one
            self._planner_heard = self._guard.buffer.due

    def _diagnose(self, held: Held, due: int) -> None:
        concern = held.concern
        alone = due - self._planner_heard > _PLANNER_SILENCE_FRAMES
        diagnosis = (held.state, held.reason, bool(concern), alone)
        if diagnosis == self._diagnosis and due - self._diagnosed_frame < FPS:
            return
        if held.reason and held.reason not in self._diagnosis:
            self._node.get_logger().warning(held.reason)
        self._diagnosis, self._diagnosed_frame = diagnosis, due
        stamp = messages.time_message(self._stamp_ns(held.now))
        level = DiagnosticStatus.WARN if alone or held.reason else DiagnosticStatus.OK
        facts = {"state": held.state.value, "profile": held.profile, "last stop": held.reason,
                 "last refused plan": held.refusal}  # fmt: skip
        status = DiagnosticStatus(
            level=DiagnosticStatus.ERROR if concern or held.latched else level,
            name="motion_gen: guard",
            hardware_id="unitree_g1",
            message=concern or (_NO_PLANNER if alone else held.reason) or held.state.value,
            values=[KeyValue(key=key, value=value) for key, value in facts.items()],
        )
        array = DiagnosticArray(status=[status])
        array.header.stamp = stamp
        self._diagnostics.publish(array)
        if alone:
            self._status = self._status or self._node.create_publisher(
                msg.Status, "status", LATCHED
            )
            reason = "; ".join(filter(None, [concern or held.reason, _NO_PLANNER]))
            told = msg.Status(stamp=stamp, state=held.state.value, reason=reason, concern=concern)
            told.armed, told.latched = held.armed, held.latched
            told.dead_reckoning = not held.localization.has_odometry
            self._status.publish(told)
        elif self._status:
            self._node.destroy_publisher(self._status)
            self._status = None
