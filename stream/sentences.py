"""Cutting a sentence into its actions, and telling what the arms do from what the legs do."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import NamedTuple

from motion_gen.core.errors import MotionGenError, Refused, quoted
from motion_gen.generate.catalog import Catalog
from motion_gen.generate.language import Clause, Modifier, read
from motion_gen.generate.language.reader import action_parts
from motion_gen.generate.language.vocabulary import TRAVEL, TURNING
from motion_gen.generate.source import ActionInfo

PASSING_S = 3.0  # of an action with no end of its own, when the sentence goes on to another
TRAVELLING_KINDS = ("walk", "style", "turn")
_AMOUNTS = Modifier.DISTANCE, Modifier.ANGLE, Modifier.DURATION
_WHILE = re.compile(r",? (?:while|whilst|as)(?: you(?: are|'re)?)? ", re.I)
_CARRY = re.compile(
    r"\b(?P<verb>carry(?:ing)?|hold(?:ing)?) (?P<what>(?:an?|the|this|that|my) "
    r"(?:\w+ )?(?:tray|box|crate|package|parcel|basket|plate))\b",
    re.I,
)
_RELEASE = re.compile(
    r"(?:(?:now|please|ok|okay),? )*(?:release|let go|relax(?: your arms)?"
    r"|(?:lower|drop|rest) (?:(?:both|your|the) )*(?:arms?|hands?)"
    r"|(?:put )?(?:(?:both|your|the) )*(?:arms?|hands?) (?:back )?down)(?:,? (?:now|please))*\W*",
    re.I,
)


class Wording(NamedTuple):
    """One action of a sentence. Any of these may be empty."""

    legs: str = ""  # or the whole body
    gesture: str = ""  # of the upper body, meanwhile
    hold: str = ""  # a gesture whose pose is kept
    carry: str = ""  # what is carried
    releases: bool = False
    is_passing: bool = False  # its duration is not the user's: the sentence goes on to another


@dataclass(frozen=True)
class SentenceReader:
    """The catalog tells it which words are actions, and which of those leave the legs free."""

    catalog: Catalog

    def actions(self, text: str, has_route: bool) -> list[Wording]:
        """In order. `has_route` says that the legs have been given somewhere to go."""
        request = read(text)
        is_measured = any(clause.has(*_AMOUNTS) for clause in request.clauses)
        if self.catalog.clips.knows(text) or (self.catalog.takes_free_prompts and not is_measured):
            return [Wording(text)]
        texts = [part for clause in request.clauses for part in self._parts(clause)]
        if len(texts) == 1:
            is_as_typed = texts[0] == request.clauses[0].text
            return [self._wording(text if is_as_typed else texts[0], has_route)]
        for index in range(1, len(texts)):
            texts[index] = _completed(texts[index], texts[index - 1])
        *earlier, last = (self._wording(_with_quarter_turn(each), has_route) for each in texts)
        return [*map(self._with_end, earlier), last]

    def describe(self, text: str) -> ActionInfo | None:
        """None for a measured move, a free prompt, and words that are not one known action."""
        request = read(text)
        is_measured = any(c.has(Modifier.DISTANCE, Modifier.ANGLE) for c in request.clauses)
        if self.catalog.takes_free_prompts or is_measured or not request.untimed:
            return None
        try:
            return self.catalog.describe(request.untimed)
        except MotionGenError:
            return None

    @staticmethod
    def carried(text: str) -> str:
        """ "A tray" of "carry a tray"; empty if the text is anything else."""
        match = _CARRY.fullmatch(text)
        return match["what"] if match else ""

    def _parts(self, clause: Clause) -> list[str]:
        """ "Bow and wave" is two actions; "walk and wave" is two at once; some are one."""
        pieces = action_parts(clause.text)
        if len(pieces) == 1 or clause.has(Modifier.BOTH, Modifier.TO_AND_FRO):
            return [clause.text]
        first, *others = infos = [self.describe(piece) for piece in pieces]
        if not all(info or _is_plain(piece) for info, piece in zip(infos, pieces, strict=True)):
            return [clause.text]
        is_open_walk = first and first.lasting and not read(pieces[0]).only().seconds
        if is_open_walk and len(others) == 1 and self._is_upper_body(pieces[1]):
            return [" while ".join(pieces)]
        if len({info and info.name for info in infos}) == 1 and len(set(pieces)) > 1:
            return [clause.text]  # "hi, wave"
        return pieces

    def _wording(self, text: str, has_route: bool) -> Wording:
        if _RELEASE.fullmatch(text):
            return Wording(releases=True)
        halves = _WHILE.split(text, 1)
        if carried := _CARRY.search(text):
            others = [half for half in halves if carried[0] not in half]
            walks = carried["verb"].lower() == "carry" and not others
            rest = " ".join([*others, *(h for h in halves if carried[0] in h)])
            legs = rest.replace(carried[0], "walk" if walks else "").strip(" ,.!")
            is_timed_stand = legs and not walks and not read(legs).untimed
            return Wording(f"wait {legs}" if is_timed_stand else legs, carry=carried["what"])
        for arms, legs in (halves, halves[::-1]) if len(halves) == 2 else [(text, "")]:
            if not self._is_upper_body(arms) or (legs and not self._travels(legs)):
                continue
            request, clause = read(arms), read(arms).only()
            if not (legs or has_route or (clause.has(Modifier.HOLD) and not clause.seconds)):
                break
            if clause.seconds:
                legs = f"{legs or 'wait'} for {clause.seconds:g} s"
            if clause.has(Modifier.HOLD):
                return Wording(legs, hold=request.untimed)
            return Wording(legs, gesture=request.untimed)
        return Wording(text)

    def _is_upper_body(self, text: str) -> bool:
        info = self.describe(text)
        return info is not None and info.upper_body

    def _travels(self, text: str) -> bool:
        info, clause = self.describe(text), read(text).only()
        if info:
            return info.kind in TRAVELLING_KINDS
        return not (TRAVEL | TURNING).isdisjoint(clause.words) or clause.has(Modifier.DISTANCE)

    def _with_end(self, wording: Wording) -> Wording:
        """ "Dance" of "dance, then bow" must not go on for as long as it would alone."""
        text = wording.legs
        info = text and self.describe(text)
        if info and info.lasting and not read(text).only().has(Modifier.DURATION, Modifier.SLIGHT):
            return wording._replace(legs=f"{text} for {PASSING_S:g} s", is_passing=True)
        return wording


def _is_plain(text: str) -> bool:
    """Whether it is a release or a timed wait, which are no source's actions."""
    return bool(_RELEASE.fullmatch(text)) or read(text).untimed.lower() in ("wait", "wait for")


def _completed(text: str, before: str) -> str:
    """ "Then your right" takes its verb from the action before it."""
    clause, verbs = read(text).only(), read(before).only().words
    if clause.words or clause.has(Modifier.DISTANCE) or _RELEASE.fullmatch(text):
        return text
    if not (verbs and clause.has(Modifier.LEFT, Modifier.RIGHT, Modifier.FORWARD, Modifier.BACK)):
        raise Refused(f"{quoted(text)} does not say what to do")
    limb = "" if clause.has(Modifier.HAND) else read(before).only().modifiers.get(Modifier.HAND, "")
    return " ".join([*verbs, text, limb]).strip()


def _with_quarter_turn(text: str) -> str:
    """On the way through a sentence, a bare "turn left" is exact, with every model."""
    clause = read(text).only()
    is_bare = clause.words == ("turn",) and clause.side and len(clause.modifiers) == 1
    return f"{text.rstrip('.!')} 90 degrees" if is_bare else text
