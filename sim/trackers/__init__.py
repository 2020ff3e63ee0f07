"""Trackers: control policies that balance the robot while it follows a reference motion."""

from __future__ import annotations

from pathlib import Path

from motion_gen.core.errors import InputError
from motion_gen.core.files import ASSETS

from . import sonic
from .builtin import BuiltinTracker
from .tracker import PolicyNetwork, Tracker
from .twist2 import Twist2
from .wbc import Wbc

SHIPPED = ASSETS / "tracker" / "tracker.onnx"


def load_tracker(source: str | Path | None = None) -> Tracker:
    """Ours by default; or an ONNX file, a SONIC folder, or SONIC's Hugging Face name."""
    path = SHIPPED if source in (None, "", "builtin") else Path(str(source)).expanduser()
    if path.is_dir():
        return sonic.Sonic(path)
    if path.is_relative_to(sonic.REPOSITORY) and not path.exists():
        return sonic.Sonic(sonic.download(path.as_posix()))
    network = PolicyNetwork(path)
    for kind in (BuiltinTracker, Twist2, Wbc):
        if network.shapes == kind.shapes:
            return kind(network)
    raise InputError(
        f"cannot use the tracker {path}: it maps {network.shapes[0]} to {network.shapes[1]}, "
        "unlike TWIST2, wbc-mjlab or the built-in tracker. For SONIC, give the folder"
    )
