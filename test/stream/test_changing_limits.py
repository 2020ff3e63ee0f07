"""Limits that are changed at run time, with the planner, the guard and the simulated robot."""

import numpy as np
import pytest
from rigs import stands, studio, where

from motion_gen.core.intent import Intent
from motion_gen.core.joints import FPS
from motion_gen.sim.simulated_robot import SimulatedRobot
from motion_gen.stream.command import OutcomeKind
from motion_gen.stream.rig import Rig


def walking(look_ahead=0):
    parts = studio.__wrapped__("full", look_ahead)  # its own, since its limits will change
    rig, ends = Rig(parts, SimulatedRobot(parts.pipeline.robot)), []
    rig.arm()
    rig.planner.perform(Intent("walk forward", seconds=4), ends.append)
    rig.run(2)
    return rig, ends


def top_speed(rig, since):
    qpos = np.array(rig.references[since:])
    return np.linalg.norm(np.diff(qpos[:, :3], axis=0), axis=1).max() * FPS


@pytest.mark.parametrize("look_ahead", [0, 23])
def test_a_walk_that_is_too_fast_stops_and_the_next_is_slower(look_ahead):
    rig, ends = walking(look_ahead)
    rig.guard.set_limits({"speed": 0.4})
    rig.run(0.2)
    assert [(end.kind, end.message) for end in ends] == [
        (OutcomeKind.STOPPED, "the limit on speed was tightened")
    ]
    rig.planner.perform(Intent("walk forward 0.5 m"), ends.append)  # while it is still braking
    assert rig.run(3, until=lambda: rig.guard.buffer.at_rest)
    rested, start = len(rig.references), where(rig)
    assert rig.run(15, until=lambda: len(ends) == 2) and stands(rig)
    assert ends[1].succeeded, ends[1].message
    assert top_speed(rig, rested) <= 0.4 and start.to(where(rig)).x > 0.2


def test_a_walk_goes_on_through_changes_that_it_is_within():
    rig, ends = walking()
    for speed in (1.5, 0):
        rig.guard.set_limits({"speed": speed})
        rig.run(0.5)
        assert rig.planner.context.pipeline.limits.speed == (speed or 3.5)
    assert rig.run(5, until=lambda: bool(ends)) and ends[0].kind is OutcomeKind.DONE
