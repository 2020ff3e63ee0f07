"""SMPL poses from each tool, and people who stand along any axis."""

import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from motion_gen.core.errors import InputError
from motion_gen.formats import read_motion
from motion_gen.retarget.human import to_poses

FRAMES = 5
Z_UP = (np.pi / 2, 0, 0)


def poses(root, joints=22):
    """A T-pose with the left forearm pointing ahead."""
    turns = np.zeros((FRAMES, joints, 3))
    turns[:, 0], turns[:, 18] = root, (0, -np.pi / 2, 0)
    return turns.reshape(FRAMES, -1)


@pytest.fixture
def read(robot, tmp_path):
    def read(**arrays):
        np.savez(tmp_path / "a.npz", **arrays)
        return read_motion(tmp_path / "a.npz", robot)

    return read


def assert_stands_with_left_forearm_ahead(human):
    at = dict(zip(human.names, human.positions[0], strict=True))
    assert at["head"][2] - at["left_ankle"][2] == pytest.approx(1.5, abs=0.05)
    left = at["left_hip"] - at["right_hip"]
    ahead = np.cross(left / np.linalg.norm(left), (0, 0, 1))
    assert at["left_wrist"] - at["left_elbow"] == pytest.approx(0.25 * ahead)


HIGH_Z, HIGH_Y = np.tile([0, 0, 0.95], (FRAMES, 1)), np.tile([0, 0.95, 0], (FRAMES, 1))
UPRIGHT, TURNED = poses(0), poses(Z_UP)
FILES = {
    "amass": {"poses": poses(Z_UP, 52), "trans": HIGH_Z, "mocap_framerate": 120},
    "by joint": {"poses": poses(Z_UP, 55).reshape(FRAMES, -1, 3), "trans": HIGH_Z, "fps": 120},
    "kimodo": {"root_orient": TURNED[:, :3], "pose_body": TURNED[:, 3:], "trans": HIGH_Z,
               "mocap_frame_rate": 120},
    "gvhmr": {"global_orient": UPRIGHT[:, :3], "body_pose": UPRIGHT[:, 3:], "transl": HIGH_Y},
    "wham": {"pose_world": poses(0, 24), "trans_world": HIGH_Y},
}  # fmt: skip


@pytest.mark.parametrize("tool", FILES)
def test_each_tools_file_gives_the_same_person(tool, read):
    clip = read(**FILES[tool])
    assert_stands_with_left_forearm_ahead(clip.motion)
    is_video = tool in ("gvhmr", "wham")
    assert (clip.motion.fps, len(clip.notes)) == ((30, 1) if is_video else (120, 0))


def test_any_up_axis_is_found_and_named(read):
    for turn in Rotation.create_group("O"):
        up = turn.apply([0, 1, 0]).round()
        clip = read(poses=poses(turn.as_rotvec()), trans=np.zeros((FRAMES, 3)), fps=30)
        assert_stands_with_left_forearm_ahead(clip.motion)
        name = "-" * int(up.sum() < 0) + "xyz"[np.abs(up).argmax()]
        assert [f"to be {name}," in note for note in clip.notes] == [True] * (name != "z")


def test_someone_lying_on_the_floor_is_not_stood_up(read):
    clip = read(poses=poses(0), trans=np.tile([0, 0, 0.12], (FRAMES, 1)), fps=30)
    assert not clip.notes
    assert clip.motion.positions[..., 2].max() < 0.4


def test_too_few_joints_are_refused(read):
    with pytest.raises(InputError, match="an SMPL body has 22"):
        read(poses=poses(0)[:, :48], trans=HIGH_Z)


@pytest.mark.parametrize(
    "case",
    ["names/bandai", "names/no_toes", "names/smpl", "up-axis/y_down", "up-axis/z_up"],
)
def test_reported_bvh_files_stand_and_bend_the_right_elbow(case, shared, robot):
    human = read_motion(shared / f"cases/files/bvh-{case}.bvh", robot).motion
    wanted = to_poses(human, robot)
    assert wanted.rotations[:, 0, 2, 2].min() > 0.99
    left_elbow, right_elbow = np.ptp(wanted.joints[:, [18, 25]], axis=0)
    assert left_elbow < 0.05 < 0.5 < right_elbow
