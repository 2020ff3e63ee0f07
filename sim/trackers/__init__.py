"""Trackers: control policies that balance the robot while it follows a reference motion."""

from __future__ import annotations

from pathlib import Path

from motion_gen.core.errors import InputError
from motion_gen.core.files import ASSETS

from . import sonic
from .builtin import BuiltinTracker
from .tracker import Form, PolicyNetwork, Tracker
from .twist2 import Twist2
from .wbc import Wbc

SHIPPED = ASSETS / "tracker" / "tracker.onnx"


def locate_tracker(source: str | Path | None = None) -> Path:
    """Ours by default; or an ONNX file, a SONIC folder, or SONIC's Hugging Face name."""
    path = SHIPPED if source in (None, "", "builtin") else Path(str(source)).expanduser()
    if path.is_relative_to(sonic.REPOSITORY) and not path.exists():
        return sonic.download(path.as_posix())
    return path


def load_tracker(source: str | Path | None = None, form: Form = Form.ORIGINAL) -> Tracker:
    """`source` is anything that `locate_tracker` takes."""
    path = locate_tracker(source)
    if path.is_dir():
        return sonic.Sonic(path, form)
    network = PolicyNetwork(path, form)
    for kind in (BuiltinTracker, Twist2, Wbc):
        if network.shapes == kind.shapes:
            return kind(network)
    raise InputError(
        f"cannot use the tracker {path}: it maps {network.shapes[0]} to {network.shapes[1]}, "
        "unlike TWIST2, wbc-mjlab or the built-in tracker. For SONIC, give the folder"
    )
