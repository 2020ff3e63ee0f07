"""What counts as a stop, judged from the frames alone. A step is ten frames."""

import numpy as np
import pytest
from plans import ELBOW, gliding, standing, trajectory

from motion_gen.core.errors import Violation
from motion_gen.core.joints import FPS, JOINTS
from motion_gen.core.rotations import euler_to_quat
from motion_gen.safety.bounds import first_violation
from motion_gen.safety.braking import braking_bounds

HAIR = 1e-4
START, LEAD = 100, 4  # the first frame's number, and how many frames come before the brake


def judge(qpos):
    return first_violation(braking_bounds(trajectory(qpos, START), START + LEAD))


def rates(at_brake, steps):
    """Only the last frame before the brake has the rate `at_brake`."""
    return np.r_[np.full(LEAD - 1, 3.0), at_brake, np.repeat(steps, 10)]


def walking(at_brake, steps):
    """Along a diagonal."""
    qpos = gliding(rates(at_brake, steps))
    qpos[:, :2] = qpos[:, :1] * (0.6, -0.8)
    return qpos


def turning(at_brake, steps):
    """Clockwise, through the heading at which the angle wraps."""
    yaws = -2.7 - np.cumsum(rates(at_brake, steps)) / FPS
    qpos = standing(len(yaws))
    qpos[:, 3:7] = euler_to_quat(0, 0, yaws)
    return qpos


@pytest.mark.parametrize(
    ("move", "part", "unit", "at_brake", "ceiling"),
    [
        (walking, "the pelvis's speed", "m/s", 0.0, [0.85, 0.55, 0.25, 0.15, 0.15]),
        (walking, "the pelvis's speed", "m/s", 0.7, [1.55, 1.25, 0.95, 0.65, 0.35, 0.15]),
        (turning, "the turn rate", "rad/s", 0.0, [2.2, 1.3, 0.4, 0.25, 0.25]),
        (turning, "the turn rate", "rad/s", 1.0, [3.2, 2.3, 1.4, 0.5, 0.25]),
    ],
)
def test_each_step_is_held_under_a_falling_ceiling(move, part, unit, at_brake, ceiling):
    assert judge(move(at_brake, ceiling)) is None
    for step, most in enumerate(ceiling):
        faster = ceiling + HAIR * np.eye(len(ceiling))[step]
        value, limit = pytest.approx(most + HAIR), pytest.approx(most)
        assert judge(move(at_brake, faster)) == Violation(
            "braking", 10 * step, part, value, limit, unit
        )


def test_rising_from_a_crouch_is_not_travel():
    qpos = standing(LEAD + 50)
    qpos[:, 2] -= np.linspace(0.45, 0, len(qpos))
    assert judge(qpos) is None


def test_a_plan_that_cruises_on_is_no_stop():
    assert judge(walking(0.7, [0.7] * 9)).frame == 30


def test_a_last_step_of_one_frame_is_judged_too():
    qpos = walking(0, [0, 0, 0, 2.0])
    assert judge(qpos[: LEAD + 30]) is None
    assert judge(qpos[: LEAD + 31]).frame == 30


def test_a_trajectory_that_has_ended_by_its_brake_is_a_stop():
    for frames in (3, LEAD):
        assert judge(standing(frames)) is None


def twitch(qpos, column, frame, by):
    """One joint is away from the closing stand for one frame, counted from the brake."""
    qpos = qpos.copy()
    qpos[LEAD + frame, column] += by
    return judge(qpos)


@pytest.mark.parametrize("sign", [1, -1])
@pytest.mark.parametrize(
    ("joint", "at_brake", "free_frames", "most"),
    [(12, 0, 10, 0.7), (28, 0.7, 10, 0.7), (0, 0, 50, 0.2), (11, 0.7, 70, 0.2)],
)
def test_joints_may_not_set_off_again(sign, joint, at_brake, free_frames, most):
    qpos, column = walking(at_brake, [0] * 9), 7 + joint
    assert twitch(qpos, column, free_frames, sign * 2.0) is None
    assert twitch(qpos, column, free_frames + 1, sign * most) is None
    value, unit = pytest.approx(most + HAIR), "rad further from the stand"
    assert twitch(qpos, column, free_frames + 1, sign * (most + HAIR)) == Violation(
        "braking", free_frames + 1, JOINTS[joint], value, most, unit
    )


def test_an_arm_may_come_back_from_any_pose_but_not_go_out_again():
    qpos = standing(LEAD + 60)
    away = np.interp(np.arange(len(qpos)), [LEAD + 10, LEAD + 30], [1.5, 0.5])
    away[LEAD + 35 :] = 0
    qpos[:, ELBOW] -= away
    assert twitch(qpos, ELBOW, 31, -0.7) is None
    assert twitch(qpos, ELBOW, 31, -0.7 - HAIR).frame == 31


@pytest.mark.parametrize("joint", [12, 28])
@pytest.mark.parametrize(
    ("at_brake", "limit"), [(1.0, 1.7), (1.0, -0.7), (-1.0, -1.7), (-1.0, 0.7)]
)
def test_the_upper_body_ends_near_its_pose_at_the_brake_or_the_stand(joint, at_brake, limit):
    def ending_at(angle):
        qpos = standing(LEAD + 60)
        qpos[:, 7 + joint] = np.interp(np.arange(len(qpos)), [LEAD, LEAD + 9], [at_brake, angle])
        return judge(qpos)

    assert ending_at(limit) is None
    beyond = limit + HAIR * np.sign(limit)
    assert ending_at(beyond) == Violation(
        "braking", 59, JOINTS[joint], beyond, pytest.approx(limit), "rad"
    )
