"""Loading the built-in model, from the package or from a bundle."""

from __future__ import annotations

import logging
import shutil
from pathlib import Path

from motion_gen.core.errors import InputError, MotionGenError
from motion_gen.core.files import ASSETS
from motion_gen.core.intent import Velocity

from ..ardy.engine import Ardy
from ..ardy.settings import ArdySettings
from ..ardy.source import ArdySource
from .encoder import ENCODER_FOLDER, SentenceEncoder, fetch_encoder
from .head import HEAD_FILE
from .library import PROMPTS_FILE, BuiltinLibrary

SHIPPED = ASSETS / "builtin"
CHECKPOINT_FOLDER = "checkpoint"
_SPEED_M_S = 0.55
_FASTEST = Velocity(1.2, 0.35, 1.1)  # that it was trained to follow at a walk

log = logging.getLogger(__name__)


def load_builtin(settings: ArdySettings | None = None, folder: Path = SHIPPED) -> ArdySource:
    """`folder` may be a bundle. The sentence encoder is downloaded the first time."""
    given = settings or ArdySettings()
    try:
        encoder = SentenceEncoder(folder / ENCODER_FOLDER)
        if (folder / "model/moves.json").exists():
            log.warning("%s bundles an earlier built-in model; today's runs in its place", folder)
            folder = SHIPPED
        library = BuiltinLibrary(folder, encoder)
    except MotionGenError:
        raise
    except Exception as error:  # the readers of these files have no other common base
        raise InputError(f"the built-in model in {folder} is damaged: {error}") from error
    sizes = given.threads or 1, given.history_frames, given.steps or None
    model = Ardy.load(folder / CHECKPOINT_FOLDER, given.precision, given.device, *sizes)
    return ArdySource(model, library, given, "builtin", _SPEED_M_S, _FASTEST)


def is_bundle(folder: str | Path) -> bool:
    """Whether the folder holds a copy of the built-in model, rather than one of NVIDIA's."""
    return (Path(folder).expanduser() / HEAD_FILE).is_file()


def write_bundle(out: Path) -> None:
    """Copies the model and its encoder into an existing folder, to run with no network."""
    shutil.copytree(SHIPPED / CHECKPOINT_FOLDER, out / CHECKPOINT_FOLDER)
    for name in (HEAD_FILE, PROMPTS_FILE, "README.md"):
        shutil.copyfile(SHIPPED / name, out / name)
    (out / ENCODER_FOLDER).mkdir()
    for path in fetch_encoder():
        shutil.copyfile(path, out / ENCODER_FOLDER / path.name)
