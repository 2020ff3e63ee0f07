"""The virtual-clock rig with each controller, and a witness of what that controller is given."""

from __future__ import annotations

import math
from dataclasses import replace
from typing import Any

import numpy as np

from motion_gen.bridge.base import Bridge
from motion_gen.bridge.direct import DirectBridge
from motion_gen.bridge.settings import SonicSettings, UnitreeSettings
from motion_gen.bridge.sonic import SonicBridge
from motion_gen.bridge.supervisor import Phase
from motion_gen.bridge.unitree import UnitreeBridge
from motion_gen.core.intent import Intent, Route
from motion_gen.core.joints import FPS, JOINTS, UPPER_BODY, Array
from motion_gen.core.motion import Motion
from motion_gen.core.plan import Plan, Trajectory
from motion_gen.core.poses import Poses
from motion_gen.sim.simulated_robot import Conditions, SimulatedRobot
from motion_gen.sim.stand_ins.memory_transport import MemoryTransport
from motion_gen.sim.stand_ins.sonic import SonicStandIn
from motion_gen.sim.stand_ins.unitree import UnitreeStandIn
from motion_gen.stream.desk import Desk
from motion_gen.stream.offline import Studio
from motion_gen.stream.planner import Planner, Wiring
from motion_gen.stream.rig import Odometry, Rig

# Each controller's default profile. After a slash comes SONIC's policy.
CONTROLLERS = {
    "sim": "full",
    "sonic/default": "gentle",
    "sonic/low_latency": "gentle",
    "unitree": "gentle",
}
_ROUNDING = 1e-3  # rad, rad/s or rad/s²: SONIC's rows are float32


class _Witnessed(SimulatedRobot):
    """It remembers the frame of the trajectory that it follows."""

    following: tuple[Trajectory, float] | None = None

    def receive(self, trajectory: Trajectory, now: float) -> None:
        super().receive(trajectory, now)
        self.following = trajectory, now

    def advance(self, seconds: float) -> None:
        super().advance(seconds)
        if self.following:
            self.following = self.following[0], self.following[1] + seconds * FPS


class _Spoilable:
    """A catalog, or one of its rollouts, that gives NaN while the rig's model is `broken`."""

    def __init__(self, inner: Any, rig: FaultRig) -> None:
        self._inner, self._rig = inner, rig

    def __getattr__(self, name: str) -> Any:
        return getattr(self._inner, name)

    def begin(self, intent: Intent, seed: int) -> _Spoilable:
        return _Spoilable(self._inner.begin(intent, seed), self._rig)

    def extend(self, history: Motion, elapsed: int, route: Route | None) -> Poses | None:
        poses: Poses | None = self._inner.extend(history, elapsed, route)
        if poses is None or not self._rig.broken:
            return poses
        name = str(self._rig.random.choice(["positions", "rotations", "joints"]))
        values = getattr(poses, name).copy()
        values[self._rig.random.integers(len(values)) :] = math.nan
        return replace(poses, **{name: values})


