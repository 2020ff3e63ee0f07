"""Turns the guard's trajectory into chunks that SONIC merges without a jump.

SONIC plays one row a tick by its own clock, and jumps to the start of any chunk whose two ends do
not both lie beyond the last one's. So every chunk starts at its cursor and ends in a longer stand
than the last. The cursor is counted from feedback. When the clocks drift apart, rows are sampled a
little closer or wider until they agree; anything more abrupt waits until the robot is at rest.
"""

from __future__ import annotations

import math
from collections import deque

import numpy as np

from motion_gen.core.joints import FPS, Array
from motion_gen.core.plan import PROMISED_FRAMES, Trajectory

from .messages import ROWS_PER_S, WINDOW_ROWS, Chunk

_FRAMES_PER_ROW = FPS / ROWS_PER_S
_WINDOW_ROWS = max(WINDOW_ROWS.values())  # whatever the policy, so a wrong setting still stands
_STAND_ROWS = _WINDOW_ROWS + 1 + ROWS_PER_S  # and a second in hand for late ticks
_PAST_ROWS = ROWS_PER_S  # kept, to recognise late feedback
_PROMISED_ROWS = round(PROMISED_FRAMES / _FRAMES_PER_ROW)

_IN_STEP_FRAMES = (-0.5, 1.0)  # the lag that is left alone; it is measured to about one row
_STRETCH = 0.02  # how much faster or slower rows are sampled outside that
_OUT_OF_STEP_FRAMES = 12.0
_BLIND_FRAMES = FPS  # how long the cursor is extrapolated without feedback
_SILENT_TICKS = ROWS_PER_S // 2
_SAME_RAD = 1e-6  # a row that went through float32
_SEAM_RAD = 0.1
ECHO_RAD = 1e-4  # SONIC reports a row of ours as closely as this
_STRAY_READINGS = 5
_KEPT_STANDS = 64  # if chunks are lost, SONIC comes to rest on the stand of an earlier one


