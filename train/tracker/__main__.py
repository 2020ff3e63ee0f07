"""Make the built-in tracker. Each step keeps its work in RUN and goes on from there."""

from __future__ import annotations

import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
import typer

from motion_gen.core.robot import Robot
from motion_gen.sim.trackers.tracker import CONTROL_HZ, PolicyNetwork
from motion_gen.sim.trackers.twist2 import Twist2

from .actor_critic import ActorCritic
from .dataset import MotionDataset
from .distil import Twist2Expert, distil
from .env import REWARDS, BatchedEnv, Transition
from .motions import build
from .refine import refine

_ROBOTS = 512
_ROUNDS_PER_REPORT = 50

app = typer.Typer(help=__doc__, add_completion=False)


@app.command()
def motions(run: Path, corpus: Path, seed: int = 0) -> None:
    """Make the groups that RUN/motions lacks. CORPUS has an index.csv of G1 and human clips."""
    for line in build(run / "motions", corpus, Robot.load(), seed):
        print(line, flush=True)


@app.command()
def train(
    run: Path, teacher: Path, distil_rounds: int = 140, refine_rounds: int = 500, seed: int = 0
) -> None:
    """Learn from TEACHER, TWIST2's ONNX file, then by trial. Writes RUN/tracker.onnx as it goes."""
    torch.set_num_threads(1)
    torch.manual_seed(seed)
    robot, student = Robot.load(), ActorCritic.resume(run / "student.pt")
    done = int(student.distilled + student.refined)
    env = BatchedEnv(robot, MotionDataset(run / "motions", robot), _ROBOTS, seed + done)
    if student.distilled < distil_rounds:
        expert = Twist2Expert(Twist2(PolicyNetwork(teacher)), env)
        _watch(distil(student, env, expert, distil_rounds), student, env, run)
    _watch(refine(student, env, refine_rounds), student, env, run)


def _watch(
    rounds: Iterator[list[Transition]], student: ActorCritic, env: BatchedEnv, run: Path
) -> None:
    def report() -> None:
        student.save(run / "student.pt")
        student.export(run / "tracker.onnx")
        reward, fell, _, errors, groups = map(np.concatenate, zip(*recent, strict=True))
        print(f"rounds {student.distilled} + {student.refined}, {time.process_time():.0f} s of CPU")
        print(" " * 10, "reward", "falls/min", *REWARDS)
        for number, name in enumerate(env.dataset.names):
            own = groups == number
            figures = (reward[own].mean(), fell[own].mean() * 60 * CONTROL_HZ, *errors[own].mean(0))
            print(f"{name:10}", *(f"{figure:.3f}" for figure in figures), flush=True)
        recent.clear()

    recent: list[Transition] = []
    for count, transitions in enumerate(rounds, 1):
        recent += transitions
        if count % _ROUNDS_PER_REPORT == 0:
            report()
    if recent:
        report()


if __name__ == "__main__":
    app()
