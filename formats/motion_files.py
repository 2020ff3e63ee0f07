"""Every motion format by name, and how a file's format is told."""

from __future__ import annotations

import csv
import zipfile
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from motion_gen.core.errors import InputError, quoted
from motion_gen.core.files import atomic_path
from motion_gen.core.motion import Motion
from motion_gen.core.robot import Robot
from motion_gen.core.skeleton import HumanMotion

from . import amc, beyondmimic, bones_csv, bvh, gltf, human, native_npz, recording, sonic_folder
from .archive import Archive
from .ardy_npz import KIMODO_FPS, ArdyNpz
from .clip import Clip, Meta, check_timing
from .qpos_csv import CHOICES, QposCsv
from .table import read_table


class Format(NamedTuple):
    suffix: str  # empty for a folder
    read: Callable[[Path, Robot, float | None], Clip] | None
    write: Callable[[Path, Motion, Robot, Meta], None] | None


def _both(suffix: str, codec: QposCsv | ArdyNpz) -> Format:
    return Format(suffix, codec.read, codec.write)


# An output takes the first format with its ending.
FORMATS = {
    "ardy-csv": _both(".csv", QposCsv(25, scalar_first=True)),
    "kimodo-csv": _both(".csv", QposCsv(KIMODO_FPS, scalar_first=True)),
    "lafan-csv": _both(".csv", QposCsv(30, scalar_first=False)),
    "bones-csv": Format(".csv", bones_csv.read, bones_csv.write),
    "npz": Format(".npz", native_npz.read, native_npz.write),
    "ardy-npz": _both(".npz", ArdyNpz(25)),
    "kimodo-npz": _both(".npz", ArdyNpz(KIMODO_FPS)),
    "beyondmimic-npz": Format(".npz", beyondmimic.read, beyondmimic.write),
    "sonic": Format("", sonic_folder.read, sonic_folder.write),
    "gltf": Format(".glb", None, gltf.write),
    "bvh": Format(".bvh", bvh.read, None),
    "amc": Format(".amc", amc.read, None),
    "human-npz": Format(".npz", human.read_npz, None),
    "mcap": Format(".mcap", recording.read_measured, None),
    "mcap-reference": Format(".mcap", recording.read_reference, None),
}
_NPZ_BY_KEY = {
    "qpos": "npz",
    "posed_joints": "kimodo-npz",  # ARDY's differ only in storing their rate
    "body_pos_w": "beyondmimic-npz",
    "parents": "human-npz",
}
_DAMAGE = (ValueError, EOFError, RuntimeError, csv.Error, zipfile.BadZipFile, zlib.error)


def read_motion(
    path: str | Path, robot: Robot, format: str | None = None, fps: float | None = None
) -> Clip:
    """A file at its own rate, or taken to be at `fps`. Only a 36-column CSV needs its `format`."""
    path = Path(path)
    try:
        if not (path.is_file() or path.is_dir()):
            raise ValueError("there is no such file")
        if fps is not None:
            check_timing(1, fps)
        reader = format_named(format or _detect(path), "read").read
        assert reader
        return reader(path, robot, fps)
    except OSError as error:
        raise InputError(
            f"cannot read {error.filename or path}: {error.strerror or error}"
        ) from error
    except _DAMAGE as error:
        raise InputError(f"cannot read {path}: {str(error)[:400]}") from error


def write_motion(
    path: str | Path,
    motion: Motion | HumanMotion,
    robot: Robot,
    format: str | None = None,
    meta: Meta | None = None,
) -> None:
    """Whole or not at all, and at the format's own rate if it has one."""
    path = Path(path)
    writer = output_format(path, format).write
    assert writer
    if isinstance(motion, HumanMotion):
        raise InputError("this is a human's motion: `motion-gen retarget` makes a G1's from it")
    with atomic_path(path) as draft:
        writer(draft, motion, robot, meta or {})
        if (
            draft.is_dir()
            and path.is_dir()
            and {f.name for f in path.iterdir()} <= sonic_folder.FILES
        ):
            path.rename(f"{draft}.replaced")  # an earlier clip; any other folder is left alone


def output_format(path: Path, name: str | None = None) -> Format:
    """Raises InputError if `path` cannot be written, so that a command can ask before it works."""
    if name:
        return format_named(name, "write")
    for format in FORMATS.values():
        if format.write and format.suffix and format.suffix == path.suffix.lower():
            return format
    raise InputError(f"cannot tell what to write to {path}: end it in .csv, .npz or .glb")


def format_named(name: str, use: str) -> Format:
    """`use` is "read" or "write"."""
    usable = {known: format for known, format in FORMATS.items() if getattr(format, use)}
    if not (format := usable.get(name.lower().replace("_", "-"))):
        raise InputError(f"cannot {use} the format {quoted(name)}: use one of {', '.join(usable)}")
    return format


def is_motion(path: Path) -> bool:
    """Whether its name, or a folder's contents, is that of a format that can be read."""
    if path.is_dir():
        return sonic_folder.is_clip(path)
    return path.suffix.lower() in {f.suffix for f in FORMATS.values() if f.read and f.suffix}


def _detect(path: Path) -> str:
    suffix = path.suffix.lower()
    if suffix in (".pkl", ".pickle", ".pt"):
        raise ValueError("loading a pickle could run its code: save the motion as CSV or npz")
    if not is_motion(path):
        raise ValueError("it is no .csv, .npz, .bvh, .amc, .mcap or SONIC clip: give --format")
    if path.is_dir():
        return "sonic"
    if suffix == ".csv":
        if not bones_csv.is_bones(read_table(path)):
            raise ValueError(
                f"it says neither its rate nor its quaternion order: give --format {CHOICES}"
            )
        return "bones-csv"
    if suffix == ".npz":
        keys = Archive(path).keys
        if not (known := [name for key, name in _NPZ_BY_KEY.items() if key in keys]):
            raise ValueError(f"it has none of the arrays {', '.join(_NPZ_BY_KEY)}")
        return known[0]
    return suffix[1:]
