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
    waypoint, hand = read([ROOT | {"global_root_heading": [0, 1.5]}, HAND | {"root_2d": [[3, 4]]}])
    assert (waypoint.time_s, *waypoint.position, waypoint.yaw) == (2, 2, 0.5, 1.5)
    assert (hand.time_s, hand.limbs) == (1, ("left_hand",))
    np.testing.assert_allclose(hand.qpos[:7], [4, 3, 0.75, 1, 0, 0, 0])


def test_kimodos_file_counts_30_frames_a_second_and_says_so(read, caplog):
    headings = [[1, 0], [0, 1]]
    path = {"smooth_root_2d": [[0.04, -0.04], [0, 1.5]], "global_root_heading": headings}
    waypoint, hand = read(
        [
            {"type": "root2d", "frame_indices": [0, 120], **path},
            HAND | {"frame_indices": [30], "smooth_root_2d": [[0.05, 1.05]]},
        ]
    )
    assert (waypoint.time_s, *waypoint.position, waypoint.yaw) == (4, 1.5, 0, np.pi / 2)
    assert (hand.time_s, *hand.qpos[:2]) == (1, 1, 0)  # its smooth root does not move the pose
    assert "30 fps" in caplog.text
    assert read([ROOT | {"fps": 10}])[0].time_s == 5


def test_a_dense_path_is_resampled_and_joined_from_the_origin(read):
    places = [[0.1, frame / 60] for frame in range(61)]
    path = read([{"type": "root2d", "frame_indices": [*range(61)], "smooth_root_2d": places}])
    times = np.arange(1, 51) / 25
    assert [each.time_s for each in path] == pytest.approx(times)
    wanted = np.c_[times / 2, 0.1 * times.clip(0, 1)]
    np.testing.assert_allclose([each.position for each in path], wanted, atol=1e-9)


def test_a_pose_on_frame_0_is_passed_over_with_a_note(read, caplog):
    start = HAND | {"frame_indices": [0], "root_positions": [[0, 0.75, 0]]}
    assert [each.time_s for each in read([start, HAND])] == [1]
    assert "frame 0 is passed over" in caplog.text


def test_a_file_saved_on_windows(read):
    text = "\ufeff" + json.dumps([ROOT], indent=2).replace("\n", "\r\n")
    assert len(read(text.encode())) == 1


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "not a list of ARDY or Kimodo"),
        (b"[" * 100_000, "not a list of ARDY or Kimodo"),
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
        ([ROOT | {"frame_indices": [5, 5]}], "a frame twice"),
        ([ROOT | {"global_root_heading": [[1, 0], [3, 4]]}], "not a cosine and a sine"),
        ([ROOT | {"fps": 20}, HAND | {"fps": 30}], "more than one fps"),
        ([HAND | {"frame_indices": [0]}, ROOT], "1.00 m and 0° from there"),
    ],
    ids=range(17),
)
def test_a_bad_file_is_explained(read, content, message):
    with pytest.raises(InputError, match=message):
        read(content)
