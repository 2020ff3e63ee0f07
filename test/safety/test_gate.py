"""Each of the gate's checks, from just inside its limit and just outside."""

from dataclasses import replace

import numpy as np
import pytest
from plans import ELBOW, WRIST, forked, gesture, gliding, motion, plan, standing, trajectory

from motion_gen.core.errors import Violation
from motion_gen.core.joints import JOINTS
from motion_gen.core.limits import Limits
from motion_gen.core.plan import Trajectory
from motion_gen.core.rotations import euler_to_quat
from motion_gen.safety.gate import Gate

HAIR = 1e-4
HELD = trajectory(standing(3))


@pytest.fixture
def gate(robot, limits):
    return Gate(robot, limits)


@pytest.fixture(params=["full", "gentle"])
def either(request, robot):
    return Gate(robot, Limits.of(robot, request.param))


def assert_edge(judge, check, frame, part, limit, unit, outward=None):
    """`judge(value)` passes a hair inside `limit`, and a hair outside says just what is wrong."""
    hair = HAIR * (outward or np.sign(limit))
    inside = judge(limit and limit - hair)  # a limit of zero has no inside but itself
    assert inside is None or inside.check != check
    value = pytest.approx(limit + hair, abs=1e-7)
    assert judge(limit + hair) == Violation(check, frame, part, value, pytest.approx(limit), unit)


def rows(column, values):
    qpos = standing(len(values))
    qpos[:, column] = values
    return qpos


def turned(roll=0.0, pitch=0.0, yaw=0.0):
    quats = np.atleast_2d(euler_to_quat(roll, pitch, yaw))
    qpos = standing(len(quats))
    qpos[:, 3:7] = quats
    return qpos


def test_each_joint_limit_from_both_sides(either):
    for joint in range(29):
        assert_joint_limits(either, joint)


def assert_joint_limits(either, joint):
    limits, name, column = either.limits, JOINTS[joint], 7 + joint
    middle = (limits.lower[joint] + limits.upper[joint]) / 2

    def judge(*values, fps=25):
        return either.check_motion(motion(rows(column, values), fps))

    for bound, sign in ((limits.lower, -1), (limits.upper, 1)):
        assert_edge(judge, "joint position", 0, name, bound[joint], "rad", sign)
        fastest, hardest = sign * limits.joint_speed[joint], sign * limits.joint_acceleration[joint]
        step = lambda speed: judge(middle, middle + speed / 200, fps=200)  # noqa: E731
        assert_edge(step, "joint speed", 1, name, fastest, "rad/s")
        jolt = lambda rate: judge(middle, middle, middle + rate / 100**2, fps=100)  # noqa: E731
        assert_edge(jolt, "joint acceleration", 1, name, hardest, "rad/s²")


def test_each_pelvis_limit_from_both_sides(either):
    limits = either.limits

    def judge(qpos):
        return either.check_motion(motion(qpos))

    for height, sign in ((limits.min_height, -1), (limits.max_height, 1)):
        assert_edge(lambda z: judge(rows(2, [z])), "height", 0, "pelvis", height, "m", sign)
    assert_edge(lambda a: judge(turned(roll=a)), "tilt", 0, "pelvis", limits.tilt, "rad")
    assert_edge(lambda a: judge(turned(pitch=-a, yaw=2)), "tilt", 0, "pelvis", limits.tilt, "rad")
    diagonal = np.array([0.48, -0.64, -0.6])

    def along(*distances):
        qpos = standing(len(distances))
        qpos[:, :3] += np.outer(distances, diagonal)
        return judge(qpos)

    assert_edge(lambda v: along(0, v / 25), "speed", 1, "pelvis", limits.speed, "m/s")
    jolt = lambda a: along(0, 0, a / 625)  # noqa: E731
    assert_edge(jolt, "acceleration", 1, "pelvis", limits.acceleration, "m/s²")
    for flip in (1, -1):

        def turn(rate, flip=flip):
            qpos = turned(yaw=np.array([3.09, 3.1, 3.1 + rate / 25]))
            qpos[2, 3:7] *= flip
            return judge(qpos)

        assert_edge(turn, "turn rate", 2, "pelvis", limits.turn_rate, "rad/s")


