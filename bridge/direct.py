"""The bridge to a controller that takes the guard's ROS outputs, as the simulated robot does."""

from __future__ import annotations

from motion_gen.core.errors import Refused, Violation
from motion_gen.core.plan import Trajectory
from motion_gen.core.state import RobotState


class DirectBridge:
    """A `Bridge` that transmits nothing itself. The node sets `state` from `joint_states`."""

    def __init__(self, look_ahead: int = 0) -> None:
        self.look_ahead = look_ahead
        self.state: RobotState | None = None

    def poll(self, now_s: float) -> RobotState | None:
        return self.state

    def check(self, trajectory: Trajectory) -> Violation | None:
        return None

    def wake(self, now_s: float) -> bool:
        return True

    def engage(self, trajectory: Trajectory, now: float) -> bool:
        return True

    def send(self, trajectory: Trajectory, now: float) -> None:
        pass

    def hand_back(self) -> bool:
        return True

    def damp(self, now_s: float) -> bool:
        raise Refused("damp is not done with this controller: use its own way to go limp")

    def close(self) -> None:
        pass
