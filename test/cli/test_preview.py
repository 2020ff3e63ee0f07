"""What the console runs after a preview lasts as long as what it showed."""

import re
from types import SimpleNamespace

import pytest
from rigs import armed

pytest.importorskip("motion_gen.msg", reason="needs the built ROS messages")
from motion_gen.cli.console.preview import Preview, PreviewPhase
from motion_gen.core.intent import Intent


@pytest.mark.parametrize(
    ("text", "run_text", "seconds"),
    [
        ("walk", "walk", 11),
        (
            "turn left 30 degrees, then walk.",
            "turn left 30 degrees, then walk for 1. seconds",
            None,
        ),
        ("stand for 6 s then stand for 6 s", "stand for 6 s then stand for 6 s", None),
    ],
)
def test_only_a_last_action_with_no_end_is_given_one(text, run_text, seconds):
    rig, shown = armed(), Preview(Intent(text), text)

    def perform(intent, preview):
        outcomes = []
        rig.planner.perform(intent, outcomes.append, preview)
        rig.run(5, until=lambda: bool(outcomes))
        return outcomes[0]

    shown.plan(SimpleNamespace(perform=perform))
    assert shown.phase is PreviewPhase.READY, shown.detail
    assert re.fullmatch(run_text, shown.intent.text)
    assert shown.intent.seconds == pytest.approx(seconds, abs=1)
