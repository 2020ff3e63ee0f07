"""The planning cycle, on a virtual clock."""

from dataclasses import replace

import numpy as np
import pytest
from rigs import armed, stands, studio, where

from motion_gen.core.intent import Intent, Velocity
from motion_gen.core.joints import FPS
from motion_gen.core.motion import Motion
from motion_gen.core.plan import BRAKE_WITHIN_FRAMES, Plan, State, Trajectory
from motion_gen.core.planar import Pose2
from motion_gen.formats import write_motion
from motion_gen.generate.gait.source import GaitRollout
from motion_gen.safety.fence import FenceSettings


def played(rig):
    return Motion.from_qpos(np.array(rig.references), rig.studio.pipeline.robot)


@pytest.mark.parametrize("look_ahead", [0, 5, 23])
def test_a_walk_never_brakes_inside_the_look_ahead_yet_stops_soon(look_ahead):
    rig = armed(look_ahead=look_ahead)
    rig.planner.text("walk forward")
    rig.run(1.0)
    guard, seen = rig.guard, {}
    for _ in range(60):
        rig.tick()
        assert guard.report().state is State.MOVING
        seen[guard.buffer.due + look_ahead] = guard.buffer.trajectory.row(
            guard.buffer.due + look_ahead
        )
        assert (
            seen.pop(guard.buffer.due, guard.buffer.trajectory.row(guard.buffer.due))
            == guard.buffer.trajectory.row(guard.buffer.due)
        ).all()
    rig.planner_runs = False
    rig.run((BRAKE_WITHIN_FRAMES + 1) / FPS)
    assert guard.report().state is State.STOPPING
    assert stands(rig, within_s=1.6)
    assert rig.studio.pipeline.gate.check_trajectory(Trajectory.of(0, played(rig))) is None


def test_a_seed_repeats_a_run_exactly():
    runs = [armed() for _ in range(2)]
    for rig in runs:
        rig.perform(Intent("walk in a circle", seconds=2))
    assert np.array_equal(*(rig.measured for rig in runs))


@pytest.mark.parametrize("seed", range(3))
def test_random_commands_over_a_bad_link_stay_continuous(seed):
    rng, rig = np.random.default_rng(seed), armed(look_ahead=[0, 5, 23][seed])
    rig.channel = lambda _: rng.uniform(0, 0.1, rng.choice(3, p=[0.15, 0.7, 0.15]))
    for text in rng.choice([*rig.catalog.actions(), "stop"], 10):
        rig.planner.text(str(text))
        rig.run(rng.uniform(0.1, 1.5))
    rig.planner.text("stop")
    assert stands(rig)
    assert rig.planner.status().plans_accepted > 5
    assert rig.studio.pipeline.gate.check_trajectory(Trajectory.of(0, played(rig))) is None


def test_a_slow_link_is_learnt_and_then_costs_no_gap():
    rig = armed()
    rig.channel = lambda _: (0.2,)
    rig.planner.text("walk forward")
    rig.run(5)
    assert not rig.run(3, until=lambda: rig.guard.report().state is not State.MOVING)


@pytest.mark.parametrize("fault", ["frozen", "cut"])
def test_nothing_resumes_after_a_long_silence(fault):
    rig = armed()
    rig.planner.text("walk forward")
    rig.run(2)
    rig.planner_runs, rig.channel = fault != "frozen", lambda _: ()
    assert stands(rig)
    rig.planner_runs, rig.channel = True, lambda _: (0.0,)
    assert not rig.run(2, until=lambda: not rig.guard.buffer.at_rest)
    assert rig.planner.status().outcome == "stopped"
    assert rig.perform(Intent("walk backward", seconds=1)).kind == "done"


def test_a_planner_that_starts_in_mid_motion_waits_for_the_stand():
    rig = armed()
    rig.planner.text("jog")
    rig.run(2)
    rig.restart_planner()
    rig.tick()
    assert rig.perform(Intent("turn left", seconds=1)).kind == "done"
    assert rig.planner.status().plans_rejected == 0


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda p: replace(p, positions=p.positions * np.nan), "not finite"),
        (
            lambda p: replace(
                p, positions=np.add(p.positions, (0, 0, 0.3)), contacts=p.contacts & False
            ),
            "limit",
        ),
        (lambda p: 1 / 0, "internal error"),
    ],
)
def test_a_source_that_goes_wrong_ends_in_a_stand_with_a_reason(monkeypatch, spoil, cause):
    rig, extend = armed(), GaitRollout.extend

    def spoilt(self, history, elapsed, route):
        poses = extend(self, history, elapsed, route)
        return spoil(poses) if elapsed > 30 else poses

    monkeypatch.setattr(GaitRollout, "extend", spoilt)
    outcome = rig.perform(Intent("walk forward"), 20)
    assert outcome.kind == "refused"
    assert cause in rig.planner.status().refusal == outcome.message
    assert stands(rig)


