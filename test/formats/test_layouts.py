"""Other tools' G1 files give the same motion, whatever their order of joints and quaternions."""

import numpy as np
import pytest
from samples import waving

from motion_gen.core.errors import InputError
from motion_gen.core.joints import JOINTS, LINKS, TO_ISAACLAB
from motion_gen.core.motion import Motion
from motion_gen.core.rotations import matrix_to_quat
from motion_gen.formats import read_motion

XYZW = [1, 2, 3, 0]
G1_23 = [*range(13), *range(15, 20), *range(22, 27)]
ISAAC_23 = [0, 6, 12, 1, 7, 15, 22, 2, 8, 16, 23, 3, 9, 17, 24, 4, 10, 18, 25, 5, 11, 19, 26]
NO_WRISTS = [*range(19), *range(22, 26)]


@pytest.fixture(scope="module")
def truth(robot):
    return waving(robot).qpos


@pytest.fixture(scope="module")
def bodies(robot, truth):
    positions, rotations = robot.link_poses(truth)
    return positions, matrix_to_quat(rotations)


@pytest.fixture
def read(robot, tmp_path):
    def read(**arrays):
        np.savez(tmp_path / "a.npz", **{"fps": 25} | arrays)
        return read_motion(tmp_path / "a.npz", robot)

    return read


def assert_read(clip, truth, *words):
    """With one note for each of `words`."""
    np.testing.assert_allclose(clip.motion.qpos, truth, atol=1e-9)
    assert len(clip.notes) == len(words), clip.notes
    assert all(word in note for word, note in zip(words, clip.notes, strict=True)), clip.notes


def gmr(qpos, joints=slice(None), parts=XYZW):
    quats, angles = qpos[:, 3:7][:, parts], qpos[:, 7:][:, joints]
    return {"root_pos": qpos[:, :3], "root_rot": quats, "dof_pos": angles}


@pytest.mark.parametrize("parts", ["wxyz", "xyzw"])
@pytest.mark.parametrize("order", ["Isaac", "Unitree"])
def test_stored_bodies_settle_the_layout(order, parts, read, truth, bodies):
    joints = TO_ISAACLAB if order == "Isaac" else np.arange(29)
    positions, quats = (values[:, np.r_[0, joints + 1]] for values in bodies)
    clip = read(
        joint_pos=truth[:, 7 + joints],
        body_pos_w=positions,
        body_quat_w=quats[..., ["wxyz".index(part) for part in parts]],
    )
    assert_read(clip, truth, *[order] * (order == "Unitree"), *["fit xyzw"] * (parts == "xyzw"))


def test_bodies_that_fit_no_reading_are_refused(read, truth, bodies):
    with pytest.raises(InputError, match="another robot's"):
        read(joint_pos=truth[:, 7:], body_pos_w=1.5 * bodies[0], body_quat_w=bodies[1])


def test_names_place_joints_and_bodies_in_any_order(read, truth, bodies):
    joints, links = np.random.default_rng(0).permutation(29), [29, 6, 0, 12]
    clip = read(
        dof_names=["left_hand_thumb_0_joint", *(f"robot/{JOINTS[joint]}" for joint in joints)],
        dof_positions=np.c_[np.ones(len(truth)), truth[:, 7 + joints]],
        body_names=np.array(LINKS)[links],
        body_positions=bodies[0][:, links],
        body_rotations=bodies[1][:, links],
    )
    assert_read(clip, truth, "fingers")


@pytest.mark.parametrize(
    ("last", "cause"),
    [("tail_joint", "lacks right_wrist_yaw_joint, and has 'tail"), (JOINTS[0], "more than once")],
)
def test_names_that_are_not_a_g1s_are_refused(last, cause, read, truth):
    with pytest.raises(InputError, match=cause):
        read(**gmr(truth), joint_names=[*JOINTS[:-1], last])


