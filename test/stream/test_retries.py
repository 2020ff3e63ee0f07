"""What a model's motion does when its plans fail."""

import itertools

import numpy as np
import pytest
from rigs import armed, stands, where

from motion_gen.core.errors import Unsafe, Violation
from motion_gen.core.intent import Intent, Velocity, Waypoint
from motion_gen.stream.command import OutcomeKind

WALK = Intent("walk forward 2 m")


def walk_with_failures(
    monkeypatch, failures, brake_frame, look_ahead=0, intent=WALK, check="drift", **settings
):
    """Once it has gone half a metre, so many plans fail."""
    rig, count = armed(look_ahead=look_ahead, **settings), itertools.count()
    timeline = rig.planner.context.timeline
    validate = timeline.validate

    def failing(due, seam, frames, brake):
        if where(rig).x > 0.5 and next(count) < failures:
            raise Unsafe(Violation(check, 9, "it", 1.0, 0.6, "m", brake_frame))
        return validate(due, seam, frames, brake)

    monkeypatch.setattr(timeline, "validate", failing)
    return rig, rig.perform(intent)


@pytest.mark.parametrize("look_ahead", [0, 23])
def test_a_stride_with_no_safe_stop_is_left_by_the_last_stop_and_the_walk_goes_on(
    monkeypatch, look_ahead
):
    rig, outcome = walk_with_failures(monkeypatch, 5, 5, look_ahead)
    assert outcome.succeeded and "hesitated at" in outcome.message
    assert stands(rig) and where(rig).x == pytest.approx(2, abs=0.1)
    assert rig.studio.pipeline.gate.check_motion(rig.recorded()) is None


@pytest.mark.parametrize(("failures", "brake_frame"), [(np.inf, 5), (5, None)])
def test_it_is_refused_if_no_stop_ever_passes_or_the_action_itself_fails(
    monkeypatch, failures, brake_frame
):
    rig, outcome = walk_with_failures(monkeypatch, failures, brake_frame)
    assert outcome.kind is OutcomeKind.REFUSED and "drift" in outcome.message
    assert stands(rig) and where(rig).x < 1.2


@pytest.mark.parametrize("may_slow", [True, False])
def test_constraints_that_may_be_met_late_pause_and_others_are_refused(monkeypatch, may_slow):
    goal = Waypoint(5.0, np.array([1.5, 0.0]), may_slow=may_slow)
    rig, outcome = walk_with_failures(monkeypatch, 5, 5, intent=Intent(constraints=(goal,)))
    assert stands(rig) and outcome.succeeded == may_slow
    if may_slow:
        assert "paused at" in outcome.message and outcome.constraint_error < 0.01
        assert where(rig).x == pytest.approx(1.5, abs=0.15)


@pytest.mark.parametrize(
    ("intent", "check", "speed"),
    [
        (Intent("walk fast", seconds=5), "margin", 0.7),
        (Intent("walk fast", seconds=5), "braking", 0.9),
        (Intent(route=Velocity(0.9), seconds=5), "margin", 0.9),
    ],
)
def test_a_prompted_walk_that_stumbles_is_toned_down_and_says_so_once(
    monkeypatch, intent, check, speed
):
    rig, outcome = walk_with_failures(monkeypatch, 3, 5, 0, intent, check, model="builtin")
    assert outcome.succeeded and outcome.message.count("toned down from") == (speed < 0.9)
    assert (rig.references[120][0] - rig.references[70][0]) / 2 == pytest.approx(speed, abs=0.09)
