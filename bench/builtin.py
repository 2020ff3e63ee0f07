"""The built-in model's figures. Name the parts to run, or none for all: about 6 minutes."""

from __future__ import annotations

import argparse
import re
import runpy
import time
from collections import Counter
from collections.abc import Callable
from itertools import combinations
from pathlib import Path

import numpy as np
import yaml
from scipy.spatial import KDTree

from motion_gen import train
from motion_gen.core.errors import MotionGenError
from motion_gen.core.intent import Course, Intent
from motion_gen.core.joints import FEET, FPS, HANDS
from motion_gen.core.motion import Motion
from motion_gen.core.plan import Trajectory
from motion_gen.core.planar import Pose2
from motion_gen.generate.builtin.source import SHIPPED
from motion_gen.generate.steering import NEAR_M, remaining_path
from motion_gen.sim.simulated_robot import SimulatedRobot
from motion_gen.stream.resolution import resolve
from motion_gen.stream.settings import PlannerSettings

from .builtin_actions import ActionMetrics, shows, swings
from .builtin_runs import Runner, SwitchingRun

HELD_OUT = Path(train.__file__).with_name("text") / "held_out.yaml"


def misread(runner: Runner) -> tuple[dict[str, str], int, dict[str, str], int]:
    """The held-out phrasings that go wrong and their count; the same for off-topic requests."""

    def label(text: str) -> str:
        try:
            intent = resolve(Intent(text), Pose2(), PlannerSettings())
            return _action_of(runner.source.begin(intent, 0).label) if intent else "stand"
        except MotionGenError:
            return "refused"

    held_out = yaml.safe_load(HELD_OUT.read_text())
    asked = {text: wanted for wanted, texts in held_out["actions"].items() for text in texts}
    wrong = {text: got for text, wanted in asked.items() if (got := label(text)) != wanted}
    taken = {
        text: got for text in map(str, held_out["off_topic"]) if (got := label(text)) != "refused"
    }
    return wrong, len(asked), taken, len(held_out["off_topic"])


def _action_of(label: str) -> str:
    """The listed action in a label, without its maker, its amounts or a gesture's pace."""
    action = re.sub(
        r"( for)? [\d.]+( m| s| times|°)| \(.*", "", label.replace("left 180°", "around")
    )
    action = re.sub(r"^walk (left|right)$", r"sidestep \1", action)
    action = {"walk back": "walk backward", "turn around": "turn around right"}.get(action, action)
    return action if action.startswith("walk") else re.sub(" (slowly|quickly)$", "", action)


def text(runner: Runner, options: argparse.Namespace) -> None:
    wrong, asked, taken, others = misread(runner)
    refused = sum(label == "refused" for label in wrong.values())
    print(f"held-out phrasings right: {_share(asked - len(wrong), asked)}; {refused} were refused")
    print(f"off-topic requests refused: {_share(others - len(taken), others)}")


def actions(runner: Runner, options: argparse.Namespace) -> None:
    rng, prompts = np.random.default_rng(0), runner.source.actions()
    starts: dict[str, Callable[[], Motion]] = {
        "a stand": lambda: runner.stand,
        "the middle of another": lambda: runner.midway(rng.choice(prompts), rng),
        "a stop": lambda: _stopping(runner, rng),
    }
    for name, start in starts.items():
        failed: Counter[str] = Counter()
        for prompt in prompts * options.repeats:
            history = start()
            motion = runner.run(prompt, int(rng.integers(2**31)), history)
            failed[prompt] += not shows(prompt, Motion.join(history[-1:], motion), runner.robot)
        count = options.repeats * len(prompts)
        print(f"actions shown from {name}: {_share(count - failed.total(), count)}", dict(+failed))


def _stopping(runner: Runner, rng: np.random.Generator) -> Motion:
    walking = runner.midway("walk forward", rng)
    return runner.pipeline.add_stop(walking)[: len(walking) + rng.integers(2, 20)]


def path(runner: Runner, options: argparse.Namespace) -> None:
    """The network alone, up to where the planner would hand the last steps to the gait."""
    rng, errors = np.random.default_rng(0), []
    for seed in range(20):
        along = np.arange(0, 8, 0.02)
        headings = rng.uniform(0.5, 1.2) * np.sin(2 * np.pi * along / rng.uniform(4, 8))
        points = np.cumsum(0.02 * np.c_[np.cos(headings), np.sin(headings)], axis=0) * (
            1,
            (-1) ** seed,
        )
        course = Course(Pose2(*points[-1]), points[:-1:5])
        rollout, motion = runner.source.begin(Intent("walk", course), seed), runner.stand
        while Pose2.of(motion.qpos[-1]).to(course.goal).distance > NEAR_M and motion.seconds < 60:
            course = Course(course.goal, remaining_path(Pose2.of(motion.qpos[-1]), course)[:-1])
            poses = rollout.extend(motion, len(motion) - len(runner.stand), course)
            assert poses
            motion = Motion.join(motion, runner.pipeline.retargeter.extend(motion, poses))
        assert motion.seconds < 60, "it did not arrive"
        errors.append(KDTree(points).query(motion.qpos[len(runner.stand) :, :2])[0])
    every = np.concatenate(errors)
    print(
        f"distance from 20 curved 8 m paths: mean {every.mean():.3f} m, worst {every.max():.3f} m"
    )


