"""The start-up check: a back end must reproduce what float32 gives on the CPU.

Some TensorRT versions give wrong outputs with no error, and fewer bits may not suit a set of
weights. The inputs are the model's own motion, since random ones overstate the error manyfold.
"""

from __future__ import annotations

import zipfile
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from motion_gen.core.errors import InputError
from motion_gen.core.joints import FPS, STAND

from . import features
from .backend import Backend, BackendUnusable, StepResult
from .checkpoint import Checkpoint
from .config import TOKEN_FRAMES, TOKEN_ROOT_WIDTH
from .exported import PROBE_FILE
from .features import WIDTH, Floats
from .graph.inputs import Conditioning, Step
from .sampling import Update, passes, updates
from .window import NOTHING, Observed, conditioning

# Root mean square error, as a share of the outputs' own.
TOLERANCES = {"float32": 1e-3, "fp16": 1e-2, "int8": 0.1, "int4": 0.25}
_GUIDANCE = 2.0, 2.0
_STANDING = np.r_[0, 0, 0.78, 1, 0, 0, 0, STAND]
_WAYPOINT_FRAMES, _SPEED_M_S = np.arange(9, 50, 10), 0.5


class Probe(NamedTuple):
    """A step, and its right result."""

    step: Step
    expected: StepResult


def record(reference: Backend, model: Checkpoint, history_frames: int, steps: int) -> list[Probe]:
    """Steps in a row from a stand: two towards waypoints ahead, and two left to itself."""
    config, scale, rng = model.config, model.statistics.features, np.random.default_rng(0)
    text = rng.standard_normal(config.text_width, np.float32) / config.text_width**0.5
    motion, probes = features.from_qpos(np.tile(_STANDING, (history_frames, 1))), []
    for steered in (True, True, False, False):
        wanted = _waypoints_ahead(motion[-1]) if steered else NOTHING
        window, centre = conditioning(model, text, motion[-history_frames:], wanted)
        step = Step(
            window,
            rng.standard_normal((config.generated_tokens, config.token_width), np.float32),
            passes(config.cfg_type, _GUIDANCE, text=True, constraints=steered),
            updates(steps, config.num_base_steps),
        )
        probes.append(Probe(step, reference.run(step)))
        new = scale.restore(probes[-1].expected.frames[history_frames:])
        motion = np.vstack([motion, features.moved(new, centre)])
    return probes


def verify(backend: Backend, model: Checkpoint, probes: Sequence[Probe], precision: str) -> float:
    """The denoiser's relative error on the probes. Raises `BackendUnusable` if a part is off.

    Rounding to the quantiser's grid makes a step discontinuous, so each part is compared alone.
    """
    generated, half = model.config.generated_tokens, model.config.autoencoder.fsq_level_list // 2
    found = np.stack([backend.run(probe.step).tokens for probe in probes])
    expected = np.stack([probe.expected.tokens for probe in probes])
    gaps = (found - expected)[:, :-generated, TOKEN_ROOT_WIDTH:] * model.statistics.latents.sigma
    if not np.abs(gaps).max() < max(1.5 / half, 1e-3):  # a value at a tie may round either way
        raise BackendUnusable("its encoder does not give what float32 on the CPU does")
    rounding = _error(found[:, :-generated], expected[:, :-generated])
    # The median, since the slightest change can tip one step into another choice, such as of foot.
    error = float(np.median(list(map(_error, found[:, -generated:], expected[:, -generated:]))))
    _require("denoiser", error, TOLERANCES[precision] + rounding)

    step, result = probes[0]
    unchanged = [Update(each.timestep, 1.0, 0.0) for each in step.updates]
    decoded = backend.run(step._replace(noise=result.tokens[-generated:], updates=unchanged))
    _require("decoder", _error(decoded.frames, result.frames), TOLERANCES["float32"] + rounding)
    return error


def verify_export(reference: Backend, model: Checkpoint) -> None:
    """Raises `InputError` unless an exported model gives the outputs that were stored with it."""
    config = model.config
    guided = passes(config.cfg_type, _GUIDANCE, text=True, constraints=True)
    try:
        with np.load(model.folder / PROBE_FILE) as stored:
            history, noise = stored["features"], stored["noise"]
            constraints = (stored[key] for key in ("positions", "observed", "mask"))
            window = Conditioning(stored["text"], stored["heading"][0], history, *constraints)
            step = Step(window, noise, guided, updates(2, config.num_base_steps))
            decoded = reference.run(step).frames[:TOKEN_FRAMES]
            _require("tokenizer", _error(decoded, stored["decoded"][:TOKEN_FRAMES]), 1e-2)
            short = step._replace(window=window._replace(history=history[:TOKEN_FRAMES]))
            sampled = reference.run(short).tokens[1:]
            _require("denoiser", _error(sampled, stored["constrained"]), 1e-2)
    except (OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile, BackendUnusable) as error:
        raise InputError(f"the exported model in {model.folder} is damaged: {error}") from error


def _waypoints_ahead(frame: np.ndarray) -> Observed:
    values = np.tile(frame, (len(_WAYPOINT_FRAMES), 1))
    values[:, [2, 0]] += _SPEED_M_S * _WAYPOINT_FRAMES[:, None] / FPS * frame[features.HEADING]
    mask = np.tile(np.isin(np.arange(WIDTH), (0, 2, 3, 4)), (len(values), 1))
    return Observed(_WAYPOINT_FRAMES, values, mask)


def _error(found: Floats, expected: Floats) -> float:
    return float(np.linalg.norm(found - expected) / max(float(np.linalg.norm(expected)), 1e-6))


def _require(part: str, error: float, limit: float) -> None:
    if not error <= limit:
        raise BackendUnusable(f"its {part} is off by {error:.1%}, and the limit is {limit:.1%}")
