"""Random reachable constraints through the whole of `generate`: how many pass, and their miss."""

from __future__ import annotations

import time
from collections.abc import Callable

import numpy as np
import typer

from motion_gen.core.errors import Refused
from motion_gen.core.intent import Constraint, Intent, Keyframe, LimbTarget, Waypoint
from motion_gen.core.joints import ARMS, FPS
from motion_gen.core.planar import Pose2
from motion_gen.core.robot import Robot
from motion_gen.core.rotations import wrap
from motion_gen.generate.constraints import largest_miss
from motion_gen.stream.offline import Studio
from motion_gen.stream.settings import PlannerSettings

Random = np.random.Generator
_SIDES = {"left": 1, "right": -1}


def _waypoints(rng: Random) -> list[Constraint]:
    """Three legs of 0.5 to 2 m in any direction, at 0.3 to 0.6 m/s plus time to turn."""
    at, time_s, found = Pose2(), 0.0, []
    for _ in range(3):
        turn, length = rng.uniform(-np.pi, np.pi), rng.uniform(0.5, 2)
        at = at @ Pose2(yaw=turn) @ Pose2(length)
        time_s += 1 + abs(turn) / 0.8 + length / rng.uniform(0.3, 0.6)
        yaw = wrap(at.yaw + rng.uniform(-0.6, 0.6)) if rng.random() < 0.5 else None
        found.append(Waypoint(time_s, np.array(at[:2]), yaw))
    return [*found]


def _dense_path(rng: Random) -> list[Constraint]:
    """6 s along an arc, from rest, with a waypoint on every frame."""
    times = np.arange(1, 6 * FPS) / FPS
    along, bend = rng.uniform(0.3, 0.7) * (times - 1 + np.exp(-times)), rng.uniform(-0.6, 0.6)
    points = np.c_[np.sin(bend * along), 1 - np.cos(bend * along)] / bend
    return [Waypoint(time_s, point) for time_s, point in zip(times, points, strict=True)]


def _near_hand(rng: Random) -> list[Constraint]:
    side = rng.choice(list(_SIDES))
    position = rng.uniform((0.15, 0.05, 0.75), (0.38, 0.35, 1.25)) * (1, _SIDES[side], 1)
    return [LimbTarget(rng.uniform(1.5, 3), f"{side}_hand", position)]


def _far_hand(rng: Random) -> list[Constraint]:
    position = rng.uniform((-2, -2, 0.5), (2, 2, 1.3))
    return [LimbTarget(10.0, f"{rng.choice(list(_SIDES))}_hand", position)]


def _foot(rng: Random) -> list[Constraint]:
    side, height = rng.choice(list(_SIDES)), rng.choice([0.035, rng.uniform(0.08, 0.2)])
    x, y = rng.uniform((-0.15, 0.1), (0.3, 0.25)) * (1, _SIDES[side])
    return [LimbTarget(3.0, f"{side}_foot", np.array([x, y, height]))]


def _keyframe(rng: Random) -> list[Constraint]:
    row = Robot.load().stand(Pose2(*rng.uniform((0, -1, -1), (2, 1, 1))))
    for arm, sign in zip(ARMS, (1, -1), strict=True):
        row[7:][arm][:4] += rng.uniform((-1.5, 0, 0, -0.8), (0, 0.6, 0.3, 0)) * (1, sign, sign, 1)
    return [Keyframe(8.0, row)]


KINDS: dict[str, Callable[[Random], list[Constraint]]] = {
    "three waypoints": _waypoints,
    "dense path": _dense_path,
    "hand, near": _near_hand,
    "hand, far": _far_hand,
    "foot": _foot,
    "keyframe": _keyframe,
}


def main(model: str = "builtin", profile: str = "full", trials: int = 20, seed: int = 0) -> None:
    studio, rng = Studio(PlannerSettings(model=model), profile), np.random.default_rng(seed)
    for kind, draw in KINDS.items():
        misses, began = [], time.process_time()
        for trial in range(trials):
            constraints = tuple(draw(rng))
            try:
                made = studio.generate(Intent(constraints=constraints, seed=trial))
            except Refused as refusal:
                print(f"    refused: {refusal}")
                continue
            misses.append(1e3 * largest_miss(made.motion[1:], constraints, studio.pipeline.robot))
        each_s = (time.process_time() - began) / trials
        median, worst = np.percentile(misses or [np.nan], [50, 100])
        print(
            f"{kind}: {len(misses)} of {trials} validated; miss {median:.1f} mm, at worst "
            f"{worst:.1f} mm; {each_s:.2f} CPU s each",
            flush=True,
        )


if __name__ == "__main__":
    typer.run(main)