@pytest.mark.parametrize(
    ("setting", "check", "part"),
    [
        ("hand_speed", "hand speed", "left_wrist_yaw_link"),
        ("foot_speed", "foot speed", "left_ankle_roll_link"),
    ],
)
def test_limb_speeds_from_both_sides(robot, limits, setting, check, part):
    gate = Gate(robot, limits.tightened(**{setting: 1.0}))
    slide = lambda v: gate.check_motion(motion(rows(0, [0, v / 25])))  # noqa: E731
    assert_edge(slide, check, 1, part, 1.0, "m/s")
    assert slide(0.0) is None


def test_flight_means_both_feet(robot, limits):
    gate = Gate(robot, limits.tightened(flight_height=0.02))
    hover = lambda z: gate.check_motion(motion(rows(2, [robot.stand()[2] + z])))  # noqa: E731
    assert_edge(hover, "flight", 0, "the lower sole", 0.02, "m")
    assert gate.check_motion(motion(rows(7, [-1.0]))) is None
    assert hover(-0.1) is None


@pytest.mark.parametrize("bad", [np.nan, np.inf, -np.inf, 1.1e6, -1.1e6])
@pytest.mark.parametrize(("column", "part"), [(0, "pelvis x"), (6, "pelvis qz"), (35, JOINTS[-1])])
def test_values_must_be_finite(gate, bad, column, part):
    qpos = standing()
    qpos[5, column] = bad
    found = gate.check_motion(motion(qpos))
    assert (found.check, found.frame, found.part) == ("finite", 5, part)


@pytest.mark.parametrize("sign", [-1, 1])
def test_a_quaternion_has_unit_length(gate, sign):
    assert gate.check_motion(motion(rows(3, [1.0]))) is None
    found = gate.check_motion(motion(rows(3, [1 + sign * HAIR])))
    assert found == Violation("unit quaternion", 0, "pelvis", pytest.approx(1 + sign * HAIR), 1, "")


@pytest.mark.parametrize("sign", [-1, 1])
def test_velocities_must_match_positions_and_limits(gate, sign):
    def judge(row, error):
        sound = trajectory(gesture(), start=100)
        sound.velocities[row, 18] += error
        return gate.check_trajectory(sound)

    for row in (1, 20, 39):
        check = "velocity against positions"
        assert_edge(lambda e, r=row: judge(r, e), check, 100 + row, JOINTS[18], 0, "rad/s", sign)
    assert judge(0, 1.0) is None  # the frame before the first is unknown
    assert_edge(lambda v: judge(0, v), "joint velocity", 100, JOINTS[18], sign * 30, "rad/s")


@pytest.mark.parametrize("sign", [-1, 1])
def test_the_last_three_frames_are_one_pose(gate, sign):
    def judge(row, by):
        qpos = standing()
        qpos[row, 1] += by
        return gate.check_trajectory(trajectory(qpos))

    assert judge(36, 0.01) is None
    moving = lambda by: judge(37, by)  # noqa: E731
    assert_edge(moving, "end at rest", 37, "pelvis y", 0, "from the last", sign)


def test_the_end_is_an_upright_stand(gate):
    def judge(first, last):
        share = np.clip(np.arange(40) / 30, 0, 1)
        qpos = turned(pitch=first[1] + share * (last[1] - first[1]))
        qpos[:, 2] = first[0] + share * (last[0] - first[0])
        return gate.check_trajectory(trajectory(qpos))

    for height, sign in ((0.68, -1), (0.82, 1)):
        ending = lambda z: judge((0.75, 0), (z, 0))  # noqa: E731
        assert_edge(ending, "end standing", 39, "pelvis height", height, "m", sign)
    assert_edge(
        lambda a: judge((0.75, 0), (0.75, a)), "end standing", 39, "pelvis tilt", 0.3, "rad"
    )
    assert judge((0.5, 0.6), (0.75, 0)) is None
    assert gate.check_trajectory(trajectory(turned(yaw=np.full(3, 2.0)))) is None


