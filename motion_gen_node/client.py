"""Directs a running system from Python, through its public topics, services and action."""

from __future__ import annotations

import secrets
import threading
import time
from collections.abc import Callable, Sequence
from types import TracebackType
from typing import Any

import rclpy
from geometry_msgs.msg import PoseStamped, Twist, TwistStamped
from rclpy.action import ActionClient
from rclpy.executors import SingleThreadedExecutor
from rclpy.signals import SignalHandlerOptions
from std_msgs.msg import String
from std_srvs.srv import SetBool, Trigger

from motion_gen import action, msg  # type: ignore[attr-defined,unused-ignore]
from motion_gen.core.errors import Refused
from motion_gen.core.intent import Intent, Velocity
from motion_gen.core.planar import Pose2
from motion_gen.core.step import Step, as_step
from motion_gen.stream.command import Outcome, OutcomeKind

from . import messages
from .calls import Caller, answer
from .outcomes import outcome_of
from .recorder.topics import twist_type
from .running import LATCHED
from .steps import goal_message
from .system import absolute_namespace

_TRIGGERS = ("stop", "estop", "reset", "damp", "save_recording")
_STALE_S = 2.0  # status comes twice a second
_SILENCE_S = 5.0  # of the planner, before a step is given up


class Client:
    """Use it in a `with` block. It spins by itself, and any thread may call it."""

    def __init__(self, namespace: str = "", domain_id: int | None = None) -> None:
        namespace = absolute_namespace(namespace)
        self._context = rclpy.Context()
        signals = SignalHandlerOptions.NO
        rclpy.init(
            args=[], context=self._context, domain_id=domain_id, signal_handler_options=signals
        )
        name = f"motion_gen_client_{secrets.token_hex(3)}"
        self.node = node = rclpy.create_node(
            name, namespace=namespace, context=self._context, start_parameter_services=False
        )
        self.status: Any = None  # the latest motion_gen/Status
        self._planner_heard_s = time.monotonic()
        node.create_subscription(msg.Status, "status", self._on_status, LATCHED)
        self._text = node.create_publisher(String, "text_command", 10)
        self._goal = node.create_publisher(PoseStamped, "goal_pose", 10)
        self._trigger = node.create_publisher(String, "trigger", 10)
        self._velocity: Any = None
        self._services = {name: node.create_client(Trigger, name) for name in _TRIGGERS}
        self._services["arm"] = node.create_client(SetBool, "arm")
        self._perform = ActionClient(node, action.Perform, "perform")
        self._pings = {  # made last: see `running.run`
            kind: node.create_client(Trigger, f"{kind}/ping")
            for kind in ("guard", "planner", "recorder")
        }
        self._stops = 0  # asked for so far
        self._executor = SingleThreadedExecutor(context=self._context)
        self._executor.add_node(node)
        self._caller = Caller(self._executor)
        self._closed = threading.Event()
        self._spinner = threading.Thread(target=self._spin, daemon=True)
        self._spinner.start()

    def __enter__(self) -> Client:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, _: TracebackType | None
    ) -> None:
        self.close()

    def close(self) -> None:
        self._closed.set()
        self._executor.wake()
        self._spinner.join()
        self._perform.destroy()
        self._executor.shutdown()
        self.node.destroy_node()
        self._context.try_shutdown()

    def wait_for(self, condition: Callable[[], object], timeout_s: float) -> bool:
        deadline_s = time.monotonic() + timeout_s
        while not (met := condition()) and time.monotonic() < deadline_s:
            time.sleep(0.005)
        return bool(met)

    def is_connected(self) -> bool:
        """Whether the planner and the guard hear each other, and us."""
        heard = all(
            each.get_subscription_count() for each in (self._text, self._goal, self._trigger)
        )
        status = self.status
        if not (heard and status and status.model and status.state != status.NO_GUARD):
            return False
        if time.monotonic() - self._planner_heard_s > _STALE_S:
            return False
        return bool(self._perform.server_is_ready() and self._velocity_publisher())

    def connect(self, timeout_s: float = 15.0) -> None:
        if not self.wait_for(self.is_connected, timeout_s):
            raise Refused(
                "motion_gen is not running in this ROS domain: start it with motion-gen up"
            )

    def say(self, text: str) -> None:
        self._text.publish(String(data=text))

    def trigger(self, name: str) -> None:
        """Start the step of the running script that waits for it."""
        self._trigger.publish(String(data=name))

    def go_to(self, goal: Pose2, frame: str = "") -> None:
        message = PoseStamped(pose=messages.floor_pose_message(goal))
        message.header.frame_id = frame
        self._goal.publish(message)

    def drive(self, velocity: Velocity) -> None:
        """Repeat it several times a second: silence means stop."""
        if publisher := self._velocity_publisher():
            twist = messages.twist_message(velocity)
            publisher.publish(twist if publisher.msg_type is Twist else TwistStamped(twist=twist))

    def arm(self, armed: bool = True) -> str:
        """Like `call`. Arming a real controller goes on after this returns; watch `status`."""
        call = self._call_once if armed else self._call_to_stop
        return call("arm", SetBool.Request(data=armed))

    def call(self, service: str) -> str:
        """`stop`, `estop`, `reset`, `damp` or `save_recording`: its message, or `Refused`."""
        call = self._call_to_stop if service in ("stop", "estop") else self._call_once
        return call(service, Trigger.Request())

    def perform(
        self, intent: Intent | str | Sequence[Step], frame: str = "", preview: bool = False
    ) -> Outcome:
        """One step, or a script's. It waits for the end, and Ctrl-C cancels it."""
        steps = [as_step(intent)] if isinstance(intent, Intent | str) else intent
        goal = goal_message(steps, frame, preview)
        handle = self._send_once("planner", self._perform.send_goal_async, goal, undoes_stop=True)
        result = self._caller.send(handle.get_result_async)
        try:
            while not self.wait_for(result.done, 1.0):
                if time.monotonic() - self._planner_heard_s > _SILENCE_S:
                    return Outcome(OutcomeKind.STOPPED, "lost contact with the planner")
        except KeyboardInterrupt:
            answer(self._caller.send(handle.cancel_goal_async), "the planner")
            raise
        return outcome_of(result.result().result)

    def _spin(self) -> None:
        while not self._closed.is_set():
            self._executor.spin_once(timeout_sec=0.1)

    def _on_status(self, status: Any) -> None:
        self.status = status
        if status.model:
            self._planner_heard_s = time.monotonic()

    def _velocity_publisher(self) -> Any:
        """Of whichever type the planner listens for."""
        if self._velocity is None and (kind := twist_type(self.node)):
            self._velocity = self.node.create_publisher(kind, "cmd_vel", 1)
        return self._velocity

    def _call_to_stop(self, service: str, request: Any) -> str:
        self._stops += 1
        return _message(self._caller.repeat(self._services[service], request, "the guard"))

    def _call_once(self, service: str, request: Any) -> str:
        kind = "recorder" if service == "save_recording" else "guard"
        send = self._services[service].call_async
        return _message(self._send_once(kind, send, request, service in ("arm", "reset")))

    def _send_once(
        self, kind: str, send: Callable[[Any], Any], request: Any, undoes_stop: bool
    ) -> Any:
        """When the node has answered a ping. What would undo a stop made meanwhile is withdrawn."""
        stops, server = self._stops, f"the {kind}"
        self._caller.repeat(self._pings[kind], Trigger.Request(), server)
        future = self._caller.send(
            lambda: None if undoes_stop and self._stops != stops else send(request)
        )
        if future is None:
            raise Refused("it was not sent, since a stop came after it")
        return answer(future, server)


def _message(response: Any) -> str:
    if not response.success:
        raise Refused(response.message)
    return str(response.message)
