"""Clips: what is adapted and said, how they are entered, and their loops."""

import math
import re
import shutil

import numpy as np
import pytest
from rigs import armed, stands, studio

from motion_gen.core.errors import InputError, Refused, Unsafe, Violation
from motion_gen.core.intent import Intent, Playback, Velocity
from motion_gen.core.joints import ARMS, FEET, FPS, JOINTS
from motion_gen.core.limits import Limits
from motion_gen.core.motion import Motion
from motion_gen.core.planar import Pose2
from motion_gen.core.poses import Poses
from motion_gen.formats import write_motion
from motion_gen.generate.gait import STYLES, Gait
from motion_gen.generate.playback import ClipRollout, Excerpt
from motion_gen.retarget import Retargeter
from motion_gen.retarget.posture import raised, sole_heights, within_limits
from motion_gen.retarget.repair_checks import skate
from motion_gen.safety.gate import Gate
from motion_gen.sim.simulated_robot import Conditions, SimulatedRobot
from motion_gen.stream.rig import Rig

SHOULDER = JOINTS.index("right_shoulder_pitch_joint")


def walked(robot, speed, steps):
    limits, motion = Limits.of(robot), Motion.still(robot.stand(), 32)
    gait, retargeter = Gait(robot, limits), Retargeter(robot, limits)
    for _ in range(steps):
        step = gait.step(motion, Velocity(speed), STYLES["walk"])
        motion = Motion.join(motion, retargeter.extend(motion, step))
    return motion


@pytest.fixture(scope="module")
def walk(robot):
    """It starts and ends in mid-stride, somewhere else."""
    return walked(robot, 0.8, 10)[62:-4].moved(Pose2(3, -2, 1))


def gesture(robot, frames=100, swing_frames=50, at=25):
    """A stand, in which one arm swings up and down."""
    motion = Motion.still(robot.stand(), frames)
    phase = ((np.arange(frames) - at) / swing_frames).clip(0, 1)
    motion.joints[:, SHOULDER] -= 1.5 * np.sin(np.pi * phase) ** 2
    return motion


def rollout(robot, motion, profile="full", **playback):
    excerpt = Excerpt.of(Poses.of(motion, robot), Playback(**playback))
    return ClipRollout(excerpt, robot, Limits.of(robot, profile))


def played(clip, history, elapsed=0):
    motion = history[-2:]
    while piece := clip.next_frames(history, elapsed):
        history, motion = Motion.join(history, piece), Motion.join(motion, piece)
        elapsed += len(piece)
    return motion


def travel(motion):
    return Pose2.of(motion.qpos[0]).to(Pose2.of(motion.qpos[-1]))


def span(note):
    return tuple(map(float, re.search(r"at (\S+) to (\S+) s", note).groups()))


@pytest.fixture(scope="module")
def stand(robot):
    return Motion.still(robot.stand(), 32)


def test_a_clip_within_the_limits_is_played_as_it_is(robot, stand):
    source = gesture(robot)
    motion = played(clip := rollout(robot, source), stand)
    assert not clip.notes
    assert np.abs(motion.joints[-99:] - source.joints[1:]).max() < 0.02


def test_only_the_passage_that_is_too_fast_is_slowed(robot, stand):
    source = gesture(robot, 200, swing_frames=16, at=100)
    motion = played(clip := rollout(robot, source, "gentle"), stand)
    (note,) = clip.notes
    assert "slowed" in note and 3.2 < span(note)[0] < 4.1 and 4.5 < span(note)[1] < 5.5
    assert motion.joints[:, SHOULDER].min() == pytest.approx(source.joints[:, SHOULDER].min(), 0.03)
    assert 8.5 < clip.seconds < 10


def test_a_walk_that_is_too_fast_keeps_its_way(robot, stand, walk):
    motion = played(clip := rollout(robot, walk, "gentle"), stand)
    assert "slowed" in clip.notes[0] and "plain" not in str(clip.notes)
    assert travel(motion).x == pytest.approx(travel(walk).x, rel=0.2)
    assert skate(motion, robot) is None


def hop(robot):
    motion = gesture(robot)
    motion.qpos[40:51, 2] += 0.12 * np.sin(np.linspace(0, np.pi, 11))
    motion.contacts[41:50] = False
    return motion


