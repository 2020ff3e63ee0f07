"""Sentences to train the text head on, spun from `phrasings.yaml`."""

from __future__ import annotations

import random
import re
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from motion_gen.generate.builtin.head import OTHER
from motion_gen.generate.builtin.library import plain

_REQUESTS = [
    *["{}"] * 9, "please {}", "{} please", "can you {}?", "could you {} for me", "now {}",
    "robot, {}", "i want you to {}", "i'd like to see you {}", "{} now!", "go ahead and {}",
    "try to {}", "ok, {}", "let's {}", "would you {}", "just {}", "time to {}", "{} right now",
    "show me how you {}", "{}.", "hey, {} a bit", "do your best to {}", "pretend to {}",
    "it would be great if you could {}", "your task is to {}",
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
    " for the camera", " in the hallway", " before lunch", " after the game", " on the stage",
    " for our guests", " near the door", " as best you can", " for the children", " in the street",
    " like you mean it", " for us", " again", " when ready", " at the station",
]  # fmt: skip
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
    for action, lists in _read("phrasings").items():
        rng = random.Random(f"{seed} {action}")  # so a change to one leaves the others alone
        phrases = [(kind, p.strip()) for kind, text in lists.items() for p in text.split(";")]
        weights = [(1 + phrase.count("|")) ** 0.8 for _, phrase in phrases]
        count = each * (40 if action == OTHER else 1)
        for kind, phrase in phrases + rng.choices(phrases, weights, k=count):
            text = _spun(phrase, rng)
            result[plain(worded(text, rng) if kind == "verbs" else text)] = action
    held_out = _read("held_out")
    for text in chain(*held_out["actions"].values(), held_out["off_topic"]):
        result.pop(plain(str(text)), None)
    return [Sentence(*item) for item in result.items()]


def validation_sentences() -> list[Sentence]:
    return [
        Sentence(plain(t), action) for action, texts in _read("validation").items() for t in texts
    ]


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
