"""What fewer bits and denoising steps cost the built-in model, against float32 with all steps.

python -m motion_gen.bench.ardy.cost
"""

from __future__ import annotations

import time
from functools import cache
from typing import NamedTuple

import numpy as np
import typer

from motion_gen.core.joints import FPS, Array
from motion_gen.core.limits import Limits
from motion_gen.core.motion import Motion
from motion_gen.core.plan import Trajectory
from motion_gen.core.planar import Pose2
from motion_gen.core.robot import Robot
from motion_gen.generate import Ardy
from motion_gen.generate.ardy import features
from motion_gen.generate.ardy.config import TOKEN_FRAMES
from motion_gen.generate.ardy.features import Floats
from motion_gen.generate.ardy.window import NOTHING
from motion_gen.generate.builtin.source import load_builtin
from motion_gen.stream.pipeline import Pipeline

SETTINGS = "float32:4,int8:4,int4:4,int8:2,float32:2,float32:10"
_LEAD_FRAMES, _FRAMES = 32, 4 * FPS


class Sampler(NamedTuple):
    model: Ardy
    steps: int

    def after(self, history: Motion, text: Floats, seed: int) -> Array:
        """The next frames' features. The noise depends only on the seed and the time."""
        noise = self.model.noise(np.random.default_rng([seed, len(history)]))
        past = features.from_qpos(history.qpos[-TOKEN_FRAMES:])
        return self.model.generate(text, past, NOTHING, noise, self.steps)

    def perform(self, pipeline: Pipeline, text: Floats, seed: int) -> Motion:
        motion = Motion.still(pipeline.robot.stand(), _LEAD_FRAMES)
        while len(motion) < _LEAD_FRAMES + _FRAMES:
            poses = features.to_poses(self.after(motion, text, seed))
            motion = Motion.join(motion, pipeline.retargeter.extend(motion, poses))
        return motion


def main(settings: str = SETTINGS, prompts: int = 20) -> None:
    """Performs some of its prompts for 4 s each, with each `precision:steps`."""
    robot, source = Robot.load(), load_builtin()
    load = cache(lambda precision: Ardy.load(source.model.folder, precision))
    pipeline = Pipeline(robot, Limits.of(robot))
    known_prompts = sorted({action.prompt for action in source.library.actions()} - {""})
    chosen = np.random.default_rng(0).permutation(len(known_prompts))[:prompts]
    texts = [source.library.vector(known_prompts[index]) for index in chosen]
    exact = Sampler(load("float32"), load("float32").config.num_base_steps)
    examples = [exact.perform(pipeline, text, seed=0) for text in texts]
    known = np.array([_signature(motion) for motion in examples])
    pasts = [
        (motion[: len(motion) // 2], text) for motion, text in zip(examples, texts, strict=True)
    ]
    right = np.array([features.to_qpos(exact.after(*past, seed=0)) for past in pasts])

    print("setting | ms a step | joint error, ° | recognised | passed | acceleration, rad/s²")
    for precision, steps in (each.split(":") for each in settings.split(",")):
        sampler, began = Sampler(load(precision), int(steps)), time.process_time()
        found = [sampler.after(*past, seed=0) for past in pasts]
        took_ms = 1e3 * (time.process_time() - began) / len(texts)
        error = np.degrees(
            np.abs([features.to_qpos(each) for each in found] - right)[..., 7:].mean()
        )
        motions = [sampler.perform(pipeline, text, seed=1) for text in texts]
        gaps = (np.array([_signature(motion) for motion in motions])[:, None] - known) / known.std(
            0
        )
        recognised = (np.abs(gaps).sum(axis=-1).argmin(axis=1) == np.arange(len(texts))).sum()
        passed = sum(_passes(pipeline, motion) for motion in motions)
        roughness = np.mean([np.abs(np.diff(m.joints, 2, axis=0)).mean() for m in motions]) * FPS**2
        counts = f"{recognised} of {len(texts)} | {passed} of {len(texts)}"
        print(f"{precision}, {steps} | {took_ms:.0f} | {error:.1f} | {counts} | {roughness:.1f}")


def _signature(motion: Motion) -> Array:
    """What tells actions apart: the mean pose, how much each joint moves, and the travel."""
    late = motion[_LEAD_FRAMES + FPS :]
    travel = Pose2.of(late.qpos[0]).to(Pose2.of(late.qpos[-1]))
    return np.r_[late.joints.mean(axis=0), late.joints.std(axis=0), travel]


def _passes(pipeline: Pipeline, motion: Motion) -> bool:
    """The gate and the validator, with the stop added."""
    whole = pipeline.add_stop(motion)
    refused = pipeline.gate.check_trajectory(Trajectory.of(0, whole))
    return not (refused or pipeline.validator.judge(whole).violation)


if __name__ == "__main__":
    typer.run(main)
