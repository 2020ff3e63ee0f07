"""A step's time on every back end that runs here, with its bytes read, start-up time and memory.

On a machine with a GPU this takes all the GPU figures.
"""

from __future__ import annotations

import json
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from itertools import product
from pathlib import Path
from typing import Annotated

import numpy as np
import typer

from motion_gen.core.errors import InputError
from motion_gen.generate import Ardy
from motion_gen.generate.ardy.config import WINDOW_FRAMES
from motion_gen.generate.ardy.features import WIDTH
from motion_gen.generate.ardy.graph.step import step_graph
from motion_gen.generate.ardy.graph.transformer import Target

from .checkpoints import random_checkpoint

BACK_ENDS = (
    "cpu:float32,cpu:int8,cpu:int4,onnx-cuda:fp16,onnx-cuda:int8,onnx-cuda:int4,"
    "torch-cuda:fp16,tensorrt:fp16"
)
# The frames of history, and the frames after it that have a root waypoint.
CASES: dict[str, tuple[int, list[int]]] = {
    "text": (4, []),
    "velocity": (4, [9, 19, 29, 39, 49]),
    "far waypoint": (4, [243]),
    "long history": (16, []),
}
_WARM_UP_RUNS = 3  # on a GPU, which captures or compiles in them


def main(
    model: Annotated[
        list[str] | None,
        typer.Option(help="A folder or Hugging Face id; by default, full-size random weights."),
    ] = None,
    reference: Annotated[
        Path | None, typer.Option(help="A checkout of NVIDIA's ardy, to time in the same run.")
    ] = None,
    back_ends: str = BACK_ENDS,
    cases: str = ",".join(CASES),
    steps: Annotated[str, typer.Option(help="Numbers of denoising steps.")] = "10,4",
    threads: int = 1,
    runs: int = 5,
) -> None:
    for name in model or [str(random_checkpoint(horizon)) for horizon in (8, 52)]:
        engines = {}
        for device, precision in (each.split(":") for each in back_ends.split(",")):
            try:
                engines[f"{device} {precision}"] = Ardy.load(name, precision, device, threads)
            except InputError as error:
                print(f"{device} {precision} is left out: {error}", file=sys.stderr)
        if not engines:
            raise typer.Exit(2)
        counts = [int(each) for each in steps.split(",")]
        _speed(engines, reference, list(product(cases.split(","), counts)), threads, runs)
        for engine in engines.values():
            _footprint(name, engine, counts[-1], threads)


def _speed(
    engines: dict[str, Ardy],
    checkout: Path | None,
    cases: list[tuple[str, int]],
    threads: int,
    runs: int,
) -> None:
    first = next(iter(engines.values()))
    on_gpu = any("cpu" not in engine.device for engine in engines.values())
    clock = time.perf_counter if on_gpu or threads > 1 else time.process_time
    noise, peers = first.noise(np.random.default_rng(0)), {}
    if checkout:
        from .reference import Reference

        peer = Reference(checkout, first.folder, "cuda" if on_gpu else "cpu", threads)
        noise, peers = peer.noise(), {"reference": peer.step}
        other = Reference(checkout, first.folder, "cuda" if on_gpu else "cpu", threads)
        if on_gpu:
            other.compile()
        else:
            other.move_to_onnx_runtime(threads)
        peers["reference, compiled" if on_gpu else "reference on ONNX Runtime"] = other.step
    steps: dict[str, Callable[..., np.ndarray]] = {**peers}
    steps |= {name: partial(engine.step, noise=noise) for name, engine in engines.items()}
    print(f"\nHorizon{first.config.horizon}, median ms (speed-up; RMS difference from the first)")
    warm_up = _WARM_UP_RUNS if on_gpu else 0
    for case, count in cases:
        inputs = _inputs(first, *CASES[case])
        times: dict[str, list[float]] = {name: [] for name in steps}
        outputs = {}
        for _ in range(warm_up + runs):  # interleaved, so that a busy spell slows all alike
            for name, step in steps.items():
                began = clock()
                outputs[name] = step(*inputs, steps=count)
                times[name].append(1e3 * (clock() - began))
        times = {name: each[warm_up:] for name, each in times.items()}
        base, cells = next(iter(steps)), []
        for name in steps:
            took = statistics.median(times[name])
            gap = np.sqrt(np.mean((outputs[name] - outputs[base]) ** 2))
            against = f" ({statistics.median(times[base]) / took:.1f}x; {gap:.0e})"
            cells.append(f"{name} {took:.1f}{against if name != base else ''}")
        print(f"  {case}, {count} steps: " + " | ".join(cells), flush=True)


def _inputs(model: Ardy, known: int, waypoints: list[int]) -> list[np.ndarray]:
    rng = np.random.default_rng(1)
    text = rng.standard_normal(model.config.text_width, np.float32)
    history = rng.standard_normal((known, WIDTH), np.float32)
    if not waypoints:
        return [text, history]
    frames = known + max(waypoints[-1] + 1, model.config.horizon)
    mask = np.zeros((min(-(-frames // 4) * 4, WINDOW_FRAMES), WIDTH), np.float32)
    mask[np.add(waypoints, known), 0:3:2] = 1
    return [text, history, rng.standard_normal(mask.shape, np.float32) * mask, mask]


def _footprint(name: str, engine: Ardy, steps: int, threads: int) -> None:
    arguments = name, engine.device, engine.precision, str(steps), str(threads)
    command = [sys.executable, "-m", f"{__package__}.start_up", *arguments]
    found = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
    graph = step_graph(
        engine.checkpoint, Target(engine.precision, "cpu" not in engine.device), steps
    )
    used = [
        graph.weights[name] for node in graph.nodes for name in node.input if name in graph.weights
    ]
    print(
        f"  {engine.runs_on}, {steps} steps: {engine.error:.2%} from float32; reads "
        f"{sum(each.nbytes for each in used) / 1e9:.2f} GB of weights; the planner's stages are "
        f"ready in {found['wall_s']:.1f} s ({found['cpu_s']:.1f} s of CPU), peak at "
        f"{found['mb']:.0f} MB and hold {found['gpu_mb']:.0f} MB of the GPU's"
    )


if __name__ == "__main__":
    typer.run(main)