@pytest.mark.parametrize("names", [{}, {"joint_names": JOINTS, "body_names": ["world", *LINKS]}])
def test_holosomas_joints_are_a_qpos_and_its_first_body_the_world(names, read, truth, bodies):
    positions, quats = (np.insert(values, 0, 0, axis=1) for values in bodies)
    clip = read(joint_pos=truth, body_pos_w=positions, body_quat_w=quats, **names)
    assert_read(clip, truth, *["Unitree's order"] * (not names))


def test_without_bodies_the_reading_that_stands_is_taken(read, truth):
    assert_read(read(**gmr(truth), local_body_pos=None, link_body_list=None), truth)
    assert_read(read(**gmr(truth, TO_ISAACLAB, [0, 1, 2, 3])), truth, "Isaac Lab", "fit wxyz")
    assert_read(read(qpos=truth[:, [3, 4, 5, 6, 0, 1, 2, *range(7, 36)]]), truth, "comes before")
    box = np.tile([1, 0, 0, 0, 0.5, 0.5, 0.5], (len(truth), 1))
    assert_read(read(qpos=np.c_[truth, box]), truth, "object")


def test_pyroki_stores_no_rate(robot, truth, tmp_path):
    root = {"base_frame_pos": truth[:, :3], "base_frame_wxyz": truth[:, 3:7]}
    np.savez(tmp_path / "a.npz", joint_angles=truth[:, 7:], **root)
    assert_read(read_motion(tmp_path / "a.npz", robot), truth, "30 fps is assumed: --fps")
    assert_read(read_motion(tmp_path / "a.npz", robot, fps=25), truth)


@pytest.mark.parametrize("joints", [G1_23, ISAAC_23, NO_WRISTS])
def test_each_kind_of_23_joint_file_is_told_apart(joints, read, robot, truth):
    wanted = truth.copy()
    wanted[:, 7 + np.setdiff1d(range(29), joints)] = 0
    assert_read(read(**gmr(wanted, joints)), wanted, "its joints fit", "at zero")
    at_origin = np.c_[np.tile([0, 0, 0, 1, 0, 0, 0], (len(truth), 1)), wanted[:, 7:]]
    local = {"local_body_pos": robot.link_poses(at_origin)[0], "link_body_list": LINKS}
    assert_read(read(**gmr(wanted, joints), **local), wanted, "its joints fit", "at zero")


def test_a_layout_that_nothing_settles_is_named_as_a_doubt(read, robot):
    still = Motion.still(robot.stand(), 5).qpos
    still[:, 7 + 12 :] = 0
    assert any("fits as well" in note for note in read(**gmr(still, G1_23)).notes)


def test_columns_that_are_no_quaternion_are_refused(read, truth):
    with pytest.raises(InputError, match=r"has length 0\.8, not 1"):
        read(qpos=truth * np.r_[1, 1, 1, [0.8] * 4, np.ones(29)])


@pytest.mark.parametrize(
    "case",
    [
        "mjlab-output/walk.npz",
        "npz-xyzw/walk.npz",
        "npz-quaternion-first/wave.npz",
        "holosoma-npz/walk.npz",
        "gmr-npz/walk.npz",
        "amp-npz/walk.npz",
    ],
)
def test_reported_files_give_their_true_motion(case, shared, robot):
    folder = shared / "cases/files"
    wanted = np.load(folder / "truth" / case.partition("/")[2])["qpos"]
    found = read_motion(folder / case, robot).motion.resampled(25).qpos
    np.testing.assert_allclose(found, wanted, atol=1e-4)


def test_a_reported_23_joint_table(shared, robot):
    clip = read_motion(shared / "cases/files/csv-23-dof/walk.csv", robot, "lafan-csv")
    assert np.flatnonzero(clip.motion.joints.any(axis=0)).tolist() == G1_23


def test_real_clips_are_read_right_in_either_layout(read, shared):
    for path in sorted((shared / "motion/corpus").glob("g1_moves/*.npz"))[::4]:
        stored = np.load(path)
        qpos = stored["qpos"].astype(float)
        for arrays in (gmr(qpos), gmr(qpos, TO_ISAACLAB, [0, 1, 2, 3])):
            clip = read(**arrays, fps=stored["fps"])
            assert np.allclose(clip.motion.qpos, qpos, atol=2e-3), path
