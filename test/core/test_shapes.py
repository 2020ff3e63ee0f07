import coal
import numpy as np
import pinocchio as pin
import pytest

from motion_gen.core.errors import InputError
from motion_gen.core.joints import HANDS, TORSO
from motion_gen.core.parts import parts_of
from motion_gen.core.robot import Robot
from motion_gen.core.shapes import capsules, clearances, nearest_way
from motion_gen.core.shapes_fit import fit_parts
from motion_gen.core.shapes_stock import STOCK

PACK = """<link name="pack"><collision><geometry>{}</geometry></collision></link>
<joint name="strap" type="fixed"><parent link="torso_link"/><child link="pack"/>
<origin xyz="-0.15 0 0.2"/></joint></robot>"""


def with_pack(robot, folder, geometry):
    path = folder / "g1.urdf"
    path.write_text(robot.urdf.read_text().replace("</robot>", PACK.format(geometry)))
    return Robot.load(path)


@pytest.mark.parametrize("name", ["torso_link", "left_knee_link", "right_rubber_hand"])
def test_the_stock_capsules_are_fitted_to_the_meshes(robot, name):
    fitted = np.array(fit_parts(robot, [parts_of(robot)[name]]))
    assert fitted == pytest.approx(np.array(STOCK[name]), abs=0.01)


def test_the_stand_is_clear(robot):
    assert clearances(robot, *robot.link_poses(robot.stand()[None])).min() > 0.01


def test_a_payload_gets_a_shape_and_the_rest_need_no_meshes(robot, tmp_path):
    *stock, pack = capsules(with_pack(robot, tmp_path, '<box size="0.1 0.1 0.3"/>'))
    assert [shape.radius for shape in stock] == [shape.radius for shape in capsules(robot)]
    assert pack.link == TORSO
    assert (pack.start + pack.end) / 2 == pytest.approx((-0.15, 0, 0.2), abs=0.01)
    assert 0.05 < pack.radius < 0.075
    assert abs(pack.end[2] - pack.start[2]) + 2 * pack.radius > 0.3


def test_a_flat_payload_gets_two(robot, tmp_path):
    packed = with_pack(robot, tmp_path, '<box size="0.05 0.2 0.3"/>')
    assert len(capsules(packed)) == len(capsules(robot)) + 2


@pytest.mark.parametrize(
    "geometry", ['<mesh filename="gone.stl"/>', '<box size="big"/>', "<cone/>"]
)
def test_an_unreadable_shape_is_named(robot, tmp_path, geometry):
    with pytest.raises(InputError, match=r"gone\.stl|shape of pack"):
        capsules(with_pack(robot, tmp_path, geometry))


def test_hands_with_fingers_replace_the_rubber_ones(robot):
    handed = Robot.load(robot.urdf.with_name("g1_29dof_with_hand_rev_1_0.urdf"))
    ours, stock = ([s for s in capsules(each) if s.link == HANDS[0]] for each in (handed, robot))
    assert all("palm" in shape.name for shape in ours)
    assert max(shape.radius for shape in ours) > stock[0].radius


def test_distances_agree_with_coal():
    random = np.random.default_rng(0)
    for case in range(200):
        lengths = random.uniform(0, 0.4, 2) * (case % 5 != 0, case % 3 != 0)
        turns = [pin.exp3(random.normal(size=3) * (case % 7 != 0)) for _ in lengths]
        centres = random.normal(0, 0.2, (2, 3))
        spans = np.array([turn[:, 2] for turn in turns]) * lengths[:, None]
        starts = centres - spans / 2
        way = nearest_way(spans[0], spans[1], starts[1] - starts[0])
        one, other = (coal.Capsule(0.001, length) for length in lengths)
        here, there = (coal.Transform3s(*pose) for pose in zip(turns, centres, strict=True))
        gap = coal.distance(one, here, other, there, coal.DistanceRequest(), coal.DistanceResult())
        assert np.linalg.norm(way) == pytest.approx(gap + 0.002, abs=1e-5)