def switches(runner: Runner, options: argparse.Namespace) -> None:
    rng, stream = np.random.default_rng(0), SwitchingRun(runner)
    for seed, prompt in enumerate(rng.choice(runner.source.actions(), options.switches)):
        stream.play(runner.source.begin(Intent(str(prompt)), seed), int(rng.integers(10, 75)))
    motion, passed = stream.motion, stream.proposals - len(stream.rejections)
    print(f"{options.switches} switches in {motion.seconds:.0f} s")
    print(f"proposals passed at the first try: {_share(passed, stream.proposals)}")
    print(
        f"rollouts stopped after three failed tries: {stream.given_up}",
        *stream.rejections[: options.shown],
        sep="\n  ",
    )
    robot = SimulatedRobot(runner.robot, options.tracker or None)
    robot.receive(Trajectory.of(0, motion), 0)
    robot.advance(motion.seconds)
    print(f"the simulated robot {'FELL' if robot.fallen else 'did not fall'}")
    steps = np.r_[0, np.abs(np.diff(motion.joints, axis=0)).max(axis=1)]
    for name, part in (
        ("at a switch", steps[stream.switches]),
        ("between steps of the network", steps[stream.seams]),
        ("inside them", np.delete(steps, stream.seams)),
    ):
        print(f"largest joint step {name}: mean {part.mean():.3f} rad, worst {part.max():.3f} rad")


def seeds(runner: Runner, options: argparse.Namespace) -> None:
    gaps = {}
    for prompt in set(runner.source.actions()) - {"stand"}:
        motions = [runner.run(prompt, seed, seconds=3) for seed in range(3)]
        frames = min(map(len, motions))
        limbs = [runner.robot.link_poses(m.qpos[:frames])[0][:, [*HANDS, *FEET]] for m in motions]
        pairs = [np.linalg.norm(a - b, axis=-1).max() for a, b in combinations(limbs, 2)]
        gaps[prompt] = float(np.mean(pairs))
    least, median = min(gaps, key=gaps.__getitem__), np.median(list(gaps.values()))
    print(
        f"largest gap between two seeds' hands or feet: median {median:.2f} m, "
        f"least {gaps[least]:.2f} m ({least})"
    )


def endurance(runner: Runner, options: argparse.Namespace) -> None:
    began = time.process_time()
    motion = runner.run("walk forward", seconds=600)
    cost_ms = 1e3 * (time.process_time() - began) / (len(motion) / 8)
    print(f"one step of 8 frames, retargeted: {cost_ms:.1f} ms of CPU")
    for name, minute in (("first", motion[: 60 * FPS]), ("tenth", motion[-60 * FPS :])):
        body = ActionMetrics(minute, runner.robot)
        steps = swings(body.foot[:, 2], 0.03) + swings(body.other_foot[:, 2], 0.03)
        print(
            f"{name} minute of walking: {body.forward:.3f} m/s, {steps} steps, "
            f"veering {body.turning:.3f} rad/s"
        )
    print(
        f"ten minutes in physics: {runner.pipeline.validator.judge(motion).violation or 'passed'}"
    )


def referee(runner: Runner, options: argparse.Namespace) -> None:
    if options.referee is None:
        print("the referee's figures need --referee")
        return
    measure = runpy.run_path(str(options.referee))["measure"]
    figures = {
        prompt: measure(runner.whole(runner.stand[-3:], runner.run(prompt)).qpos, FPS)
        for prompt in runner.source.actions()
    }
    for name in figures["stand"]:
        worst = max(figures, key=lambda prompt: figures[prompt][name])
        mean = np.mean([values[name] for values in figures.values()])
        print(f"{name}: mean {mean:.4f}, worst {figures[worst][name]} ({worst})")


def _share(count: int, total: int) -> str:
    return f"{count} of {total} ({count / total:.1%})"


PARTS = {part.__name__: part for part in (text, actions, path, switches, seeds, endurance, referee)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--model", type=Path, default=SHIPPED, help="laid out as assets/builtin is")
    parser.add_argument("--profile", default="full")
    parser.add_argument("--tracker", default="")
    parser.add_argument("--referee", type=Path, help="a script with measure(qpos, fps)")
    parser.add_argument("--repeats", type=int, default=3, help="of each action from each start")
    parser.add_argument("--switches", type=int, default=500)
    parser.add_argument("--shown", type=int, default=5, help="how many rejections to print")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"unknown part {unknown.pop()}")
    runner = Runner(options.profile, options.model, options.tracker)
    for name in options.parts or PARTS:
        PARTS[name](runner, options)


if __name__ == "__main__":
    main()
