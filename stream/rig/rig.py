"""The planner, the guard and the simulated robot together on a virtual clock.

It runs the code of the live nodes, faster than real time, and a seed reproduces it exactly.
"""

from __future__ import annotations

import heapq
import itertools
from collections.abc import Callable, Iterable, Sequence

import numpy as np

from motion_gen.bridge.direct import DirectBridge
from motion_gen.core.errors import Refused
from motion_gen.core.intent import Intent
from motion_gen.core.joints import FPS, Array
from motion_gen.core.markers import Marker
from motion_gen.core.motion import Motion
from motion_gen.core.plan import Held, Plan
from motion_gen.core.planar import ORIGIN, Pose2
from motion_gen.core.state import OdometryReading, RobotState
from motion_gen.core.step import Step
from motion_gen.sim.simulated_robot import SimulatedRobot

from ..command import Outcome
from ..offline import Studio
from ..planner import Planner
from ..wiring import Wiring
from .controller import SimulatedController
from .odometry import SimulatedOdometry

# Given a plan or a report, the delays in seconds after which copies of it arrive.
Channel = Callable[[Plan | Held], Iterable[float]]
_ARMING_S = 15.0


class Rig:
    """The deployment that `studio` describes. Change its attributes between frames for faults."""

    def __init__(
        self,
        studio: Studio,
        simulated: SimulatedRobot,
        seed: int | None = None,
        controller: SimulatedController | None = None,
    ) -> None:
        self.studio, self.simulated, self.catalog = studio, simulated, studio.catalog
        self.settings = studio.settings.model_copy(update={} if seed is None else {"seed": seed})
        self.controller = controller or SimulatedController.of(studio.guard_settings, simulated)
        self.channel: Channel = lambda message: (0.0,)
        self.odometry: SimulatedOdometry | None = SimulatedOdometry()
        self.locate_frame: Callable[[str], Pose2] = lambda frame: ORIGIN
        self.planner_runs = self.guard_runs = True
        self.planner_skew_s = 0.0  # of its clock
        self.each_frame: Callable[[], None] = lambda: None
        self.frame = 0
        self.references: list[Array] = []  # the qpos that was due in each frame
        self.measured: list[Array] = []  # and the simulated robot's
        self.markers: list[Marker] = []  # as announced; their frames index those two lists
        self._mail: list[tuple[float, int, Callable[[], None]]] = []
        self._posted = itertools.count()
        self._random = np.random.default_rng(max(self.settings.seed, 0))
        self.restart_planner()
        self.restart_guard()

    @property
    def now_s(self) -> float:
        return self.frame / FPS

    @property
    def guard_now(self) -> int:
        """The present, in the guard's frames."""
        return self.frame - self._guard_began

    def restart_planner(self) -> None:
        wiring = Wiring(
            clock=lambda: self.now_s + self.planner_skew_s,
            send=lambda plan: self.send_plan(plan),
            announce=self._hear_marker,
            locate_frame=lambda frame: self.locate_frame(frame),
        )
        self.planner = Planner(self.settings, self.catalog, self.studio.pipeline, wiring)
        if self.studio.occupancy:
            self.planner.set_map(self.studio.occupancy)

    def restart_guard(self) -> None:
        """A new guard, disarmed, whose frames count from zero."""
        self._guard_began, epoch = self.frame, int(self._random.integers(2**62))
        self.guard = self.studio.guard_settings.build_guard(self.controller.open_bridge(), epoch)

    def arm(self) -> None:
        """Arm, and let the planner hear of it. The record of the run starts here."""
        self.tick()
        self.guard.arm()
        if not self.run(_ARMING_S, until=lambda: self.guard.arming.is_armed):
            raise Refused(self.guard.report().reason)
        self.run(0.2)
        self.references, self.measured, self.markers = [], [], []

    def perform(self, steps: Intent | Sequence[Step], most_s: float = 4000.0) -> Outcome:
        """Run one step, or a script, to its end."""
        outcomes: list[Outcome] = []
        self.planner.perform(steps, outcomes.append)
        self.run(most_s, until=lambda: bool(outcomes) or self.simulated.fallen)
        if not outcomes:
            why = "the simulated robot fell" if self.simulated.fallen else "it took too long"
            self.planner.machine.stop(why)
        return outcomes[0]

    def run(self, seconds: float, until: Callable[[], bool] = lambda: False) -> bool:
        """Whether `until` came true in that time."""
        for _ in range(round(seconds * FPS)):
            if until():
                break
            self.tick()
        return until()

    def recorded(self) -> Motion:
        """What the simulated robot has done."""
        return Motion.from_qpos(np.array(self.measured), self.studio.pipeline.robot)

    def tick(self) -> None:
        """One frame."""
        self.each_frame()
        simulated, guard, now = self.simulated, self.guard, self.guard_now
        if self.guard_runs:
            if isinstance(guard.bridge, DirectBridge):
                guard.bridge.state = self.robot_state()
            guard.tick(now)
        self._send_odometry()
        self._deliver()
        if self.guard_runs:
            self._send_report()
            self._deliver()
        if self.planner_runs:
            for _ in range(2):  # a plan that is sent frees it to make the next
                self.planner.step()
                self._deliver()
        stand_in = self.controller.stand_in
        if stand_in is None and self.guard_runs and guard.arming.is_armed:
            simulated.receive(guard.buffer.trajectory, now)
        self.references.append(guard.buffer.trajectory.row(now))
        self.measured.append(simulated.qpos)
        (stand_in or simulated).advance(1 / FPS)
        self.frame += 1

    def robot_state(self) -> RobotState:
        """What `joint_states` and `imu` say, when there is no stand-in."""
        qpos, qvel = self.simulated.qpos, self.simulated.qvel
        return RobotState(self.guard_now / FPS, qpos[7:], qvel[6:], qpos[3:7])

    def send_plan(self, plan: Plan) -> None:
        def arrive() -> None:
            if self.guard_runs:
                self.guard.offer(plan)
                self._send_report()

        self._post(self.channel(plan), arrive)

    def _hear_marker(self, marker: Marker, ahead_s: float, is_cancelled: bool) -> None:
        recorded = marker._replace(frame=len(self.measured) + round(ahead_s * FPS))
        if not is_cancelled:
            self.markers.append(recorded)
        elif recorded in self.markers:
            self.markers.remove(recorded)

    def _send_report(self) -> None:
        held = self.guard.report()

        def arrive() -> None:
            if self.planner_runs:
                self.planner.hear(held)

        self._post(self.channel(held), arrive)

    def _send_odometry(self) -> None:
        odometry, frame = self.odometry, self.frame
        if odometry is None or not odometry.is_due(frame):
            return
        pelvis = odometry.read(self.simulated.qpos, self._random)

        def arrive() -> None:
            if self.guard_runs:
                self.guard.locate(OdometryReading(pelvis, (self.frame - frame) / FPS))

        self._post([odometry.delay_s], arrive)

    def _post(self, delays_s: Iterable[float], arrive: Callable[[], None]) -> None:
        for delay_s in delays_s:
            heapq.heappush(self._mail, (self.now_s + delay_s - 1e-9, next(self._posted), arrive))

    def _deliver(self) -> None:
        while self._mail and self._mail[0][0] <= self.now_s:
            heapq.heappop(self._mail)[2]()
