"""What the guard needs from the link to a controller. `bridge/` has the implementations."""

from __future__ import annotations

from typing import Protocol

from motion_gen.core.errors import Violation
from motion_gen.core.plan import Trajectory
from motion_gen.core.state import RobotState


class Bridge(Protocol):
    """The guard ticks at 25 Hz. `now_s` is its clock in seconds, and `now` the same in frames.

    Arming is `wake` and then `engage`. Both raise `Refused` rather than wait for ever, after
    which arming may be tried again. Only `wake`, `engage`, `send`, `release` and `damp` transmit.
    """

    @property
    def look_ahead(self) -> int:
        """How many frames ahead the controller reads."""

    def poll(self, now_s: float) -> RobotState | None:
        """The latest reading, however old. Call it first in every tick, armed or not."""

    def check(self, trajectory: Trajectory) -> Violation | None:
        """What in this motion the controller cannot do. Frames count from its first."""

    def wake(self, now_s: float) -> bool:
        """Each tick until true: the controller then balances by itself, at rest, and reports.

        Until then there may be no reading. Do not call it while a reading gives cause for concern.
        """

    def engage(self, trajectory: Trajectory, now: float) -> bool:
        """Each tick until true, with the measured pose held still: the controller then follows."""

    def send(self, trajectory: Trajectory, now: float) -> None:
        """Each tick while armed, and at once when the trajectory changes."""

    def hand_back(self) -> bool:
        """Each tick until true, at rest or to give up arming. The robot keeps balancing."""

    def damp(self, now_s: float) -> bool:
        """Each tick until true: the controller was seen to go limp. Else it raises `Refused`."""

    def close(self) -> None:
        """Free the link, and leave the controller with what it holds."""
