"""Sentences and scripts: one step flows into the next, on its cue, with its markers."""

from pathlib import Path

import numpy as np
import pytest
from rigs import armed, stands, studio, where

from motion_gen.core.errors import InputError, Refused
from motion_gen.core.joints import FPS
from motion_gen.core.markers import MarkerKind
from motion_gen.core.motion import Motion
from motion_gen.core.planar import Pose2
from motion_gen.formats import write_motion
from motion_gen.formats.script_step import step_of
from motion_gen.stream.command import OutcomeKind


def script(*entries):
    return [step_of(entry, Path()) for entry in entries]


def begin(rig, *entries):
    outcomes = []
    rig.planner.perform(script(*entries), outcomes.append)
    return outcomes


def still_frames(rows, first, last):
    return int((~np.diff(np.array(rows)[first:last], axis=0).any(axis=1)).sum())


def frames_of(markers, kind):
    return [marker.frame for marker in markers if marker.kind is kind]


@pytest.mark.parametrize("look_ahead", [0, 12])
def test_one_action_runs_into_the_next_and_status_says_what_was_understood(look_ahead):
    rig = armed(look_ahead=look_ahead)
    outcomes = begin(rig, "walk for 1 s, then march for 1 s")
    rig.run(0.5)
    status = rig.planner.status()
    assert status.understood == "walk for 1 s, then march for 1 s"
    assert (status.step, status.time_left) == (0, pytest.approx(1.6, abs=0.15))
    assert not rig.run(1.2, until=lambda: rig.guard.buffer.is_braking)
    assert rig.planner.status().step == 1
    rig.run(4, until=lambda: outcomes)
    assert [(step.start_s, step.kind) for step in outcomes[0].steps] == [(0, "done"), (1, "done")]


def test_a_sentence_ends_where_its_words_say_live_offline_and_in_a_preview():
    rig, text, end = armed(), "walk two steps, turn left 45 degrees", Pose2(0.5, 0, np.pi / 4)
    previews = []
    rig.planner.perform(script(text), previews.append, preview=True)
    rig.run(0.3)
    made = studio().generate(text)
    for motion in (previews[0].motion, made.motion):
        assert Pose2.of(motion.qpos[-1]) == pytest.approx(end, abs=0.03)
        assert still_frames(motion.qpos, 1, -3) == 0
    assert rig.perform(script(text)).kind is OutcomeKind.ARRIVED
    assert where(rig) == pytest.approx(end, abs=0.14)


def test_a_goal_that_would_be_missed_in_passing_is_aimed_at_again_with_no_stand():
    rig, states = armed(), []
    outcomes = begin(rig, {"goal": [0.8, 0, 0]}, "walk for 1 s")
    assert rig.run(4, until=lambda: rig.planner.context.timeline.trajectory.row(10**6)[0] > 0.7)
    rig.simulated._simulation.qpos[1] += 0.25  # as if it had slipped
    rig.each_frame = lambda: states.append(rig.guard.report().state)
    assert rig.run(10, until=lambda: rig.planner.status().step == 1)
    assert "standing" not in states
    assert rig.run(5, until=lambda: bool(outcomes))
    assert outcomes[0].succeeded


def test_a_script_with_a_bad_step_is_refused_before_the_robot_moves():
    rig = armed()
    outcome = rig.perform(script("walk 1 m", "do my taxes"))
    assert (outcome.kind, outcome.message[:7], outcome.steps) == ("refused", "step 2:", ())
    assert rig.planner.status().plans_accepted == 0


def test_a_refusal_that_is_expected_is_passed_over_and_one_that_does_not_come_is_a_failure():
    steps = script({"text": "do my taxes", "expect": "refused"}, {"wait": 0.2})
    for outcome in (armed().perform(steps), studio().generate(*steps).outcome):
        assert [step.kind for step in outcome.steps] == ["refused", "done"]
    with pytest.raises(Refused, match="expected to be refused"):
        studio().generate(*script({"wait": 0.2, "expect": "refused"}))


@pytest.mark.parametrize("after_s", [0.3, 2.5])
def test_a_stop_ends_every_step_even_one_that_waits_for_its_trigger(after_s):
    rig = armed()
    outcomes = begin(rig, "walk for 0.5 s", {"text": "walk", "trigger": "go"})
    rig.run(after_s)
    rig.planner.text("stop")
    rig.planner.trigger("go")
    assert [outcome.kind for outcome in outcomes] == [OutcomeKind.STOPPED]
    assert stands(rig)
    assert rig.planner.status().refusal.startswith("trigger:")