class FaultRig(Rig):
    """Faults are set through its attributes, and `mend` undoes them all."""

    def __init__(self, studio: Studio, controller: str, seed: int) -> None:
        self.controller, self.random = controller, np.random.default_rng(seed)
        self.broken, self.skew_s = False, 0.0  # the model, and the planner's clock
        self.wires = MemoryTransport.pair()
        self.commanded: list[Array] = []  # the joints that the controller followed in each frame
        self.plans: dict[int, Plan] = {}
        self.marked, self.braking_s = 0, math.nan
        robot = studio.stages.robot
        self._body = _Witnessed(robot, conditions=Conditions(seed=seed))
        self._sonic = SonicSettings(policy=controller.partition("/")[2] or "default")
        self.stand_in: SonicStandIn | UnitreeStandIn | None = None
        if controller.startswith("sonic"):
            self.stand_in = SonicStandIn(self._body, robot, self._sonic, self.wires[1])
        elif controller == "unitree":
            self.stand_in = UnitreeStandIn(self._body, robot)
        self.stages = studio.stages
        settings = studio.settings.model_copy(update={"seed": seed})
        catalog: Any = _Spoilable(studio.catalog, self)
        super().__init__(
            settings, studio.stages, catalog, self._body, self.new_bridge(), self.stand_in
        )

    def new_bridge(self) -> Bridge:
        if isinstance(self.stand_in, SonicStandIn):
            return SonicBridge(self._sonic, transport=self.wires[0])
        if isinstance(self.stand_in, UnitreeStandIn):
            return UnitreeBridge(UnitreeSettings(), self.stages.robot, self.stand_in)
        return DirectBridge()

    def restart_planner(self) -> None:
        def send(plan: Plan) -> None:
            self.plans[plan.sequence] = plan
            self._send_plan(plan)

        wiring = Wiring(lambda: self.now_s + self.skew_s, send)
        self.desk = Desk(Planner(self.settings, self.catalog, self.stages, wiring))

    def mend(self) -> None:
        """Leaves it armed, with a planner that hears the guard, and with no record."""
        self.channel, self.each_frame = lambda message: (0.0,), lambda: None
        self.odometry, self.broken = Odometry(), False
        for wire in self.wires:
            wire.cut = False
        if not self.planner_runs:
            self.restart_planner()
        if not self.guard_runs:
            self.restart_guard(self.new_bridge())
        self.planner_runs = self.guard_runs = True
        self.run(15.0, until=lambda: self.supervisor.phase in (Phase.IDLE, Phase.SENDING))
        self.run(0.1)
        self.supervisor.guard.reset()
        self.arm()
        self.commanded, self.plans, self.braking_s = [], {}, math.nan

    def mark(self) -> None:
        """From here on, the robot should come to a stand."""
        self.marked = len(self.measured)

    def stop(self, latch: bool = False) -> None:
        """Call the guard's stop, and note how soon the trajectory that it then holds brakes."""
        self.mark()
        supervisor, guard = self.supervisor, self.supervisor.guard
        supervisor.catch_up(self.frame - self._guard_began)
        (supervisor.estop if latch else supervisor.stop)("told to stop")
        plan = self.plans.get(supervisor.report().sequence)
        if plan and not guard.at_rest:
            earliest = (plan.early_stop or plan.trajectory).motion.qpos[-1]
            taken = np.array_equal(earliest, guard.trajectory.motion.qpos[-1])
            self.braking_s = max(plan.brake_frame - guard.due, 0) / FPS if taken else math.inf

    def tick(self) -> None:
        was_armed = self.supervisor.guard.armed
        super().tick()
        if self.supervisor.guard.armed and not was_armed:  # it starts anew, at the measured pose
            self.commanded.append(np.full(len(JOINTS), math.nan))
        if isinstance(self.stand_in, SonicStandIn):
            self.commanded.append(self.stand_in.target)
        elif isinstance(self.stand_in, UnitreeStandIn):
            upper = np.isin(np.arange(len(JOINTS)), UPPER_BODY)
            self.commanded.append(np.where(upper, self.stand_in.arms.joints, math.nan))
        elif self._body.following:
            trajectory, now = self._body.following
            self.commanded.append(trajectory.row(round(now) - 1)[7:])

    def crossed(self) -> str:
        """The first joint limit that the controller was asked to cross, or ""."""
        limits, joints = self.stages.limits, np.array(self.commanded)
        excesses = {
            "position": np.maximum(joints - limits.upper, limits.lower - joints),
            "speed": np.abs(np.diff(joints, axis=0)) * FPS - limits.joint_speed,
        }
        if self.controller != "unitree":  # it holds no future, so its arms halt with the guard
            changes = np.abs(np.diff(joints, 2, axis=0)) * FPS**2
            excesses["acceleration"] = changes - limits.joint_acceleration
        for name, excess in excesses.items():
            if (beyond := np.argwhere(excess > _ROUNDING)).size:
                frame, joint = beyond[0]
                return f"{name} of {JOINTS[joint]}, by {excess[frame, joint]:.3g} at frame {frame}"
        return ""
