"""The virtual-clock rig with each controller, and a record of what that controller is given."""

from __future__ import annotations

import math
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np

from motion_gen.bridge.guard_settings import GuardSettings
from motion_gen.core.intent import Intent, Route
from motion_gen.core.joints import FPS, JOINTS, UPPER_BODY, Array
from motion_gen.core.motion import Motion
from motion_gen.core.plan import Trajectory
from motion_gen.core.poses import Poses
from motion_gen.core.settings import parse
from motion_gen.safety.arming import ArmingPhase
from motion_gen.sim.simulated_robot import Conditions, SimulatedRobot
from motion_gen.sim.stand_ins.sonic import SonicStandIn
from motion_gen.sim.stand_ins.unitree import UnitreeStandIn
from motion_gen.stream.offline import Studio
from motion_gen.stream.rig import Rig
from motion_gen.stream.settings import PlannerSettings

CONTROLLERS = ("sim", "sonic/default", "sonic/low_latency", "unitree")  # a SONIC policy after /
FENCE_M = 2.0  # to each side


@cache
def studio_for(controller: str, fenced: bool, model: str = "builtin", bank: str = "") -> Studio:
    """With the controller's default profile. Our tracker balances the robot under all of them."""
    name, _, policy = controller.partition("/")
    guard = {"controller": name, "sonic.policy": policy or "default"}
    guard["fenced"] = "always" if fenced else "never"
    settings = parse(PlannerSettings, {"model": model, "ardy.bank": bank})
    return Studio(settings, guard_settings=parse(GuardSettings, guard))


class _RecordingRobot(SimulatedRobot):
    """It remembers the frame of the trajectory that it follows."""

    following: tuple[Trajectory, float] | None = None

    def receive(self, trajectory: Trajectory, now: float) -> None:
        super().receive(trajectory, now)
        self.following = trajectory, now

    def advance(self, seconds: float) -> None:
        super().advance(seconds)
        if self.following:
            self.following = self.following[0], self.following[1] + seconds * FPS


class _Breakable:
    """A catalog, or one of its rollouts, that gives NaN while the rig's model is broken."""

    def __init__(self, inner: Any, rig: FaultRig) -> None:
        self._inner, self._rig = inner, rig

    def __getattr__(self, name: str) -> Any:
        return getattr(self._inner, name)

    def begin(self, intent: Intent, seed: int) -> _Breakable:
        return _Breakable(self._inner.begin(intent, seed), self._rig)

    def extend(self, history: Motion, elapsed: int, route: Route | None) -> Poses | None:
        poses: Poses | None = self._inner.extend(history, elapsed, route)
        if poses is None or not self._rig.model_is_broken:
            return poses
        name = str(self._rig.random.choice(["positions", "rotations", "joints"]))
        values = getattr(poses, name).copy()
        values[self._rig.random.integers(len(values)) :] = math.nan
        return replace(poses, **{name: values})


class FaultRig(Rig):
    """One run, on a robot with a random payload, floor and delay. It starts disarmed."""

    def __init__(self, studio: Studio, seed: int, tracker: str | None = None) -> None:
        self.random = random = np.random.default_rng(seed)
        self.model_is_broken = False
        self.commanded: list[Array] = []  # the joints that the controller followed in each frame
        self.walls: list[Array] = []  # where they truly are: x from, x to, y from, y to, m
        self.stand_due = 0  # the row of `measured` from which the robot should come to a stand
        self.was_told_to_stop = False
        conditions = Conditions.drawn(random, seed)
        self._body = _RecordingRobot(studio.pipeline.robot, tracker, conditions)
        super().__init__(studio, self._body, seed)
        breakable: Any = _Breakable(studio.catalog, self)
        self.catalog = breakable
        self.restart_planner()

    def expect_stand(self) -> None:
        self.stand_due = len(self.measured)

    def stop(self, latch: bool = False) -> None:
        """Call the guard's stop, as its service does."""
        self.expect_stand()
        self.was_told_to_stop = True
        self.guard.catch_up(self.guard_now)
        (self.guard.estop if latch else self.guard.stop)("told to stop")

    def tick(self) -> None:
        epoch, stand_in = self.guard.buffer.epoch, self.controller.stand_in
        was_waking = self.guard.arming.phase is ArmingPhase.WAKING
        super().tick()
        joints = np.full(len(JOINTS), math.nan)
        if was_waking and self.guard.buffer.epoch != epoch:  # it starts anew, at the measured pose
            self.commanded.append(joints.copy())
        if isinstance(stand_in, SonicStandIn):
            joints = stand_in.target
        elif isinstance(stand_in, UnitreeStandIn):
            joints[UPPER_BODY] = stand_in.arms.joints[UPPER_BODY]
        elif self._body.following:
            trajectory, now = self._body.following
            joints = trajectory.row(round(now) - 1)[7:]
        self.commanded.append(joints)

    def arm(self) -> None:
        super().arm()
        self.commanded = []
