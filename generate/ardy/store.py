"""Finding a checkpoint, and the files made from it once and then kept."""

from __future__ import annotations

import hashlib
import logging
import re
import shutil
from pathlib import Path

from motion_gen.core.errors import InputError, quoted
from motion_gen.core.files import atomic_path, cache_folder

from .check import CHECK_FILE

REVISIONS = {
    "nvidia/ardy-g1-rp-25fps-horizon8": "fb815e8021d700af523ac32d9851b7e489fbb60b",
    "nvidia/ardy-g1-rp-25fps-horizon52": "059b8007df0ba194a006a877b59a563955ac7b70",
}
_FILES = ("config.yaml", "*.safetensors", "stats/*/*.npy")
_EXPORT_VERSION = 1  # raise it when the graphs change

log = logging.getLogger(__name__)


def locate(model: str | Path) -> Path:
    """The folder itself, or that of a Hugging Face `owner/name` or `owner/name@revision`."""
    folder = Path(model).expanduser()
    if folder.is_dir():
        return folder.resolve()
    match = re.fullmatch(r"(\w[\w.-]*/[\w.-]+)(?:@([\w.-]+))?", str(model))
    if not match or isinstance(model, Path) or folder.parent.is_dir():
        raise InputError(f"no model {quoted(str(model), 200)}: give a folder or a Hugging Face id")
    from huggingface_hub import snapshot_download

    name, revision = match[1], match[2] or REVISIONS.get(match[1].lower())
    if not revision:
        raise InputError(f"{name} is not a folder; for a Hugging Face model give {name}@REVISION")
    try:
        return Path(snapshot_download(name, revision=revision, allow_patterns=list(_FILES)))
    except Exception as error:  # the hub's errors have no common base
        raise InputError(f"cannot download {name} from Hugging Face: {error}") from error


def has_weights(folder: Path) -> bool:
    """Whether it is a checkpoint as NVIDIA publishes it, rather than an exported one."""
    return any(folder.glob("*.safetensors")) or not (folder / CHECK_FILE).exists()


def work_folder(folder: Path) -> Path:
    """The place in the cache for what is made from a checkpoint. It changes when that does."""
    paths = sorted(p for pattern in (*_FILES, "*.onnx", "*.data") for p in folder.glob(pattern))
    facts = [(str(p), p.stat().st_size, p.stat().st_mtime_ns) for p in paths if p.exists()]
    key = hashlib.sha256(repr((_EXPORT_VERSION, facts)).encode()).hexdigest()[:20]
    return cache_folder() / "ardy" / key


def exported(folder: Path) -> Path:
    """The folder with a checkpoint's ONNX files, exporting them the first time."""
    if not has_weights(folder):
        return folder
    target = work_folder(folder) / "onnx"
    if not target.exists():
        try:
            from .export import export
        except ImportError as error:
            advice = "install torch and onnx, or use a folder made by `motion-gen export`"
            raise InputError(f"{folder} must be exported once ({error}): {advice}") from error
        log.info("exporting %s to ONNX; this happens once", folder)
        try:
            export(folder, target)
        except InputError:
            if not target.exists():  # or another process has just done the same
                raise
    return target


def variant(folder: Path, name: str) -> Path:
    """The file of `denoise` as exported (`float32`), or of one of its `variants`."""
    source = exported(folder)
    file = "denoise.onnx" if name == "float32" else f"denoise.{name}.onnx"
    if name == "float32" or (source / file).exists():
        return source / file
    work = work_folder(folder) / "onnx"
    if not work.exists():  # the user's folder is never written to
        with atomic_path(work) as draft:
            draft.mkdir()
            for part in ("denoise.onnx", "denoise.data"):
                shutil.copyfile(source / part, draft / part)
    if not (work / file).exists():
        from .variants import derive

        derive(work / "denoise.onnx", name, work / file)
    return work / file
