import numpy as np
import pytest

from motion_gen.bench.impossible import IMPOSSIBLE, SOUND
from motion_gen.core.errors import Unsafe
from motion_gen.core.intent import Velocity
from motion_gen.core.joints import FPS
from motion_gen.core.motion import Motion
from motion_gen.core.planar import Pose2
from motion_gen.formats import read_motion
from motion_gen.generate.gait import Style
from motion_gen.sim.metrics import measure
from motion_gen.sim.validator import HOLD_FRAMES, Validator
from motion_gen.train.tracker.synthesizer import MotionSynthesizer

CAUSES = {
    "hover": "support",
    "sink into the floor": "floor depth",
    "glide": "skate",
    "twirl on still legs": "skate",
    "steps that do not match the travel": "skate",
    "teleport": "skate",
    "climb a missing slope": "support",
    "leg through the other": "self-collision",
    "joint jitter": "self-collision",
    "lean": "balance",
    "sit on no chair": "balance",
    "lift a leg without shifting weight": "balance",
    "arm through the chest": "self-collision",
    "walk at triple speed": "balance",
}


@pytest.fixture(scope="module")
def validator(robot):
    return Validator(robot)


@pytest.fixture(scope="module")
def walk(robot):
    maker = MotionSynthesizer(robot, 0)
    return maker.stop(maker.walk(maker.stand(), Velocity(0.5, 0, 0.4), Style(), 3))


@pytest.fixture(scope="module")
def kimodo(robot, shared):
    paths = sorted((shared / "motion/generated/g1").glob("*.csv"))
    return {path.stem: read_motion(path, robot, "kimodo-csv").motion for path in paths}


@pytest.mark.parametrize("kind", SOUND)
def test_sound_motion_passes(robot, validator, kind):
    assert validator.judge(SOUND[kind](MotionSynthesizer(robot, 1))).violation is None


@pytest.mark.parametrize("kind", IMPOSSIBLE)
def test_impossible_motion_is_refused_for_its_cause(robot, validator, kind):
    violation = validator.judge(IMPOSSIBLE[kind](MotionSynthesizer(robot, 1))).violation
    assert violation.value > violation.limit
    assert violation.check == CAUSES[kind]


def test_a_refusal_names_the_time_and_the_part(robot, validator):
    motion = Motion.still(robot.stand(), 60)
    motion.joints[40, 23] = 0.8  # the right shoulder rolls inwards
    violation = validator.judge(motion).violation
    assert (violation.check, violation.frame) == ("self-collision", 40)
    assert violation.part.startswith("right_")


def test_a_branch_repeats_the_whole_run_exactly(validator, walk):
    whole = validator.follow(validator.standing(walk.qpos[0]), walk, keep=len(walk))
    assert len(whole.snapshots) == len(walk)
    assert len(whole.qpos) == len(walk) + HOLD_FRAMES
    for frame in (1, 50, 50, 83):
        branch = validator.follow(whole.snapshots[frame], walk[frame:])
        assert np.array_equal(branch.qpos, whole.qpos[frame:])
        for part, full in zip(branch.measures, whole.measures, strict=True):
            assert part.values == pytest.approx(full.values[frame:], abs=1e-6), part.check


@pytest.mark.parametrize("from_snapshot", [False, True])
def test_two_motions_followed_together_go_as_each_does_alone(validator, walk, from_snapshot):
    start, short = validator.standing(walk.qpos[0]), walk[:40]
    alone = validator.follow(start, short, keep=len(short))
    other_alone = validator.follow(alone.snapshots[10], Motion.still(walk.qpos[10], 50))
    other_start = alone.snapshots[10] if from_snapshot else 10
    both = validator.follow_both(start, short, 40, other_start, Motion.still(walk.qpos[10], 50))
    for together, apart in zip(both, (alone, other_alone), strict=True):
        assert together.paths == pytest.approx(apart.paths, abs=5e-3)
    assert len(both[0].snapshots) == 40


def test_a_snapshot_knows_nothing_of_frames_beyond_the_look_ahead(validator, walk):
    start = validator.standing(walk.qpos[0])
    cut = walk[: 61 + validator.look_ahead]
    long, short = (validator.follow(start, m, keep=61).snapshots[60] for m in (walk, cut))
    assert np.array_equal(long.qpos, short.qpos)
    assert np.array_equal(long.memory, short.memory)
    with pytest.raises(ValueError, match="read-only"):
        long.memory[0] = 0


def test_drift_before_a_window_counts_for_nothing(validator, walk):
    midway = validator.follow(validator.standing(walk.qpos[0]), walk, keep=61).snapshots[60]
    here = validator.follow(midway, walk[60:])
    far = validator.follow(midway, walk[60:].moved(Pose2(400, -90, 2.5)))
    assert far.violation is None
    assert far.qpos == pytest.approx(here.qpos, abs=5e-3)


