"""Makes the built-in model's training set, and trains its checkpoint."""

from __future__ import annotations

import argparse
import shutil
from pathlib import Path

import torch

from motion_gen.core.errors import MotionGenError
from motion_gen.core.robot import Robot
from motion_gen.generate.ardy.config import Config
from motion_gen.generate.builtin.source import CHECKPOINT_FOLDER, SHIPPED

from .action_sampler import ActionSampler
from .dataset import Dataset
from .fit import Schedule, fit, write_untrained
from .library import Library
from .loss import TERMS
from .prepare import prepare
from .student import Student
from .windows import WindowMaker

_REPORTS = 20


def train(options: argparse.Namespace) -> None:
    """Goes on from the model in the output folder, which begins as a copy of the shipped one."""
    torch.manual_seed(options.seed)
    data, checkpoint = Dataset.read(options.data), options.output / CHECKPOINT_FOLDER
    library = Library(data, Robot.load(), options.device)
    maker = WindowMaker(library, ActionSampler(library, data))
    if not checkpoint.exists():
        shutil.copytree(SHIPPED, options.output, dirs_exist_ok=True)
    if options.afresh:
        write_untrained(maker, Config.read(checkpoint / "config.yaml"), checkpoint)
    student = Student(checkpoint, options.device)
    first_rollout = options.steps // 30 if options.afresh else 0
    schedule = Schedule(options.steps, options.rate, options.batch, first_rollout)
    for step, terms in enumerate(fit(student, maker, schedule)):
        if step % max(options.steps // _REPORTS, 1) == 0:
            losses = (f"{name} {term:.3f}" for name, term in zip(TERMS, terms, strict=True))
            print(f"step {step}:", ", ".join(losses), flush=True)
    student.save(checkpoint)
    print(f"try it with --model {options.output}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True)
    preparing = commands.add_parser("prepare", help="a corpus to a training set")
    preparing.add_argument("corpus", type=Path, help="a folder of clips, with index.csv")
    preparing.add_argument("data", type=Path, help="the .npz to write")
    preparing.set_defaults(run=lambda given: prepare(given.corpus).write(given.data))
    training = commands.add_parser("train", help=train.__doc__)
    training.add_argument("data", type=Path)
    training.add_argument("--output", type=Path, default=Path("out/builtin"))
    training.add_argument("--afresh", action="store_true", help="begin with random weights")
    training.add_argument("--steps", type=int, default=1000)
    training.add_argument("--rate", type=float, default=2e-5, help="2e-3 with --afresh")
    training.add_argument("--batch", type=int, default=32, choices=[32 * 2**n for n in range(8)])
    training.add_argument("--device", default="cpu", help="cpu or cuda")
    training.add_argument("--seed", type=int, default=0)
    training.set_defaults(run=train)
    options = parser.parse_args()
    try:
        options.run(options)
    except MotionGenError as error:
        parser.error(str(error))


if __name__ == "__main__":
    main()