def test_a_lasting_action_runs_out_and_a_duration_is_kept():
    rig = armed(action_seconds=2.0)
    for intent, seconds in (
        (Intent("walk"), 2),
        (Intent("walk for 3 s"), 3),
        (Intent(seconds=1), 1),
    ):
        began = rig.now_s
        assert rig.perform(intent).kind == "done"
        assert seconds <= rig.now_s - began <= seconds + 2


def drive(rig, velocity, seconds):
    for _ in range(round(seconds / 0.08)):
        rig.planner.velocity(velocity)
        rig.run(0.08)


def test_driving_wins_over_goals_takes_a_style_and_ends_with_silence():
    rig = armed()
    drive(rig, Velocity(0.4), 1.5)
    rig.planner.text("walk back 1 m")
    assert "being driven" in rig.planner.status().refusal
    rig.planner.text("march")
    drive(rig, Velocity(0.3, 0, 0.6), 2.5)
    assert "march" in rig.planner.status().action
    assert where(rig).yaw > 0.7
    assert stands(rig, within_s=2.5)
    assert rig.planner.status().reason == "the drive commands stopped coming"


@pytest.mark.parametrize("by_word", [True, False])
def test_after_a_stop_cmd_vel_must_be_released(by_word):
    rig = armed()
    drive(rig, Velocity(0.4), 1)
    rig.planner.text("stop") if by_word else rig.guard.stop("asked")
    drive(rig, Velocity(0.4), 3)
    assert rig.guard.buffer.at_rest
    drive(rig, Velocity(), 0.1)
    drive(rig, Velocity(0.4), 0.6)
    assert not rig.guard.buffer.at_rest


def test_an_idle_joystick_and_a_refused_command_change_nothing():
    rig = armed(allowed_prompts=("Walk forward",))
    rig.planner.text("walk forward!")
    drive(rig, Velocity(), 1)
    rig.planner.text("jog")
    rig.run(1)
    report = rig.planner.status()
    assert (report.state, report.refusal) == ("moving", "'jog' is not one of the allowed prompts")
    rig.planner.text("halt")
    assert stands(rig)


@pytest.mark.parametrize("look_ahead", [0, 23])
def test_the_fence_holds_with_the_stop_included(look_ahead):
    start = Pose2(5, -3, 2)
    rig = armed("gentle", look_ahead, FenceSettings(front=1.6), start)
    outcome = rig.perform(Intent("walk forward"))
    assert (outcome.kind, "fence" in outcome.message) == ("refused", True)
    assert stands(rig)
    assert 0.4 < start.to(where(rig)).x < 1.25
    assert rig.perform(Intent("walk backward", seconds=1.5)).kind == "done"


def test_plans_carry_an_early_stop_only_for_a_controller_that_reads_ahead():
    for look_ahead in (0, 5):
        rig, plans = armed(look_ahead=look_ahead), []
        rig.channel = lambda message, plans=plans: plans.append(message) or (0.0,)
        rig.planner.text("walk")
        rig.run(1)
        forks = {bool(plan.early_stop) for plan in plans if isinstance(plan, Plan)}
        assert forks == {bool(look_ahead)}


def test_a_clip_plays_by_name_from_wherever_the_robot_is(tmp_path, robot):
    clip = studio().generate("walk forward for 3 s").motion[30:].moved(Pose2(7, 7, 1))
    write_motion(tmp_path / "Short_Walk.npz", clip, robot)
    write_motion(tmp_path / "plain.csv", clip, robot)
    (tmp_path / "broken.npz").write_text("no")
    rig = armed(clips=str(tmp_path))
    assert "clip_format" in rig.perform(Intent("plain")).message
    assert "broken.npz" in rig.perform(Intent("broken")).message
    assert rig.perform(Intent("../short_walk")).kind == "refused"
    rig.planner.text("turn left")
    rig.run(2)
    assert rig.perform(Intent("play short walk")).kind == "done"
    went = Pose2.of(clip.qpos[0]).to(Pose2.of(clip.qpos[-1])).distance
    assert Pose2.of(rig.references[-1]).distance == pytest.approx(went, abs=0.25)
    x, y, yaw = where(rig)  # it went the way that it had turned to, not the clip's own
    assert np.arctan2(y, x) == pytest.approx(yaw, abs=0.25) and min(y, yaw) > 0.4


def test_the_kimodo_clips_stream_and_the_stairs_are_refused(shared):
    rig = armed(clips=str(shared / "motion/generated/g1"), clip_format="kimodo-csv")
    outcomes = {name: rig.perform(Intent(name)) for name in rig.catalog.clips.actions()}
    assert "flat floor" in outcomes.pop("kimodo_07_text_terrain").message
    assert {name: o.message for name, o in outcomes.items() if o.kind != "done"} == {}
    assert len(outcomes) == 12
    assert stands(rig)


def test_time_outs_survive_the_planners_clock_being_set_back():
    rig = armed()
    drive(rig, Velocity(0.4), 1)
    rig.planner_skew_s = -1000
    assert stands(rig, within_s=2.5)
    assert rig.perform(Intent("walk", seconds=1), 10).kind == "done"
