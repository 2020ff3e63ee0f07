import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from motion_gen.core.errors import MotionGenError, Refused
from motion_gen.core.intent import Intent
from motion_gen.core.planar import Pose2
from motion_gen.generate.language import read
from motion_gen.stream.offline import Studio
from motion_gen.stream.resolution import resolve, why_stop
from motion_gen.stream.settings import PlannerSettings

SETTINGS = PlannerSettings()
ORIGIN = Pose2()


def resolved(text, at=ORIGIN):
    return resolve(Intent(text), at, SETTINGS)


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
    assert why_stop(Intent(text))


def test_a_stop_from_doubt_says_why():
    assert read("stop").stop == "told to stop"
    assert "'no'" in read("bring me a coffee, no sugar").stop
    assert "'not'" in read("wave, but not with your right hand").stop


@pytest.mark.parametrize(
    ("text", "phrase"),
    [
        ("  walk \n forward ", ("walk forward", None)),
        ("A person walks and stops.", ("A person walks and stops.", None)),
        ("walk, don't run", ("walk", None)),
        ("don't run, just walk", ("walk", None)),
        ("do not run but walk for 2 s", ("walk", 2)),
        ("walk without waving", ("walk", None)),
        ("dance for 2.5 seconds", ("dance", 2.5)),
        ("dance for 2,5 s and then stop", ("dance", 2.5)),
        ("for half a minute march", ("march", 30)),
        ("jog for 1 minute 30 seconds", ("jog", 90)),
        ("wave two hands", ("wave two hands", None)),
        ("stand on two feet", ("stand on two feet", None)),
        ("raise your left arm 90 degrees", ("raise your left arm 90 degrees", None)),
        ("turn your head 30 degrees", ("turn your head 30 degrees", None)),
        ("kimodo_01_single_text_prompt", ("kimodo_01_single_text_prompt", None)),
    ],
)
def test_what_is_left_for_the_model(text, phrase):
    intent = resolved(text)
    assert (intent.text, intent.seconds) == phrase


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
    intent = resolved(text)
    assert (intent.text, intent.route.goal) == (style, pytest.approx(goal, abs=2e-3))


ONES = ["", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
TENS = {20: "twenty", 30: "thirty", 40: "forty", 50: "fifty", 70: "seventy", 90: "ninety"}
METRES = {"m": 1, "metres": 1, "cm": 0.01, "centimeters": 0.01, "feet": 0.3048, "ft": 0.3048,
          "inches": 0.0254, "yards": 0.9144, "steps": 0.25, "small steps": 0.15}  # fmt: skip
WAYS = {"forward": (1, 0), "ahead": (1, 0), "back": (-1, 0), "backwards": (-1, 0),
        "left": (0, 1), "to your right": (0, -1), "to the lfet": (0, 1)}  # fmt: skip
TURNS = {"left": 1, "to the right": -1, "clockwise": -1, "counter-clockwise": 1, "rihgt": -1}
NUMBERS = st.one_of(
    st.integers(1, 1700).map(lambda n: (f"{n / 10:g}", n / 10)),
    st.integers(1, 9).map(lambda n: (ONES[n], n)),
    st.integers(1, 9).map(lambda n: (f"{ONES[n]} and a half", n + 0.5)),
    st.tuples(st.sampled_from(list(TENS)), st.sampled_from(" -"), st.integers(1, 9)).map(
        lambda n: (f"{TENS[n[0]]}{n[1]}{ONES[n[2]]}", n[0] + n[2])
    ),
)


@st.composite
def moves(draw):
    """A command, and the pose that it leads to."""
    number, value = draw(NUMBERS)
    if draw(st.booleans()):
        choices = ["turn", "rotate"], ["degrees", "deg"], TURNS
        verb, unit, way = (draw(st.sampled_from(list(each))) for each in choices)
        pose = Pose2(yaw=TURNS[way] * math.radians(value))
    else:
        choices = ["walk", "go", "A person moves"], METRES, WAYS
        verb, unit, way = (draw(st.sampled_from(list(each))) for each in choices)
        pose = Pose2(*(value * METRES[unit] * part for part in WAYS[way]))
    order = draw(
        st.sampled_from(["{0} {1} {2} {3}", "{0} {3} {1} {2}.", "please {0} {3} by {1} {2}"])
    )
    return order.format(verb, number, unit, way), pose


@settings(max_examples=150, deadline=None, derandomize=True)
@given(moves())
def test_any_amount_unit_and_direction_gives_its_goal(move):
    (text, pose), at = move, Pose2(1, -2, 0.7)
    if pose.distance > SETTINGS.goal_range + 1e-6:
        with pytest.raises(MotionGenError, match="limit"):
            resolved(text, at)
    elif pose.distance < SETTINGS.goal_range - 1e-6:
        assert at.to(resolved(text, at).route.goal) == pytest.approx(pose, abs=1e-6)


@pytest.fixture(scope="module")
def studio():
    return Studio(PlannerSettings(seed=0))


@pytest.mark.parametrize(
    ("text", "label", "end"),
    [
        ("Take a small step back", "walk back 0.15 m (gait)", (-0.15, 0, 0)),
        ("move ten inches to the rihgt", "walk right 0.254 m (gait)", (0, -0.254, 0)),
        ("turn twenty five degrees counter-clockwise", "turn left 25° (gait)", (0, 0, 25)),
        ("turn right 200 degrees", "turn right 200° (gait)", (0, 0, -200)),
    ],
)
def test_the_motion_ends_where_the_words_say(studio, text, label, end):
    made = studio.generate(text)
    qpos = made.motion.qpos
    turned = math.degrees(np.unwrap([Pose2.of(row).yaw for row in qpos])[-1])
    assert made.steps[0].label == label
    assert (*qpos[-1, :2], turned / 100) == pytest.approx((*end[:2], end[2] / 100), abs=0.03)


def test_a_duration_is_filled_or_refused(studio):
    made = studio.generate(Intent("wave your left hand for 5 seconds", seed=1))
    assert made.steps[0].label == "wave left hand for 5 s (builtin)"
    arm = made.motion.qpos[:, 7 + 15 : 7 + 22]
    assert np.abs(arm[100:125] - arm[0]).max() > 0.8
    with pytest.raises(Refused, match="'hold'"):
        studio.generate("hold a shrug for 10 seconds")


def test_a_clip_is_never_taken_for_a_prompt(studio):
    for intent in (Intent("wave", is_clip=True), Intent("clip: wave")):
        with pytest.raises(Refused, match="no clip 'wave'"):
            studio.generate(intent)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("\t ", "empty"),
        ("x" * 1001, "limit 1000"),
        ("walk for 0 s", "above zero"),
        ("walk -2 m", "above zero"),
        ("walk 1,000 cm", "ambiguous"),
        ("walk 2 m in a circle", "one command at a time"),
        ("walk forward and left 2 m", "one command at a time"),
    ],
)
def test_unusable_text_says_why(text, cause):
    with pytest.raises(MotionGenError, match=cause):
        resolved(text)
