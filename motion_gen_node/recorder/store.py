"""What the recorder keeps: a window of messages in memory, and files within a budget on disk."""

from __future__ import annotations

import shutil
import time
from collections import deque
from collections.abc import Mapping, Sequence
from datetime import datetime, timezone
from pathlib import Path

import platformdirs

from motion_gen.core.errors import InputError
from motion_gen.formats import recording
from motion_gen.formats.recording import Entry

from .settings import RecordingSettings

_MB = 1 << 20
_ENTRY_BYTES = 200  # what Python adds to each message
_ABANDONED_S = 3600  # a draft this old was left by a killed process


class Window:
    """The newest entries, within a time and a size."""

    def __init__(self, settings: RecordingSettings) -> None:
        self._span_ns, self._room = settings.seconds * 1e9, settings.memory * _MB
        self.entries: deque[Entry] = deque()

    def add(self, entry: Entry) -> None:
        self.entries.append(entry)
        self._room -= len(entry.data) + _ENTRY_BYTES
        while self.entries and (
            self._room < 0 or entry.time_ns - self.entries[0].time_ns > self._span_ns
        ):
            self._room += len(self.entries.popleft().data) + _ENTRY_BYTES


class Shelf:
    """It deletes only older `fault-*.mcap` files, and only once a newer one is safely written."""

    def __init__(self, settings: RecordingSettings) -> None:
        self._settings = settings
        default = platformdirs.user_state_path("motion_gen") / "recordings"
        self.folder = Path(settings.folder or default).expanduser().absolute()

    def save(self, entries: Sequence[Entry], notes: Mapping[str, str], asked: bool) -> Path:
        """Raises `InputError`, and changes nothing, if there is no room."""
        try:
            return self._save_asked(entries, notes) if asked else self._save_fault(entries, notes)
        except OSError as error:
            raise InputError(f"cannot use {self.folder}: {error.strerror}") from error

    def _save_asked(self, entries: Sequence[Entry], notes: Mapping[str, str]) -> Path:
        most = self._settings.saved_disk
        if sum(file.stat().st_size for file in self._files("saved")) >= most * _MB:
            raise InputError(
                f"{self.folder} holds {most:g} MB of saved recordings: "
                "move some, or raise recording.saved_disk"
            )
        return self._write("saved", entries, notes)

    def _save_fault(self, entries: Sequence[Entry], notes: Mapping[str, str]) -> Path:
        path = self._write("fault", entries, notes)
        room = self._settings.fault_disk * _MB - path.stat().st_size
        for older in sorted(set(self._files("fault")) - {path}, reverse=True):
            room -= older.stat().st_size
            if room < 0:
                older.unlink(missing_ok=True)
        return path

    def _write(self, kind: str, entries: Sequence[Entry], notes: Mapping[str, str]) -> Path:
        for draft in self.folder.glob(".partial-*"):
            if time.time() - draft.stat().st_mtime > _ABANDONED_S:
                shutil.rmtree(draft, ignore_errors=True)
        path = self.folder / f"{kind}-{datetime.now(timezone.utc):%Y%m%dT%H%M%S.%f}Z.mcap"
        recording.write(path, entries, notes)
        return path

    def _files(self, kind: str) -> list[Path]:
        return list(self.folder.glob(f"{kind}-????????T??????.??????Z.mcap"))
