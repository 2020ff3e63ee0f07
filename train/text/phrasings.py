"""Sentences to train the text head on: spun from `phrasings.yaml`, and written whole."""

from __future__ import annotations

import random
import re
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from motion_gen.generate.builtin.head import OTHER
from motion_gen.generate.builtin.library import plain, read_actions
from motion_gen.generate.builtin.source import SHIPPED

_REQUESTS = [
    *["{}"] * 9, "please {}", "{} please", "can you {}?", "could you {} for me", "now {}",
    "robot, {}", "i want you to {}", "i'd like to see you {}", "{} now!", "go ahead and {}",
    "try to {}", "ok, {}", "let's {}", "would you {}", "just {}", "time to {}", "{} right now",
    "show me how you {}", "{}.", "hey, {} a bit", "do your best to {}", "pretend to {}",
    "it would be great if you could {}", "your task is to {}", "{} pls", "pls {}", "{} lol",
    "um {}", "{}, thanks", "can u {}", "{} buddy",
]  # fmt: skip
# Any of these goes with any action, so that the head learns to listen to the verb.
_SUBJECTS = [
    *["a person"] * 8,
    "a man",
    "a woman",
    "someone",
    "the robot",
    "the figure",
    "he",
    "she",
]
_ROLES = ["teacher", "nurse", "boy", "girl", "tourist", "worker", "policeman", "player", "visitor",
          "singer", "farmer", "captain", "kid", "swimmer", "sprinter", "chef", "lady", "coach",
          "performer", "student", "driver", "humanoid", "sailor", "host"]  # fmt: skip
_ENDINGS = [
    *[""] * 26, " calmly", " and then rests", " for a while", " once more", " in the park",
    " for the camera", " in the hallway", " on the stage",
    " for our guests", " near the door", " as best you can", " for the children", " in the street",
    " like you mean it", " for us", " again", " at the station",
]  # fmt: skip
_PACES = [*["{}"] * 16, "{} slowly", "slowly {}", "{} quickly", "quickly {}"]
_DOUBLED = {"run", "jog", "trot", "step", "sidestep", "spin", "clap", "shrug", "squat", "strut",
            "get", "put", "sit", "swim", "hop", "skip", "jab", "hit", "scan", "plod", "rub", "tip",
            "spar", "drag", "lug", "slap", "drop", "cut", "bop", "flag", "snap",
            "grab", "mop", "swat", "bob", "sob", "sip", "chat", "chug"}  # fmt: skip


class Sentence(NamedTuple):
    """A training sentence, and the action that it asks for."""

    text: str
    action: str


def sentences(each: int, seed: int) -> list[Sentence]:
    """About `each` for an action and forty times as many for the rest. None is held out."""
    result = {}
    walks = {name for name, each in read_actions(SHIPPED).items() if each.traits.kind == "walk"}
    for action, lists in _read("phrasings").items():
        rng = random.Random(f"{seed} {action}")  # so a change to one leaves the others alone
        phrases = [(kind, p.strip()) for kind, text in lists.items() for p in text.split(";")]
        weights = [(1 + phrase.count("|")) ** 0.8 for _, phrase in phrases]
        count = each * (40 if action == OTHER else 1)
        for kind, phrase in phrases + rng.choices(phrases, weights, k=count):
            text = _spun(phrase, rng)
            if kind == "verbs":
                text = worded(text, rng)
                text = text if action in walks else rng.choice(_PACES).format(text)
            result[plain(text)] = action
    return _not_held_out(result)


def written_sentences() -> list[Sentence]:
    """Those of `sentences.yaml`, on each side that they have. None is held out."""
    return _not_held_out(
        {
            plain(text.replace("SIDE", side)): action
            for action, texts in _read("sentences").items()
            for text in texts.split(";")
            for side in ("left", "right")
        }
    )


def _not_held_out(actions_by_text: dict[str, str]) -> list[Sentence]:
    held_out = _read("held_out")
    tests = {plain(str(t)) for t in chain(*held_out["actions"].values(), held_out["off_topic"])}
    return [Sentence(*item) for item in actions_by_text.items() if item[0] not in tests]


def _spun(phrase: str, rng: random.Random) -> str:
    """With one of each choice, and a side."""
    text = re.sub(r"\(([^()]*\|[^()]*)\)", lambda m: rng.choice(m[1].split("|")), phrase)
    return text.replace("SIDE", rng.choice(["left", "right"]))


def _read(name: str) -> dict[str, Any]:
    return dict(yaml.safe_load(Path(__file__).with_name(f"{name}.yaml").read_text()))


def worded(phrase: str, rng: random.Random) -> str:
    """As a request, or as a description of someone doing it."""
    phrase += rng.choice(_ENDINGS)
    if rng.random() < 0.6:
        return rng.choice(_REQUESTS).format(phrase)
    verb, _, rest = phrase.partition(" ")
    rest = re.sub(r"\byour\b", rng.choice(["their", "his", "her"]), rest).replace(
        "you are", "they are"
    )
    verb = _third_person(verb) if rng.random() < 0.65 else f"is {_participle(verb)}"
    role = f"{rng.choice(['the', 'a'])} {rng.choice(_ROLES)}"
    return f"{rng.choice([role, rng.choice(_SUBJECTS)])} {verb} {rest}"


def described(phrase: str) -> str:
    """In the form of the prompts that ARDY models are given: "A person waves their hand"."""
    verb, _, rest = re.sub(r"\byour\b", "their", phrase).partition(" ")
    return f"A person {_third_person(verb)} {rest}".strip()


def _third_person(verb: str) -> str:
    if verb in ("be", "have"):
        return "is" if verb == "be" else "has"
    if re.search("[^aeou]y$", verb):
        return verb[:-1] + "ies"
    return verb + ("es" if re.search("(s|x|ch|sh|o)$", verb) else "s")


def _participle(verb: str) -> str:
    if verb in _DOUBLED:
        return verb + verb[-1] + "ing"
    return re.sub("(?<=..[^oe])e$", "", verb) + "ing"
