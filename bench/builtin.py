"""The built-in model's figures. Name the parts to run, or none for all: about 6 minutes."""

from __future__ import annotations

import argparse
import math
import time
from pathlib import Path

import numpy as np
from scipy.spatial import KDTree

from motion_gen.core.errors import Refused
from motion_gen.core.intent import Course, Intent, Velocity
from motion_gen.core.joints import FPS
from motion_gen.core.motion import Motion
from motion_gen.core.planar import Pose2
from motion_gen.generate.actions.spec import other_side
from motion_gen.generate.builtin.source import SHIPPED
from motion_gen.generate.steering import NEAR_M, remaining_path
from motion_gen.train.motion.dataset import Dataset

from .builtin_actions import TESTS, ActionMetrics, shows
from .builtin_likeness import Likeness
from .builtin_runs import Runner
from .builtin_wording import REFUSED, misread, reading

_VELOCITIES = [
    (0.1, 0, 0), (0.3, 0, 0), (0.6, 0, 0), (1.0, 0, 0), (-0.35, 0, 0), (0, 0.2, 0), (0, 0, 0.4),
    (0, 0, -0.8), (0.5, 0, 0.5), (0.4, -0.15, -0.3),
]  # fmt: skip


def text(runner: Runner, options: argparse.Namespace) -> None:
    wrong, asked, taken, others = misread(runner.source)
    refused = sum(label == REFUSED for label in wrong.values())
    print(f"held-out phrasings right: {_share(asked - len(wrong), asked)}; {refused} were refused")
    print(f"off-topic requests refused: {_share(others - len(taken), others)}")
    if options.off_topic:
        lines = options.off_topic.read_text().splitlines()
        refused = sum(reading(runner.source, line) in (REFUSED, "stand") for line in lines)
        print(f"lines of {options.off_topic} that move nothing: {_share(refused, len(lines))}")


def actions(runner: Runner, options: argparse.Namespace) -> None:
    """Each on a random side, by its kinematic test or else by likeness to its training frames."""
    rng, source = np.random.default_rng(options.seed), runner.source
    listed, likeness = source.library.actions(), None
    if options.data:
        likeness = Likeness(Dataset.read(options.data), {action.prompt for action in listed})
    names = [action.name for action in listed if likeness or action.name in TESTS]
    walks = [runner.run(name) for name in ("walk forward", "walk fast", "veer left", "march")]
    others: list[Motion] = []
    for start, before in (("a stand", []), ("a walk", walks), ("another action", others)):
        failed, made = [], []
        for name in names * options.repeats:
            history, asked = runner.stand, rng.choice([name, other_side(name)]).item()
            if before:  # which is interrupted at a random moment
                earlier = before[rng.integers(len(before))]
                history = Motion.join(history, earlier[: rng.integers(4, max(len(earlier), 5))])
            try:
                made.append(runner.run(asked, int(rng.integers(2**31)), history))
                is_shown = _is_shown(runner, asked, history, made[-1], likeness)
            except Refused:
                is_shown = False
            if not is_shown:
                failed.append(asked)
        others[:] = others or made
        count = options.repeats * len(names)
        print(f"shown from {start}: {_share(count - len(failed), count)}", failed, flush=True)


def _is_shown(
    runner: Runner, name: str, history: Motion, motion: Motion, likeness: Likeness | None
) -> bool:
    spec = runner.source.spec(Intent(name))
    traits, wanted = spec.action.traits, spec.velocity
    # An action in one place begins once the robot has halted.
    begun = motion if traits.travels else motion[_halted(motion) :]
    if not traits.travels and np.ptp(begun.qpos[:, :2], axis=0).max() > 1.5 * traits.room_m + 0.3:
        return False
    if likeness is None or name.replace("right", "left") in TESTS:
        return shows(name, Motion.join(history[-1:], motion), runner.robot)
    body = ActionMetrics(motion, runner.robot)
    if wanted and abs(body.forward - wanted.forward) > 0.3 * abs(wanted.forward):
        return False
    busy = motion[2 * FPS :] if traits.travels else begun[8 : None if spec.lasting else -12]
    return bool(len(busy)) and likeness.nearest(busy) == spec.action.prompt


def _halted(motion: Motion) -> int:
    """The first frame on which both feet are down and the pelvis is slow."""
    speed = FPS * np.linalg.norm(np.diff(motion.qpos[:, :2], axis=0), axis=1)
    return int((motion.contacts[1:].all(axis=1) & (speed < 0.2)).argmax())


def velocities(runner: Runner, options: argparse.Namespace) -> None:
    bodies = [
        ActionMetrics(runner.run(Intent(route=Velocity(*wanted)), seconds=8), runner.robot)
        for wanted in _VELOCITIES
    ]
    errors = np.abs(np.subtract([(b.forward, b.left, b.turning) for b in bodies], _VELOCITIES))
    print(f"worst error of {len(bodies)} velocities, m/s, m/s and rad/s:", errors.max(0).round(3))


def path(runner: Runner, options: argparse.Namespace) -> None:
    """Up to where the planner would hand the last steps to the gait."""
    rng, errors, along = np.random.default_rng(0), [], np.arange(0, 8, 0.02)
    for seed in range(10):
        headings = (
            (-1) ** seed * rng.uniform(0.5, 1.2) * np.sin(math.tau * along / rng.uniform(4, 8))
        )
        points = np.cumsum(0.02 * np.c_[np.cos(headings), np.sin(headings)], axis=0)
        course = Course(Pose2(*points[-1]), points[:-1:5])
        rollout, motion = runner.source.begin(Intent(route=course), seed), runner.stand
        while (here := Pose2.of(motion.qpos[-1])).to(course.goal).distance > NEAR_M:
            course = Course(course.goal, remaining_path(here, course)[:-1])
            poses = rollout.extend(motion, len(motion) - len(runner.stand), course)
            assert poses and motion.seconds < 60, "it did not arrive"
            motion = Motion.join(motion, runner.pipeline.retargeter.extend(motion, poses))
        errors.append(KDTree(points).query(motion.qpos[len(runner.stand) :, :2])[0])
    every = np.concatenate(errors)
    print(
        f"distance from 10 curved 8 m paths: mean {every.mean():.3f} m, worst {every.max():.3f} m"
    )


def seams(runner: Runner, options: argparse.Namespace) -> None:
    began, means = time.process_time(), []
    for name in ("walk forward", "march", "dance", "talk", "box"):
        accelerations = FPS**2 * np.abs(np.diff(runner.run(name, seconds=8).joints, 2, axis=0))
        means.append(accelerations[2:].mean(axis=1).reshape(-1, 4).mean(axis=0))
    print("mean joint acceleration on each frame of a token, rad/s²:", np.mean(means, 0).round(1))
    print(f"one step of 8 frames, retargeted: {8 * (time.process_time() - began):.0f} ms of CPU")


def _share(count: int, total: int) -> str:
    return f"{count} of {total} ({count / total:.1%})"


PARTS = {part.__name__: part for part in (text, actions, velocities, path, seams)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--model", type=Path, default=SHIPPED, help="laid out as assets/builtin is")
    parser.add_argument("--profile", default="full")
    parser.add_argument("--data", type=Path, help="the training set, to judge all the actions")
    parser.add_argument("--off-topic", type=Path, help="more requests to refuse, one a line")
    parser.add_argument("--repeats", type=int, default=1, help="of each action from each start")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"unknown part {unknown.pop()}")
    runner = Runner(options.profile, options.model)
    for name in options.parts or PARTS:
        PARTS[name](runner, options)


if __name__ == "__main__":
    main()
