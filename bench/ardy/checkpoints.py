"""What the benchmarks share. It imports no torch, which would count in their memory."""

from __future__ import annotations

import re
import shutil
import subprocess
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


def gpu_mb() -> float:
    """In use on the first GPU, by all programs. It is 0 on a Jetson, whose memory is shared."""
    if not shutil.which("nvidia-smi"):
        return 0.0
    query = ["nvidia-smi", "--id=0", "--query-gpu=memory.used", "--format=csv,noheader,nounits"]
    mib = subprocess.run(query, capture_output=True, text=True, check=True).stdout.strip()
    return int(mib) * 1.049 if mib.isdigit() else 0.0
