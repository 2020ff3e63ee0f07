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

from . import recording
from .ardy_npz import KIMODO_FPS, ArdyNpz
from .arrays.archive import PICKLE_SUFFIXES, Archive
from .clip import Clip, Meta, check_timing
from .g1 import bones_csv, gltf, native_npz, sonic_folder
from .g1.body_states import AMP_KEYS, TRACKING_KEYS, BodyStates
from .g1.joint_orders import ISAAC_LAB, UNITREE
from .g1.qpos_csv import CHOICES, QposCsv
from .g1.root_and_joints import ASAP, GMR, PYROKI
from .human import amc, bvh, human_npz, smpl


class Format(NamedTuple):
    suffixes: tuple[str, ...]  # the first is written; a folder's is empty
    read: Callable[[Path, Robot, float | None], Clip] | None
    write: Callable[[Path, Motion, Robot, Meta], None] | None = None
    order: str = ""  # of the joints written, where readers of the same arrays differ


def _both(suffix: str, codec: QposCsv | ArdyNpz | BodyStates, order: str = "") -> Format:
    return Format((suffix,), codec.read, codec.write, order)


_ARRAYS = (".npz", *PICKLE_SUFFIXES)
# An output takes the first format with its ending.
FORMATS = {
    "ardy-csv": _both(".csv", QposCsv(25, "wxyz")),
    "kimodo-csv": _both(".csv", QposCsv(KIMODO_FPS, "wxyz")),
    "lafan-csv": _both(".csv", QposCsv(30, "xyzw")),
    "bones-csv": Format((".csv",), bones_csv.read, bones_csv.write),
    "npz": Format((".npz",), native_npz.read, native_npz.write),
    "ardy-npz": _both(".npz", ArdyNpz(25)),
    "kimodo-npz": _both(".npz", ArdyNpz(KIMODO_FPS)),
    "beyondmimic-npz": _both(
        ".npz", BodyStates(TRACKING_KEYS, ISAAC_LAB), "Isaac Lab's; for mjlab, use --to mjlab-npz"
    ),
    "mjlab-npz": _both(".npz", BodyStates(TRACKING_KEYS, UNITREE), "Unitree's, as mjlab has them"),
    "amp-npz": Format((".npz",), BodyStates(AMP_KEYS, ISAAC_LAB).read),
    "pyroki-npz": Format((".npz",), PYROKI.read),
    "gmr": Format(_ARRAYS, GMR.read),
    "asap": Format(_ARRAYS, ASAP.read),
    "sonic": Format(("",), sonic_folder.read, sonic_folder.write),
    "gltf": Format((".glb",), None, gltf.write),
    "bvh": Format((".bvh",), bvh.read),
    "amc": Format((".amc",), amc.read),
    "smpl": Format(_ARRAYS, smpl.read),
    "human-npz": Format((".npz",), human_npz.read),
    "mcap": Format((".mcap",), recording.read_measured),
    "mcap-reference": Format((".mcap",), recording.read_reference),
}
# The first of these arrays that a file has tells its format.
_FORMAT_BY_KEY = {
    "qpos": "npz",
    "posed_joints": "kimodo-npz",  # ARDY's differ only in storing their rate
    "body_pos_w": "beyondmimic-npz",  # mjlab's and holosoma's too
    "parents": "human-npz",
    "dof_positions": "amp-npz",
    "dof_pos": "gmr",
    "root_trans_offset": "asap",
    "base_frame_wxyz": "pyroki-npz",
    **dict.fromkeys(smpl.TELLTALE_KEYS, "smpl"),
}
# A .pt is read when it is asked for, but in a folder it is more often a network's weights.
_MOTION_SUFFIXES = {s for f in FORMATS.values() if f.read for s in f.suffixes} - {"", ".pt"}
_LFS_POINTER = b"version https://git-lfs"
_DAMAGE = (ValueError, EOFError, RuntimeError, csv.Error, zipfile.BadZipFile, zlib.error)


def read_motion(
    path: str | Path, robot: Robot, format: str | None = None, fps: float | None = None
) -> Clip:
    """A file at its own rate, or taken to be at `fps`. Only a bare CSV needs its `format`."""
    path = Path(path)
    try:
        if not (path.is_file() or path.is_dir()):
            raise ValueError("there is no such file")
        _refuse_lfs_pointers(path)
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
        if format.write and path.suffix and format.suffixes[0] == path.suffix.lower():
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
    return path.suffix.lower() in _MOTION_SUFFIXES


def _refuse_lfs_pointers(path: Path) -> None:
    for file in sorted(path.glob("*.csv")) if path.is_dir() else [path]:
        with file.open("rb") as content:
            if content.read(len(_LFS_POINTER)) == _LFS_POINTER:
                raise ValueError(f"{file.name} is only a Git LFS pointer: run `git lfs pull`")


def _detect(path: Path) -> str:
    suffix = path.suffix.lower()
    if suffix in _ARRAYS and path.is_file():
        keys = Archive(path).keys
        if not (known := [name for key, name in _FORMAT_BY_KEY.items() if key in keys]):
            raise ValueError(
                f"it has the arrays {quoted(', '.join(keys), 120)}, "
                f"and a motion has one of {', '.join(_FORMAT_BY_KEY)}"
            )
        return known[0]
    if not is_motion(path):
        endings = ", ".join(sorted(_MOTION_SUFFIXES))
        raise ValueError(f"it is no {endings}, .pt or SONIC clip: give --format")
    if path.is_dir():
        return "sonic"
    if suffix == ".csv":
        if not bones_csv.is_bones(path):
            raise ValueError(
                f"it says neither its rate nor its quaternion order: give --format {CHOICES}, "
                "and --fps if its rate is another"
            )
        return "bones-csv"
    return suffix[1:]