def test_a_flattened_jump_is_said_to_be(robot, stand):
    motion = played(clip := rollout(robot, hop(robot), "gentle"), stand)
    assert sole_heights(Poses.of(motion, robot)).min(axis=1).max() < 0.01
    assert span(next(note for note in clip.notes if "jumps flattened" in note)) == (1.6, 2.0)


def test_a_stream_says_what_the_profile_changes_and_keeps_its_arms(robot):
    gentle, poses = Limits.of(robot, "gentle"), Poses.of(gesture(robot), robot)
    assert within_limits(poses, gentle) == (poses, [])
    assert "flattened" in within_limits(Poses.of(hop(robot), robot), gentle)[1][0]
    fitted, (note,) = within_limits(raised(poses, np.full(100, -0.3)), gentle)
    assert "crouch" in note and fitted.positions[:, 0, 2].min() > gentle.min_height
    arms = [each.positions[:, ARMS[1]] - each.positions[:, :1] for each in (fitted, poses)]
    assert np.allclose(*arms)


@pytest.mark.parametrize("cut", [1, 4, 7, 10])
@pytest.mark.parametrize("is_walk", [False, True])
def test_a_clip_is_entered_from_any_moment_of_a_stride(robot, limits, walk, cut, is_walk):
    history = walked(robot, 0.5, 4)[:-cut]
    motion = played(rollout(robot, walk if is_walk else gesture(robot)), history)
    assert Gate(robot, limits).check_motion(motion) is None and skate(motion, robot) is None
    if is_walk:  # with no stand between
        assert np.linalg.norm(motion.qpos[6:, :2] - motion.qpos[:-6, :2], axis=1).min() > 0.06
        assert travel(motion).x == pytest.approx(travel(walk).x, rel=0.2)


@pytest.mark.parametrize("frames", [1, 2, 3, 5])
def test_the_shortest_clips(robot, stand, walk, frames):
    for source in (walk, gesture(robot)[50:]):
        motion = played(rollout(robot, source[:frames], "gentle", speed=2), stand)
        assert Gate(robot, Limits.of(robot, "gentle")).check_motion(motion) is None


def test_after_a_stop_it_resumes_where_it_was(robot, stand):
    clip = rollout(robot, gesture(robot, 150, swing_frames=100))
    assert len(played(clip, stand)) > 150
    resumed = played(clip, stand, elapsed=120)
    assert resumed.joints[:, SHOULDER].min() > -0.8 and len(resumed) < 90  # the peak had passed


def test_easing_changes_one_passage_by_degrees_and_then_gives_up(robot, stand):
    source = walked(robot, 0.6, 22)[32:]
    clip, said = rollout(robot, source, start_s=10.0), []
    with pytest.raises(Refused, match=r"drift: it is 1 m at 1\d\.\d s of the clip.*--start"):
        for _ in range(20):
            motion = played(clip, stand)
            kept = clip.ease(Violation("drift", 200, "it", 1.0, 0.6, "m"))
            said.append((kept, clip.notes))
    first_plain = next(note for _, notes in said for note in notes if "plain steps" in note)
    assert said[0][0] > 100 and "plain" not in str(said[:2])
    assert 15 < span(first_plain)[0] < span(first_plain)[1] < 19.5
    assert travel(motion).x == pytest.approx(travel(source).x, rel=0.2)


def test_easing_never_takes_back_what_the_robot_has_played(robot, stand):
    clip = rollout(robot, gesture(robot, 150, swing_frames=100))
    played(clip, stand)
    assert clip.ease(Violation("drift", 125, "it", 1.0, 0.6, "m"), past=120) == 120
    assert played(clip, stand, elapsed=120).joints[:, SHOULDER].min() > -0.8


def test_a_loop_goes_on_and_one_in_place_goes_nowhere(robot, stand, walk):
    onward = played(rollout(robot, walk, repeats=3), stand)
    assert travel(onward).x > 2 * travel(walk).x and abs(travel(onward).yaw) < 0.2
    marching = played(rollout(robot, walk, repeats=3, in_place=True), stand)
    lifts = np.diff(1 * (robot.link_poses(marching.qpos)[0][:, FEET, 2] > 0.07), axis=0) > 0
    assert travel(marching).distance < 0.3 and lifts.sum() > 12
    assert skate(onward, robot) is None and skate(marching, robot) is None


