"""The `perform` action: one step or a sequence, with feedback, cancel and a result."""

from __future__ import annotations

import time
from collections.abc import Callable
from typing import Any, NamedTuple

from rclpy.action import ActionServer, CancelResponse
from rclpy.callback_groups import ReentrantCallbackGroup
from rclpy.node import Node
from rclpy.task import Future

from motion_gen import action  # type: ignore[attr-defined,unused-ignore]
from motion_gen.core.errors import InputError
from motion_gen.stream.command import Outcome, OutcomeKind
from motion_gen.stream.planner import Planner
from motion_gen.stream.status import Status

from ..frames import Frames
from ..messages import seconds_of
from ..outcomes import result_message
from ..steps import steps_of

_FEEDBACK_S = 0.2
_RESULT_KEPT_S = 60


class _Goal(NamedTuple):
    handle: Any
    on_end: Callable[[Outcome], None]
    received_s: float


class PerformServer:
    """Each goal is one command to the planner."""

    def __init__(self, node: Node, planner: Planner, frames: Frames) -> None:
        self._node, self._planner, self._frames = node, planner, frames
        self._running: list[_Goal] = []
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

    def update(self, status: Status) -> None:
        """Act on cancellations, and send feedback."""
        now_s, planner = time.monotonic(), self._planner
        is_due = now_s - self._fed_s >= _FEEDBACK_S
        for goal in self._running:
            if goal.handle.is_cancel_requested:
                planner.machine.cancel(goal.on_end)
            elif is_due:
                self._fed_s = now_s
                feedback = action.Perform.Feedback(
                    action=status.action,
                    elapsed=planner.context.clock() - goal.received_s,
                    goal_distance=status.goal_distance,
                    step=status.step,
                    time_left=status.time_left,
                )
                goal.handle.publish_feedback(feedback)

    async def _execute(self, handle: Any) -> Any:
        request, planner = handle.request, self._planner
        try:
            origin = self._frames.origin(request.frame_id)
            steps = [step if step.relative else step.moved(origin) for step in steps_of(request)]
        except InputError as error:
            planner.reject(error)
            outcome = Outcome(OutcomeKind.REFUSED, str(error))
        else:
            ended = Future(executor=self._node.executor)
            goal = _Goal(handle, ended.set_result, planner.context.clock())
            age_s = time.time() - seconds_of(request.stamp)  # an empty stamp is too old to count
            planner.perform(steps, goal.on_end, request.preview, age_s)
            self._running.append(goal)
            outcome = await ended
            self._running = [other for other in self._running if other is not goal]
        if handle.is_cancel_requested:
            handle.canceled()
        elif outcome.succeeded:
            handle.succeed()
        else:
            handle.abort()
        return result_message(outcome)
