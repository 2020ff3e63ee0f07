from xml.etree import ElementTree

import mujoco
import numpy as np
import pytest

from motion_gen.core.errors import InputError
from motion_gen.core.joints import JOINTS, STAND
from motion_gen.core.motion import Motion
from motion_gen.core.robot import Robot
from motion_gen.core.shapes import clearances
from motion_gen.sim.body import BodyGeometry
from motion_gen.sim.model import build_model
from motion_gen.sim.trackers.builtin import SERVOS
from motion_gen.sim.validator import Validator


def carrying(robot, folder, kg, link):
    urdf = ElementTree.parse(robot.urdf)
    urdf.getroot().extend(
        ElementTree.fromstring(f"""<parts>
        <link name="load"><inertial><mass value="{kg}"/>
          <inertia ixx="1e-3" iyy="1e-3" izz="1e-3" ixy="0" ixz="0" iyz="0"/></inertial></link>
        <joint name="grip" type="fixed"><origin xyz="0.12 0 0"/>
          <parent link="{link}"/><child link="load"/></joint></parts>""")
    )
    urdf.write(folder / "loaded.urdf")
    return Robot.load(folder / "loaded.urdf")


def test_the_model_agrees_with_the_core_on_poses_mass_and_overlap(robot):
    model, random = build_model(robot, SERVOS), np.random.default_rng(0)
    data, rows = mujoco.MjData(model), np.tile(robot.stand(), (20, 1))
    rows[:, 2], rows[:, 7:] = 3.0, random.uniform(robot.lower, robot.upper, (20, len(JOINTS)))
    body = BodyGeometry(robot, rows)
    gaps = clearances(robot, body.positions, body.rotations)
    assert model.body_mass.sum() == pytest.approx(33.341, abs=1e-3)
    assert np.array_equal(model.actuator_forcerange[:, 1], robot.torque)
    assert (gaps < 0).any()
    for frame, row in enumerate(rows):
        data.qpos[:] = row
        mujoco.mj_forward(model, data)
        assert data.xpos[1:] == pytest.approx(body.positions[frame], abs=1e-9)
        assert data.subtree_com[1] == pytest.approx(body.centre_of_mass[frame], abs=1e-9)
        assert data.contact.dist.min(initial=0) == pytest.approx(
            min(gaps[frame].min(), 0), abs=1e-4
        )


def test_only_the_soles_touch_the_floor_in_a_stand(robot):
    model = build_model(robot, SERVOS)
    data = mujoco.MjData(model)
    data.qpos[:] = robot.stand() - 0.001 * np.eye(36)[2]
    mujoco.mj_forward(model, data)
    assert data.contact.dist == pytest.approx([-0.001] * 8, abs=1e-4)


def test_hands_add_their_mass_but_no_joints(robot):
    handed = Robot.load(robot.urdf.with_name("g1_29dof_with_hand_rev_1_0.urdf"))
    plain, model = build_model(robot, SERVOS), build_model(handed, SERVOS)
    assert model.nq == 36
    assert model.body("left_wrist_yaw_link").mass > plain.body("left_wrist_yaw_link").mass + 0.3
    assert Validator(handed).judge(Motion.still(handed.stand(), 25)).violation is None


def test_a_load_that_cannot_be_borne_is_found_at_start_up(robot, tmp_path):
    with pytest.raises(InputError, match="cannot keep this robot standing"):
        Validator(carrying(robot, tmp_path, 25, "left_wrist_yaw_link"))


def test_a_load_can_make_a_light_motion_too_heavy(robot, tmp_path):
    rows = np.tile(robot.stand(), (100, 1))
    raised = np.clip(np.arange(100) / 25, 0, 1)
    for name, angle in (("left_shoulder_pitch_joint", -1.5), ("left_elbow_joint", 1.5)):
        joint = JOINTS.index(name)
        rows[:, 7 + joint] += (angle - STAND[joint]) * raised
    reach, loaded = Motion.from_qpos(rows, robot), carrying(robot, tmp_path, 8, "left_elbow_link")
    assert Validator(robot).judge(reach).violation is None
    measures = {measure.check: measure for measure in Validator(loaded).judge(reach).measures}
    torque = measures["sustained torque"].violation()
    assert torque.part in ("left_shoulder_pitch_joint", "waist_pitch_joint")
