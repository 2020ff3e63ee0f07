"""What a streamed model does when its plans fail."""

import itertools

import numpy as np
import pytest
from rigs import armed, stands, where

from motion_gen.core.errors import Unsafe, Violation
from motion_gen.core.intent import Intent
from motion_gen.stream.command import OutcomeKind


def walk_with_failures(monkeypatch, failures, brake_frame, look_ahead=0):
    """Once it has gone half a metre, so many plans fail."""
    rig, count = armed(look_ahead=look_ahead), itertools.count()
    timeline = rig.planner.context.timeline
    validate = timeline.validate

    def failing(due, seam, frames, brake):
        if where(rig).x > 0.5 and next(count) < failures:
            raise Unsafe(Violation("drift", 9, "it", 1.0, 0.6, "m", brake_frame))
        return validate(due, seam, frames, brake)

    monkeypatch.setattr(timeline, "validate", failing)
    return rig, rig.perform(Intent("walk forward 2 m"))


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
