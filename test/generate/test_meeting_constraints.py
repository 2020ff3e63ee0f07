import re
from dataclasses import replace

import numpy as np
import pytest

from motion_gen.core.errors import InputError, Refused
from motion_gen.core.intent import Course, Intent, Keyframe, LimbTarget, Waypoint
from motion_gen.core.joints import ARMS, HANDS, LEGS
from motion_gen.core.motion import Motion
from motion_gen.core.planar import Pose2
from motion_gen.core.robot import Robot, sole_corners
from motion_gen.core.rotations import euler_to_quat
from motion_gen.generate.catalog import Catalog
from motion_gen.generate.constraints import begin_constrained, largest_miss, misses
from motion_gen.generate.gait import Gait
from motion_gen.generate.settings import SourceSettings
from motion_gen.retarget import Retargeter
from motion_gen.safety.gate import Gate
from motion_gen.stream.offline import Studio
from motion_gen.stream.settings import PlannerSettings


def at(time_s, x, y, yaw=None):
    return Waypoint(time_s, np.array([x, y]), yaw)


def limb(time_s, name, *position, orientation=None):
    return LimbTarget(time_s, name, np.array(position), orientation)


def pose(time_s, place, limbs=()):
    """Feet apart, knees bent and the left arm raised."""
    row = Robot.load().stand(place)
    for leg, side in zip(LEGS, (1, -1), strict=True):
        row[7:][leg] = -0.5, 0.15 * side, 0, 0.9, -0.4, -0.15 * side
    row[7 + ARMS[0].start] = -1.2
    return Keyframe(time_s, Robot.load().grounded(row[None])[0], limbs)


def arc(time_s):
    angle = 0.25 * (time_s - 0.7 * (1 - np.exp(-time_s / 0.7)))
    return at(time_s, 2 * np.sin(angle), 2 - 2 * np.cos(angle))


CASES = {
    "waypoints": [at(3, 1, 0), at(6, 2, 1), at(10, 1, 2, 3.0)],
    "behind": [at(8, -2, 0, 0.0)],
    "a nudge": [at(3, 0.12, 0.05)],
    "a heading": [at(4, 0, 0, 1.5)],
    "a dense path": [arc(frame / 25) for frame in range(1, 125)],
    "a low hand": [limb(3, "left_hand", 0.3, 0.15, 0.45)],
    "a far hand": [limb(7, "right_hand", 2, 1, 1, orientation=euler_to_quat(0, 0, 0.5))],
    "two hands": [limb(2, "right_hand", 0.3, -0.15, 0.9), limb(2, "left_hand", 0.3, 0.15, 0.9)],
    "a hand in passing": [at(6, 3, 0), limb(3, "left_hand", 1.7, 0.3, 1)],
    "a foot on the floor": [limb(2, "left_foot", 0.25, 0.15, 0.035)],
    "a foot in the air": [limb(2, "right_foot", 0.25, -0.12, 0.2)],
    "a keyframe": [pose(6, Pose2(1.5, 0.3, 0.6))],
    "part of a keyframe": [pose(2.5, Pose2(), ("left_hand",))],
}


@pytest.fixture(scope="module", params=["gait", "builtin"])
def source(request, robot, limits):
    return Catalog(SourceSettings(model=request.param), robot, limits).model


@pytest.fixture
def perform(robot, limits):
    def perform(source, constraints, start=Pose2()):  # noqa: B008
        intent = Intent(constraints=tuple(constraints)).moved(start)
        history = Motion.still(robot.stand(start), 32)
        rollout = begin_constrained(source, intent, 0, robot, limits)
        motion = Retargeter(robot, limits).extend(history, rollout.extend(history, 0, None))
        assert rollout.extend(motion, len(motion), None) is None
        whole = Motion.join(history[-2:], motion)
        assert Gate(robot, limits).check_motion(whole) is None
        corners = sole_corners(*robot.link_poses(whole.qpos))  # a foot may roll about one of them
        slides = np.linalg.norm(np.diff(corners, axis=0), axis=-1).min(axis=-1)
        assert 25 * slides[whole.contacts[1:] & whole.contacts[:-1]].mean() < 0.03
        return misses(motion, intent.constraints, robot)

    return perform


@pytest.mark.parametrize("name", CASES)
def test_constraints_are_met_within_a_centimetre(perform, source, name):
    misses = perform(source, CASES[name], Pose2(3.0, -2.0, 2.8))
    assert len(misses) == len(CASES[name])
    assert max(miss.distance for miss in misses) < 0.01
    assert max(miss.angle for miss in misses) < 0.05


@pytest.mark.parametrize("frame", [70, 75, 81])
def test_a_keyframe_in_mid_stride_is_walked_through(perform, source, robot, limits, frame):
    walk, rollout = Motion.still(robot.stand(), 32), Gait(robot, limits).begin(Intent("walk"), 0)
    while len(walk) <= 32 + frame:
        walk = Motion.join(
            walk, Retargeter(robot, limits).extend(walk, rollout.extend(walk, 0, None))
        )
    assert perform(source, [Keyframe(frame / 25, walk.qpos[31 + frame])])[0].distance < 0.01


def test_a_goal_is_walked_to_after_the_constraints():
    intent = Intent("walk", Course(Pose2(2.5, 0, 0)), (at(3, 1, 0.5),), seed=0)
    made = Studio(PlannerSettings(model="builtin")).generate(intent)
    np.testing.assert_allclose(made.motion.qpos[[75, -1], :2], [(1, 0.5), (2.5, 0)], atol=0.02)
    assert made.steps[0].constraint_error < 0.01
    assert made.motion.seconds < 12


