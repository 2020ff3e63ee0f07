"""The faults of the campaign. Each is struck in motion, and marks when a stand becomes due.

The robot may carry on through a poor link or a busy processor, so those end with a call to stop.
"""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress

from motion_gen.core.errors import Refused
from motion_gen.stream.rig import Channel

from .fault_rig import FaultRig

_ENDURED_S = 1.2
_OUTAGE_S = (1.2, 2.5)  # long enough that motion must not resume by itself


def _stop_without_planner(rig: FaultRig) -> None:
    rig.planner_runs = False
    rig.stop(latch=True)


def _planner_killed(rig: FaultRig) -> None:
    rig.mark()
    rig.planner_runs = False


def _planner_frozen(rig: FaultRig) -> None:
    _planner_killed(rig)
    rig.run(rig.random.uniform(*_OUTAGE_S))
    rig.planner_runs = True


def _planner_restarted(rig: FaultRig) -> None:
    rig.mark()
    rig.restart_planner()


def _guard_killed(rig: FaultRig) -> None:
    rig.mark()
    rig.guard_runs = False


def _guard_frozen(rig: FaultRig) -> None:
    _guard_killed(rig)
    rig.run(rig.random.uniform(*_OUTAGE_S))
    rig.guard_runs = True


def _guard_restarted(rig: FaultRig) -> None:
    """And told to arm at once, while the robot still moves."""
    _guard_killed(rig)
    rig.run(rig.random.uniform(0, 0.5))
    rig.restart_guard(rig.new_bridge())
    rig.guard_runs = True
    rig.tick()
    with suppress(Refused):
        rig.supervisor.arm()


def _link_cut(rig: FaultRig) -> None:
    rig.mark()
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
    rig.mark()
    rig.broken = True


def _clock_jump(rig: FaultRig) -> None:
    """The planner's, by 0.1 s to 3 hours either way. The guard's is monotonic."""
    rig.skew_s += rig.random.choice([-1, 1]) * 10 ** rig.random.uniform(-1, 4)
    _endure(rig)


def _lost_odometry(rig: FaultRig) -> None:
    rig.mark()
    rig.odometry = None


def _busy(rig: FaultRig) -> None:
    """The planner gets a third of its turns, and the guard two thirds."""

    def schedule() -> None:
        rig.planner_runs, rig.guard_runs = (rig.random.random(2) < (1 / 3, 2 / 3)).tolist()

    rig.each_frame = schedule
    _endure(rig)
    rig.each_frame, rig.planner_runs = lambda: None, True


FAULTS: dict[str, Callable[[FaultRig], None]] = {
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
