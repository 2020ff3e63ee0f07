from xml.etree import ElementTree

import numpy as np
import pytest

from motion_gen.core.g1 import FOOT_AXIS, SOLE, SOLE_BALL_RADIUS_M
from motion_gen.core.inertia import link_inertias
from motion_gen.core.joints import FEET, LINKS, PELVIS
from motion_gen.core.robot import Robot, origin_of
from motion_gen.core.shapes import capsules


def test_the_two_bone_leg_is_the_robots(robot):
    rows = np.tile(robot.stand(), (3, 1))
    rows[:, 7], rows[:, 10], rows[:, 11] = (0, -1, -0.5), (0.0, 1.0, 2.2), (0, 0.4, -0.5)
    at, turns = robot.link_poses(rows)
    spans = robot.leg.spans(at[:, PELVIS], turns[:, PELVIS], at[:, FEET], turns[:, FEET])
    lengths = np.linalg.norm(spans[:, 0], axis=1)
    assert lengths == pytest.approx(robot.leg.length_at(rows[:, 10]), abs=1e-3)
    assert robot.leg.knee_cosine(lengths**2) == pytest.approx(np.cos(rows[:, 10]), abs=0.01)


def test_the_legs_are_read_from_the_urdf(robot, tmp_path):
    (tmp_path / "tall.urdf").write_text(robot.urdf.read_text().replace("-0.30001", "-0.35001"))
    assert (robot.leg.shin, Robot.load(tmp_path / "tall.urdf").leg.shin) == (0.3, 0.35)


@pytest.mark.parametrize("foot", FEET)
def test_the_sole_is_the_stock_urdfs_four_balls(robot, foot):
    balls = ElementTree.parse(robot.urdf).findall(f"link[@name='{LINKS[foot]}']/collision")
    radii = {float(ball.find("geometry/sphere").get("radius")) for ball in balls}
    centres = np.array([origin_of(ball)[:3, 3] for ball in balls])
    assert radii == {SOLE_BALL_RADIUS_M}
    assert centres - (0, 0, SOLE_BALL_RADIUS_M) == pytest.approx(SOLE)


def test_the_foots_axis_is_its_capsules(robot):
    foot = next(shape for shape in capsules(robot) if shape.link == FEET[0])
    assert np.array([foot.start, foot.end]) == pytest.approx(FOOT_AXIS, abs=0.005)


@pytest.mark.parametrize("name", ["g1_29dof_rev_1_0", "g1_29dof_with_hand_rev_1_0"])
def test_every_mass_in_the_urdf_is_counted_fingers_included(robot, name):
    robot = Robot.load(robot.urdf.with_stem(name))
    stated = sum(float(m.get("value")) for m in ElementTree.parse(robot.urdf).iter("mass"))
    assert sum(inertia.mass for inertia in link_inertias(robot)) == pytest.approx(stated)
