import random

import pytest

from motion_gen.cli.teleop.keys import (
    FIRST_HOLD_S,
    MOVES,
    REPEAT_HOLD_S,
    SPEEDS,
    Repeats,
    velocity_of,
)
from motion_gen.cli.teleop.wording import plainly
from motion_gen.core.errors import Violation
from motion_gen.core.limits import Limits


@pytest.mark.parametrize("seed", range(200))
def test_a_held_key_never_lapses_on_any_keyboard_or_link(seed):
    rng, repeats = random.Random(seed), Repeats()
    delay_s, period_s = rng.uniform(0.2, 0.66), rng.uniform(0.02, 0.1)
    taps = [-0.11 * n for n in range(rng.randrange(3), 0, -1)]
    pressed = [*taps, 0.0, *(delay_s + n * period_s for n in range(100))]
    arrived_s, until_s = -1.0, 1.0
    for time_s in pressed:
        arrived_s = max(arrived_s, time_s + (rng.uniform(0, 0.12) if rng.random() < 0.1 else 0))
        assert arrived_s < until_s
        until_s = arrived_s + repeats.hold_s("w", arrived_s)


def test_release_is_noticed_sooner_once_a_key_repeats():
    repeats = Repeats()
    holds = [repeats.hold_s("w", time_s) for time_s in (0, 0.5, 0.53, 0.56, 0.59, 0.62)]
    assert (holds[0], holds[-1]) == (FIRST_HOLD_S, REPEAT_HOLD_S)
    assert not repeats.is_fresh
    assert repeats.hold_s("a", 0.65) == FIRST_HOLD_S
    assert repeats.is_fresh


def test_keys_combine_and_stay_inside_the_gentle_limits(robot):
    assert velocity_of({"w", "a"}, 0.4) == pytest.approx((0.4, 0, 0.6))
    assert velocity_of({"s", "c"}, 0.5) == pytest.approx((-0.3, -0.2, 0))
    assert not any(velocity_of({"w", "s"}, 0.4))
    gentle = Limits.of(robot, "gentle")
    for keys in ({"w", "q", "a", "z"}, set(MOVES), *({key} for key in MOVES)):
        forward, left, turn = velocity_of(keys, SPEEDS[-1])
        assert abs(complex(forward, left)) < gentle.speed
        assert abs(turn) < gentle.turn_rate


@pytest.mark.parametrize(
    ("check", "words"),
    [("fence", "leave the fence"), ("joint speed", "too fast"), ("fall", "lose its balance")],
)
def test_a_failed_check_is_put_plainly_with_its_evidence(check, words):
    evidence = f"the guard refused the plan: {Violation(check, 3, 'it', 2, 1, 'm').describe()}"
    assert words in plainly(evidence)
    assert evidence in plainly(evidence)


def test_control_characters_never_reach_the_terminal():
    assert plainly("a\x1b[2J\nb") == "a [2J b"
