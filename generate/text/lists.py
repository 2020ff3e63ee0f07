"""Prompt lists: a prompt on each line, or `alias = prompt`. Lines starting with # are comments."""

from __future__ import annotations

from functools import cache
from pathlib import Path
from typing import NamedTuple

from motion_gen.core.errors import InputError, quoted

from ..language import MAX_CHARACTERS

MAX_PROMPTS = 10_000
STARTER = Path(__file__).with_name("starter.txt")


class Listed(NamedTuple):
    """One line of a prompt list."""

    text: str
    alias: str = ""


def spelling(text: str) -> str:
    """The text in the form in which prompts are compared: without case, spacing or full stop."""
    return " ".join(text.casefold().split()).rstrip(".! ")


def parse_line(line: str) -> Listed:
    alias, _, text = line.partition("=") if "=" in line else ("", "", line)
    entry = Listed(text.strip(), alias.strip())
    if (
        not spelling(entry.text)
        or len(line) > MAX_CHARACTERS
        or not line.expandtabs().isprintable()
    ):
        rule = f"1 to {MAX_CHARACTERS} printable characters"
        raise InputError(f"{quoted(line)} is not a prompt of {rule}")
    return entry


def read_list(path: Path) -> list[Listed]:
    try:
        if path.stat().st_size > MAX_PROMPTS * MAX_CHARACTERS:
            raise InputError(f"{path} is too large for a list of at most {MAX_PROMPTS} prompts")
        lines = [" ".join(line.split()) for line in path.read_text("utf-8-sig").splitlines()]
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise InputError(f"{path} is not UTF-8 text; save it as UTF-8") from error
    entries = [parse_line(line) for line in lines if line and not line.startswith("#")]
    if not 0 < len(entries) <= MAX_PROMPTS:
        raise InputError(f"{path} has {len(entries)} prompts; give 1 to {MAX_PROMPTS}")
    meanings: dict[str, str] = {}
    for text, alias in entries:
        if alias and meanings.setdefault(spelling(alias), text) != text:
            raise InputError(f"{path} gives the alias {quoted(alias)} to two prompts")
    return entries


@cache
def starter() -> tuple[Listed, ...]:
    """The list that ships with the package."""
    return tuple(read_list(STARTER))