@pytest.mark.parametrize("sign", [-1, 1])
def test_the_end_is_on_straight_legs_with_any_arms(gate, sign):
    def judge(by, column=7 + 6):
        return gate.check_trajectory(trajectory(gesture(column, by)))

    assert_edge(judge, "end standing", 39, JOINTS[6], sign * 0.6, "rad from the stand")
    assert judge(sign, 7 + 12) is None


def test_a_plan_from_long_ago_is_refused_before_any_arithmetic(gate):
    assert gate.check_plan(plan(standing()), HELD, 250) is None
    assert gate.check_plan(plan(standing()), HELD, 251) == Violation(
        "late", 251, "its age", 251, 250, "frames"
    )
    assert gate.check_plan(plan(standing(), start=9), HELD, 260).value == 251
    assert gate.check_plan(plan(standing(), start=-(2**63)), HELD, 9).check == "late"


def test_a_plan_may_change_only_what_is_not_promised(gate):
    assert gate.check_plan(plan(gesture(first=3), start=50), HELD, 50) is None
    late = gate.check_plan(plan(gesture(first=3), start=50), HELD, 51)
    assert (late.check, late.frame, late.part, late.limit) == ("late", 53, JOINTS[18], 0)
    assert late.value == pytest.approx(gesture()[3, ELBOW] - standing()[0, ELBOW])
    assert gate.check_plan(plan(gesture(first=3, by=-0.3)), HELD, 1).check == "late"


@pytest.mark.parametrize("sign", [-1, 1])
def test_the_due_frame_keeps_its_velocity(gate, sign):
    def judge(error):
        proposal = plan(gesture(), start=50)
        proposal.trajectory.velocities[0, 3] = error
        return gate.check_plan(proposal, HELD, 50)

    assert_edge(judge, "late", 50, JOINTS[3], 0, "rad/s from what was promised", sign)


def test_a_plan_may_continue_one_that_is_moving(gate):
    assert (
        gate.check_plan(plan(gesture(), start=300), trajectory(gesture(), start=300), 308) is None
    )


def test_a_plan_is_held_to_the_limits_and_to_a_closing_stand(gate):
    assert gate.check_plan(plan(gesture(WRIST, 3.0)), HELD, 0).check == "joint position"
    assert gate.check_plan(plan(gesture()[:15]), HELD, 0).check == "end at rest"


def test_frames_in_the_past_do_not_count(gate):
    qpos = gesture(first=10)
    qpos[:2, WRIST] = 99
    assert gate.check_plan(plan(qpos), HELD, 3) is None


def test_a_plan_starts_at_the_present_and_offers_a_stop_soon(gate):
    ahead = gate.check_plan(plan(gesture(), start=6, brake=5), HELD, 5)
    assert ahead == Violation("early", 5, "the first frame", 1, 0, "frames ahead")
    brakes_late = gate.check_plan(plan(gesture(), start=5, brake=11), HELD, 5)
    assert brakes_late == Violation("early", 5, "the stop", 11, 10, "frames ahead")
    assert gate.check_plan(plan(gesture(), start=5, brake=-9), HELD, 5) is None


def test_a_stop_is_not_a_long_way_round(gate):
    assert gate.check_plan(plan(gesture(frames=110), start=5), HELD, 5) is None
    long = gate.check_plan(plan(gesture(frames=111), start=5), HELD, 5)
    assert long == Violation("length", 5, "the stop", 101, 100, "frames")
    for frames, verdict in (
        (208, None),
        (209, Violation("length", 0, "the plan", 201, 200, "frames")),
    ):
        fork = forked()
        assert (
            gate.check_plan(replace(fork, trajectory=fork.trajectory.window(0, frames)), HELD, 0)
            == verdict
        )


