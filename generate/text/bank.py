"""A folder of prompt vectors.

Each is `<SHA-256 of the prompt>.npy`, as in the cache of NVIDIA's implementation, which can be
used as it is. Ours add a `.json` beside it, with the text, aliases, encoder and traits.
"""

from __future__ import annotations

import hashlib
from pathlib import Path

import numpy as np
import platformdirs
from numpy.typing import NDArray
from pydantic import BaseModel, ValidationError

from motion_gen.core.errors import InputError
from motion_gen.core.files import atomic_path

from ..actions.traits import Action, Traits
from .lists import MAX_PROMPTS, spelling, starter, starter_traits

Vector = NDArray[np.float32]


class BankEntry(BaseModel):
    """What a bank records beside a prompt's vector."""

    text: str
    aliases: list[str] = []
    encoder: str = "unrecorded"
    traits: Traits | None = None

    def action(self, name: str = "") -> Action:
        """By default under its first alias. Without traits of its own it has the starter list's."""
        traits = self.traits or starter_traits(self.text, self.aliases) or Traits()
        return Action(name or (self.aliases or [self.text])[0], self.text, traits)


def digest(text: str) -> str:
    """The name of a prompt's files."""
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()


class PromptBank:
    """Reads and writes one such folder. It notices entries that another process adds."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._seen: dict[str, tuple[int, BankEntry]] = {}  # by file name, with its time of change
        self._names: dict[str, BankEntry] = {}
        self._read_at: int | None = None

    @classmethod
    def of(cls, folder: str | Path | None = None, create: bool = False) -> PromptBank:
        """The given folder, which must exist unless it is to be created, or the user's own."""
        if not folder:
            return cls(platformdirs.user_data_path("motion_gen") / "prompts")
        path = Path(folder).expanduser()
        if not path.is_dir() and (path.exists() or not create):
            raise InputError(f"the prompt bank {path} is not a folder")
        return cls(path)

    def entries(self) -> list[BankEntry]:
        """The entries whose text is known. NVIDIA's cache keeps no text, so it may have more."""
        named = {entry.text: entry for entry in self._index().values()}
        named.update({entry.text: entry for _, entry in self._seen.values()})
        return [named[text] for text in sorted(named)]

    def digests(self) -> set[str]:
        """The `digest` of every prompt that has a vector."""
        return {path.stem for path in self.folder.glob("[0-9a-f]" * 64 + ".npy")}

    def find(self, text: str) -> BankEntry | None:
        """The entry with these very words, or with them as an alias."""
        named = self._index().get(spelling(text))
        if named and spelling(named.text) != spelling(text):
            return named
        bare = text.strip().rstrip(".")
        forms = [
            words + end for words in (bare, bare.capitalize(), bare.lower()) for end in (".", "")
        ]
        for form in (text, *([named.text] if named else forms)):
            if self._path(form).exists():
                return self._entry(form)
        return None

    def vector(self, entry: BankEntry) -> Vector:
        path = self._path(entry.text)
        try:
            vector = np.array(np.load(path, mmap_mode="r"), dtype=np.float32).ravel()
        except (OSError, ValueError, EOFError) as error:
            raise InputError(f"the prompt vector {path} is damaged: {error}") from error
        if not np.isfinite(vector).all():
            raise InputError(f"the prompt vector {path} is damaged: it is not finite")
        return vector

    def add(
        self, text: str, vector: Vector, encoder: str, alias: str = "", traits: Traits | None = None
    ) -> None:
        """Stores a prompt, or replaces its vector. An alias leaves the prompt that had it."""
        names = self._index()
        if len(self._seen) >= MAX_PROMPTS and not self._path(text).exists():
            raise InputError(f"the prompt bank {self.folder} is full at {MAX_PROMPTS} prompts")
        owner = names.get(spelling(alias)) if alias else None
        if owner and owner.text != text:
            kept = [name for name in owner.aliases if spelling(name) != spelling(alias)]
            self._write(owner.model_copy(update={"aliases": kept}))
        aliases = dict.fromkeys([*self._entry(text).aliases, *filter(None, [alias])])
        with atomic_path(self._path(text)) as draft:
            np.save(draft, vector.astype(np.float32).reshape(1, -1))
        traits = traits or self._entry(text).traits
        self._write(BankEntry(text=text, aliases=list(aliases), encoder=encoder, traits=traits))
        self._read_at = self.folder.stat().st_mtime_ns

    def _path(self, text: str) -> Path:
        return self.folder / f"{digest(text)}.npy"

    def _entry(self, text: str) -> BankEntry:
        return self._seen.get(digest(text), (0, BankEntry(text=text)))[1]

    def _write(self, entry: BankEntry) -> None:
        path = self._path(entry.text).with_suffix(".json")
        with atomic_path(path) as draft:
            draft.write_text(entry.model_dump_json(indent=1, exclude_defaults=True), "utf-8")
        self._seen[path.stem] = path.stat().st_mtime_ns, entry
        self._name(entry)

    def _name(self, entry: BankEntry) -> None:
        self._names.update({spelling(name): entry for name in (entry.text, *entry.aliases)})

    def _index(self) -> dict[str, BankEntry]:
        """Entries by the `spelling` of their text and aliases."""
        changed = self.folder.stat().st_mtime_ns if self.folder.is_dir() else None
        if changed != self._read_at:
            present, self._names = self.digests(), {}
            self._seen = {name: seen for name in sorted(present) if (seen := self._read(name))}
            for text, alias, _ in starter():
                if digest(text) in present and digest(text) not in self._seen:
                    self._name(BankEntry(text=text, aliases=[alias]))
            for _, entry in self._seen.values():
                self._name(entry)
            self._read_at = changed
        return self._names

    def _read(self, name: str) -> tuple[int, BankEntry] | None:
        path = self.folder / f"{name}.json"
        try:
            changed, known = path.stat().st_mtime_ns, self._seen.get(name)
            if known and known[0] == changed:
                return known
            entry = BankEntry.model_validate_json(path.read_bytes())
        except FileNotFoundError:
            return None
        except (OSError, ValidationError) as error:
            raise InputError(f"{path} is damaged; delete it and add its prompt again") from error
        if digest(entry.text) != name:
            raise InputError(f"the text in {path} is not the one that was encoded; add it again")
        return changed, entry