def test_a_slow_glide_cannot_be_slipped_through_in_short_plans(robot, validator):
    glide = Motion.still(robot.stand(), 60)
    glide.qpos[:, 0] = 0.25 * np.arange(60) / FPS
    state, refusals = validator.standing(glide.qpos[0]), []
    for first in range(0, 30, 5):
        verdict = validator.follow(state, glide[first : first + 8], keep=6)
        state = verdict.snapshots[5]
        refusals.append(verdict.violation and verdict.violation.check)
    assert (refusals[0], refusals[-1]) == (None, "skate")


def test_a_hop_that_is_left_out_is_reported_and_not_refused(robot, validator):
    hop = Motion.still(robot.stand(), 60)
    hop.qpos[25:32, 2] += 0.038 * np.sin(np.linspace(0, np.pi, 7))
    verdict = validator.judge(hop)
    assert verdict.violation is None
    assert verdict.notes == ["the tracker leaves out a hop of 4 cm at 1.04 s"]


@pytest.mark.parametrize(
    ("columns", "value", "check"),
    [
        (9, np.nan, "finite"),
        (0, np.inf, "finite"),
        (20, 1e300, "finite"),
        (slice(3, 7), 0, "quaternion"),
    ],
)
def test_unusable_numbers_are_refused_and_leave_no_trace(robot, validator, columns, value, check):
    motion, start = Motion.still(robot.stand(), 20), validator.standing(robot.stand())
    motion.qpos[7, columns] = value
    for verdict in (validator.judge(motion), validator.follow(start, motion)):
        assert (verdict.violation.check, verdict.violation.frame) == (check, 7)
    with pytest.raises(Unsafe):
        measure(motion, validator)
    assert validator.follow(start, motion[:5]).violation is None


def test_wild_motion_is_refused_without_a_log_file(robot, validator, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    random = np.random.default_rng(0)
    for size in (1, 30, 1e5):
        motion = Motion.still(robot.stand(), 30)
        motion.joints[:] += random.uniform(-size, size, motion.joints.shape)
        assert validator.judge(motion).violation
    assert not list(tmp_path.iterdir())
    assert validator.judge(Motion.still(robot.stand(), 1)).violation is None


def test_figures_are_those_that_were_put_in(robot, validator):
    motion = Motion.from_qpos(np.tile(robot.stand(), (100, 1)), robot, fps=50)
    motion.qpos[:, 0] += 0.1 * np.arange(100) / 50
    motion.qpos[:, 2] -= 0.02
    figures = measure(motion, validator)
    assert (figures.floor_depth_m, figures.skate_m_s) == pytest.approx((0.02, 0.1))
    assert (figures.self_overlap_m, figures.airborne_share, figures.imbalance_m) == (0, 0, 0)
    assert not figures.fell


def test_the_shipped_tracker_follows_clips_that_it_never_saw(robot, validator, kimodo):
    flat = [clip for name, clip in kimodo.items() if "terrain" not in name]
    figures = [measure(clip, validator) for clip in flat]
    assert len(figures) == 12
    assert not any(figure.fell for figure in figures)
    assert np.mean([figure.joint_error_rad for figure in figures]) <= 0.09
    assert np.mean([figure.drift_m for figure in figures]) <= 0.45


@pytest.mark.parametrize(
    ("tracker", "near_the_margin"),
    [
        (None, ("_01_", "_02_", "_03_", "_06_")),
        ("trackers/twist2/twist2_1017_25k.onnx", ("_01_", "_02_", "dance", "jumpjack")),
    ],
)
def test_repaired_clips_pass(robot, shared, kimodo, tracker, near_the_margin):
    """But for four, on which a nearby robot staggers, or nearly. They are eased when played."""
    validator = Validator(robot, tracker and shared / tracker)
    repair = MotionSynthesizer(robot, 0).retargeter.repair
    steady = [n for n in kimodo if not any(part in n for part in ("terrain", *near_the_margin))]
    assert len(steady) == 8
    verdicts = {name: validator.judge(repair(kimodo[name])) for name in steady}
    assert {name: v.violation for name, v in verdicts.items() if v.violation} == {}


def test_strain_is_the_share_of_the_margin_that_is_used(robot, validator, walk):
    stand, stroll = (validator.judge(m) for m in (Motion.still(robot.stand(), 50), walk))
    stumble = validator.judge(IMPOSSIBLE["walk at triple speed"](MotionSynthesizer(robot, 1)))
    assert 0 < stand.strain < stroll.strain < 0.5 and stumble.strain > 1


def test_stairs_are_refused(validator, kimodo):
    assert validator.judge(kimodo["kimodo_07_text_terrain"]).violation
