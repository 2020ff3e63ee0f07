"""Each bound on what Unitree's controller can do, from just inside and just outside."""

import numpy as np
import pytest
from pydantic import ValidationError

from motion_gen.core.joints import FPS, JOINTS, LINKS
from motion_gen.core.motion import Motion
from motion_gen.core.plan import Trajectory
from motion_gen.core.planar import Pose2
from motion_gen.safety.unitree_limits import UnitreeLimits, check, feet_travel

START = 3  # the frame at which each motion leaves the stand
STRIDE = 24  # frames, over which a walk is measured
PLACE = Pose2(2.0, -3.0, 2.5)  # nothing may depend on where the robot is


def posed(robot, **angles):
    qpos = robot.stand()
    for joint, angle in angles.items():
        qpos[7 + JOINTS.index(f"{joint}_joint")] += angle
    return qpos


def link(robot, qpos, name):
    return robot.link_poses(qpos[None])[0][0, LINKS.index(f"{name}_link")]


def solved(make, measure, wanted, most):
    """`make(x)` for the x up to `most` at which `measure` of it is `wanted`."""
    xs = np.linspace(0, most, 21)
    for _ in range(2):
        x = np.interp(wanted, [measure(make(x)) for x in xs], xs)
        xs = x + np.linspace(-1, 1, 5) * most / 40
    return make(x)


def after_stand(robot, qpos, frames=2):
    return [robot.stand()] * START + [qpos] * frames


def travelling(robot, qpos, forward=0.0, left=0.0, turn=0.0):
    """The pose slides, at m/s and rad/s, about the point between its feet."""
    feet = Pose2(link(robot, qpos, "left_ankle_roll")[0])
    seconds = np.arange(1 - START, STRIDE + 1).clip(0) / FPS
    return [
        (feet @ Pose2(forward * t, left * t, turn * t) @ feet.inverse()).move_qpos(qpos)
        for t in seconds
    ]


def crouch(robot, metres):
    return after_stand(robot, robot.stand() - metres * np.eye(36)[2])


def jump(robot, metres):
    qpos = posed(robot, left_hip_pitch=-0.2, left_knee=0.4, left_ankle_pitch=-0.2)
    return after_stand(robot, qpos + metres * np.eye(36)[2])


def lean(robot, angle):
    qpos = posed(robot, left_hip_pitch=-angle, right_hip_pitch=-angle)
    qpos[3:7] = np.cos(angle / 2), 0, np.sin(angle / 2), 0
    return after_stand(robot, robot.grounded(qpos[None])[0])


def lift(robot, metres, frames=2):
    def make(x):
        return posed(robot, right_hip_pitch=-x, right_knee=2 * x, right_ankle_pitch=-x)

    def height(qpos):
        return link(robot, qpos, "right_ankle_roll")[2] - link(robot, qpos, "left_ankle_roll")[2]

    return after_stand(robot, solved(make, height, metres, 1.0), frames)


def stride(robot, metres):
    def make(x):
        roll = {"left_hip_roll": x, "left_ankle_roll": -x}
        return posed(robot, **roll, right_hip_roll=-x, right_ankle_roll=x)

    def gap(qpos):
        return 2 * link(robot, qpos, "left_ankle_roll")[1]

    return after_stand(robot, robot.grounded(solved(make, gap, metres, 0.5)[None])[0])


def reaching(robot, metres):
    def make(x):
        arms = {"left_shoulder_pitch": -x, "right_shoulder_pitch": -x}
        return posed(robot, **arms)

    return solved(make, lambda qpos: link(robot, qpos, "left_wrist_yaw")[0], metres, 1.2)


def bent(robot, angle=0.3, joint="waist_pitch"):
    return posed(robot, **{joint: angle})


def verdict(robot, rows, limits=None):
    qpos = PLACE.move_qpos(np.array(rows))
    motion = Motion(qpos, np.ones((len(qpos), 2), bool))
    return check(Trajectory.of(100, motion), robot, limits or UnitreeLimits())


WALKED = START + STRIDE - 1  # the frame at which a whole stride has been walked
CASES = [  # the name, the motion for a value, the limit, its unit, the part, the frame
    ("crouch", crouch, 0.12, "m", "pelvis", START),
    ("lean", lean, 0.3, "rad", "pelvis", START),
    ("jump", jump, 0.02, "m", "lower foot", START),
    ("lift", lift, 0.14, "m", "right foot", START),
    ("stride", stride, 0.6, "m", "gap between the feet", START),
    *[
        (
            "speed",
            lambda robot, x, joint=joint: after_stand(robot, posed(robot, **{joint: -x / FPS})),
            *(5.0, "rad/s", f"{joint}_joint", START),
        )
        for joint in ("waist_yaw", "right_wrist_yaw")
    ],
    (
        "walking speed",
        lambda robot, x: travelling(robot, robot.stand(), -0.6 * x, 0.8 * x, 0.5),
        *(0.8, "m/s", "feet", WALKED),
    ),
    (
        "turn rate",
        lambda robot, x: travelling(robot, robot.stand(), turn=-x),
        *(1.0, "rad/s", "feet", WALKED),
    ),
    *[
        (
            "bend while walking",
            lambda robot, x, joint=joint: travelling(robot, bent(robot, -x, joint), 0.6),
            *(0.2, "rad", f"{joint}_joint", START),
        )
        for joint in ("waist_roll", "waist_pitch")
    ],
    (
        "reach while walking",
        lambda robot, x: travelling(robot, reaching(robot, x), 0.6),
        *(0.3, "m", "hands", START),
    ),
]


