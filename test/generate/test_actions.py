"""Traits in a prompt bank, as NVIDIA's models have them. Our checkpoint stands in for theirs."""

import math

import numpy as np
import pytest
from typer.testing import CliRunner

from motion_gen.cli.main import build
from motion_gen.core.errors import InputError, Refused
from motion_gen.core.intent import Course, Intent
from motion_gen.core.planar import Pose2
from motion_gen.generate.actions.counting import stroke_ends
from motion_gen.generate.actions.traits import Traits
from motion_gen.generate.builtin.encoder import SentenceEncoder
from motion_gen.generate.builtin.source import SHIPPED
from motion_gen.generate.text.bank import PromptBank
from motion_gen.generate.text.lists import parse_line, starter
from motion_gen.stream.offline import Studio
from motion_gen.stream.settings import PlannerSettings


@pytest.fixture(scope="module")
def studio(tmp_path_factory):
    """Its bank has no traits of its own, like those that were made before there were any."""
    bank, encoder = PromptBank(tmp_path_factory.mktemp("bank")), SentenceEncoder()
    for text, alias, _ in (*starter(), parse_line("salaam = A person bows.")):
        bank.add(text, encoder.prompt_vector(text), "test", alias)
    ardy = {"bank": str(bank.folder), "threads": 1}
    return Studio(PlannerSettings(model=str(SHIPPED / "checkpoint"), ardy=ardy, seed=0))


@pytest.mark.parametrize(
    ("text", "label", "lasting"),
    [
        ("bow", "bow", False),
        ("A person bows twice.", "bow 2 times", False),
        ("do 5 squats", "squat 5 times", False),
        ("salute with your left hand slowly", "salute, left slowly", False),
        ("wave your right hand", "wave right hand", False),
        ("sneak backward", "sneak backward", True),
        ("salaam", "salaam", True),
    ],
)
def test_words_modify_a_banks_actions(studio, text, label, lasting):
    action = studio.catalog.describe(text)
    assert (action.name, action.lasting) == (label, lasting)


@pytest.mark.parametrize("text", ["point up", "dance 3 times", "salaam twice", "bow to the left"])
def test_no_word_is_dropped_to_match_an_action(studio, text):
    with pytest.raises(Refused):
        studio.catalog.begin(Intent(text), 0)


def test_a_turn_ends_square_and_a_sentence_keeps_its_pace_and_distance(studio):
    assert Pose2.of(studio.generate("turn left").motion.qpos[-1]).yaw == pytest.approx(
        math.pi / 2, abs=0.05
    )
    motion = studio.generate("A person walks forward slowly 1.5 m.").motion
    assert motion.qpos[-1, 0] == pytest.approx(1.5, abs=0.05) and motion.seconds > 4.5


def test_a_prompt_that_makes_no_headway_gives_its_goal_to_the_gait(studio, monkeypatch):
    monkeypatch.setattr("motion_gen.generate.actions.feedback._PATIENCE_S", 1.0)
    intent = Intent("salaam", Course(Pose2(-1.5, -1, math.pi)), seed=0)
    made = studio.generate(intent)
    assert "gait took over" in made.steps[0].label and made.motion.seconds < 15


def test_traits_are_read_from_a_list_and_kept_in_a_bank(tmp_path):
    text, alias, traits = parse_line("hop = A person hops. {kind: body, stroke: jump}")
    assert (text, alias, traits) == ("A person hops.", "hop", Traits(kind="body", stroke="jump"))
    PromptBank(tmp_path).add(text, np.ones(4), "test", alias, traits)
    PromptBank(tmp_path).add(text, np.ones(4), "again")
    assert PromptBank(tmp_path).find("hop").traits == traits
    for bad in ("{kind: flying}", "{degrees: 90}", "{offsets: {left_knee: 1}}", "{kind: [}"):
        with pytest.raises(InputError, match="traits"):
            parse_line(f"A person hops. {bad}")


def test_strokes_are_counted_by_their_size_and_not_by_their_wobbles():
    bends = np.array([0, 0.1, 0, 0.5, 0.8, 0.6, 0.8, 0.3, np.nan, 0, 0.7, 0.1, 0.3])
    assert stroke_ends("bend", bends) == [7, 11]


def test_the_built_in_actions_are_listed_by_kind_and_searched(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    everything, found = (
        CliRunner().invoke(build(), ["prompts", "list", *words]).stdout for words in ([], ["KICK"])
    )
    assert {"walk", "gesture", "dance"} <= set(everything.splitlines())
    assert found == "sport\n  kick with left foot, kick with right foot\n"
