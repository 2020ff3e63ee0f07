"""The two ways a request fails: it cannot be used, or it is understood and refused."""

from __future__ import annotations

from dataclasses import dataclass, replace


class MotionGenError(Exception):
    """A failure whose message is written for the operator."""


class InputError(MotionGenError):
    """A file, setting or argument cannot be used. Commands exit with status 2."""


class Refused(MotionGenError):
    """A command or motion will not be carried out. Commands exit with status 1."""


@dataclass(frozen=True)
class Violation:
    """One failed check, with its evidence."""

    check: str
    frame: int
    part: str
    value: float
    limit: float
    unit: str
    brake_frame: int | None = None  # where the stop begins, if the check failed inside a stop

    def later(self, frames: int) -> Violation:
        """The same, on a timeline whose frame numbers are higher by `frames`."""
        brake_frame = None if self.brake_frame is None else self.brake_frame + frames
        return replace(self, frame=self.frame + frames, brake_frame=brake_frame)

    def stopping_at(self, brake_frame: int) -> Violation:
        """The same, of a trajectory whose stop begins at that frame."""
        return replace(self, brake_frame=brake_frame) if self.frame >= brake_frame else self

    def describe(self, fps: float | None = None) -> str:
        """One line; with `fps`, the frame is given as a time too."""
        frame = self.frame if self.brake_frame is None else self.brake_frame
        when = f"at frame {frame}" + (f" ({frame / fps:.2f} s)" if fps else "")
        if self.brake_frame is not None:  # its frames would be played only if it had to stop
            when = f"in the stop that must be possible {when}"
        value, limit = (f"{x:.3g} {self.unit}".strip() for x in (self.value, self.limit))
        return f"{self.check}: {self.part} is {value} {when}, limit {limit}"


class Unsafe(Refused):
    """A refusal backed by a failed check."""

    def __init__(self, violation: Violation, fps: float | None = None) -> None:
        super().__init__(violation, fps)
        self.violation, self.fps = violation, fps

    def __str__(self) -> str:
        return self.violation.describe(self.fps)


def quoted(text: str, most: int = 60) -> str:
    """A user's text, short and free of control characters, for a message or a log."""
    return repr(text if len(text) <= most else text[:most] + "…")


def printable(text: str) -> str:
    """For a terminal or XML: control characters and undecodable bytes are written as escapes."""
    return "".join(c if c.isprintable() or c == "\n" else repr(c)[1:-1] for c in text)
