import json

import numpy as np
import pytest

from motion_gen.core.errors import InputError
from motion_gen.formats.constraints import read_constraints

ROOT = {"type": "root2d", "frame_indices": [0, 50], "root_2d": [[0, 0], [0.5, 2]]}
HAND = {
    "type": "left-hand",
    "frame_indices": [25],
    "local_joints_rot": [[[0, 0, 0]] * 34],
    "root_positions": [[0, 0.75, 1]],
}


@pytest.fixture
def read(tmp_path):
    def read(content):
        path = tmp_path / "constraints.json"
        path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        return read_constraints(path)

    return read


def test_places_are_turned_into_ros_axes_and_frames_into_seconds(read):
    waypoint, hand = read(
        [ROOT | {"global_root_heading": [0, 1.5]}, HAND | {"smooth_root_2d": [[3, 4]]}]
    )
    assert (waypoint.time_s, *waypoint.position, waypoint.yaw) == (2, 2, 0.5, 1.5)
    assert (hand.time_s, hand.limbs) == (1, ("left_hand",))
    np.testing.assert_allclose(hand.qpos[:7], [4, 3, 0.75, 1, 0, 0, 0])


def test_a_file_saved_on_windows(read):
    text = "\ufeff" + json.dumps([ROOT], indent=2).replace("\n", "\r\n")
    assert len(read(text.encode())) == 1


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "not a list of ARDY constraints"),
        (b"[" * 100_000, "not a list of ARDY constraints"),
        (json.dumps([ROOT]).encode("utf-16"), "UTF-8"),
        ([], "no constraint"),
        (ROOT, "not a list"),
        ([ROOT | {"type": "tail"}], "root2d"),
        ([ROOT | {"root_2d": None}], "root_2d is missing"),
        ([ROOT | {"root_2d": [[0, 0]]}], "root_2d has 1 rows for 2"),
        ([ROOT | {"root_2d": [[0, 0], [0, float("nan")]]}], "root_2d"),
        ([ROOT | {"frame_indices": [-1, 5]}], "frame_indices"),
        ([ROOT | {"root_2d": [[1, 0], [0, 2]]}], "frame 0 is the robot standing"),
        ([HAND | {"local_joints_rot": [[[0, 0, 0]] * 27]}], "27 joints"),
        ([HAND | {"type": "end-effector"}], "joint_names is missing"),
    ],
    ids=range(13),
)
def test_a_bad_file_is_explained(read, content, message):
    with pytest.raises(InputError, match=message):
        read(content)
