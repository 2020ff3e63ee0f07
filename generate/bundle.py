"""Bundles: folders with all that a model needs to run with no network and no torch."""

from __future__ import annotations

import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .text.bank import PromptBank

BANK = "prompts"
_TRACKER_FILE, _TRACKER_FOLDER = "tracker.onnx", "tracker"


def tracker_in(model: str) -> str:
    """The tracker that was bundled with a model, or "" if it is no bundle."""
    found = (Path(model).expanduser() / name for name in (_TRACKER_FOLDER, _TRACKER_FILE))
    return next((str(path) for path in found if model and path.exists()), "")


def add_tracker(out: Path, files: Sequence[Path]) -> None:
    """Copies a tracker into the bundle `out`: one ONNX file, or the two of SONIC."""
    if len(files) == 1:
        shutil.copyfile(files[0], out / _TRACKER_FILE)
        return
    (out / _TRACKER_FOLDER).mkdir()
    for file in files:
        shutil.copyfile(file, out / _TRACKER_FOLDER / file.name)


def add_model(out: Path, checkpoint: Path) -> None:
    """Copies a checkpoint, which runs as it is in every precision."""
    from .ardy.checkpoint import Checkpoint

    for name in Checkpoint.read(checkpoint).files:
        (out / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(checkpoint / name, out / name)


def add_prompts(out: Path, banks: Sequence[PromptBank]) -> int:
    """Copies the prompts of `banks`, and counts them. Where two have a prompt, the first wins."""
    (out / BANK).mkdir()
    owners = {name: bank.folder for bank in reversed(banks) for name in bank.digests()}
    for name, folder in owners.items():
        for file in (folder / f"{name}.npy", folder / f"{name}.json"):
            if file.exists():
                shutil.copyfile(file, out / BANK / file.name)
    return len(owners)
