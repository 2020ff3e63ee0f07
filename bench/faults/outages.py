"""Parts that die, freeze or lose messages. Each strikes a robot that is in motion.

The robot may carry on through a poor link or a busy processor, so those end with a call to stop.
"""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress

import numpy as np

from motion_gen.core.errors import Refused
from motion_gen.core.intent import Course, Intent, Velocity
from motion_gen.core.joints import JOINTS
from motion_gen.core.plan import State
from motion_gen.core.planar import Pose2
from motion_gen.stream.rig import Channel

from .rig import FaultRig

_STRIKE_S = (0.6, 1.8)  # after the command
_ENDURED_S = 1.2
_OUTAGE_S = (1.2, 2.5)  # long enough that motion must not resume by itself


def set_going(rig: FaultRig, to_a_goal: bool = False) -> None:
    """With a random command. Those that are refused, or over too soon, are passed over."""
    random = rig.random
    for _ in range(20):
        if to_a_goal:
            ahead = Pose2(random.uniform(2, 4), random.uniform(-2, 2), random.uniform(-1, 1))
            intent = Intent(route=Course(Pose2.of(rig.simulated.qpos) @ ahead))
        elif random.random() < 0.5:
            intent = Intent(route=Velocity(*random.uniform((-0.3, -0.15, -0.6), (0.7, 0.15, 0.6))))
        else:
            intent = Intent(str(random.choice(rig.catalog.actions())))
        rig.planner.perform(intent, lambda outcome: None)
        rig.run(random.uniform(*_STRIKE_S))
        if rig.planner.machine.active and rig.guard.report().state is State.MOVING:
            return
    raise Refused(f"the robot cannot be set going: {rig.planner.status().reason}")


def _stop_without_planner(rig: FaultRig) -> None:
    rig.planner_runs = False
    rig.stop(latch=True)


def _planner_killed(rig: FaultRig) -> None:
    rig.expect_stand()
    rig.planner_runs = False


def _planner_frozen(rig: FaultRig) -> None:
    _planner_killed(rig)
    rig.run(rig.random.uniform(*_OUTAGE_S))
    rig.planner_runs = True


def _planner_restarted(rig: FaultRig) -> None:
    rig.expect_stand()
    rig.restart_planner()


def _guard_killed(rig: FaultRig) -> None:
    rig.expect_stand()
    rig.guard_runs = False


def _guard_frozen(rig: FaultRig) -> None:
    _guard_killed(rig)
    rig.run(rig.random.uniform(*_OUTAGE_S))
    rig.guard_runs = True


def _guard_restarted(rig: FaultRig) -> None:
    """And told to arm at once, while the robot still moves."""
    _guard_killed(rig)
    rig.run(rig.random.uniform(0, 0.5))
    rig.restart_guard()
    rig.guard_runs = True
    rig.tick()
    rig.commanded.append(np.full(len(JOINTS), np.nan))  # arming starts anew, at the measured pose
    with suppress(Refused):
        rig.guard.arm()


def _link_cut(rig: FaultRig) -> None:
    rig.expect_stand()
    sound, rig.channel = rig.channel, lambda message: ()
    rig.run(rig.random.uniform(*_OUTAGE_S))
    rig.channel = sound


def _endure(rig: FaultRig, channel: Channel | None = None) -> None:
    rig.channel = channel or rig.channel
    rig.run(_ENDURED_S)
    rig.guard_runs = True
    rig.stop()


def _loss(rig: FaultRig) -> None:
    _endure(rig, lambda message: (0.0,) if rig.random.random() >= 0.2 else ())


def _reordered(rig: FaultRig) -> None:
    _endure(rig, lambda message: rig.random.exponential(0.08, rig.random.integers(1, 4)))


def _not_a_number(rig: FaultRig) -> None:
    rig.expect_stand()
    rig.model_is_broken = True


def _clock_jump(rig: FaultRig) -> None:
    """The planner's, by 0.1 s to 3 hours either way. The guard's is monotonic."""
    rig.planner_skew_s += rig.random.choice([-1, 1]) * 10 ** rig.random.uniform(-1, 4)
    _endure(rig)


def _lost_odometry(rig: FaultRig) -> None:
    set_going(rig, to_a_goal=True)
    rig.expect_stand()
    rig.odometry = None


def _busy(rig: FaultRig) -> None:
    """The planner gets a third of its turns, and the guard two thirds."""

    def schedule() -> None:
        rig.planner_runs, rig.guard_runs = (rig.random.random(2) < (1 / 3, 2 / 3)).tolist()

    rig.each_frame = schedule
    _endure(rig)
    rig.each_frame, rig.planner_runs = lambda: None, True


OUTAGES: dict[str, Callable[[FaultRig], None]] = {
    "stop": FaultRig.stop,
    "emergency stop, planner dead": _stop_without_planner,
    "planner killed": _planner_killed,
    "planner frozen": _planner_frozen,
    "planner restarted": _planner_restarted,
    "guard killed": _guard_killed,
    "guard frozen": _guard_frozen,
    "guard restarted": _guard_restarted,
    "link cut": _link_cut,
    "20% loss": _loss,
    "200 ms delay": lambda rig: _endure(rig, lambda message: (0.2,)),
    "repeated and reordered": _reordered,
    "NaN from the model": _not_a_number,
    "clock jump": _clock_jump,
    "lost odometry": _lost_odometry,
    "busy processor": _busy,
}