@pytest.mark.parametrize("seed", range(4))
def test_a_random_hand_target_is_met(perform, source, seed):
    rng = np.random.default_rng(seed)
    target = limb(
        9,
        rng.choice(["left_hand", "right_hand"]),
        *rng.uniform(-1.5, 1.5, 2),
        rng.uniform(0.5, 1.3),
    )
    assert perform(source, [target])[0].distance < 0.01


@pytest.mark.parametrize(
    ("constraints", "message"),
    [
        ([limb(3, "left_hand", 0.3, 0, 2.2)], "left hand target at 3 s is out of reach by 0.4"),
        ([limb(3, "left_hand", 2, 0, 1), at(3, 0, 0)], "out of reach by .* from its waypoint"),
        ([limb(0.12, "left_hand", 0.3, 0.2, 1.2)], "out of reach: the body needs"),
        ([limb(0.3, "left_foot", 0.3, 0.15, 0.035)], "out of reach: there is no time"),
        ([limb(3, "left_foot", 0.3, 0.15, -0.2)], "out of reach"),
        ([at(1, 9, 0)], "out of reach: it takes 9 m/s"),
        ([at(2, 5, 0)], "out of reach: the robot gets no nearer"),
        ([at(3, 1, 0), at(3, 1, 0.5)], "out of reach by 0.50 m"),
    ],
)
def test_a_target_out_of_reach_is_refused(perform, robot, limits, constraints, message):
    with pytest.raises(Refused, match=message):
        perform(Gait(robot, limits), constraints)


@pytest.mark.parametrize(
    ("intent", "message"),
    [
        (Intent(constraints=(limb(1, "tail", 0, 0, 1),)), "unknown limb 'tail'"),
        (Intent(constraints=(limb(1, "left_hand", 0, np.nan, 1),)), "3 finite values"),
        (Intent(constraints=(Keyframe(1, np.zeros(36)),)), "quaternion"),
        (Intent(constraints=(at(500, 1, 0),)), "within 120 s"),
        (Intent(constraints=(at(1, 1, 0, np.nan),)), "finite"),
        (Intent(constraints=(at(5, 1, 0),), seconds=2), "after the end"),
    ],
)
def test_unusable_constraints_are_explained(robot, limits, intent, message):
    with pytest.raises(InputError, match=message):
        begin_constrained(Gait(robot, limits), intent, 0, robot, limits)


def test_the_miss_is_measured_on_the_constraints_own_frame(robot):
    motion = Motion.still(robot.stand(), 50)
    motion.qpos[24, 0] += 0.1  # 1 s after the start
    hand = robot.link_poses(robot.stand()[None])[0][0, HANDS[0]]
    constraints = [
        at(1, 0, 0),
        at(0.96, 0, 0, 0.3),
        limb(1.04, "left_hand", *np.add(hand, (0, 0, 0.02))),
    ]
    found = [miss[1:] for miss in misses(motion, constraints, robot)]
    np.testing.assert_allclose(found, [(0.1, 0), (0, 0.3), (0.02, 0)], atol=1e-9)
    assert largest_miss(motion, constraints, robot) == pytest.approx(0.1)


def test_a_near_hand_target_moves_neither_the_feet_nor_the_other_arm(robot):
    target = limb(2, "left_hand", 0.15, 0.0, 0.9)
    made = Studio().generate(Intent(constraints=(target,), seed=0))
    assert made.motion.contacts.all()
    idle = made.motion.joints[:, ARMS[1]] - robot.stand()[7:][ARMS[1]]
    assert np.abs(idle).max() < 0.05


def test_constraints_that_may_slow_get_the_time_that_they_need():
    studio, hurried = Studio(PlannerSettings(model="gait")), at(2, 2, 0)
    with pytest.raises(Refused, match="out of reach"):
        studio.generate(Intent(constraints=(hurried,)))
    willing = Intent(constraints=(replace(hurried, may_slow=True),))
    made = studio.generate(willing)
    seconds = float(re.search(r"they take ([\d.]+) s, not 2.0 s", made.steps[0].notes[0])[1])
    np.testing.assert_allclose(made.motion.qpos[round(25 * seconds), :2], (2, 0), atol=0.02)
    assert made.steps[0].constraint_error < 0.01
    with pytest.raises(Refused, match="out of reach"):
        studio.generate(replace(willing, seconds=2.2))


def test_a_crouch_for_the_hands_brings_its_feet_and_is_left_before_the_stop(robot):
    row = robot.stand(Pose2(0.6, 0, 0))
    for leg, side in zip(LEGS, (1, -1), strict=True):
        row[7:][leg] = -1.5, 0.3 * side, 0, 2.35, -0.85, -0.1 * side
    row[7 + 14] = 0.5  # the waist bends forward
    for arm, side in zip(ARMS, (1, -1), strict=True):
        row[7:][arm][:4] = -0.9, 0.5 * side, 0, 1.3
    crouch = Keyframe(5, robot.grounded(row[None])[0], ("left_hand", "right_hand"))
    made = Studio(PlannerSettings(model="gait")).generate(Intent(constraints=(crouch,)))
    assert made.steps[0].constraint_error < 0.02
