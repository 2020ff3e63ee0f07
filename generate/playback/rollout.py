"""One playing of a clip: where it has got to, what was changed, and how to ease a passage."""

from __future__ import annotations

import numpy as np

from motion_gen.core.errors import Refused, Unsafe, Violation
from motion_gen.core.intent import Route
from motion_gen.core.joints import FPS, Flags
from motion_gen.core.limits import Limits
from motion_gen.core.motion import Motion
from motion_gen.core.poses import Poses
from motion_gen.core.robot import Robot
from motion_gen.retarget import Retargeter
from motion_gen.retarget.posture import is_off_its_feet
from motion_gen.retarget.repair_checks import first_violation
from motion_gen.safety.unitree_limits import UnitreeLimits

from .caution import PLAIN
from .excerpt import LEAVE_OUT, Excerpt
from .fitting import fit
from .plain_steps import PlainSteps
from .player import Piece, Player
from .unitree import UnitreeSteps, needs_legs, with_arm_speed

_SAME_M, _SAME_RAD = 0.03, 0.3  # a history that ends this near to what was given continues it
_CAUSE_FRAMES, _AFTER_FRAMES = 30, 20  # around a failure: the passage that is eased
_UNCHANGED_M = 0.002


class ClipRollout:
    """A `Rollout` that plays an excerpt from any history. After a stop it resumes where it was."""

    def __init__(
        self,
        excerpt: Excerpt,
        robot: Robot,
        limits: Limits,
        label: str = "",
        unitree: UnitreeLimits | None = None,
        lasting: bool = False,
    ) -> None:
        self.label, self.lasting, self._excerpt, self._robot = label, lasting, excerpt, robot
        self._levels = np.full(len(excerpt.poses), PLAIN if unitree else 0)
        self._steps = UnitreeSteps(robot, limits, unitree) if unitree else PlainSteps(robot, limits)
        self._retargeter = Retargeter(robot, with_arm_speed(limits, unitree) if unitree else limits)
        self._is_for_unitree = unitree is not None
        if (off_feet := is_off_its_feet(excerpt.poses)).any():
            when = excerpt.when(off_feet)
            raise Refused(f"the clip lies, crawls or is upside down {when}; {LEAVE_OUT}")
        if unitree and (violation := needs_legs(excerpt.poses, robot)):
            raise self._refusal(violation, violation.frame)
        self._paused = np.zeros(len(excerpt.poses), dtype=bool)
        self._pieces: list[Piece] = []  # all that was given, from elapsed frame 0
        self._player = self._fitted_player()

    @property
    def seconds(self) -> float:
        """About how long it lasts, as it is adapted now, without its entry."""
        return len(self._player.fitted) / FPS

    @property
    def notes(self) -> list[str]:
        """Each change that was made to the clip, with where in it."""
        fitted, excerpt = self._player.fitted, self._excerpt
        changes = fitted.changes | {"paused, to go on with more caution,": self._paused}
        if not self._is_for_unitree:
            changes["legs replaced by plain steps"] = fitted.levels == PLAIN
        said = [
            f"{change} {excerpt.when(flags)}" for change, flags in changes.items() if flags.any()
        ]
        return [*excerpt.notes, *self._steps.notes, *said]

    def extend(self, history: Motion, elapsed: int, route: Route | None) -> Poses | None:
        motion = self.next_frames(history, elapsed)
        return None if motion is None else Poses.of(motion, self._robot)

    def next_frames(self, history: Motion, elapsed: int) -> Motion | None:
        """As `extend`, but retargeted. Raises `Unsafe`, with frames counted as `elapsed` is."""
        last, rest = self._cut_at(elapsed)
        if last and _ends_alike(history, last.motion):
            piece = rest or self._player.after(history, last)
        elif last and last.frames[-1] + 1 >= len(self._player.fitted):
            piece = None
        else:
            piece = self._player.entering(history, int(last.frames[-1]) if last else 0)
        if piece is None:
            return None
        self._pieces.append(piece)
        limits = self._retargeter.limits
        if violation := first_violation(piece.motion, piece.wanted, self._robot, limits):
            raise Unsafe(violation.later(elapsed), FPS)
        return piece.motion

    def open_in_place(self) -> Motion:
        """Starts afresh at the clip's own first pose, place and speed, with no entry.

        Gives the history to go on from, all of which counts as elapsed.
        """
        self._pieces = [self._player.opening()]
        return self._pieces[0].motion

    def ease(self, violation: Violation, past: int = 0) -> int:
        """Plays the passage before an elapsed frame's failure with more caution from now on.

        Gives how many elapsed frames stay as they were: at least the `past` ones, which the robot
        has played. Raises `Refused` if nothing is left to try.
        """
        before, played = self._player.fitted, np.concatenate([p.frames for p in self._pieces])
        failed = violation.frame if violation.brake_frame is None else violation.brake_frame - 1
        at = int(played[np.clip(failed, past, len(played) - 1)])
        for reach in (1, 3):
            cause = self._frames_between(at - reach * _CAUSE_FRAMES, at)
            if (level := before.levels[cause].min() + 1) <= PLAIN:
                break
        else:
            raise self._refusal(violation, round(before.clock[at]))
        passage = self._frames_between(at - reach * _CAUSE_FRAMES, at + _AFTER_FRAMES)
        self._levels = np.where(passage, np.maximum(self._levels, level), self._levels)
        self._player = self._fitted_player()
        changed = before.first_difference(self._player.fitted, _UNCHANGED_M) - _CAUSE_FRAMES // 2
        kept = sum(
            len(piece.frames) for piece in self._pieces if piece.frames[-1] < min(changed, at)
        )
        last, _ = self._cut_at(max(kept, past))
        if last and kept < past:  # it is joined afresh, at the same moment of the excerpt
            frames = np.searchsorted(self._player.fitted.clock[:-1], before.clock[last.frames])
            self._pieces[-1] = last._replace(frames=frames, placement=None)
        return max(kept, past)

    def ease_after_pause(self, violation: Violation, past: int) -> None:
        """As `ease`, for a live plan that failed, so that the robot stopped after `past` frames."""
        self.ease(violation, past)
        if self._pieces:
            self._paused[round(self._player.fitted.clock[self._pieces[-1].frames[-1]])] = True

    def _fitted_player(self) -> Player:
        fitted = fit(self._excerpt, self._levels, self._robot, self._retargeter.limits)
        return Player(fitted, self._retargeter, self._steps)

    def _frames_between(self, first: int, last: int) -> Flags:
        """The excerpt's frames behind these fitted ones, in every round of a loop."""
        clock, seconds = self._player.fitted.clock, self._excerpt.seconds
        start, end = clock[np.clip([first, last], 0, len(clock) - 1)].astype(int)
        return np.isin(seconds, seconds[start : end + 2])

    def _cut_at(self, elapsed: int) -> tuple[Piece | None, Piece | None]:
        """Forgets what follows that frame. Gives the piece that ends there, and its lost rest."""
        surplus, rest = sum(len(piece.frames) for piece in self._pieces) - elapsed, None
        while surplus > 0:
            piece = self._pieces.pop()
            surplus -= len(piece.frames)
            if surplus < 0:
                self._pieces.append(piece.part(slice(-surplus)))
                rest = piece.part(slice(-surplus, None))
        return (self._pieces[-1] if self._pieces else None), rest

    def _refusal(self, violation: Violation, frame: int) -> Refused:
        """`frame` is the excerpt's."""
        value, limit = (f"{x:.3g} {violation.unit}" for x in (violation.value, violation.limit))
        stop = "" if violation.brake_frame is None else "in the stop that must be possible "
        when = f"{stop}at {self._excerpt.seconds[frame]:.1f} s of the clip"
        return Refused(
            f"{violation.check}: {violation.part} is {value} {when}, limit {limit}; {LEAVE_OUT}"
        )


def _ends_alike(history: Motion, given: Motion) -> bool:
    gaps = np.abs(history.qpos[-1] - given.qpos[-1])
    return bool(gaps[:3].max() < _SAME_M and gaps[7:].max() < _SAME_RAD)
