"""The user's folder of clips: which motion files it holds, and the names that ask for them.

The folder may change, or vanish, while the planner runs. Nothing here raises after start-up.
"""

from __future__ import annotations

import logging
import os
import re
import time
import unicodedata
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from motion_gen.core.errors import InputError

MAX_FILES = 10_000  # of any kind
MAX_LISTED = 500  # names on the status topic; any other clip can still be asked for
_SUFFIXES = (".csv", ".npz", ".pkl", ".bvh")
_TIMESTAMP_STEP_S = 2.0  # of the coarsest file system, FAT

log = logging.getLogger(__name__)


class _Listing(NamedTuple):
    names: list[str]  # sorted, without extensions
    files: dict[str, list[str]]  # by the `_key` of their name, with and without its extension
    version: tuple[int, int] | None = None  # the folder's inode and mtime; None: list it again


class ClipFolder:
    """A name matches in any letter case, and with spaces for underscores or dashes."""

    def __init__(self, folder: str) -> None:
        """An empty `folder` means no clips. Raises `InputError` if it cannot be listed."""
        self._folder = Path(folder).expanduser()
        self._is_set, self._is_readable = bool(folder), True
        self._listing = _Listing([], {})
        if self._is_set:
            self._update()

    def names(self) -> list[str]:
        """The first `MAX_LISTED` in alphabetical order; none while the folder is unreadable."""
        listing = self._current()
        return listing.names[:MAX_LISTED] if self._is_readable else []

    def find(self, text: str) -> list[Path]:
        """The files that `text` names. It is compared with the listing, never used as a path.

        While the folder is unreadable its last listing answers, so that a lost clip is refused
        instead of being taken for a prompt.
        """
        files, key = self._current().files, _key(text)
        found = {*files.get(key, ()), *files.get(key.removeprefix("play "), ())}
        return [self._folder / name for name in sorted(found)]

    def _current(self) -> _Listing:
        if self._is_set:
            try:
                self._update()
                self._is_readable = True
            except InputError as error:
                if self._is_readable:
                    log.warning("%s", error)
                self._is_readable = False
        return self._listing

    def _update(self) -> None:
        """Costs one `stat` unless the folder has changed."""
        try:
            stat = self._folder.stat()
            version = stat.st_ino, stat.st_mtime_ns
            if version == self._listing.version:
                return
            # A further change this soon after the last could leave the timestamp as it is.
            is_recent = abs(time.time() - stat.st_mtime) < _TIMESTAMP_STEP_S
            with os.scandir(self._folder) as entries:
                found = [entry.name for entry in islice(entries, MAX_FILES + 1)]
        except FileNotFoundError as error:
            raise InputError(f"the clips folder {self._folder} does not exist") from error
        except OSError as error:
            why = error.strerror
            raise InputError(f"cannot list the clips folder {self._folder}: {why}") from error
        if len(found) > MAX_FILES:
            raise InputError(f"the clips folder {self._folder} has more than {MAX_FILES} files")
        self._listing = _listed(found)._replace(version=None if is_recent else version)


def valid_text(text: str) -> str:
    r"""With the bytes of a file name that are not UTF-8 spelled out, as in `caf\xe9`."""
    return text.encode(errors="surrogateescape").decode(errors="backslashreplace")


def _listed(file_names: list[str]) -> _Listing:
    names: set[str] = set()
    files: dict[str, list[str]] = {}
    for file_name in file_names:
        stem, dot, extension = valid_text(file_name).rpartition(".")
        if stem and dot + extension.lower() in _SUFFIXES:
            names.add(stem)
            for name in (stem, stem + dot + extension):
                files.setdefault(_key(name), []).append(file_name)
    return _Listing(sorted(names), files)


def _key(name: str) -> str:
    return re.sub(r"[\s_-]+", " ", unicodedata.normalize("NFKC", name).casefold()).strip()
