"""The planner, the guard and the simulated robot together on a virtual clock.

It runs the code of the live nodes, faster than real time, and a seed reproduces it exactly.
"""

from __future__ import annotations

import heapq
import itertools
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from motion_gen.bridge.base import Bridge
from motion_gen.bridge.direct import DirectBridge
from motion_gen.bridge.supervisor import Supervisor
from motion_gen.core.errors import Refused
from motion_gen.core.intent import Intent
from motion_gen.core.joints import FPS, Array
from motion_gen.core.motion import Motion
from motion_gen.core.plan import Held, Plan
from motion_gen.core.planar import Pose2
from motion_gen.core.state import RobotState
from motion_gen.generate.catalog import Catalog
from motion_gen.safety.fence import Fence, FenceSettings
from motion_gen.safety.gate import Gate
from motion_gen.safety.guard import Guard
from motion_gen.safety.watch import Watch
from motion_gen.sim.simulated_robot import SimulatedRobot

from .desk import Desk
from .order import Outcome
from .planner import Planner, Wiring
from .settings import PlannerSettings
from .stages import Stages

# Given a plan or a report, the delays in seconds after which copies of it arrive.
Channel = Callable[[Plan | Held], Iterable[float]]
_ARMING_S = 15.0


class Plant(Protocol):
    """A controller's stand-in, which drives the simulated robot."""

    def advance(self, seconds: float) -> None: ...


@dataclass(frozen=True)
class Odometry:
    """How the simulated robot's pose reaches the planner and the fence."""

    rate_hz: float = FPS
    delay_s: float = 0.0
    noise_m: float = 0.0
    noise_rad: float = 0.0


class Rig:
    """Its attributes may be changed between frames to inject faults.

    Without `plant`, the simulated robot follows the guard directly.
    """

    def __init__(
        self,
        settings: PlannerSettings,
        stages: Stages,
        catalog: Catalog,
        simulated: SimulatedRobot,
        bridge: Bridge | None = None,
        plant: Plant | None = None,
        fence: FenceSettings | None = None,
    ) -> None:
        self.settings, self.stages, self.catalog, self.simulated = (
            settings,
            stages,
            catalog,
            simulated,
        )
        self.bridge: Bridge = bridge or DirectBridge(simulated.look_ahead)
        self.channel: Channel = lambda message: (0.0,)
        self.odometry: Odometry | None = Odometry()
        self.planner_runs = self.guard_runs = True
        self.each_frame: Callable[[], None] = lambda: None
        self.frame = 0
        self.references: list[Array] = []  # the qpos that was due in each frame
        self.measured: list[Array] = []  # and the simulated robot's
        self._plant, self._fence = plant, fence
        self._mail: list[tuple[float, int, Callable[[], None]]] = []
        self._posted = itertools.count()
        self._random = np.random.default_rng(max(settings.seed, 0))
        self.restart_planner()
        self.restart_guard()

    @property
    def now_s(self) -> float:
        return self.frame / FPS

    def restart_planner(self) -> None:
        wiring = Wiring(lambda: self.now_s, self._send_plan)
        self.desk = Desk(Planner(self.settings, self.catalog, self.stages, wiring))

    def restart_guard(self, bridge: Bridge | None = None) -> None:
        """A new guard, disarmed, whose frames count from zero."""
        self.bridge, self._guard_began = bridge or self.bridge, self.frame
        gate, fence = (
            Gate(self.stages.robot, self.stages.limits),
            Fence(self._fence) if self._fence else None,
        )
        guard = Guard(gate, int(self._random.integers(2**62)), fence, self.bridge.check)
        self.supervisor = Supervisor(guard, Watch(), self.bridge, "")

    def arm(self) -> None:
        """Arm, and let the planner hear of it. The record of the run starts here."""
        self.tick()
        self.supervisor.arm()
        if not self.run(_ARMING_S, until=lambda: self.supervisor.sending):
            raise Refused(self.supervisor.report().reason)
        self.run(0.2)
        self.references, self.measured = [], []

    def perform(self, intent: Intent, most_s: float = 4000.0) -> Outcome:
        """Run one step to its end."""
        outcomes: list[Outcome] = []
        self.desk.perform(intent, outcomes.append)
        self.run(most_s, until=lambda: bool(outcomes) or self.simulated.fallen)
        why = "the simulated robot fell" if self.simulated.fallen else "it took too long"
        return outcomes[0] if outcomes else Outcome("stopped", why)

    def run(self, seconds: float, until: Callable[[], bool] = lambda: False) -> bool:
        """Whether `until` came true in that time."""
        for _ in range(round(seconds * FPS)):
            if until():
                break
            self.tick()
        return until()

    def recorded(self) -> Motion:
        """What the simulated robot has done."""
        return Motion.from_qpos(np.array(self.measured), self.stages.robot)

    def tick(self) -> None:
        """One frame."""
        self.each_frame()
        simulated, supervisor = self.simulated, self.supervisor
        now = self.frame - self._guard_began
        if self.guard_runs:
            if isinstance(self.bridge, DirectBridge):
                qpos = simulated.qpos
                self.bridge.state = RobotState(now / FPS, qpos[7:], simulated.qvel[6:], qpos[3:7])
            supervisor.tick(now)
            self._report()
        self._send_odometry()
        self._deliver()
        for _ in range(2 * self.planner_runs):  # a plan that is sent frees it to draft the next
            self.desk.step()
            self._deliver()
        if self._plant is None and self.guard_runs and supervisor.sending:
            simulated.receive(supervisor.guard.trajectory, now)
        self.references.append(supervisor.guard.trajectory.row(now))
        self.measured.append(simulated.qpos)
        (self._plant or simulated).advance(1 / FPS)
        self.frame += 1

    def _send_plan(self, plan: Plan) -> None:
        def arrive() -> None:
            if self.guard_runs:
                self.supervisor.offer(plan)
                self._report()

        self._post(self.channel(plan), arrive)

    def _report(self) -> None:
        held = self.supervisor.report()
        self._post(self.channel(held), lambda: self.desk.hear(held) if self.planner_runs else None)

    def _send_odometry(self) -> None:
        odometry, frame = self.odometry, self.frame
        if odometry is None or frame * odometry.rate_hz % FPS >= odometry.rate_hz:
            return
        noise = self._random.normal(size=3) * (
            odometry.noise_m,
            odometry.noise_m,
            odometry.noise_rad,
        )
        pose = Pose2.of(self.simulated.qpos) @ Pose2(*noise)

        def arrive() -> None:
            age_s = (self.frame - frame) / FPS
            if self.guard_runs:
                self.supervisor.locate(pose, age_s)
            if self.planner_runs:
                self.desk.planner.locate(pose, age_s)

        self._post([odometry.delay_s], arrive)

    def _post(self, delays_s: Iterable[float], arrive: Callable[[], None]) -> None:
        for delay_s in delays_s:
            heapq.heappush(self._mail, (self.now_s + delay_s - 1e-9, next(self._posted), arrive))

    def _deliver(self) -> None:
        while self._mail and self._mail[0][0] <= self.now_s:
            heapq.heappop(self._mail)[2]()
