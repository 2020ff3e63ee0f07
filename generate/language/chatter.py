"""Phrases that say nothing about the motion. Only these are ever left out of a command."""

from __future__ import annotations

import re

_ONLOOKERS = (
    r"(?:kids?|children|class|audience|crowd|guests?|visitors?|camera|photo|pic(?:ture)?|video"
    r"|guy|son|daughter|friends?|m[uo]m|dad|team|people|students|judges)"
)
_WHO = rf"(?:i|we|they|everyone|everybody|people|(?:the|my|our) (?:\w+ ){{0,2}}{_ONLOOKERS})"
_REST_OF_PHRASE = r"(?:(?!\b(?:and|then|but|while|after|before|so)\b)[^,.;!?])*"
_OPENINGS = (
    r"(?:hi|hello|hiya|hey|welcome(?: back)?|good (?:morning|afternoon|evening)|excuse me|sorry"
    r"|actually|well|right(?: then)?(?=[,!] (?!then|and|left|one|two|three|\d)\w+ \w+ \w))"
    r"(?: robot| there)?[,!.]",
    rf"(?:(?:we're|we are|i'm|i am|it's|this is) (?:at|from|my|our)|sorry (?:for|about) (?:my|the))"
    rf"\b{_REST_OF_PHRASE}[,.!]",
    r"(?:(?:cue|step|scene|trial|test) \d+|next (?!left|right)\w+):",
    r"(?:actually|sorry)(?= \w)",
)
_ANYWHERE = (
    r"go ahead and(?! then)",
    r"(?:would|do) you mind",
    r"(?:is it|would it be) (?:all right|ok|okay|possible|great|nice) (?:if you|(?:for you )?to)",
    r"if you (?:would|can|could|please|like|will)(?=\W*$|,)",
    rf"{_WHO}(?: would|'d)? (?:wants?|love|like|needs?) "
    r"(?:to (?:see|watch) you|it if you|you(?: to)?)",
    rf"{_WHO} (?:will|would) (?:love|like) (?:it|that)(?=\W*$)",
    rf"so (?:that )?{_WHO} (?:can|could|may)\b{_REST_OF_PHRASE}",
    rf"for (?:us|me|everyone|(?:the|my|our) (?:\w+ ){{0,2}}{_ONLOOKERS})(?! (?:to|of)\b)",
    r"(?:i'?m|we'?re) (?:taking a (?:photo|pic(?:ture)?)|filming|recording)",
    r"in that order|i guess|when(?:ever)? you(?:'re| are) ready",
    r"nice and|(?:thanks|thank you) (?:so|very) much",
)
_CHATTER = re.compile(
    rf"^(?:(?:{'|'.join(_OPENINGS)}) ?)+|(?<![\w'])(?:{'|'.join(_ANYWHERE)})(?![\w'])", re.I
)


def without_chatter(text: str) -> str:
    """The text as it is if nothing else would be left: "hello" alone asks for a wave."""
    rest = " ".join(_CHATTER.sub(" ", text).split()).strip(" ,")
    return rest if re.search(r"\w", rest) else text
