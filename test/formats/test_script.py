import math

import pytest

from motion_gen.core.errors import InputError
from motion_gen.formats.script import read_script

CLEAN = """\
steps:
  - walk forward
  - {text: march, goal: [1, 2, 90], via: [[1, 0]], seed: 3, expect: arrived}
  - {velocity: [0.3, 0, 45], seconds: 2}
  - wait: 1.5
  - {clip: "007", relative: true, constraints: [{time: 2, left_hand: [0.3, 0.2, 1]}]}
  - no
vary: {seeds: 2, payload: 3}
"""


def read(tmp_path, text, encoding="utf-8"):
    path = tmp_path / "script.yaml"
    path.write_bytes(text.encode(encoding))
    return read_script(path)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (CLEAN, "utf-8"),
        (CLEAN.replace("\n", "\r\n\r\n"), "utf-8-sig"),
        ("# A title\n" + CLEAN.replace("steps", "Steps").replace("goal", "GOAL"), "utf-16"),
    ],
)
def test_each_kind_of_step(tmp_path, text, encoding):
    script = read(tmp_path, text, encoding)
    walk, march, drive, wait, clip, word = (step.intent for step in script.steps)
    assert (walk.text, march.text, clip.text, word.text) == ("walk forward", "march", "007", "no")
    assert (march.route.goal, march.route.via.tolist()) == ((1, 2, math.pi / 2), [[1, 0]])
    assert (drive.route, drive.seconds, wait.seconds) == ((0.3, 0, math.pi / 4), 2, 1.5)
    assert (clip.constraints[0].limb, march.seed) == ("left_hand", 3)
    assert [step.relative for step in script.steps].index(True) == 4
    assert (script.variations.seeds, script.variations.payload) == (2, [3])


def test_a_bare_list_is_a_script(tmp_path):
    assert len(read(tmp_path, "- walk\n- wait: 1").steps) == 2


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "steps"),
        ("- walk\n- gaol: [1, 2, 3]", "step 2: bad key gaol"),
        ("- goal: [1, 2]", "step 1: bad key goal"),
        ("- goal: [1, .nan, 0]", "step 1: bad key goal"),
        ("- text: walk\n  text: bow", "repeated"),
        ("- velocity: [1, 0, 0]", "needs seconds"),
        ("- {wait: 1, text: bow}", "stands alone"),
        ("- via: [[1, 1]]", "needs a goal"),
        ("- constraints: [{time: 1}]", "needs a waypoint or a limb"),
        ("- &a [x]\n- *a", "aliases"),
        ("[" * 5000, "nesting"),
        ("steps: [walk]\nvary: {payload: [0, 1, 200]}", "vary.payload.2"),
        ("steps: [walk]\nvary: {seeds: 99999}", "10000 runs"),
        ("version: 2\nsteps: [walk]", "version"),
        ("- [unclosed", "line 1"),
    ],
)
def test_mistakes_are_named(tmp_path, text, cause):
    with pytest.raises(InputError, match=cause):
        read(tmp_path, text)


def test_version_one_may_be_stated(tmp_path):
    assert len(read(tmp_path, "version: 1\nsteps: [walk]").steps) == 1
