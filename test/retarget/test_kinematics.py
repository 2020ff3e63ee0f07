import mujoco
import numpy as np
import pinocchio as pin
import pytest

from motion_gen.core.joints import LINKS
from motion_gen.core.planar import Pose2
from motion_gen.core.robot import Robot
from motion_gen.retarget.bounds import BrakingBounds
from motion_gen.retarget.kinematics import TO_CONFIGURATION, Kinematics, Markers
from motion_gen.retarget.pose_tasks import BalanceTask, PelvisPlaceTask, PostureTask
from motion_gen.retarget.self_collision import SelfCollisionLimit
from motion_gen.sim.model import build_model
from motion_gen.sim.trackers.builtin import SERVOS


@pytest.fixture(params=range(3))
def qpos(robot, request):
    random = np.random.default_rng(request.param)
    quat = random.normal(size=4)
    angles = random.uniform(robot.lower, robot.upper) / 2
    return np.r_[random.normal(size=3), quat / np.linalg.norm(quat), angles]


def differences(kinematics, qpos, measure):
    nudged = [pin.integrate(kinematics.model, qpos[TO_CONFIGURATION], s) for s in 1e-6 * np.eye(35)]
    changes = [measure(each) - measure(qpos[TO_CONFIGURATION]) for each in nudged]
    return np.stack(changes, axis=-1) / 1e-6


def test_markers_and_their_jacobians(robot, qpos):
    kinematics = Kinematics(robot)
    local = np.c_[np.arange(len(LINKS)) % 2, np.random.default_rng(0).normal(size=(len(LINKS), 3))]
    markers, data = Markers(kinematics, range(len(LINKS)), local), kinematics.workspace()

    def world(configuration):
        return markers.world(kinematics.link_frames(data, configuration))

    here = world(qpos[TO_CONFIGURATION])
    assert here == pytest.approx(markers.along(*robot.link_poses(qpos[None]))[0])
    jacobians = markers.jacobians(here, kinematics.jacobian_basis(data, qpos[TO_CONFIGURATION]))
    assert jacobians == pytest.approx(differences(kinematics, qpos, world), abs=1e-5)


def test_clearance_rows_are_derivatives(robot, qpos):
    kinematics = Kinematics(robot)
    self_collision = SelfCollisionLimit(robot)

    def constraints(at):
        return [each.copy() for each in self_collision.constraints(at[7:])]

    rows, _ = constraints(qpos[TO_CONFIGURATION])
    assert len(rows)
    assert rows == pytest.approx(
        differences(kinematics, qpos, lambda q: -constraints(q)[1]), abs=1e-4
    )


@pytest.mark.parametrize("seed", range(5))
def test_a_range_always_leaves_a_next_step_and_reaches_its_ends(seed):
    random = np.random.default_rng(seed)
    speed, acceleration = random.uniform(1, 30, 8), random.uniform(20, 300, 8)
    bounds, rows = BrakingBounds(-np.ones(8), np.ones(8), speed, acceleration), [np.zeros(8)] * 2
    for side in random.integers(0, 2, 200).repeat(random.integers(1, 12, 200)).tolist() + [1] * 80:
        rows.append(bounds.next(*rows[-2:])[side])
    assert np.abs(rows).max() <= 1
    assert (np.abs(np.diff(rows, axis=0)) * 25 <= speed).all()
    assert (np.abs(np.diff(rows, 2, axis=0)) * 625 <= acceleration).all()
    assert rows[-1] == pytest.approx(np.ones(8), abs=1e-4)


@pytest.mark.parametrize("name", ["posture", "balance", "place", "place and heading"])
def test_a_pose_tasks_jacobian_is_its_errors_derivative(robot, limits, qpos, name):
    kinematics, start = Kinematics(robot), robot.stand(Pose2(1, 2, 0.7))[TO_CONFIGURATION]
    task = {
        "posture": PostureTask(start, limits),
        "balance": BalanceTask(robot, kinematics, start),
        "place": PelvisPlaceTask(start[:2]),
        "place and heading": PelvisPlaceTask(start[:2], 0.7),
    }[name]
    assert task.measure(start)[0] == pytest.approx(0, abs=1e-12)
    numerical = differences(kinematics, qpos, lambda at: task.measure(at)[0])
    assert task.measure(qpos[TO_CONFIGURATION])[1] == pytest.approx(numerical, abs=1e-4)


def test_balance_is_that_of_the_simulated_robot_with_its_fingers(robot, qpos):
    handed = Robot.load(robot.urdf.with_name("g1_29dof_with_hand_rev_1_0.urdf"))
    model, centres = build_model(handed, SERVOS), []
    data = mujoco.MjData(model)
    for data.qpos in (handed.stand(), qpos):
        mujoco.mj_forward(model, data)
        centres.append(data.subtree_com[1, :2].copy())
    task = BalanceTask(handed, Kinematics(handed), handed.stand()[TO_CONFIGURATION])
    assert task.measure(qpos[TO_CONFIGURATION])[0] == pytest.approx(centres[1] - centres[0])
