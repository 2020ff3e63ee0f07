"""One step of 10 denoising steps, on every back end that runs here, and start-up and memory."""

from __future__ import annotations

import json
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated

import numpy as np
import typer

from motion_gen.core.errors import InputError
from motion_gen.generate import Ardy
from motion_gen.generate.ardy.config import WINDOW_FRAMES
from motion_gen.generate.ardy.features import WIDTH

from .checkpoints import random_checkpoint

BACK_ENDS = "cpu:float32,cpu:int8,tensorrt:fp16,onnx-cuda:fp16,torch-cuda:fp16"
# The frames after the history that have a root waypoint.
CASES = {"text": [], "waypoint": [59], "velocity": [9, 19, 29, 39, 49], "far waypoint": [243]}
_HISTORY_FRAMES = 4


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
        _speed(engines, reference, cases.split(","), threads, runs)
        for engine in engines.values():
            _footprint(name, engine, threads)


def _speed(
    engines: dict[str, Ardy], checkout: Path | None, cases: list[str], threads: int, runs: int
) -> None:
    first = next(iter(engines.values()))
    on_gpu = any("cpu" not in engine.device for engine in engines.values())
    clock = time.perf_counter if on_gpu or threads > 1 else time.process_time
    noise, peers = first.noise(np.random.default_rng(0)), {}
    if checkout:
        from .reference import Reference

        peer = Reference(checkout, first.folder, "cuda" if on_gpu else "cpu", threads)
        noise, peers = peer.noise(), {"reference": peer.step}
        if not on_gpu:
            ported = Reference(checkout, first.folder, "cpu", threads)
            ported.move_to_onnx_runtime(threads)
            peers["reference on ONNX Runtime"] = ported.step
    steps: dict[str, Callable[..., np.ndarray]] = {**peers}
    steps |= {name: partial(engine.step, noise=noise) for name, engine in engines.items()}
    print(f"\nHorizon{first.config.horizon}, median ms (speed-up; RMS difference from the first)")
    for case in cases:
        inputs = _inputs(first, CASES[case])
        times: dict[str, list[float]] = {name: [] for name in steps}
        outputs = {}
        for _ in range(runs):  # interleaved, so that a busy spell slows them all alike
            for name, step in steps.items():
                began = clock()
                outputs[name] = step(*inputs)
                times[name].append(1e3 * (clock() - began))
        base, cells = next(iter(steps)), []
        for name in steps:
            took = statistics.median(times[name])
            gap = np.sqrt(np.mean((outputs[name] - outputs[base]) ** 2))
            against = f" ({statistics.median(times[base]) / took:.1f}x; {gap:.0e})" * (name != base)
            cells.append(f"{name} {took:.1f}{against}")
        print(f"  {case:13}" + " | ".join(cells), flush=True)


def _inputs(model: Ardy, waypoints: list[int]) -> list[np.ndarray]:
    rng = np.random.default_rng(1)
    text = rng.standard_normal(model.config.text_width, np.float32)
    history = rng.standard_normal((_HISTORY_FRAMES, WIDTH), np.float32)
    if not waypoints:
        return [text, history]
    frames = _HISTORY_FRAMES + max(waypoints[-1] + 1, model.config.horizon)
    mask = np.zeros((min(-(-frames // 4) * 4, WINDOW_FRAMES), WIDTH), np.float32)
    mask[np.add(waypoints, _HISTORY_FRAMES), 0:3:2] = 1
    return [text, history, rng.standard_normal(mask.shape, np.float32) * mask, mask]


def _footprint(name: str, engine: Ardy, threads: int) -> None:
    arguments = name, engine.device, engine.precision, str(threads)
    command = [sys.executable, "-m", f"{__package__}.start_up", *arguments]
    found = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
    print(
        f"  {engine.runs_on}: {engine.error:.2%} from float32; the planner's stages are ready in "
        f"{found['wall_s']:.1f} s ({found['cpu_s']:.1f} s of CPU) and peak at {found['mb']:.0f} MB"
    )


if __name__ == "__main__":
    typer.run(main)
