"""Where files live, and writing one so that it is never seen half-written."""

from __future__ import annotations

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from .errors import InputError

ASSETS = Path(__file__).parents[1] / "assets"
CONFIG = Path(__file__).parents[1] / "config"


def cache_folder() -> Path:
    """For files that can be made again: $MOTION_GEN_CACHE, or the user's cache folder."""
    import platformdirs  # here, so that a launch file imports with the standard library alone

    return Path(os.environ.get("MOTION_GEN_CACHE") or platformdirs.user_cache_dir("motion_gen"))


@contextmanager
def atomic_path(target: Path) -> Iterator[Path]:
    """A temporary path to write a file or a new folder to. On success it is renamed `target`."""
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".partial-") as folder:
            draft = Path(folder, target.name)
            yield draft
            draft.replace(target)
    except OSError as error:
        raise InputError(f"cannot write {target}: {error.strerror or error}") from error
