import math

import pytest

from motion_gen.core.errors import InputError
from motion_gen.generate.phrases import Phrase, interpret


@pytest.mark.parametrize(
    "text",
    [
        "stop", "STOP!", "please stop walking", "Halt.", "freeze", "ｓｔｏｐ", "stand still",
        "wait", "whoa whoa", "no", "don't walk", "Don’t walk forward", "do not move", "dont run",
        "never wave", "no more dancing", "please don't walk for 3 seconds", "you must not jog",
        "A person does not walk", "walk and then stop", "don't walk or run", "don't stop",
        "don't walk and don't wave", "don't, under any circumstances, walk", "don't... walk",
        "walking is not allowed", "walk? no", "I don't want you to dance",
    ],
)  # fmt: skip
def test_these_stop(text):
    assert interpret(text).stop


@pytest.mark.parametrize(
    ("text", "phrase"),
    [
        ("  walk \n forward ", Phrase("walk forward")),
        ("A person walks and stops.", Phrase("A person walks and stops.")),
        ("walk, don't run", Phrase("walk")),
        ("don't run, just walk", Phrase("walk")),
        ("do not run but walk for 2 s", Phrase("walk", seconds=2)),
        ("walk without waving", Phrase("walk")),
        ("dance for 2.5 seconds", Phrase("dance", seconds=2.5)),
        ("dance for 2,5 s and then stop", Phrase("dance", seconds=2.5)),
        ("for half a minute march", Phrase("march", seconds=30)),
        ("jog for 1 minute 30 seconds", Phrase("jog", seconds=90)),
        ("wave two hands", Phrase("wave two hands")),
        ("stand on two feet", Phrase("stand on two feet")),
        ("raise your left arm 90 degrees", Phrase("raise your left arm 90 degrees")),
        ("turn your head 30 degrees", Phrase("turn your head 30 degrees")),
        ("kimodo_01_single_text_prompt", Phrase("kimodo_01_single_text_prompt")),
    ],
)
def test_what_is_left_for_the_model(text, phrase):
    assert interpret(text) == phrase


@pytest.mark.parametrize(
    ("text", "style", "goal"),
    [
        ("walk forward 2 m", "walk", (2, 0, 0)),
        ("sneak ahead 150cm", "sneak", (1.5, 0, 0)),
        ("take two steps back", "", (-0.5, 0, 0)),
        ("Sidestep right one metre", "", (0, -1, 0)),
        ("turn right 45°", "", (0, 0, -math.pi / 4)),
        ("A person takes a few steps backward", "", (-0.75, 0, 0)),
        ("A person turns left 45 degrees", "", (0, 0, math.pi / 4)),
        ("turn around", "", (0, 0, math.pi)),
    ],
)
def test_distances_and_angles_become_routes(text, style, goal):
    phrase = interpret(text)
    assert (phrase.text, phrase.route.goal) == (style, pytest.approx(goal, abs=2e-3))


def test_more_than_half_a_turn_is_a_timed_turn():
    phrase = interpret("turn right 360 degrees")
    assert phrase.route.turn * phrase.seconds == pytest.approx(-2 * math.pi)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("\t ", "empty"),
        ("x" * 1001, "limit 1000"),
        ("walk for 0 s", "above zero"),
        ("walk -2 m", "above zero"),
        ("walk 1,000 cm", "ambiguous"),
        ("walk 2 m and turn left 90 degrees", "one command at a time"),
        ("walk 2 m and turn left", "one command at a time"),
        ("walk 2 m then go back 1 m", "one command at a time"),
        ("walk 2 m in a circle", "one command at a time"),
        ("walk forward and left 2 m", "one command at a time"),
    ],
)
def test_unusable_text_says_why(text, cause):
    with pytest.raises(InputError, match=cause):
        interpret(text)
