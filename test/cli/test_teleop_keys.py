import random

import pytest

from motion_gen.cli.teleop.keys import (
    FIRST_HOLD_S,
    MOVES,
    REPEAT_HOLD_S,
    SPEEDS,
    KeyRepeatTimer,
    velocity_of,
)
from motion_gen.core.limits import Limits


@pytest.mark.parametrize("seed", range(200))
def test_a_held_key_never_lapses_on_any_keyboard_or_link(seed):
    rng, repeats = random.Random(seed), KeyRepeatTimer()
    delay_s, period_s = rng.uniform(0.2, 0.66), rng.uniform(0.02, 0.1)
    taps = [-0.11 * n for n in range(rng.randrange(3), 0, -1)]
    pressed = [*taps, 0.0, *(delay_s + n * period_s for n in range(100))]
    arrived_s, until_s = -1.0, 1.0
    for time_s in pressed:
        arrived_s = max(arrived_s, time_s + (rng.uniform(0, 0.12) if rng.random() < 0.1 else 0))
        assert arrived_s < until_s
        until_s = arrived_s + repeats.hold_s("w", arrived_s)


def test_release_is_noticed_sooner_once_a_key_repeats():
    repeats = KeyRepeatTimer()
    holds = [repeats.hold_s("w", time_s) for time_s in (0, 0.5, 0.53, 0.56, 0.59, 0.62)]
    assert (holds[0], holds[-1]) == (FIRST_HOLD_S, REPEAT_HOLD_S)
    assert not repeats.is_new_press
    assert repeats.hold_s("a", 0.65) == FIRST_HOLD_S
    assert repeats.is_new_press


def test_keys_combine_and_stay_inside_the_gentle_limits(robot):
    assert velocity_of({"w", "a"}, 0.4) == pytest.approx((0.4, 0, 0.6))
    assert velocity_of({"s", "c"}, 0.5) == pytest.approx((-0.3, -0.2, 0))
    assert not any(velocity_of({"w", "s"}, 0.4))
    gentle = Limits.of(robot, "gentle")
    for keys in ({"w", "q", "a", "z"}, set(MOVES), *({key} for key in MOVES)):
        forward, left, turn = velocity_of(keys, SPEEDS[-1])
        assert abs(complex(forward, left)) < gentle.speed
        assert abs(turn) < gentle.turn_rate
