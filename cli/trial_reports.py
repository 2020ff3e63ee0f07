"""What `simulate` says of its runs: a line each, JUnit XML, and a plot of each failure."""

from __future__ import annotations

from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import typer

from motion_gen.core.errors import printable
from motion_gen.core.files import atomic_path
from motion_gen.core.joints import FPS
from motion_gen.core.rotations import tilt
from motion_gen.stream.rig.trials import Trial

from .step_text import step_line


class Results:
    """Keeps no motion, so that a long campaign needs no more memory than a short one."""

    def __init__(self, name: str, plots: Path | None) -> None:
        self._name, self._plots = printable(name), plots
        self._suite = ElementTree.Element("testsuite", name=self._name)
        self.failures: list[str] = []

    def add(self, trial: Trial) -> None:
        typer.echo(f"{'FAIL' if trial.failure else 'pass'}  {trial.case}")
        if trial.failure or not len(self._suite):
            for line in (*map(step_line, trial.steps), *(f"note: {note}" for note in trial.notes)):
                typer.echo(f"      {line}")
        case = ElementTree.SubElement(self._suite, "testcase", classname=self._name)
        case.attrib |= {"name": str(trial.case), "time": f"{trial.measured.seconds:.2f}"}
        if trial.failure:
            self.failures.append(trial.failure)
            failure = ElementTree.SubElement(case, "failure", message=printable(trial.failure))
            if self._plots:
                path = self._plots / f"{self._name}-run-{len(self._suite)}.png"
                _plot(trial, path)
                failure.text = printable(f"[[ATTACHMENT|{path}]]")
                typer.echo(printable(f"      plot: {path}"))

    def summary(self) -> str:
        runs, passed = len(self._suite), len(self._suite) - len(self.failures)
        return f"{passed} of {runs} runs passed ({passed / runs:.0%})"

    def write_junit(self, path: Path) -> None:
        self._suite.attrib |= {"tests": str(len(self._suite)), "failures": str(len(self.failures))}
        root = ElementTree.Element("testsuites")
        root.append(self._suite)
        with atomic_path(path) as draft:
            ElementTree.ElementTree(root).write(draft, encoding="utf-8", xml_declaration=True)


def _plot(trial: Trial, path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(11, 6), layout="constrained")
    axes = figure.subplot_mosaic([["floor", name] for name in ("height", "tilt", "error")])
    times = np.arange(len(trial.measured)) / FPS
    for label, motion in (("reference", trial.reference), ("simulated robot", trial.measured)):
        axes["floor"].plot(*motion.qpos[:, :2].T, label=label)
        axes["height"].plot(times, motion.qpos[:, 2])
        axes["tilt"].plot(times, np.degrees(tilt(motion.qpos[:, 3:7])))
    errors = np.abs(trial.measured.joints - trial.reference.joints).mean(axis=1)
    axes["error"].plot(times, errors, color="C3")
    axes["floor"].set(xlabel="x (m)", ylabel="y (m)", aspect="equal", adjustable="datalim")
    axes["floor"].legend()
    for name, label in (
        ("height", "pelvis height (m)"),
        ("tilt", "tilt (°)"),
        ("error", "joint error (rad)"),
    ):
        axes[name].set_ylabel(label)
        for result in trial.steps:
            axes[name].axvline(result.start_s, color="0.85", zorder=0)
    axes["error"].set_xlabel("time (s); grey lines begin steps")
    figure.suptitle(
        f"{trial.case}\n{printable(trial.failure[:130])}", fontsize=10, parse_math=False
    )
    with atomic_path(path) as draft:
        figure.savefig(draft)