def test_steps_start_at_their_times_and_on_their_triggers():
    rig = armed()
    outcomes = begin(
        rig,
        {"wait": 0.2, "markers": [{"name": "Lights", "time": 0.12}]},
        {"text": "march", "at": 1, "name": "drill"},
        {"text": "walk", "seconds": 0.4, "trigger": "go"},
    )
    rig.run(2)
    status = rig.planner.status()
    assert (status.steps[status.step], status.trigger) == ("drill", "go")
    rig.planner.trigger("something else")
    rig.run(0.4)
    heard = len(rig.measured)
    rig.planner.trigger("go")
    rig.run(4, until=lambda: outcomes)
    first, second, third = frames_of(rig.markers, MarkerKind.STEP_START)
    assert (second - first, frames_of(rig.markers, MarkerKind.USER)) == (FPS, [first + 3])
    assert (still_frames(rig.references, 0, second), 0 < third - heard <= 5) == (second - 1, True)
    assert still_frames(rig.references, second, third + 10) == 0


def test_a_trigger_that_never_comes_ends_the_script():
    outcome = armed(trigger_timeout=0.5).perform(script({"text": "walk", "trigger": "go"}), 2)
    assert (outcome.kind, "did not come" in outcome.message) == (OutcomeKind.STOPPED, True)


def test_footfalls_are_announced_ahead_and_none_stands_that_does_not_happen():
    rig, landings, leads = armed(), [], []

    def watch():
        now, trajectory = rig.guard_now, rig.guard.buffer.trajectory
        before, after = trajectory.window(now - 1, now + 1).motion.contacts
        for _ in np.flatnonzero(after & ~before):
            landings.append(len(rig.measured))
            leads.append(len(rig.measured) in frames_of(rig.markers, MarkerKind.FOOTFALL))

    rig.each_frame = watch
    rig.planner.text("walk")
    rig.run(1.3)
    rig.planner.text("stop")
    rig.run(0.2)
    rig.planner.text("march for 1 s")
    assert stands(rig)
    assert sorted(frames_of(rig.markers, MarkerKind.FOOTFALL)) == landings
    assert (len(leads) > 4, all(leads)) == (True, True)


def test_a_clip_is_entered_and_left_with_no_stand_and_can_be_a_layer(tmp_path, robot):
    arms = np.tile(robot.stand(), (30, 1))
    arms[:, 7 + 15] -= 0.8 * np.sin(np.linspace(0, np.pi, 30)) ** 2
    write_motion(tmp_path / "swing.npz", Motion.from_qpos(arms, robot), robot)
    rig = armed(clips=str(tmp_path))
    layered = {"text": "walk", "seconds": 1.2, "layer": "clip: swing"}
    outcome = rig.perform(script("walk for 0.6 s", {"clip": "swing"}, layered))
    first, clip, layer = frames_of(rig.markers, MarkerKind.STEP_START)
    shoulder = np.array(rig.references)[:, 7 + 15] - robot.stand()[7 + 15]
    assert (outcome.kind, still_frames(rig.references, first, layer + 30)) == ("done", 0)
    assert max(shoulder[clip:layer].min(), shoulder[layer:].min()) < -0.6


def test_a_step_has_a_speed():
    slow, usual = (
        studio().generate(*script({"text": "walk", "seconds": 2, "speed": speed})).motion
        for speed in (0.5, 1)
    )
    assert slow.qpos[-1, 0] == pytest.approx(usual.qpos[-1, 0] / 2, rel=0.2)


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ({"text": "walk", "at": 2}, "starts the clock"),
        ({"text": "walk", "at": 0, "trigger": "go"}, "not both"),
        ({"text": "walk", "loop": 2}, "for clips"),
        ({"text": "walk", "speed": 9}, "0.25 to 2"),
        ({"text": "walk", "markers": [{"name": "a", "time": -1}]}, "0 to 3600"),
        ({"text": "walk", "reach": {"left_hand": [1, 0, 1]}}, "no text"),
        ({"pick_up": [1, 0, 0.9, 0], "box": {"mass": 9}}, "limit 2 kg"),
    ],
)
def test_an_unusable_step_says_why(entry, cause):
    with pytest.raises(InputError, match=cause):
        studio().generate(*script(entry))
