"""How often the validator refuses impossible motion and passes sound motion, and how fast it is.

python -m motion_gen.bench.judgement [--tracker PATH]
"""

from __future__ import annotations

import time
from collections import Counter
from typing import Annotated

import numpy as np
import typer

from motion_gen.core.intent import Velocity
from motion_gen.core.joints import FPS
from motion_gen.core.robot import Robot
from motion_gen.generate.gait import Style
from motion_gen.sim.validator import Validator
from motion_gen.train.tracker.synthesizer import MotionSynthesizer

from .impossible import IMPOSSIBLE, SOUND

WINDOW_FRAMES = 58  # about what the live planner validates in one cycle


def cycle_seconds(validator: Validator, repeats: int) -> float:
    """The median CPU time to validate one live plan, snapshots included."""
    maker = MotionSynthesizer(validator.robot, 0)
    walk = maker.walk(maker.stand(), Velocity(0.5), Style(), 4)
    start = validator.standing(walk.qpos[0])
    times = []
    for _ in range(repeats):
        began = time.process_time()
        verdict = validator.follow(start, walk[30 : 30 + WINDOW_FRAMES], keep=12)
        times.append(time.process_time() - began)
        assert len(verdict.qpos) > WINDOW_FRAMES, "a fall would flatter the time"
    return float(np.median(times))


def main(
    tracker: str = "builtin",
    each: Annotated[int, typer.Option(help="Sound motions of a kind; half as many spoiled.")] = 30,
    seed: Annotated[
        int, typer.Option(help="Training and the limits used seeds below 1000.")
    ] = 1000,
) -> None:
    robot = Robot.load()
    validator, maker = Validator(robot, tracker), MotionSynthesizer(robot, seed)
    simulated_s = spent_s = 0.0
    for title, recipes, count in (("sound", SOUND, each), ("impossible", IMPOSSIBLE, each // 2)):
        passed = 0
        for name, recipe in recipes.items():
            outcomes: Counter[str] = Counter()
            for motion in (recipe(maker) for _ in range(count)):
                began = time.process_time()
                verdict = validator.judge(motion)
                spent_s += time.process_time() - began
                simulated_s += len(verdict.qpos) / FPS
                outcomes[verdict.violation.check if verdict.violation else "passed"] += 1
            passed += outcomes["passed"]
            print(f"  {name:36}", ", ".join(f"{n} {what}" for what, n in outcomes.most_common()))
        print(f"{title}: {passed} of {count * len(recipes)} passed")
    print(f"whole clips: {simulated_s / spent_s:.0f} times real time, every check included")
    print(
        f"a live plan of {WINDOW_FRAMES / FPS:.1f} s: {1e3 * cycle_seconds(validator, 30):.1f} ms"
    )


if __name__ == "__main__":
    typer.run(main)
