"""Directs a running system from Python, through its public topics, services and action."""

from __future__ import annotations

import secrets
import threading
import time
from collections.abc import Callable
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
from motion_gen.stream.order import Outcome

from . import messages
from .recorder.topics import twist_type
from .running import LATCHED
from .steps import goal_message, outcome_of

_TRIGGERS = ("stop", "estop", "reset", "damp", "save_recording")
_ANSWER_S = 5.0
_SILENCE_S = 5.0


class Client:
    """Use it in a `with` block. It spins by itself, and any thread may call it."""

    def __init__(self, namespace: str = "", domain_id: int | None = None) -> None:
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
        self._velocity: Any = None
        self._services = {name: node.create_client(Trigger, name) for name in _TRIGGERS}
        self._services["arm"] = node.create_client(SetBool, "arm")
        self._perform = ActionClient(node, action.Perform, "perform")
        self._executor = SingleThreadedExecutor(context=self._context)
        self._executor.add_node(node)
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
        self.node.destroy_node()
        self._context.try_shutdown()

    def wait_for(self, condition: Callable[[], object], timeout_s: float) -> bool:
        deadline_s = time.monotonic() + timeout_s
        while not (met := condition()) and time.monotonic() < deadline_s:
            time.sleep(0.005)
        return bool(met)

    def is_connected(self) -> bool:
        """Whether the planner and the guard hear each other, and us."""
        heard = self._text.get_subscription_count() and self._goal.get_subscription_count()
        status = self.status
        if not (heard and status and status.model and status.state != status.NO_GUARD):
            return False
        return bool(self._perform.server_is_ready() and self._velocity_publisher())

    def connect(self, timeout_s: float = 15.0) -> None:
        if not self.wait_for(self.is_connected, timeout_s):
            raise Refused(
                "motion_gen is not running in this ROS domain: start it with motion-gen up"
            )

    def say(self, text: str) -> None:
        self._text.publish(String(data=text))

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
        return self._call("arm", SetBool.Request(data=armed))

    def call(self, service: str) -> str:
        """`stop`, `estop`, `reset`, `damp` or `save_recording`: its message, or `Refused`."""
        return self._call(service, Trigger.Request())

    def perform(self, intent: Intent | str, frame: str = "", preview: bool = False) -> Outcome:
        """Waits for the step to end. Ctrl-C cancels it."""
        goal = goal_message(Intent(intent) if isinstance(intent, str) else intent, frame, preview)
        handle = _answer(self._request(self._perform.send_goal_async, goal), "the planner")
        result = self._request(handle.get_result_async)
        try:
            while not self.wait_for(result.done, 1.0):
                if time.monotonic() - self._planner_heard_s > _SILENCE_S:
                    return Outcome("stopped", "lost contact with the planner")
        except KeyboardInterrupt:
            _answer(self._request(handle.cancel_goal_async), "the planner")
            raise
        return outcome_of(result.result().result)

    def _request(self, send: Callable[..., Any], *arguments: Any) -> Any:
        """From the spinning thread: rclpy drops a reply that comes before it notes the request."""
        return _answer(self._executor.create_task(send, *arguments), "the client's own thread")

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

    def _call(self, service: str, request: Any) -> str:
        client = self._services[service]
        if not client.wait_for_service(timeout_sec=_ANSWER_S):
            raise Refused(f"no node serves {service}")
        response = _answer(self._request(client.call_async, request), service)
        if not response.success:
            raise Refused(response.message)
        return str(response.message)


def _answer(future: Any, sender: str) -> Any:
    done = threading.Event()
    future.add_done_callback(lambda _: done.set())
    if not done.wait(_ANSWER_S):
        raise Refused(f"{sender} did not answer within {_ANSWER_S:g} s")
    return future.result()
