"""The gate against an independent judge, on seeded random plans."""

import pytest

from motion_gen.bench.random_plans import campaign


@pytest.mark.parametrize("profile", ["full", "gentle"])
def test_the_gate_and_the_judge_agree_on_every_plan(profile):
    tally = campaign(400, seed=1, profile=profile)
    assert (tally.let_through, tally.wrongly_refused) == (0, 0)
    assert 40 < tally.accepted < 360 and tally.refusals["braking"] > 20