def test_an_early_stop_is_judged_too_and_must_branch_from_the_plan(gate):
    assert gate.check_plan(forked(start=4, brake=3), HELD, 4) is None
    passed = gate.check_plan(replace(forked(start=4), brake_frame=6), HELD, 4)
    assert passed == Violation("late", 4, "the stop", 2, 3, "frames ahead")
    apart = gate.check_plan(replace(forked(start=4), brake_frame=13), HELD, 4)
    assert (apart.check, apart.frame) == ("early stop", 12)
    for spoil, check in (
        (lambda stop: stop.motion.qpos.__setitem__((20, WRIST), 9), "joint position"),
        (lambda stop: stop.velocities.__setitem__((0, 0), 1), "late"),
    ):
        fork = forked()
        spoil(fork.early_stop)
        assert gate.check_plan(fork, HELD, 0).check == check
    short = replace(forked(), early_stop=trajectory(standing(2)))
    assert gate.check_plan(short, HELD, 0).check == "form"


def test_a_malformed_plan_is_refused(gate):
    sound = trajectory(standing(3))
    assert gate.check_plan(plan(standing(3)), HELD, 0) is None
    two = Violation("form", 9, "the number of whole frames", 2, 3, "")
    assert gate.check_plan(plan(standing(2)), HELD, 9) == two
    for bad in (
        Trajectory(0, sound.motion, sound.velocities[:, :28]),
        Trajectory(0, motion(standing(3)[:, :35]), sound.velocities),
        Trajectory(0, motion(standing(3), fps=30), sound.velocities),
        Trajectory(0, replace(sound.motion, contacts=np.ones((2, 2))), sound.velocities),
    ):
        assert gate.check_plan(replace(plan(standing()), trajectory=bad), HELD, 0).check == "form"


def cruise(until, frames=110):
    """At 0.7 m/s from frame 8. By the ceiling, that may go on for 30 frames after a brake."""
    return gliding(np.interp(np.arange(frames), [2, 8, until - 1, until + 2], [0, 0.7, 0.7, 0]))


def test_a_plan_that_says_it_brakes_and_cruises_on_is_refused(either):
    assert either.check_plan(plan(cruise(until=40), start=50), HELD, 50) is None
    found = either.check_plan(plan(cruise(until=100), start=50), HELD, 50)
    assert found == Violation(
        "braking", 90, "the pelvis's speed", pytest.approx(0.7), pytest.approx(0.65), "m/s"
    )


def test_a_brake_in_the_past_is_judged_from_the_promised_frames(gate):
    qpos = cruise(until=70, frames=80)
    qpos[:19, 0] += 9 * np.arange(19)[::-1]  # unchecked, so it must not raise the ceiling
    proposal = plan(qpos, brake=5)
    assert gate.check_plan(proposal, proposal.trajectory, 20).frame == 22 + 30


def test_an_early_stop_that_cruises_on_is_refused(gate):
    lying = plan(cruise(until=12), early_stop=cruise(until=100))
    assert gate.check_plan(lying, HELD, 0, look_ahead=23).check == "braking"


def test_only_a_plan_with_an_early_stop_may_go_on_for_the_controllers_look_ahead(gate):
    onward = plan(cruise(until=63), early_stop=cruise(until=12))
    assert gate.check_plan(onward, HELD, 0, look_ahead=23) is None
    assert gate.check_plan(onward, HELD, 0, look_ahead=10).frame == 10 + 10 + 30
    assert gate.check_plan(onward, HELD, 0).frame == 10 + 30
    alone = replace(onward, early_stop=None)
    assert gate.check_plan(alone, HELD, 0, look_ahead=23).check == "braking"
