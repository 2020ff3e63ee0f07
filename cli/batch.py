"""Doing one job to a motion file, or to all of a folder's in parallel."""

from __future__ import annotations

import multiprocessing
import os
import signal
import sys
from collections import Counter
from collections.abc import Callable, Mapping
from concurrent.futures import ProcessPoolExecutor, as_completed
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple, TypeVar

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from motion_gen.core.errors import InputError, MotionGenError, Refused
from motion_gen.core.robot import Robot
from motion_gen.formats import Clip, read_motion
from motion_gen.formats.motion_files import format_named, is_motion, output_format

Result = TypeVar("Result")
_NAMED_FILES = 3


@dataclass(frozen=True)
class Job:
    """One file to read, and where its result goes."""

    source: Path
    format: str | None = None
    fps: float | None = None
    urdf: Path | None = None
    target: Path = Path()

    @property
    def robot(self) -> Robot:
        return Robot.load(self.urdf)

    def read(self) -> Clip:
        return read_motion(self.source, self.robot, self.format, self.fps)

    @property
    def stem(self) -> str:
        return self.source.name if self.source.is_dir() else self.source.stem

    @property
    def is_folder(self) -> bool:
        return self.source.is_dir() and not is_motion(self.source)


class Written(NamedTuple):
    """What a job made: a few words on the result, and notes on what it had to assume."""

    summary: str
    notes: list[str]


def jobs_in(whole: Job, skipping: Path | None = None) -> list[Job]:
    """The job itself, or one for each motion in or below its folder.

    There, a format and its rate apply only to files with that format's ending.
    """
    Robot.load(whole.urdf)  # fails once, not for every file
    if not whole.is_folder:
        return [whole]
    suffixes = format_named(whole.format, "read").suffixes if whole.format else ()
    found = []
    for folder, subfolders, files in os.walk(whole.source):
        for name in [*files, *subfolders]:
            path = Path(folder, name)
            ignored = name.startswith(".") or (skipping and path.resolve() == skipping.resolve())
            if wanted := not ignored and is_motion(path):
                found.append(path)
            if (ignored or wanted) and name in subfolders:
                subfolders.remove(name)
    if not found:
        raise InputError(f"{whole.source} holds no motion files")
    other = replace(whole, format=None, fps=None)
    return [
        replace(whole if not suffixes or path.suffix.lower() in suffixes else other, source=path)
        for path in sorted(found)
    ]


def jobs_into(whole: Job, output: Path, suffix: str) -> list[Job]:
    """As `jobs_in`, with targets. A folder's results mirror it, and end in `suffix`."""
    jobs = jobs_in(whole, skipping=output)
    if whole.is_folder:
        if output.is_file():
            raise InputError(f"{whole.source} is a folder, so {output} must be one too")
        places = [output / job.source.relative_to(whole.source) for job in jobs]
        stems = [place.with_name(job.stem) for place, job in zip(places, jobs, strict=True)]
        uses = Counter(stems)
        targets = [  # walk.csv and walk.bvh keep their endings, or one would replace the other
            Path(f"{place if uses[stem] > 1 else stem}{suffix}")
            for place, stem in zip(places, stems, strict=True)
        ]
    else:
        inside = output.is_dir() and suffix
        targets = [output / (whole.stem + suffix) if inside else output]
    if lost := {job.source.resolve() for job in jobs} & {target.resolve() for target in targets}:
        raise InputError(f"{min(lost)} is an input, and would be overwritten: choose another OUT")
    return [replace(job, target=target) for job, target in zip(jobs, targets, strict=True)]


def write_motions(
    work: Callable[[Job], Written], whole: Job, output: Path, to: str | None, workers: int | None
) -> None:
    """Run `work`, which writes a motion in the format `to`, on every job."""
    in_folder = whole.is_folder or output.is_dir()
    suffix = output_format(output, to or ("npz" if in_folder else None)).suffixes[0]
    write_all(work, whole, jobs_into(whole, output, suffix), workers)


def write_all(
    work: Callable[[Job], Written], whole: Job, jobs: list[Job], workers: int | None
) -> None:
    """Run `work`, which says what it wrote. Failures are raised once the rest are done."""
    if not whole.is_folder:
        written = work(jobs[0])
        print_notes({jobs[0]: written.notes})
        print(f"wrote {jobs[0].target}: {written.summary}")
        return
    results = dict(zip(jobs, run_all(work, jobs, workers), strict=True))
    print_notes({job: r.notes for job, r in results.items() if isinstance(r, Written)})
    failures = [r for r in results.values() if isinstance(r, MotionGenError)]
    print(f"wrote {len(jobs) - len(failures)} of {len(jobs)} files")
    raise_for(failures, len(jobs))


def print_notes(notes: Mapping[Job, list[str]]) -> None:
    """On standard error, each once, with the files that it is about."""
    about: dict[str, list[Path]] = {}
    for job, own in notes.items():
        for note in own:
            about.setdefault(note, []).append(job.source)
    for note, paths in about.items():
        more = f" and {len(paths) - _NAMED_FILES} more" if len(paths) > _NAMED_FILES else ""
        files = ", ".join(map(str, paths[:_NAMED_FILES])) + more
        print(printable(f"note: {files}: {note}"), file=sys.stderr)


def run_all(
    work: Callable[[Job], Result], jobs: list[Job], workers: int | None
) -> list[Result | MotionGenError]:
    """Each job's result or failure, in order. Progress and failures show on standard error."""
    console = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)
    results: dict[Job, Result | MotionGenError] = {}
    pool = ProcessPoolExecutor(
        workers or os.cpu_count(),
        multiprocessing.get_context("spawn"),  # a fork would inherit other threads' locks
        signal.signal,
        (signal.SIGINT, signal.SIG_IGN),  # at Ctrl-C, files that were begun are finished
    )
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    try:
        with Progress(*columns, console=console, transient=True) as progress:
            futures = {pool.submit(work, job): job for job in jobs}
            for future in progress.track(as_completed(futures), len(jobs), description=""):
                job = futures[future]
                try:
                    results[job] = future.result()
                except Exception as error:  # whatever one file does, the others go on
                    results[job] = failure = _named(error, job)
                    kind = "refused" if isinstance(failure, Refused) else "error"
                    console.print(printable(f"{kind}: {failure}"))
    finally:
        pool.shutdown(cancel_futures=True)
    return [results[job] for job in jobs]


def raise_for(failures: list[MotionGenError], total: int) -> None:
    """The worse kind of failure sets the exit status."""
    if unusable := sum(not isinstance(failure, Refused) for failure in failures):
        raise InputError(f"{unusable} of {total} files could not be used")
    if failures:
        raise Refused(f"{len(failures)} of {total} motions")


def printable(text: object) -> str:
    """A file's name may hold control characters."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in str(text))


def _named(error: Exception, job: Job) -> MotionGenError:
    cause = str(error) if isinstance(error, MotionGenError) else repr(error)
    kind = Refused if isinstance(error, Refused) else InputError
    return kind(cause if str(job.source) in cause else f"{job.source}: {cause}")