class ChunkStreamer:
    """The chunks from one arming. The first has row 0, at which SONIC anchors its heading."""

    def __init__(self, trajectory: Trajectory, now: float, tick: int) -> None:
        """`tick` is the index in SONIC's latest feedback."""
        self._tick, self._tick_of_row_0 = tick, tick
        self._heard_at: float | None = now  # in frames; None until `next_chunk` sees the time
        self._strays = 0  # readings in a row in which SONIC followed something else
        self._target: Array | None = None  # in the last reading
        self._in_doubt = False  # the link was down, so SONIC may have run out of rows
        self._fault = ""
        self._timeline = trajectory
        self._frame, self._pace = now, _FRAMES_PER_ROW  # of the latest chunk's first row and rest
        self.latest = self._sample(0, now, self._pace, 0)
        self._sent, self._first_sent = self.latest.joints, 0  # what SONIC holds, and a little more
        self._stands = deque([self.latest.joints[-1]], maxlen=_KEPT_STANDS)

    @property
    def trouble(self) -> str:
        """Why the robot may not be doing what the guard holds, or ""."""
        if self._strays >= _STRAY_READINGS:
            return (
                "SONIC follows another reference, as after Enter in its terminal or with a second "
                "commander: disarm, and arm again"
            )
        return self._fault

    def has_sent(self, joints: Array) -> bool:
        """Whether these are a row of the latest chunks, or the closing stand of an earlier one."""
        rows = np.vstack([self._sent, *self._stands])
        return bool(np.abs(rows - joints).max(axis=1).min() < ECHO_RAD)

    def hear(self, tick: int, target: Array) -> None:
        """Take in a reading: the row that SONIC reports shows where its cursor is."""
        self._in_doubt |= tick - self._tick > _SILENT_TICKS
        self._tick, self._heard_at = tick, None
        errors = np.abs(self._sent - target).max(axis=1)
        # With streaming off it holds the first pose of a clip of its own, however like our stand.
        paused = self._target is not None and bool((target == self._target).all())
        ours = errors.min() <= _SEAM_RAD and (not paused or self.has_sent(target))
        self._strays, self._target = 0 if ours else self._strays + 1, target
        counted = tick - self._tick_of_row_0 - 1
        matches = np.flatnonzero(errors <= _SAME_RAD) + self._first_sent
        if len(matches) and counted <= self.latest.last - _WINDOW_ROWS:
            self._tick_of_row_0 += counted - int(matches[np.abs(matches - counted).argmin()])

    def next_chunk(self, trajectory: Trajectory, now: float) -> Chunk | None:
        """What to send now. None leaves SONIC with the last chunk, which ends in a stand."""
        self._heard_at = now if self._heard_at is None else self._heard_at
        if not 0 <= now - self._heard_at <= _BLIND_FRAMES:
            return None
        if self._strays >= _STRAY_READINGS:
            return None  # if it listened again, it would jump from where it is to our rows
        cursor = self._tick - self._tick_of_row_0 + int((now - self._heard_at) / _FRAMES_PER_ROW)
        first = max(cursor, self.latest.first + 1)
        known = self._timeline.window(trajectory.start, trajectory.end).motion.qpos
        if first - cursor > (0 if (known == trajectory.motion.qpos).all() else _PROMISED_ROWS):
            return None  # or chunks would start ever further ahead
        timeline = self._timeline.window(int(now) - FPS, int(now) + 1).then(trajectory)
        lag = now - self._frame_of(cursor)
        frame, pace = self._frame_of(first), _FRAMES_PER_ROW
        in_step = _IN_STEP_FRAMES[0] <= lag <= _IN_STEP_FRAMES[1]
        unplayed = self._sent[min(max(cursor - self._first_sent, 0), len(self._sent) - 1) :]
        resting = bool((unplayed == unplayed[-1]).all()) and timeline.at_rest(int(now))
        restart = cursor > self.latest.last - _WINDOW_ROWS or (resting and self._in_doubt)
        if resting and not in_step:
            frame = now + (first - cursor) * pace
        elif abs(lag) > _OUT_OF_STEP_FRAMES:
            self._fault = f"SONIC is out of step by {abs(lag) / FPS:.2f} s"
            return None
        elif not in_step:
            pace *= 1 + math.copysign(_STRETCH, lag)

        seam = timeline.motion.at(np.array([frame - timeline.start])).joints[0]
        if np.abs(seam - unplayed[min(first - cursor, len(unplayed) - 1)]).max() > _SEAM_RAD:
            self._fault = "the trajectory does not continue what SONIC is playing"
            return None
        if restart:  # its cursor is parked somewhere in the stand; a gap moves it to `first`
            first, self._in_doubt = self.latest.last + 2, False
            self._tick_of_row_0 -= first - cursor
        self._fault, self._timeline = "", timeline
        self._keep(self._sample(first, frame, pace, self.latest.last + 1), frame, pace)
        return self.latest

    def _frame_of(self, row: int) -> float:
        return self._frame + (row - self.latest.first) * self._pace

    def _sample(self, first: int, frame: float, pace: float, least_last: int) -> Chunk:
        """Rows from `first`, which shows `frame`, to well inside the closing stand."""
        start, motion = self._timeline.start, self._timeline.motion
        moving = math.ceil(max(start + len(motion) - 1 - frame, 0) / pace)
        count = max(moving + _STAND_ROWS, least_last - first + 1)
        frames = np.clip(frame - start + pace * np.arange(count), 0, len(motion) - 1)
        qpos = motion.at(frames).qpos
        before = frames.astype(int)
        rates = np.concatenate([self._timeline.velocities[:-1], np.zeros((2, qpos.shape[1] - 7))])
        velocities = rates[before] + (frames - before)[:, None] * (
            rates[before + 1] - rates[before]
        )
        return Chunk(first, qpos[:, 7:], velocities, qpos[:, 3:7])

    def _keep(self, chunk: Chunk, frame: float, pace: float) -> None:
        past = self._sent[: chunk.first - self._first_sent][-_PAST_ROWS:]
        self._sent, self._first_sent = np.concatenate([past, chunk.joints]), chunk.first - len(past)
        self.latest, self._frame, self._pace = chunk, frame, pace
        if (chunk.joints[-1] != self._stands[-1]).any():
            self._stands.append(chunk.joints[-1])
