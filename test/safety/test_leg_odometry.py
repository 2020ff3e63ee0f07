"""The pelvis's height and travel, from the joints and its orientation."""

import numpy as np
import pytest

from motion_gen.core.joints import STAND
from motion_gen.core.robot import sole_corners
from motion_gen.core.rotations import euler_to_quat
from motion_gen.safety.leg_odometry import pelvis_height_m, pelvis_shift, soles_from_pelvis


def test_the_soles_are_along_the_worlds_axes_whatever_the_quaternions_length(robot):
    qpos = np.r_[3.0, -2.0, 0.7, euler_to_quat(0.1, -0.2, 2.0), STAND + 0.1]
    corners = sole_corners(*robot.link_poses(qpos[None])).reshape(8, 3)
    assert np.allclose(soles_from_pelvis(robot, qpos[7:], 1.05 * qpos[3:7]), corners - qpos[:3])


def test_the_height_is_above_the_lower_foot(robot):
    stand, one_knee_up = robot.stand(), STAND + np.r_[-1.0, 0, 0, 1.5, np.zeros(25)]
    height_m = pelvis_height_m(soles_from_pelvis(robot, one_knee_up, stand[3:7]))
    assert height_m == pytest.approx(stand[2])


@pytest.mark.parametrize("planted", range(8))
def test_the_pelvis_moves_against_the_lowest_corner(planted):
    before = np.c_[np.arange(16.0).reshape(8, 2), np.full(8, -0.7)]
    before[planted, 2] = -0.75
    after = before + np.array([0.1, 0.1, 0])  # the others swing
    after[planted] = before[planted] - (0.02, -0.01, 0)
    assert pelvis_shift(before, after) == pytest.approx([0.02, -0.01])


def test_as_the_weight_changes_feet_the_corner_that_is_lower_on_average_counts():
    """The first has just lifted, and the second has just landed."""
    before = np.array([[0, 0, -0.75], [0, 0, -0.73], [0, 0, -0.745]])
    after = np.array([[0.1, 0, -0.73], [0.2, 0, -0.75], [-0.02, 0, -0.745]])
    assert pelvis_shift(before, after) == pytest.approx([0.02, 0])
