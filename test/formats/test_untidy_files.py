"""Files as people save them read like clean ones, and damaged ones say what is wrong."""

import contextlib
import random
import zipfile

import numpy as np
import pytest
from samples import BVH, waving

from motion_gen.core.errors import InputError
from motion_gen.core.joints import JOINTS
from motion_gen.formats import FORMATS, read_motion, write_motion

NAMES = ["x", "y", "z", "qw", "qx", "qy", "qz", *JOINTS]
SHUFFLED = [*range(7), *range(35, 6, -1)]


@pytest.fixture(scope="module")
def qpos(robot):
    return waving(robot, 6).qpos


def table(rows, separator=",", end="\n"):
    return "".join(separator.join(map(str, row)) + end for row in rows)


SAVED = {
    "windows": lambda q: "\ufeff" + table(q, end="\r\n"),
    "old mac": lambda q: table(q, end="\r"),
    "tabs": lambda q: table(q, "\t"),
    "aligned": lambda q: " " + table(q, "   ", " \n "),
    "decimal commas": lambda q: table(q, ";").replace(".", ","),
    "quoted commas": lambda q: table([f'"{x}"'.replace(".", ",") for x in row] for row in q),
    "title and gaps": lambda q: "Take 3, 2 of 4\n\n" + table([NAMES, *q], end="\n,,,\n\n"),
    "margins": lambda q: table(["", *row, "", ""] for row in q),
    "comments": lambda q: "# made by a script\n" + table(q, end="\n# next\n"),
    "numpy header": lambda q: "# " + table([np.array(NAMES)[SHUFFLED], *q[:, SHUFFLED]], " "),
    "pandas": lambda q: table([["", *range(36)], *([i, *row] for i, row in enumerate(q))]),
    "named joints": lambda q: table([np.char.upper(NAMES)[SHUFFLED], *q[:, SHUFFLED]]),
    "reversed": lambda q: table([NAMES[::-1], *q[:, ::-1]]),
    "notes": lambda q: table([[*NAMES, "note"], *([*row, "fine"] for row in q)]),
    "joined": lambda q: table([NAMES, *q[:3], NAMES, *q[3:]]),
}


@pytest.mark.parametrize("style", SAVED)
def test_an_untidy_table_reads_like_a_clean_one(style, qpos, robot, tmp_path):
    (tmp_path / "a.csv").write_bytes(SAVED[style](qpos).encode())
    np.testing.assert_allclose(read_motion(tmp_path / "a.csv", robot, "ardy-csv").motion.qpos, qpos)


def with_cell(qpos, row, column, value):
    rows = qpos.tolist()
    rows[row][column] = value
    return table(rows)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda q: "", "no rows of numbers"),
        (lambda q: with_cell(q, 2, 9, "nan"), "line 3, column 10 is nan"),
        (lambda q: with_cell(q, 0, 0, "#DIV/0!"), "line 1, column 1: '#DIV/0!' is no number"),
        (lambda q: with_cell(q, 4, 7, ""), "line 5 has 35 values .* see column 8"),
        (lambda q: table(q)[:-200], "line 6 has"),
        (lambda q: table(q[:, :31]), "31 columns"),
        (lambda q: table(np.c_[q[:, :3], 0 * q[:, 3:7], q[:, 7:]]), "frame 0 has length 0"),
        (lambda q: table(np.c_[q[:, :7], np.degrees(q[:, 7:])]), "degrees"),
        (lambda q: table([[*"xyzxyzw", *JOINTS], *q]), "does not tell the position"),
        (lambda q: table([NAMES[:-1], *q[:, :-1]]), "lacks right_wrist_yaw"),
    ],
)
def test_a_damaged_table_says_where(damage, cause, qpos, robot, tmp_path):
    (tmp_path / "a.csv").write_text(damage(qpos))
    with pytest.raises(InputError, match=cause):
        read_motion(tmp_path / "a.csv", robot, "ardy-csv")


@pytest.mark.parametrize(
    ("arrays", "cause"),
    [
        ({}, "give --fps"),
        ({"fps": 1e-9}, "rate is 1e-09 fps"),
        ({"fps": 25, "motion_gen_version": 2}, "format version 2"),
        ({"fps": 25, "qpos": np.zeros((3, 4, 36))}, r"shape \(3, 4, 36\)"),
        ({"fps": 25, "qpos": np.zeros((0, 36))}, "no frames"),
        ({"fps": 1, "qpos": np.zeros((3601, 36))}, "the limits are"),
    ],
)
def test_an_unusable_npz_says_why(arrays, cause, qpos, robot, tmp_path):
    np.savez(tmp_path / "a.npz", **{"qpos": qpos} | arrays)
    with pytest.raises(InputError, match=cause):
        read_motion(tmp_path / "a.npz", robot)


@pytest.mark.parametrize("name", ["a.npz", "a.pkl", "a.bvh", "clip/joint_pos.csv"])
def test_a_git_lfs_pointer_is_named(name, robot, tmp_path):
    (tmp_path / "clip").mkdir()
    (tmp_path / name).write_text("version https://git-lfs.github.com/spec/v1\noid sha256:0\n")
    with pytest.raises(InputError, match="git lfs pull"):
        read_motion(tmp_path / name.partition("/")[0], robot)


def test_an_npz_that_claims_a_vast_array_is_refused(robot, tmp_path):
    with zipfile.ZipFile(tmp_path / "a.npz", "w") as archive, archive.open("qpos.npy", "w") as file:
        header = {"descr": "<f8", "fortran_order": False, "shape": (10**12, 36)}
        np.lib.format.write_array_header_1_0(file, header)
    with pytest.raises(InputError, match="qpos is damaged"):
        read_motion(tmp_path / "a.npz", robot)


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize(
    "name", ["ardy-csv", "bones-csv", "npz", "ardy-npz", "beyondmimic-npz", "bvh"]
)
def test_random_damage_gives_a_motion_or_an_input_error(name, robot, tmp_path):
    path, chance, refusals = tmp_path / f"a{FORMATS[name].suffixes[0]}", random.Random(0), 0
    if name == "bvh":
        path.write_text(BVH)
    else:
        write_motion(path, waving(robot, 2), robot, name, {"prompt": "wave", "seed": 1})
    clean = path.read_bytes()
    for _ in range(150):
        start = chance.randrange(len(clean))
        patch = chance.choice([b"", b"\n", b"e99", b'"', b"}", b",", chance.randbytes(2)])
        path.write_bytes(clean[:start] + patch + clean[start + chance.choice([len(patch), 40]) :])
        refusals += 1
        with contextlib.suppress(InputError):
            assert len(read_motion(path, robot, name).motion)
            refusals -= 1
    assert refusals > 50
