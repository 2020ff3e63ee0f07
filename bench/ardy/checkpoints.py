"""What the benchmarks share. It imports no torch, which would count in their memory."""

from __future__ import annotations

import re
from pathlib import Path

from motion_gen.core.files import cache_folder


def random_checkpoint(horizon: int) -> Path:
    """Full size, and made once."""
    folder = cache_folder() / f"random-horizon{horizon}"
    if not folder.exists():
        from .full_size import write

        write(folder, horizon)
    return folder


def peak_mb(process: int | str = "self") -> float:
    """Resident memory, mapped weights included. getrusage would count the parent's too."""
    (kib,) = re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{process}/status").read_text())
    return int(kib) * 1.024e-3