@pytest.fixture(scope="module")
def folder(tmp_path_factory, robot):
    folder = tmp_path_factory.mktemp("clips")
    write_motion(folder / "swing.npz", gesture(robot), robot)
    write_motion(folder / "hop.npz", hop(robot), robot)
    stairs = gesture(robot, 150)
    stairs.qpos[:, 2] += np.interp(np.arange(150), [100, 110], [0, 0.3])
    write_motion(folder / "stairs.npz", stairs, robot)
    return str(folder)


def begin(folder, name="swing", seconds=None, controller="sim", **playback):
    intent = Intent(name, is_clip=True, seconds=seconds, playback=Playback(**playback))
    return studio(clips=folder, controller=controller).catalog.begin(intent, 0)


def test_the_part_the_speed_and_the_repeats_set_the_duration(folder):
    assert begin(folder, start_s=1, end_s=3).seconds == pytest.approx(2, abs=1.5 / FPS)
    assert begin(folder, speed=2).seconds == pytest.approx(2, abs=1.5 / FPS)
    assert begin(folder, repeats=2).seconds == pytest.approx(8, abs=2.5 / FPS)
    endless = begin(folder, seconds=11, repeats=math.inf)
    assert endless.lasting and endless.seconds == pytest.approx(11, abs=1.5 / FPS)


@pytest.mark.parametrize(
    "playback",
    [{"start_s": -1}, {"start_s": 2, "end_s": 1}, {"start_s": 5}, {"end_s": 5}, {"speed": 0},
     {"speed": math.nan}, {"repeats": 0}],
)  # fmt: skip
def test_unusable_playback_is_an_error(folder, playback):
    with pytest.raises(InputError):
        begin(folder, **playback)


def test_what_cannot_be_adapted_gets_its_time_in_the_file_and_a_remedy(folder):
    with pytest.raises(Refused, match=r"flat floor.* at [45]\.\d s.*--end"):
        begin(folder, "stairs", start_s=1)
    assert not begin(folder, "stairs", end_s=3.5).notes
    with pytest.raises(Refused, match="longer than 600 s"):
        begin(folder, repeats=1e6)


def test_lying_down_is_not_played_standing(robot):
    motion = gesture(robot)
    motion.qpos[50:, 2:7] = (0.12, 0.5**0.5, 0, -(0.5**0.5), 0)
    with pytest.raises(Refused, match=r"lies.* at 2\.0 to 4\.0 s"):
        rollout(robot, motion)


def test_a_result_says_what_was_changed(folder):
    (report,) = studio("gentle", clips=folder).generate("clip: hop").steps
    assert "jumps flattened at 1.6 to 2.0 s" in report.notes


def test_a_clip_whose_live_plan_fails_pauses_and_goes_on(folder, monkeypatch):
    rig, failures = armed(clips=folder), iter(range(5))
    timeline = rig.planner.context.timeline
    validate = timeline.validate

    def failing_once_the_arm_is_up(due, seam, frames, brake):
        if frames.joints[-1, SHOULDER] < -0.5 and next(failures, None) is not None:
            raise Unsafe(Violation("drift", 2, "it", 1.0, 0.6, "m"))
        return validate(due, seam, frames, brake)

    monkeypatch.setattr(timeline, "validate", failing_once_the_arm_is_up)
    outcome = rig.perform(Intent("swing"))
    assert outcome.succeeded and re.search(r"paused.* at 1\.\d s", outcome.message)
    assert rig.recorded().joints[:, SHOULDER].min() < -1.1


def test_a_balance_that_the_robot_would_walk_out_of_is_eased_and_said_to_be(shared, tmp_path):
    shutil.copy(shared / "motion/corpus/cmu/49_18.npz", tmp_path / "balance.npz")
    made = studio(clips=str(tmp_path)).generate("balance")
    assert "plain steps" in "; ".join(made.steps[0].notes)


def test_a_walk_that_passes_with_little_margin_is_eased_and_a_heavy_robot_stays_up(shared):
    """As it is, this clip passes every check, and trips about one such robot in thirty."""
    parts = studio(clips=str(shared / "motion/generated/g1"), clip_format="kimodo-csv")
    rig = Rig(parts, SimulatedRobot(parts.pipeline.robot, None, Conditions(0.016, 2.4, 0.8)))
    rig.arm()
    outcome = rig.perform(Intent("kimodo_06_root_waypoints"))
    assert outcome.succeeded and "slowed" in outcome.message and stands(rig)
