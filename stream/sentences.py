"""Cutting a sentence into its actions, and telling what the arms do from what the legs do."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import NamedTuple

from motion_gen.core.errors import MotionGenError, Refused, quoted
from motion_gen.generate.catalog import Catalog
from motion_gen.generate.language import Clause, Modifier, measured_travel, read
from motion_gen.generate.language.reader import action_parts
from motion_gen.generate.language.request import WAYS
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
    r"(?:(?:now|please|ok|okay|thanks|you can|and),? )*"
    r"(?:(?:release|relax|drop) (?:the|that|your) (?:pose|hold|arms?|hands?)"
    r"|release|let go|relax"
    r"|(?:lower|drop|rest) (?:(?:both|your|the) )*(?:arms?|hands?)"
    r"|(?:put )?(?:(?:both|your|the) )*(?:arms?|hands?) (?:back )?down)"
    r"(?:,? (?:now|please|thanks))*\W*",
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
            is_as_typed = texts[0] == request.clauses[0].text and not _WHILE.search(texts[0])
            return [self._wording(text if is_as_typed else texts[0], has_route)]
        for part in texts:
            self._check_is_no_aside(part, text)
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
            return (
                None if measured_travel(request.only()) else self.catalog.describe(request.untimed)
            )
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
        if len(pieces) == 1:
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

    def _check_is_no_aside(self, part: str, sentence: str) -> None:
        """What only commas set off must name its action: "salute, soldier" asks for no march."""
        spelt = r"\W+".join(re.findall(r"\w+", part))
        set_off = rf"(^|[,.!:] ){spelt}([,.!:](?! (and|then)\b)|\W*$)"
        info, words = self.describe(part), read(part).clauses[0].words
        if not (info and words and re.search(set_off, sentence)):
            return
        named = any(word[:4] == each[:4] for word in words for each in info.name.split())
        if not (named or words[0] in TRAVEL | TURNING):
            raise Refused(f'is {quoted(part)} an action? Put "then" beside it, or leave it out')

    def _wording(self, text: str, has_route: bool) -> Wording:
        if _RELEASE.fullmatch(text):
            return Wording(releases=True)
        halves = _WHILE.split(text, 1)
        if carried := _CARRY.search(text):
            others = [half for half in halves if carried[0] not in half]
            walks = carried["verb"].lower() == "carry" and not others
            rest = " ".join([*others, *(h for h in halves if carried[0] in h)])
            legs = rest.replace(carried[0], "walk" if walks else "").strip(" ,.!")
            legs = "" if legs and not _says_something(legs) else legs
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


def _says_something(text: str) -> bool:
    return any(clause.words or clause.modifiers for clause in read(text).clauses)


def _is_plain(text: str) -> bool:
    """Whether it is a release, a timed wait or an exact turn, which are no source's actions."""
    request = read(text)
    if _RELEASE.fullmatch(text) or request.untimed.lower() in ("wait", "wait for"):
        return True
    return len(request.clauses) == 1 and measured_travel(request.only()) is not None


def _completed(text: str, before: str) -> str:
    """ "Then your right" takes its verb from the action before it, and "then 1 m more" its way."""
    clause, earlier = read(text).only(), read(before).only()
    if clause.words or _RELEASE.fullmatch(text):
        return text
    if clause.has(Modifier.DISTANCE, Modifier.ANGLE, Modifier.SLIGHT):
        is_alike = clause.has(Modifier.ANGLE) == (not TURNING.isdisjoint(earlier.words))
        if clause.has(*WAYS) or not is_alike or "take" in text.lower():
            return text
        return " ".join([text, *(earlier.modifiers[way] for way in WAYS if earlier.has(way))])
    if not (earlier.words and clause.has(*WAYS)):
        raise Refused(f"{quoted(text)} does not say what to do")
    limb = "" if clause.has(Modifier.HAND) else earlier.modifiers.get(Modifier.HAND, "")
    return " ".join([*earlier.words, text, limb]).strip()


def _with_quarter_turn(text: str) -> str:
    """On the way through a sentence, a bare "turn left" is exact, with every model."""
    clause = read(text).only()
    is_bare = clause.words == ("turn",) and clause.side and len(clause.modifiers) == 1
    return f"{text.rstrip('.!')} 90 degrees" if is_bare else text
