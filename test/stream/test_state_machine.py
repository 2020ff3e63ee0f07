"""A command's phases, and the promise that each command ends exactly once."""

import itertools
from concurrent.futures import Future

import numpy as np
import pytest
from rigs import armed, stands

from motion_gen.core.intent import Course, Intent, Velocity
from motion_gen.core.plan import Plan
from motion_gen.core.planar import Pose2
from motion_gen.stream.command import OutcomeKind
from motion_gen.stream.execution import Phase


def begin(rig, intent):
    """Its phases so far, without repeats, and its outcomes."""
    seen, outcomes = [], []
    rig.planner.perform(intent, outcomes.append)
    execution = rig.planner.machine.newest
    rig.each_frame = lambda: seen.append(execution.phase)
    return lambda: [phase for phase, _ in itertools.groupby([*seen, execution.phase])], outcomes


def test_a_command_is_queued_runs_settles_and_ends():
    rig = armed()
    phases, outcomes = begin(rig, Intent("walk", seconds=1))
    rig.run(5, until=lambda: outcomes)
    assert phases() == [Phase.QUEUED, Phase.RUNNING, Phase.SETTLING, Phase.ENDED]
    assert [outcome.kind for outcome in outcomes] == [OutcomeKind.DONE]
    assert f"{outcomes[0].kind}" == "done"


@pytest.mark.parametrize(("lost_s", "last"), [(0.8, Phase.RUNNING), (4.5, Phase.ENDED)])
def test_lost_plans_make_it_late_and_it_goes_on_only_if_they_soon_get_through(lost_s, last):
    rig = armed()
    phases, outcomes = begin(rig, Intent("walk"))
    rig.run(1)
    rig.channel = lambda message: () if isinstance(message, Plan) else (0.0,)
    rig.run(lost_s)
    rig.channel = lambda message: (0.0,)
    rig.run(1.5)
    assert phases() == [Phase.QUEUED, Phase.RUNNING, Phase.LATE, last]
    expected = ["plans reach the guard too late"] if last is Phase.ENDED else []
    assert [outcome.message for outcome in outcomes] == expected


def test_a_command_whose_first_plan_never_gets_through_expires():
    rig = armed()
    rig.channel = lambda message: () if isinstance(message, Plan) else (0.0,)
    assert rig.perform(Intent("walk"), 5).message == "plans reach the guard too late"
    rig.channel = lambda message: (0.0,)
    assert not rig.run(1, until=lambda: not rig.guard.buffer.at_rest)


def test_the_active_command_goes_on_until_the_next_is_prepared_and_hands_over_in_motion():
    rig = armed()
    _, first = begin(rig, Intent("walk"))
    rig.run(1)
    assert rig.perform(Intent("do my taxes")).kind is OutcomeKind.REFUSED
    assert first == []
    begin(rig, Intent("march"))
    assert not rig.run(1.5, until=lambda: rig.guard.buffer.is_braking)
    assert [outcome.kind for outcome in first] == [OutcomeKind.REPLACED]


def test_steering_leaves_the_command_as_it_was_received():
    rig = armed()
    rig.planner.velocity(Velocity(0.2))
    rig.run(0.2)
    rig.planner.velocity(Velocity(0.5))
    execution = rig.planner.machine.active
    received = execution.command.segments[0].intent
    assert (received.route, execution.route) == (Velocity(0.2), Velocity(0.5))


@pytest.mark.parametrize("seed", range(2))
def test_whatever_happens_every_command_ends_exactly_once(seed):
    rng, rig, ends = np.random.default_rng(seed), armed(look_ahead=5 * seed), []
    intents = [Intent("walk"), Intent("stop"), Intent("fly"), Intent(seconds=0.3)]
    intents.append(Intent(route=Course(Pose2(0.3, 0.1))))
    for _ in range(40):
        ends.append([])
        rig.planner.perform(intents[rng.integers(5)], ends[-1].append, preview=rng.random() < 0.1)
        rig.planner_runs = rng.random() < 0.8
        if rng.random() < 0.1:
            rig.guard.stop("asked")
        rig.run(rng.choice([0, 0.04, 0.2, 0.4]))
    rig.planner_runs = True
    rig.planner.text("stop")
    assert stands(rig)
    assert [len(outcomes) for outcomes in ends] == [1] * 40
    assert not any("internal error" in outcome.message for (outcome,) in ends)


def test_while_disarmed_it_says_that_the_robot_did_not_move():
    rig = armed()
    rig.guard.disarm()
    rig.run(0.3)
    outcome = rig.perform(Intent(route=Course(Pose2(0.6))))
    assert (outcome.kind, outcome.measured) == (OutcomeKind.DONE, False)
    assert outcome.message.startswith("the robot is disarmed, and did not move")
    assert abs(rig.simulated.qpos[0]) < 0.03


def test_a_generator_that_stalls_does_not_set_the_robot_off_again_later():
    rig = armed()
    phases, outcomes = begin(rig, Intent("walk"))
    rig.run(1)
    rig.planner.context.wiring.generator.submit = lambda *_: Future()
    rig.run(4.5)
    assert phases()[-2:] == [Phase.LATE, Phase.ENDED]
    assert [outcome.message for outcome in outcomes] == ["plans reach the guard too late"]


def test_a_command_that_waits_out_a_stall_of_the_planner_never_starts():
    rig = armed()
    _, outcomes = begin(rig, Intent("walk"))
    rig.planner_runs = False
    rig.run(3)
    rig.planner_runs = True
    assert not rig.run(1, until=lambda: not rig.guard.buffer.at_rest)
    assert [outcome.message for outcome in outcomes] == ["the planner stalled"]


def test_a_cancel_or_a_refused_plan_ends_only_its_own_command():
    rig = armed()
    _, first = begin(rig, Intent("walk"))
    rig.run(0.5)
    _, second = begin(rig, Intent("march"))
    rig.planner.machine.cancel(second.append)
    assert (first, [outcome.message for outcome in second]) == ([], ["cancelled"])
    _, third = begin(rig, Intent("jog"))
    rig.run(0.5)
    rig.planner.machine.plan_refused(1, "a plan of the first")
    assert third == []
