"""The cache of a checkpoint's exported ONNX files, which are made once and then kept."""

from __future__ import annotations

import hashlib
import logging
import shutil
from pathlib import Path

from motion_gen.core.errors import InputError
from motion_gen.core.files import atomic_path, cache_folder

from .check import CHECK_FILE

FILES = (
    "config.yaml",
    *(f"{name}.safetensors" for name in ("tokenizer", "denoiser")),
    *(f"stats/{of}/{n}.npy" for of in ("motion", "post_quantization") for n in ("mean", "std")),
)
_EXPORT_VERSION = 3  # raise it when the graphs change

log = logging.getLogger(__name__)


def has_weights(folder: Path) -> bool:
    """Whether it is a checkpoint as NVIDIA publishes it, rather than an exported one."""
    return any(folder.glob("*.safetensors")) or not (folder / CHECK_FILE).exists()


def work_folder(folder: Path) -> Path:
    """The place in the cache for what is made from a checkpoint. It changes when that does."""
    paths = sorted(p for pattern in (*FILES, "*.onnx", "*.data") for p in folder.glob(pattern))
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
