"""The one trajectory that the guard holds, which always ends in a stand."""

from __future__ import annotations

import math

from motion_gen.core.joints import FPS, Array
from motion_gen.core.motion import Motion
from motion_gen.core.plan import PROMISED_FRAMES, REST_FRAMES, Plan, Trajectory

_PAST_FRAMES = FPS  # kept, to match late odometry and to let the planner catch up


class TrajectoryBuffer:
    """It has no clock and checks nothing: `now` is the caller's time, in frames.

    The *epoch* changes at every stop, reset and arming. A plan names the epoch that it was made
    in, so one that was on its way cannot undo a stop.
    """

    def __init__(self, stand: Array, epoch: int) -> None:
        self.now = 0.0
        self.trajectory = still(0, stand)
        self.epoch, self.epoch_began = epoch, 0.0
        self.reason = ""  # for the present epoch
        self._early_stop: Trajectory | None = None
        self._brake_frame = 0
        self._told_to_stop = False

    @property
    def due(self) -> int:
        """The frame that is playing."""
        return math.floor(self.now)

    @property
    def ahead(self) -> Trajectory:
        """From the frame that is playing to the closing stand."""
        return self.trajectory.since(self.due)

    @property
    def at_rest(self) -> bool:
        return self.trajectory.at_rest(self.due)

    @property
    def is_braking(self) -> bool:
        return self._told_to_stop or self.due >= self._brake_frame

    def advance(self, now: float) -> None:
        """Move on in time, never back."""
        before, self.now = self.due, max(now, self.now)
        if self.due == before:
            return
        self.trajectory = self.trajectory.since(self.due - _PAST_FRAMES)
        if self._brake_frame <= self.due + PROMISED_FRAMES + 1:  # no newer plan has come
            self._take_early_stop()

    def accept(self, plan: Plan) -> None:
        """Play a plan that has passed every check."""
        self.trajectory = self.trajectory.then(plan.trajectory.since(self.due))
        self._early_stop, self._brake_frame = plan.early_stop, plan.brake_frame
        self._told_to_stop = False

    def stop(self, reason: str) -> None:
        """Take the earliest stop, and begin a new epoch."""
        self._take_early_stop()
        self._told_to_stop = True
        self.epoch, self.epoch_began, self.reason = self.epoch + 1, self.now, reason

    def restart(self, qpos: Array) -> None:
        """Hold one pose still, whatever was held before, and begin a new epoch."""
        self.stop("")
        self.trajectory = still(self.due, qpos)

    def _take_early_stop(self) -> None:
        # It is due a frame before its branch would be promised. A late tick has promised nothing
        # meanwhile, so it may take it for as long as the branch has not been played. After that,
        # the main trajectory ends in a stop too.
        if self._early_stop and self._brake_frame > self.due:
            self.trajectory = self.trajectory.then(self._early_stop.since(self.due))
        self._early_stop = None


def still(start: int, qpos: Array) -> Trajectory:
    """One qpos row, held from frame `start`."""
    return Trajectory.of(start, Motion.still(qpos, REST_FRAMES))
