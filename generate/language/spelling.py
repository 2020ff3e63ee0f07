"""Repairing typos, where there is only one thing that they can mean."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

_LONG = 7  # letters, from which a wrong letter seldom makes another word
_KEY_WORDS = """
    left right forward forwards backward backwards back ahead sideways diagonally clockwise
    counterclockwise anticlockwise around circle both slowly quickly slightly little small
    walk turn step steps sidestep rotate stop freeze twice times second seconds minute minutes
    meter meters metre metres centimeter centimeters centimetre centimetres inches degree degrees
    three four five seven eight eleven twelve fifteen twenty thirty forty fifty sixty seventy
    eighty ninety hundred half quarter halt hold while move feet walking turning
"""
KEY_WORDS = tuple(_KEY_WORDS.split())
# What a slip in "left" or "right" can also be. Such a word is asked about, never repaired.
LIKE_A_SIDE = "lift loft lent lest let deft heft light might night sight fight tight rite write"
_REAL_WORDS = """
    bright fright wright cleft rights lefty head round aground bot mall urn tun sep top sop steep
    steeps stoop free breeze time ties mete there tree thee for our fur fou seen even fort sixth
    nine ninth sideway diagonal lightly sightly slight lowly slow quick circles circled cycle
    rotated rotates sidesteps decree decrees agree degreed quarters quartet charter hundreds
    sixteen weighty mighty eighth eights seventh freezer freezes froze minuet minuets metros
    forwarded backyard backyards peters meteor meteors inched itches niches pinches hal booth
    fifteenth seventeen secondly height weight mere aback old hat alt lath wile fee moe
    talking waking stalking walling balking tuning burning turing churning
"""
_NOT_TYPOS = frozenset([*KEY_WORDS, *LIKE_A_SIDE.split(), *_REAL_WORDS.split()])
_SAME_MEANING = str.maketrans("", "", "s")


def repaired(text: str) -> str:
    """The text, with typos in the words for sides, directions and amounts put right."""
    return re.sub(r"\b[A-Za-z]{3,20}\b", lambda word: _repair(word[0]), text)


def near_words(word: str, known: Sequence[str]) -> list[str]:
    """The known words that are one letter added, lost, changed or swapped away."""
    return [hit[0] for hit in process.extract(word, known, scorer=OSA.distance, score_cutoff=1)]


@lru_cache(maxsize=1024)
def _repair(typed: str) -> str:
    word = typed.lower()
    if word in _NOT_TYPOS:
        return typed
    meant = [key for key in near_words(word, KEY_WORDS) if _is_slip(word, key)]
    meanings = {"".join(sorted(key.translate(_SAME_MEANING))) for key in meant}  # metres, meter
    return meant[0] if len(meanings) == 1 else typed


def _is_slip(word: str, key: str) -> bool:
    """In a short word, only a lost, doubled or swapped letter: others too often make a word."""
    return len(key) >= _LONG or key in ("left", "right") or len(word) < len(key) or (
        set(word) == set(key) and word != key + "s"
    )  # fmt: skip
