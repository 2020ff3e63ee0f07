"""A model's folder, on this machine or from Hugging Face at a fixed revision."""

from __future__ import annotations

import re
from collections.abc import Sequence
from pathlib import Path

from motion_gen.core.errors import InputError, quoted

REVISIONS = {
    "nvidia/ARDY-G1-RP-25FPS-Horizon8": "fb815e8021d700af523ac32d9851b7e489fbb60b",
    "nvidia/ARDY-G1-RP-25FPS-Horizon52": "059b8007df0ba194a006a877b59a563955ac7b70",
    "meta-llama/Meta-Llama-3-8B-Instruct": "8afb486c1db24fe5011ec46dfbe5b5dccdb575c2",
    "McGill-NLP/LLM2Vec-Meta-Llama-3-8B-Instruct-mntp": "31474e395ada192e8ed1586db6be79fb3b70c9c0",
    "McGill-NLP/LLM2Vec-Meta-Llama-3-8B-Instruct-mntp-supervised": (
        "baa8ebf04a1c2500e61288e7dad65e8ae42601a7"
    ),
}


def locate(model: str | Path, files: Sequence[str]) -> Path:
    """The local folder of `model`, which is a folder, a known id or `owner/name@revision`.

    Only `files` are downloaded. The first of them must be at the top of the folder.
    """
    folder = Path(model).expanduser()
    if str(model) and folder.is_dir():
        return folder.resolve()
    match = re.fullmatch(r"(\w[\w.-]*/[\w.-]+)(?:@([\w.-]+))?", str(model))
    name = next((known for known in REVISIONS if match and known.lower() == match[1].lower()), None)
    if not match or not (name or match[2]):
        known = ", ".join(list(REVISIONS)[:2])
        choices = f"a folder, {known}, or another Hugging Face model as OWNER/NAME@REVISION"
        raise InputError(f"there is no model {quoted(str(model), 200)}: give {choices}")
    from huggingface_hub import snapshot_download, try_to_load_from_cache

    name = name or match[1]
    revision = match[2] or REVISIONS[name]
    try:
        # The hub's client asks the network even for what it has, and a robot may have none.
        cached = [try_to_load_from_cache(name, file, revision=revision) for file in files]
        if all(isinstance(path, str) for path in cached):
            return Path(str(cached[0])).parent
        return Path(snapshot_download(name, revision=revision, allow_patterns=list(files)))
    except Exception as error:  # the hub's errors have no common base
        raise InputError(f"cannot download {name} from Hugging Face: {error}") from error
