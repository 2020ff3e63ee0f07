"""The `perform` action: one step, with feedback, cancel and a result."""

from __future__ import annotations

import time
from collections.abc import Callable
from typing import Any

from rclpy.action import ActionServer, CancelResponse
from rclpy.callback_groups import ReentrantCallbackGroup
from rclpy.node import Node
from rclpy.task import Future

from motion_gen import action  # type: ignore[attr-defined,unused-ignore]
from motion_gen.core.errors import InputError
from motion_gen.stream.desk import Desk, Report
from motion_gen.stream.order import Order, Outcome

from .frames import Frames
from .steps import intent_of, result_message

_FEEDBACK_S = 0.2
_RESULT_KEPT_S = 60


class PerformServer:
    def __init__(self, node: Node, desk: Callable[[], Desk], frames: Frames) -> None:
        self._node, self._desk, self._frames = node, desk, frames
        self._running: dict[Order, Any] = {}  # each one's goal handle
        self._fed_s = 0.0
        self._server = ActionServer(
            node,
            action.Perform,
            "perform",
            self._execute,
            cancel_callback=lambda _: CancelResponse.ACCEPT,
            callback_group=ReentrantCallbackGroup(),
            result_timeout=_RESULT_KEPT_S,
        )

    def tend(self, report: Report) -> None:
        """Act on cancellations, and send feedback."""
        now_s = time.monotonic()
        due = now_s - self._fed_s >= _FEEDBACK_S
        for order, handle in list(self._running.items()):
            if handle.is_cancel_requested:
                self._desk().cancel(order)
            elif due:
                self._fed_s = now_s
                elapsed = self._desk().planner.wiring.clock() - order.received_s
                facts = {"action": report.action, "goal_distance": report.goal_distance}
                handle.publish_feedback(action.Perform.Feedback(elapsed=elapsed, **facts))

    async def _execute(self, handle: Any) -> Any:
        goal, desk = handle.request, self._desk()
        try:
            intent = intent_of(goal).moved(self._frames.origin(goal.frame_id))
        except InputError as error:
            desk.reject(error)
            outcome = Outcome("refused", str(error))
        else:
            ended = Future(executor=self._node.executor)
            order = desk.perform(intent, ended.set_result, goal.preview)
            self._running[order] = handle
            outcome = await ended
            del self._running[order]
        if handle.is_cancel_requested:
            handle.canceled()
        elif outcome.succeeded:
            handle.succeed()
        else:
            handle.abort()
        return result_message(outcome)
