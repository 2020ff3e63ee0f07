"""Make the built-in tracker. Each step keeps its work in RUN and goes on from there."""

from __future__ import annotations

import time
from pathlib import Path

import numpy as np
import torch
import typer

from motion_gen.core.robot import Robot
from motion_gen.core.settings import parse
from motion_gen.generate.settings import SourceSettings
from motion_gen.sim.trackers.tracker import CONTROL_HZ, PolicyNetwork
from motion_gen.sim.trackers.twist2 import Twist2

from .actor_critic import ActorCritic
from .dataset import MotionDataset
from .distil import Twist2Expert, distil
from .env import REWARDS, BatchedEnv, Transition
from .motions import build
from .refine import refine
from .selection import Selector

_ROBOTS = 512
_ROUNDS_PER_VALIDATION = 150

app = typer.Typer(help=__doc__, add_completion=False)


@app.command()
def motions(run: Path, corpus: Path, model: str = "builtin", bank: str = "", seed: int = 0) -> None:
    """Make the groups that RUN lacks. CORPUS has an index.csv of G1 and human clips."""
    sources = parse(SourceSettings, {"model": model, "ardy": {"bank": bank, "steps": 4}})
    for line in build(run, corpus, sources, Robot.load(), seed):
        print(line, flush=True)


@app.command()
def train(
    run: Path, teacher: Path, distil_rounds: int = 140, refine_rounds: int = 1200, seed: int = 0
) -> None:
    """Learn from TEACHER, TWIST2's ONNX file, then by trial. The best is RUN/tracker.onnx."""
    torch.set_num_threads(1)
    torch.manual_seed(seed)
    robot, checkpoint = Robot.load(), run / "student.pt"
    student = ActorCritic.resume(checkpoint)
    done = int(student.distilled + student.refined)
    env = BatchedEnv(robot, MotionDataset(run / "training", robot), _ROBOTS, seed + done)
    if student.distilled < distil_rounds:
        expert = Twist2Expert(Twist2(PolicyNetwork(teacher)), env)
        for _ in distil(student, env, expert, distil_rounds):
            student.save(checkpoint)
    selector = Selector(student, run, robot)
    for _ in refine(student, env, refine_rounds):
        selector.update()
        if student.refined % _ROUNDS_PER_VALIDATION == 0 or student.refined == refine_rounds:
            print(f"round {student.refined}, {time.process_time():.0f} s of CPU")
            _report(selector.validate(), selector.groups)
            student.save(checkpoint)


def _report(transitions: list[Transition], names: list[str]) -> None:
    reward, fell, _, errors, groups = map(np.concatenate, zip(*transitions, strict=True))
    print(" " * 10, "reward", "falls/min", *REWARDS)
    for number, name in enumerate(names):
        own = groups == number
        figures = (reward[own].mean(), fell[own].mean() * 60 * CONTROL_HZ, *errors[own].mean(0))
        print(f"{name:10}", *(f"{figure:.3f}" for figure in figures), flush=True)


if __name__ == "__main__":
    app()
