"""Checkpoints and encoders for tests. Import `private_folders` to keep out of the user's own."""

import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

DATA = Path(__file__).parent / "data"
SET_A = DATA / "ardy_set_a"
CHECKPOINT = SET_A / "checkpoint"
TINY_LLAMA = {name: str(DATA / "tiny_llama" / name) for name in ("llama", "mntp", "supervised")}

_PRIVATE = tempfile.TemporaryDirectory()


@pytest.fixture(scope="module", autouse=True)
def private_folders():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("MOTION_GEN_CACHE", f"{_PRIVATE.name}/cache")
        patch.setenv("XDG_DATA_HOME", f"{_PRIVATE.name}/data")
        yield


def without_torch(code, *arguments, **options):
    """Runs Python in which importing torch fails."""
    command = [sys.executable, "-c", f"import sys; sys.modules['torch'] = None\n{code}"]
    return subprocess.run(
        [*command, *map(str, arguments)], capture_output=True, text=True, **options
    )
