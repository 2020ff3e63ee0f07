import numpy as np
import pinocchio as pin
import pytest
from scipy.spatial.transform import Rotation

from motion_gen.core import rotations
from motion_gen.core.errors import InputError
from motion_gen.core.joints import FROM_ISAACLAB, JOINTS, LINKS, TO_ISAACLAB
from motion_gen.core.limits import Limits
from motion_gen.core.motion import Motion
from motion_gen.core.planar import Pose2
from motion_gen.core.robot import Robot, sole_corners

TURNS = Rotation.from_rotvec(np.random.default_rng(0).normal(size=(200, 3)) * 2)
QUATS = TURNS.as_quat(scalar_first=True)


def random_qpos(robot, count=20):
    rng = np.random.default_rng(1)
    joints = rng.uniform(robot.lower, robot.upper, (count, 29))
    return np.c_[rng.normal(size=(count, 3)), QUATS[:count], joints]


def test_rotations_agree_with_scipy():
    matrices = TURNS.as_matrix()
    assert np.allclose(rotations.quat_to_matrix(QUATS), matrices)
    assert np.allclose(np.abs((rotations.matrix_to_quat(matrices) * QUATS).sum(1)), 1)
    assert np.allclose(rotations.quat_to_euler(QUATS), TURNS.as_euler("xyz"))
    rebuilt = rotations.euler_to_quat(*TURNS.as_euler("xyz").T)
    assert np.allclose(rotations.quat_to_matrix(rebuilt), matrices)
    product = rotations.quat_multiply(QUATS, QUATS[::-1])
    assert np.allclose(rotations.quat_to_matrix(product), matrices @ matrices[::-1])


def test_link_poses_agree_with_pinocchio(robot):
    model = pin.buildModelFromUrdf(str(robot.urdf), pin.JointModelFreeFlyer())
    data, qpos = model.createData(), random_qpos(robot)
    for row, positions, turns in zip(qpos, *robot.link_poses(qpos), strict=True):
        pin.framesForwardKinematics(model, data, row[np.r_[0:3, 4:7, 3, 7:36]])
        frames = [data.oMf[model.getFrameId(link)] for link in LINKS]
        assert np.allclose(positions, [frame.translation for frame in frames])
        assert np.allclose(turns, [frame.rotation for frame in frames])


def test_the_stand_is_flat_on_the_floor_anywhere(robot):
    row = robot.stand(Pose2(3, -2, 2.5))
    assert np.allclose(Pose2.of(row), (3, -2, 2.5))
    assert np.abs(sole_corners(*robot.link_poses(row[None]))[..., 2]).max() < 1e-5


def test_planar_poses_compose_and_invert():
    for a, b in np.random.default_rng(2).uniform(-3, 3, (50, 2, 3)):
        a, b = Pose2(*a), Pose2(*b)
        assert np.allclose(a @ a.to(b), b)
        assert np.allclose(a.move_points(np.array(b[:2])), (a @ b)[:2])


def test_mirroring_reflects_every_link(robot):
    motion = Motion.from_qpos(random_qpos(robot), robot)
    swap = {"left": "right", "right": "left"}
    twins = [LINKS.index("_".join(swap.get(w, w) for w in name.split("_"))) for name in LINKS]
    reflected = robot.link_poses(motion.qpos)[0][:, twins] * (1, -1, 1)
    assert np.allclose(robot.link_poses(motion.mirrored().qpos)[0], reflected, atol=1e-4)


def test_resampling_keeps_timing_across_quaternion_sign_flips(robot):
    times = np.arange(31) / 30
    qpos = np.array([robot.stand(Pose2(t, 0, t)) for t in times])
    qpos[::2, 3:7] *= -1
    slower = Motion.from_qpos(qpos, robot, 30).resampled(25)
    assert np.allclose(slower.qpos[:, 0], np.arange(26) / 25)
    assert np.allclose(rotations.heading(slower.qpos[:, 3:7]), np.arange(26) / 25, atol=1e-5)


def test_isaaclab_order():
    names = np.array(JOINTS)[TO_ISAACLAB]
    assert list(names[:3]) == ["left_hip_pitch_joint", "right_hip_pitch_joint", "waist_yaw_joint"]
    assert tuple(names[FROM_ISAACLAB]) == JOINTS


def test_settings_and_urdfs_only_tighten(robot, limits, tmp_path):
    assert limits.tightened(speed=99, min_height=0).speed == limits.speed
    assert limits.tightened(min_height=0.5).min_height == 0.5
    wide = tmp_path / "wide.urdf"
    wide.write_text(robot.urdf.read_text().replace('upper="2.8798"', 'upper="9"'))
    assert (Limits.of(Robot.load(wide)).upper == limits.upper).all()


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("waist_roll_joint", "other", "no revolute waist_roll_joint"),
        ('velocity="32"', 'velocity="nan"', "finite <limit velocity>"),
        ("</robot>", "", "no element found"),
    ],
)
def test_a_bad_urdf_is_named(robot, tmp_path, old, new, cause):
    (tmp_path / "bad.urdf").write_text(robot.urdf.read_text().replace(old, new))
    with pytest.raises(InputError, match=cause):
        Robot.load(tmp_path / "bad.urdf")
