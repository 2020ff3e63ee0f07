"""How often the plans of one segment may fail before it hesitates, pauses or is refused."""

from __future__ import annotations

from motion_gen.core.joints import FPS

from .timing import BRAKE_SHIFTS

HESITATION_FRAMES = 8  # of the last plan's stop, which is about one step
_REJECTION_DECAY = 0.25  # the count of rejections falls by this with each plan that passes
_MOST_PAUSES, _MOST_HESITATIONS = 3, 3
_HESITATIONS_COUNT_FRAMES = 10 * FPS


class Retries:
    """Counts failed plans. Each retry takes another sample and the next of `BRAKE_SHIFTS`."""

    def __init__(self) -> None:
        self.attempt = 0  # at the present seam
        self._rejections, self._pauses = 0.0, 0
        self._hesitations: list[int] = []  # their frames

    def note_passed(self) -> None:
        self.attempt, self._rejections = 0, max(self._rejections - _REJECTION_DECAY, 0.0)

    def take_retry(self) -> bool:
        """After a plan has failed: False if too many have of late."""
        self.attempt, self._rejections = self.attempt + 1, self._rejections + 1
        return self._rejections < len(BRAKE_SHIFTS)

    def take_pause(self) -> bool:
        """Whether a whole motion may come to a stand once more, and go on from there."""
        self._pauses, self._rejections = self._pauses + 1, 0.0
        return self._pauses <= _MOST_PAUSES

    def take_hesitation(self, frame: int) -> bool:
        """Whether a model's motion may begin to stop once more, and go on from a step later."""
        recent = [each for each in self._hesitations if each > frame - _HESITATIONS_COUNT_FRAMES]
        self._hesitations, self._rejections = [*recent, frame], 0.0
        return len(recent) < _MOST_HESITATIONS
