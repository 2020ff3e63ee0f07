"""Files whose shape is right and whose meaning is not."""

import json

import numpy as np
import pytest
from PIL import Image

from motion_gen.core.errors import InputError
from motion_gen.core.motion import Motion
from motion_gen.formats.constraints import read_constraints
from motion_gen.formats.motion_files import read_motion, write_motion
from motion_gen.formats.occupancy_map import read_map


@pytest.fixture
def waving(robot):
    motion = Motion.still(robot.stand(), 20)
    motion.qpos[:, 22] = np.linspace(0, -1, 20)
    return motion


def test_positions_in_centimetres_are_refused(waving, robot, tmp_path):
    np.savez(tmp_path / "a.npz", qpos=waving.qpos * np.r_[[100] * 3, [1] * 33], fps=25)
    with pytest.raises(InputError, match="metres, not cm"):
        read_motion(tmp_path / "a.npz", robot)


@pytest.mark.parametrize("spoil", [lambda p: p[..., [2, 0, 1]], lambda p: 1.5 * p])
def test_posed_joints_must_bear_out_the_rotations(waving, robot, tmp_path, spoil):
    write_motion(path := tmp_path / "a.npz", waving, robot, "ardy-npz")
    arrays = dict(np.load(path))
    np.savez(path, **arrays | {"posed_joints": spoil(arrays["posed_joints"])})
    with pytest.raises(InputError, match="cm from where its rotations put"):
        read_motion(path, robot)


def test_sonics_columns_are_found_by_name(waving, robot, tmp_path):
    write_motion(clip := tmp_path / "clip", waving, robot, "sonic")
    before = read_motion(clip, robot).motion.qpos
    for table in clip.glob("*.csv"):
        rows = [line.split(",")[::-1] for line in table.read_text().splitlines()]
        table.write_text("\n".join(map(",".join, rows)))
    np.testing.assert_array_equal(read_motion(clip, robot).motion.qpos, before)


def test_a_constraints_unknown_key_is_never_dropped_in_silence(tmp_path, caplog):
    path, entry = tmp_path / "c.json", {"type": "root2d", "frame_indices": [9], "root_2d": [[0, 1]]}
    path.write_text(json.dumps([entry | {"global_root_headings": [1.0]}]))
    with pytest.raises(InputError, match="did you mean global_root_heading"):
        read_constraints(path)
    path.write_text(json.dumps([entry | {"comment": "the door"}]))
    assert len(read_constraints(path)) == 1 and "'comment' of a constraint" in caplog.text


def test_a_map_with_16_bit_greys_is_refused(tmp_path):
    Image.fromarray(np.full((4, 4), 205 * 257, np.uint16)).save(tmp_path / "map.png")
    about = {"image": "map.png", "resolution": 0.05, "origin": [0, 0, 0], "negate": 0}
    about |= {"occupied_thresh": 0.65, "free_thresh": 0.19}
    (tmp_path / "map.yaml").write_text(json.dumps(about))
    with pytest.raises(InputError, match="8 bits"):
        read_map(tmp_path / "map.yaml")
