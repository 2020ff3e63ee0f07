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
from sensor_msgs.msg import JointState
from std_srvs.srv import SetBool, Trigger

from motion_gen import msg  # type: ignore[attr-defined,unused-ignore]
from motion_gen.bridge.base import Bridge
from motion_gen.bridge.direct import DirectBridge
from motion_gen.bridge.guard_settings import GuardSettings
from motion_gen.bridge.supervisor import Phase, Supervisor
from motion_gen.core.errors import InputError, Refused
from motion_gen.core.joints import FPS, Array
from motion_gen.core.planar import Pose2
from motion_gen.safety.fence import Fence
from motion_gen.safety.gate import Gate
from motion_gen.safety.guard import Guard
from motion_gen.safety.watch import Watch

from .frame_clock import FrameClock
from .guard_outputs import GuardOutputs
from .messages import plan_of, state_of
from .odometry import OdometryReader
from .running import NEWEST, SENSED, ConfiguredNode, run

_LONGEST_EXIT_S = 10.0


class GuardNode(ConfiguredNode):
    def __init__(self) -> None:
        super().__init__("guard")
        settings = self.configure(GuardSettings)
        robot, profile = settings.robot(), settings.chosen_profile
        self._bridge = self._open_bridge(settings)
        fence = Fence(settings.fence) if settings.has_fence else None
        gate = Gate(robot, settings.limits_of(profile))
        guard = Guard(gate, secrets.randbits(62), fence, self._bridge.check)
        self._supervisor = Supervisor(guard, Watch(settings.watch), self._bridge, profile)
        self._frame_clock = FrameClock(self)
        self._outputs = GuardOutputs(self, self._supervisor, self._frame_clock.stamp_ns)
        self._odometry = OdometryReader(robot, settings.odom_link)
        self._orientation: tuple[float, Array] | None = None  # from odometry, and when
        self._arms_itself = settings.is_simulated
        self._exit_by_s = math.inf

        self.create_subscription(msg.Plan, "plan", self._on_plan, NEWEST)
        self.create_subscription(Odometry, "odom", self._on_odometry, SENSED)
        self.create_service(SetBool, "arm", self._on_arm)
        supervisor = self._supervisor
        self._serve("stop", lambda: supervisor.stop("stop was called"))
        self._serve("estop", lambda: supervisor.estop("emergency stop"))
        self._serve("reset", guard.reset)
        self._serve("damp", self._damp)

        self._frame_clock.start()
        self.create_timer(1 / FPS, self._on_tick, clock=self._frame_clock.source)
        gc.freeze()  # a full collection would be long enough to make a frame late
        self.get_logger().info(f"disarmed; controller {settings.controller}, profile {profile}")

    def wind_down(self) -> bool:
        """Ctrl-C leaves the robot standing."""
        if self._exit_by_s == math.inf:
            self._exit_by_s, self._arms_itself = time.monotonic() + _LONGEST_EXIT_S, False
            self._act(lambda: self._supervisor.disarm("the guard is shutting down"))
        done = self._supervisor.phase is Phase.IDLE or time.monotonic() > self._exit_by_s
        if done:
            self._bridge.close()
        return done

    def _open_bridge(self, settings: GuardSettings) -> Bridge:
        if settings.controller in ("sim", "external"):
            self.create_subscription(JointState, "joint_states", self._on_joints, 5)
            return DirectBridge(math.ceil(settings.look_ahead * FPS - 1e-6))
        from .unitree import open_bridge

        robot = settings.robot()
        return open_bridge(self, settings.controller, robot, settings.sonic, settings.unitree)

    def _on_tick(self) -> None:
        supervisor = self._supervisor
        supervisor.tick(self._frame_clock.now())
        if self._arms_itself and supervisor.phase is Phase.IDLE and not supervisor.concern:
            with contextlib.suppress(Refused):
                supervisor.arm()
        self._outputs.tick()

    def _act(self, action: Callable[[], object]) -> None:
        self._supervisor.catch_up(self._frame_clock.now())
        try:
            action()
        finally:
            self._outputs.changed()

    def _on_plan(self, message: Any) -> None:
        self._act(lambda: self._supervisor.offer(plan_of(message)))

    def _on_joints(self, message: JointState) -> None:
        assert isinstance(self._bridge, DirectBridge)
        if state := state_of(message, self._frame_clock.now() / FPS):
            if self._orientation and state.time_s - self._orientation[0] < 0.2:
                state = replace(state, orientation=self._orientation[1])
            self._bridge.state = state

    def _on_odometry(self, message: Odometry) -> None:
        state = self._supervisor.state
        if state is None:
            return
        try:
            pelvis = self._odometry.pelvis(message, state.joints)
            age_s = self._odometry.age_s(message, self.get_clock().now().nanoseconds / 1e9)
        except InputError:  # the planner says why; the fence falls back on its travel budget
            return
        self._orientation = self._frame_clock.now() / FPS, pelvis[3:]
        self._supervisor.locate(Pose2.of(pelvis), age_s)

    def _on_arm(self, request: SetBool.Request, response: SetBool.Response) -> SetBool.Response:
        self._arms_itself &= request.data
        supervisor = self._supervisor
        self._answer(response, supervisor.arm if request.data else supervisor.disarm)
        if response.success and supervisor.phase not in (Phase.IDLE, Phase.SENDING):
            response.message = f"{'arming' if request.data else 'disarming'}; watch status"
        return response

    def _damp(self) -> None:
        self._arms_itself = False
        self._supervisor.damp()

    def _serve(self, name: str, action: Callable[[], None]) -> None:
        self.create_service(Trigger, name, lambda _, response: self._answer(response, action))

    def _answer(self, response: Any, action: Callable[[], None]) -> Any:
        try:
            self._act(action)
            response.success, response.message = True, self._supervisor.report().state.value
        except Refused as refusal:
            response.success, response.message = False, str(refusal)
        return response


def main() -> None:
    # Over shared memory, a subscriber that freezes can block our publishing for a second.
    os.environ.setdefault("FASTDDS_BUILTIN_TRANSPORTS", "UDPv4")
    run(GuardNode)


if __name__ == "__main__":
    main()