@pytest.mark.parametrize(("name", "motion", "limit", "unit", "part", "frame"), CASES)
def test_each_bound_from_both_sides(robot, name, motion, limit, unit, part, frame):
    assert verdict(robot, motion(robot, 0.995 * limit)) is None
    violation = verdict(robot, motion(robot, 1.005 * limit))
    assert violation.check == f"beyond Unitree's controller, {name}"
    assert (violation.limit, violation.unit) == (limit, unit)
    assert (violation.part, violation.frame) == (part, frame)
    assert violation.value == pytest.approx(1.005 * limit, rel=1e-3)


def test_a_foot_may_be_in_the_air_for_exactly_the_limit(robot):
    assert verdict(robot, lift(robot, 0.021, frames=20) * 2) is None
    assert verdict(robot, lift(robot, 0.019, frames=40)) is None
    violation = verdict(robot, lift(robot, 0.021, frames=21))
    assert violation.check.endswith("time in the air")
    assert (violation.part, violation.frame, violation.value) == ("right foot", START + 20, 0.84)


def test_a_foot_that_starts_in_the_air_is_timed_from_the_first_frame(robot):
    assert verdict(robot, lift(robot, 0.05, frames=21)[START:]) is None
    assert verdict(robot, lift(robot, 0.05, frames=22)[START:]).frame == 21


@pytest.mark.parametrize(("way", "still"), [("forward", 0.02), ("turn", 0.04)])
def test_bending_and_reaching_are_free_until_the_feet_travel(robot, way, still):
    for qpos in (bent(robot), reaching(robot, 0.33)):
        assert verdict(robot, travelling(robot, qpos, **{way: 0.99 * still})) is None
        assert verdict(robot, travelling(robot, qpos, **{way: 1.01 * still})).frame == WALKED


def test_a_foot_on_its_toes_is_on_the_floor(robot):
    qpos = posed(robot, left_ankle_pitch=0.4, right_ankle_pitch=0.4)
    assert verdict(robot, after_stand(robot, robot.grounded(qpos[None])[0])) is None


def test_the_stride_is_measured_along_the_floor(robot):
    qpos = stride(robot, 0.603)[-1]
    qpos[3:7] = np.cos(0.1), np.sin(0.1), 0, 0  # rolled, which raises one foot
    assert verdict(robot, after_stand(robot, robot.grounded(qpos[None])[0])) is None


def test_a_walk_is_measured_from_the_first_frame(robot):
    assert verdict(robot, travelling(robot, robot.stand(), 0.804)[START - 1 :]).frame == STRIDE


def test_the_waist_may_twist_while_walking(robot):
    assert verdict(robot, travelling(robot, bent(robot, 0.5, "waist_yaw"), 0.6)) is None


def test_travel_is_forward_and_left_of_the_mean_heading(robot):
    ends = [PLACE, PLACE @ Pose2(yaw=0.4) @ Pose2(0.3, -0.1, 0.4)]
    feet = Pose2(link(robot, robot.stand(), "left_ankle_roll")[0]).inverse()
    rows = np.array([(end @ feet).move_qpos(robot.stand()) for end in ends])
    assert feet_travel(*robot.link_poses(rows), 1)[0] == pytest.approx([0.3, -0.1, 0.8])


@pytest.mark.parametrize(
    ("name", "most", "rows"),
    [
        ("arm_speed", 10, lambda robot: after_stand(robot, posed(robot, left_elbow=0.01))),
        ("walk_speed", 1, lambda robot: travelling(robot, robot.stand(), 0.2)),
        ("turn_rate", 1.5, lambda robot: travelling(robot, robot.stand(), turn=0.2)),
    ],
)
def test_each_setting_applies_and_has_a_range(robot, name, most, rows):
    assert verdict(robot, rows(robot), UnitreeLimits(**{name: most})) is None
    assert verdict(robot, rows(robot), UnitreeLimits(**{name: 0.1})).limit == 0.1
    for value in (0, 1.01 * most):
        with pytest.raises(ValidationError):
            UnitreeLimits(**{name: value})
