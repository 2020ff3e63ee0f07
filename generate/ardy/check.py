"""The start-up check: a back end must reproduce what float32 torch gave at export.

Some TensorRT versions give wrong outputs with no error, and int8 may not suit a set of weights.
Rounding makes a whole step discontinuous, so each graph is compared on stored inputs.
"""

from __future__ import annotations

import zipfile
from pathlib import Path

import numpy as np

from .backend import Backend, BackendUnusable, StepShape
from .config import TOKEN_FRAMES, TOKEN_ROOT_WIDTH, Config
from .denoising import Conditioning, sample
from .features import WIDTH, Floats
from .sampling import passes, updates
from .statistics import Statistics

CHECK_FILE = "check.npz"
# Root mean square error, as a share of the outputs' own.
TOLERANCES = {"float32": 1e-3, "fp16": 1e-2, "int8": 0.1}
PROBE_STEPS = 2

Probe = dict[str, np.ndarray]


def record(backend: Backend, config: Config, folder: Path) -> None:
    """Stores seeded inputs, and what `backend` makes of them."""
    rng = np.random.default_rng(0)

    def draw(*shape: int) -> Floats:
        return rng.standard_normal(shape, dtype=np.float32)

    mask = np.zeros((2, TOKEN_FRAMES, config.denoiser.constrained_features), np.float32)
    mask[:, -1] = 1
    probe: Probe = {
        "features": draw(2 * TOKEN_FRAMES, WIDTH),
        "noise": draw(config.generated_tokens, config.token_width),
        "text": draw(config.text_width),
        "heading": draw(1),
        "positions": np.array([0, config.generated_tokens]),
        "observed": draw(*mask.shape) * mask,
        "mask": mask,
    }
    (probe["encoded"],) = backend.run("encode", {"features": probe["features"]})
    (probe["decoded"],) = backend.run("decode", {"tokens": probe["encoded"]})
    for name in ("plain", "constrained"):
        probe[name] = _sample(backend, config, probe, name, None)
    np.savez_compressed(folder / CHECK_FILE, **probe)  # type: ignore[arg-type]


def verify(backend: Backend, config: Config, folder: Path, precision: str) -> float:
    """The denoiser's relative error on the stored inputs. Raises `BackendUnusable` if too large.

    It runs every fixed shape, so that all GPU engines are built now.
    """
    try:
        with np.load(folder / CHECK_FILE) as stored:
            probe = dict(stored)
        encoded, decoded = probe["encoded"], probe["decoded"]
    except (OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile) as error:
        raise BackendUnusable(f"{folder / CHECK_FILE} is missing or damaged: {error}") from error

    (tokens,) = backend.run("encode", {"features": probe["features"]})
    sigma = Statistics.read(folder, config.channels).latents.sigma
    codes = (
        (tokens - encoded)[:, TOKEN_ROOT_WIDTH:] * sigma * (config.autoencoder.fsq_level_list // 2)
    )
    if not np.abs(codes).max() < 1.5:  # a value at a tie may round either way
        raise BackendUnusable("its encoder does not give the outputs stored at export")
    _compare("decoder", backend.run("decode", {"tokens": encoded})[0], decoded, "float32")

    errors = []
    for shape in [*backend.shapes] or (None,):
        name = "plain" if shape and not shape.future else "constrained"
        sampled = _sample(backend, config, probe, name, shape)
        errors.append(_compare("denoiser", sampled, probe[name], precision))
    return max(errors)


def _sample(
    backend: Backend, config: Config, probe: Probe, name: str, shape: StepShape | None
) -> Floats:
    given = {key: probe[key] for key in Conditioning._fields if key != "history"}
    window = Conditioning(history=probe["encoded"][:1], **given)
    guided = passes(config.cfg_type, (2.0, 2.0), text=True, constraints=name == "constrained")
    schedule = updates(PROBE_STEPS, config.num_base_steps)
    return sample(backend, config, window, probe["noise"], guided, schedule, shape)


def _compare(part: str, found: Floats, expected: Floats, precision: str) -> float:
    error = float(np.linalg.norm(found - expected) / max(float(np.linalg.norm(expected)), 1e-6))
    if not error <= TOLERANCES[precision]:
        limit = f"limit {TOLERANCES[precision]:.1%}"
        raise BackendUnusable(
            f"its {part} is off by {error:.1%} from the outputs stored at export, {limit}"
        )
    return error
