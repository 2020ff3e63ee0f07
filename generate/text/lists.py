"""Prompt lists: on each line `alias = prompt {traits}`, of which only the prompt is needed.

Lines starting with # are comments.
"""

from __future__ import annotations

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

import yaml

from motion_gen.core.errors import InputError, quoted
from motion_gen.core.settings import parse

from ..actions.traits import Traits
from ..language import MAX_CHARACTERS

MAX_PROMPTS = 10_000
STARTER = Path(__file__).with_name("starter.txt")
_TRAITS = re.compile(r"(\{\w+:.*\})\s*$")


class Listed(NamedTuple):
    """One line of a prompt list."""

    text: str
    alias: str = ""
    traits: Traits | None = None


def spelling(text: str) -> str:
    """The text in the form in which prompts are compared: without case, spacing or full stop."""
    return " ".join(text.casefold().split()).rstrip(".! ")


def parse_line(line: str) -> Listed:
    alias, _, text = line.partition("=") if "=" in line else ("", "", line)
    text, traits = _TRAITS.split(text)[:2] if _TRAITS.search(text) else (text, "")
    if not spelling(text) or len(line) > MAX_CHARACTERS or not line.expandtabs().isprintable():
        rule = f"1 to {MAX_CHARACTERS} printable characters"
        raise InputError(f"{quoted(line)} is not a prompt of {rule}")
    return Listed(text.strip(), alias.strip(), _traits(traits) if traits else None)


def _traits(text: str) -> Traits:
    try:
        return parse(Traits, yaml.load(text, yaml.CSafeLoader))
    except (InputError, yaml.YAMLError, RecursionError) as error:
        raise InputError(f"the traits {quoted(text)} cannot be used: {error}") from error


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
    for text, alias, _ in entries:
        if alias and meanings.setdefault(spelling(alias), text) != text:
            raise InputError(f"{path} gives the alias {quoted(alias)} to two prompts")
    return entries


@cache
def starter() -> tuple[Listed, ...]:
    """The list that ships with the package."""
    return tuple(read_list(STARTER))


def starter_traits(text: str, aliases: list[str]) -> Traits | None:
    """Those of the starter list's prompt with this text, or else with one of these aliases."""
    known = _starter_traits()
    return next(filter(None, (known.get(spelling(name)) for name in (text, *aliases))), None)


@cache
def _starter_traits() -> dict[str, Traits | None]:
    return {spelling(name): each.traits for each in starter() for name in (each.text, each.alias)}
