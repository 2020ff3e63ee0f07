"""A robot that is measured to make next to none of the commanded travel or turning."""

import numpy as np
import pytest

from motion_gen.core.planar import ORIGIN, Pose2
from motion_gen.safety.stall import StallCheck


@pytest.mark.parametrize(
    ("way", "why"),
    [
        ((0.6, -0.8, 0), "go 0.15 m of a commanded 1.00 m"),
        ((0, 0, 1.5), "turn 0.22 rad of a commanded 1.50 rad"),
        ((0, 0, -1.5), "turn 0.22 rad of a commanded 1.50 rad"),
    ],
)
def test_fifteen_percent_of_each_metre_and_each_turn_must_be_seen(way, why):
    def shortfall(commanded, share):
        check = StallCheck()
        for part in np.outer([0.0, 0.3, 0.6, commanded], way):
            said = check.shortfall(
                Pose2(5, 3, 2) @ Pose2(*part), Pose2(-1, 0, 1) @ Pose2(*share * part)
            )
        return said

    assert shortfall(0.999, 0.0) == shortfall(1.001, 0.151) == ""
    assert shortfall(1.5, 0.149)
    assert shortfall(1.001, 0.149).startswith(f"the robot is measured to {why}: free it")


@pytest.mark.parametrize("pose", [Pose2, lambda amount: Pose2(yaw=1.5 * amount)])
def test_earlier_progress_excuses_nothing_later(pose):
    check = StallCheck()
    said = [
        check.shortfall(pose(commanded), pose(seen))
        for commanded, seen in [(0, 0), (1.1, 1.1), (1.2, 1.1), (2.0, 1.1), (2.3, 1.1)]
    ]
    assert [bool(words) for words in said] == [False] * 4 + [True]


def test_a_stuck_imu_is_found_on_a_curve():
    check = StallCheck()
    said = [check.shortfall(Pose2(np.sin(s), 1 - np.cos(s), s), Pose2(s)) for s in np.arange(9) / 5]
    assert "turn 0.00 rad of a commanded 1.60 rad" in said[-1]


def test_a_restart_forgets_what_was_commanded():
    check = StallCheck()
    check.shortfall(ORIGIN, ORIGIN)
    check.restart()
    assert check.shortfall(Pose2(2, 0, 2), ORIGIN) == ""
