"""`guard_node`: the small process that owns the robot. It loads no network and no physics."""

from __future__ import annotations

import contextlib
import gc
import math
import os
import secrets
import time
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from nav_msgs.msg import Odometry
from rcl_interfaces.msg import SetParametersResult
from rclpy.parameter import Parameter
from sensor_msgs.msg import Imu, JointState
from std_msgs.msg import String
from std_srvs.srv import SetBool, Trigger

from motion_gen import msg  # type: ignore[attr-defined,unused-ignore]
from motion_gen.bridge.direct import DirectBridge
from motion_gen.bridge.guard_settings import GuardSettings
from motion_gen.core.errors import InputError, MotionGenError, Refused, quoted
from motion_gen.core.joints import FPS, Array
from motion_gen.safety.arming import ArmingPhase

from ..messages import orientation_of, plan_of, state_of
from ..odometry import OdometryReader
from ..running import LATCHED, NEWEST, SENSED, ConfiguredNode, run
from .bridges import open_bridge
from .frame_clock import FrameClock
from .outputs import GuardOutputs

_LONGEST_EXIT_S = 10.0
_UNDER_WAY = {
    ArmingPhase.WAKING: "arming",
    ArmingPhase.ENGAGING: "arming",
    ArmingPhase.DISARMING: "disarming",
    ArmingPhase.RELEASING: "disarming",
    ArmingPhase.DAMPING: "damping",
}
_LIMITS = "limits."
_IMU_FRAMES = 5  # an orientation that is older than this does not belong to the joints


class GuardNode(ConfiguredNode):
    """Connects a `Guard` to its topics, its services and a timer. It decides nothing itself."""

    def __init__(self) -> None:
        super().__init__("guard")
        settings = self.configure(GuardSettings, changeable=(_LIMITS,))
        self._odometry = OdometryReader(settings.robot(), settings.odom_link)
        self._bridge = open_bridge(self, settings)
        self._guard = guard = settings.build_guard(self._bridge, secrets.randbits(62))
        self._frame_clock = FrameClock(self)
        self._outputs = GuardOutputs(self, guard, self._frame_clock.stamp_ns)
        self._imu: tuple[float, Array | None] = -math.inf, None  # when it came; the orientation
        self._arms_itself = settings.is_simulated
        self._exit_by_s = math.inf

        self.create_subscription(msg.Plan, "plan", self._on_plan, NEWEST)
        self.create_subscription(String, "planner_too_slow", self._on_too_slow, LATCHED)
        self.create_subscription(Odometry, "odom", self._on_odometry, SENSED)
        if isinstance(self._bridge, DirectBridge):
            self.create_subscription(JointState, "joint_states", self._on_joints, 5)
            self.create_subscription(Imu, "imu", self._on_imu, SENSED)
        self.create_service(SetBool, "arm", self._on_arm)
        # Requests that have queued up are served in this order, so a stop has the last word.
        self._serve("reset", guard.reset)
        self._serve("stop", lambda: guard.stop("stop was called"))
        self._serve("estop", lambda: guard.estop("emergency stop"))
        self._serve("damp", self._damp)
        self.add_on_set_parameters_callback(self._on_parameters)

        self._frame_clock.start()
        self.create_timer(1 / FPS, self._on_tick, clock=self._frame_clock.source)
        gc.freeze()  # a full collection would be long enough to make a frame late
        profile = settings.chosen_profile
        self.get_logger().info(f"disarmed; controller {settings.controller}, profile {profile}")

    def recover(self, error: Exception) -> None:
        """What the guard did not foresee is an emergency stop."""
        super().recover(error)
        if not self._guard.latched:
            reason = f"an error in the guard: {quoted(repr(error), 200)}"
            self._act(lambda: self._guard.estop(reason))

    def wind_down(self) -> bool:
        """The robot is left standing."""
        if self._exit_by_s == math.inf:
            self._exit_by_s, self._arms_itself = time.monotonic() + _LONGEST_EXIT_S, False
            self._act(lambda: self._guard.disarm("the guard is shutting down"))
        is_disarmed = self._guard.arming.phase is ArmingPhase.DISARMED
        return is_disarmed or time.monotonic() > self._exit_by_s

    def close(self) -> None:
        self._bridge.close()

    def _on_tick(self) -> None:
        guard = self._guard
        guard.tick(self._frame_clock.now())
        if self._arms_itself and guard.arming.phase is ArmingPhase.DISARMED and not guard.concern:
            with contextlib.suppress(Refused):
                guard.arm()
        self._outputs.tick()

    def _act(self, action: Callable[[], object]) -> None:
        self._guard.catch_up(self._frame_clock.now())
        try:
            action()
        finally:
            self._outputs.changed()

    def _on_plan(self, message: Any) -> None:
        self._act(lambda: self._guard.offer(plan_of(message)))

    def _on_imu(self, message: Imu) -> None:
        self._imu = self._frame_clock.now(), orientation_of(message)

    def _on_joints(self, message: JointState) -> None:
        assert isinstance(self._bridge, DirectBridge)
        now, (imu_heard, orientation) = self._frame_clock.now(), self._imu
        if state := state_of(message, now / FPS):
            is_recent = now - imu_heard <= _IMU_FRAMES
            self._bridge.state = replace(state, orientation=orientation if is_recent else None)

    def _on_odometry(self, message: Odometry) -> None:
        guard, ros_time_s = self._guard, self.get_clock().now().nanoseconds / 1e9
        guard.catch_up(self._frame_clock.now())
        due = guard.buffer.trajectory.row(guard.buffer.due)
        joints = guard.measured.joints if guard.measured else due[7:]
        try:
            guard.locate(self._odometry.reading(message, joints, ros_time_s))
        except InputError as error:
            guard.localizer.reject(str(error))

    def _on_arm(self, request: SetBool.Request, response: SetBool.Response) -> SetBool.Response:
        self._arms_itself &= request.data
        self._answer(response, self._guard.arm if request.data else self._guard.disarm)
        return response

    def _on_too_slow(self, message: String) -> None:
        self._guard.hear_planner(too_slow=message.data)

    def _on_parameters(self, parameters: list[Parameter]) -> SetParametersResult:
        bounds = {
            new.name.removeprefix(_LIMITS): new.value
            for new in parameters
            if new.name.startswith(_LIMITS) and new.value != self.get_parameter(new.name).value
        }
        try:
            self._act(lambda: self._guard.set_limits(bounds))
        except MotionGenError as error:
            return SetParametersResult(successful=False, reason=str(error))
        return SetParametersResult(successful=True)

    def _damp(self) -> None:
        self._arms_itself = False
        self._guard.damp()

    def _serve(self, name: str, action: Callable[[], None]) -> None:
        self.create_service(Trigger, name, lambda _, response: self._answer(response, action))

    def _answer(self, response: Any, action: Callable[[], None]) -> Any:
        """With the state that it led to, or with what is still under way."""
        try:
            self._act(action)
        except Refused as refusal:
            response.success, response.message = False, str(refusal)
            return response
        under_way = _UNDER_WAY.get(self._guard.arming.phase)
        state = self._guard.report().state.value
        response.success = True
        response.message = f"{under_way}; watch status" if under_way else state
        return response


def main() -> None:
    # Over shared memory, a subscriber that freezes can block our publishing for a second.
    os.environ.setdefault("FASTDDS_BUILTIN_TRANSPORTS", "UDPv4")
    run(GuardNode)


if __name__ == "__main__":
    main()
