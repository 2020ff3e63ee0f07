"""ROS cannot start without a folder for its logs, and says so only in a traceback."""

from __future__ import annotations

import os
import tempfile
from pathlib import Path

from motion_gen.core.errors import InputError


def require_log_folder() -> None:
    home = os.environ.get("ROS_HOME") or "~/.ros"
    folder = Path(os.environ.get("ROS_LOG_DIR") or f"{home}/log").expanduser()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise InputError(
            f"ROS cannot write its logs to {folder} ({error.strerror}): set ROS_LOG_DIR"
        ) from error
