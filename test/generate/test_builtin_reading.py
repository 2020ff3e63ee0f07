import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from motion_gen.core.errors import MotionGenError, Refused
from motion_gen.core.intent import Intent
from motion_gen.generate.builtin.source import load_builtin


@pytest.fixture(scope="module")
def source():
    return load_builtin()


@pytest.fixture(scope="module")
def read(source):
    return lambda text: source.spec(Intent(text))


def test_every_listed_action_means_itself(source, read):
    assert len(source.actions()) >= 150
    assert [read(name).label for name in source.actions()] == source.actions()


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("WAVE YOUR LEFT HAND!!!", "wave left hand"),
        ("wave your left hand right now", "wave left hand"),
        ("wave your left and right hands", "wave both hands"),
        ("A person raises both arms.", "raise both hands"),
        ("walk left", "sidestep left"),
        ("walk forward and turn left", "veer left"),
        ("jog backwards", "jog backward"),
        ("march on the spot", "march on the spot"),
        ("sneak in a counter-clockwise circle", "sneak in a circle left"),
        ("limp on your left leg", "limp left"),
        ("hold your left arm up", "raise left hand, held"),
        ("run on the spot", "jog on the spot"),
        ("walk like a penguin, slowly", "waddle slowly"),
        ("raise your hand and wave", "wave right hand"),
    ],
)
def test_sides_and_directions_come_from_the_words(read, text, label):
    assert read(text).label == label


def test_left_and_right_are_opposite_routes(read):
    for text in ("sidestep {}", "turn {}", "veer {}", "jog in a circle to the {}"):
        left, right = (read(text.format(side)).velocity for side in ("left", "right"))
        assert left.left + left.turn > 0
        assert right == (left.forward, -left.left, -left.turn)


@pytest.mark.parametrize(
    "form",
    ["don't {}", "Don’t {}", "dont {}", "do not {}", "never {}", "you mustn't {}", "no, not {}",
     "anything but {}", "stop trying to {}", "A person does not {}"],
)  # fmt: skip
def test_a_negated_action_is_never_done(source, read, form):
    for prompt in source.actions():
        with pytest.raises(Refused, match="what not to do"):
            read(form.format(prompt))


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("make me a sandwich", "try: .+, .+, .+"),
        ("do a backflip", "try:"),
        ("lean back", "try:"),
        ("bow and then dance", "several actions"),
        ("sneak and wave", "several actions|'wave'"),
        ("point left with your right hand", "both left and right"),
        ("punch the person in front of you", "aimed at someone"),
        ("wave 0 times", "above zero"),
        ("bow backwards", "backward"),
        ("wave while jogging", "several actions|'jog'|'wave'"),
        ("wave your izquierda hand", "izquierda"),
        ("hold a shrug", "'hold'"),
        ("jump slowly", "speed"),
        ("skip backward", "only goes forward"),
        ("wave 60 times", "1 to 50 times"),
    ],
)
def test_refusals_say_why(read, text, reason):
    with pytest.raises(Refused, match=reason):
        read(text)


def test_counts_and_what_lasts(read):
    assert [read(t).times for t in ("bow", "bow twice", "do 5 squats", "clap three times")] == [
        1,
        2,
        5,
        3,
    ]
    assert all(read(text).lasting for text in ("walk", "dance", "box", "spin"))
    assert not any(read(text).lasting for text in ("bow", "turn left", "step back", "stand"))


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.text(min_size=1, max_size=1000))
def test_any_text_is_read_or_refused(read, text):
    try:
        assert read(text).label
    except MotionGenError as refusal:
        assert len(str(refusal)) < 800
