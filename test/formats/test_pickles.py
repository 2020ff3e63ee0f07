"""Pickles give their plain arrays, and nothing in them is ever run."""

import contextlib
import pickle
import random
import sys
import zlib
from collections import OrderedDict

import numpy as np
import pytest
from samples import waving

from motion_gen.core.errors import InputError
from motion_gen.core.joints import JOINTS
from motion_gen.formats import read_motion
from motion_gen.formats.arrays import pickle_data
from motion_gen.formats.arrays.archive import Archive


@pytest.fixture(scope="module")
def qpos(robot):
    return waving(robot, 4).qpos


@pytest.fixture
def arrays(qpos):
    return {
        "fps": np.float64(30),
        "root_pos": qpos[:, :3].tolist(),
        "root_rot": list(qpos[:, [4, 5, 6, 3]].astype(">f8")),
        "dof_pos": np.asfortranarray(qpos[:, 7:], np.float32),
        "joint_names": np.array(JOINTS, dtype=object),
        "local_body_pos": None,
        "link_body_list": None,
    }


@pytest.fixture
def read(robot, tmp_path):
    def read(content):
        data = content if isinstance(content, bytes) else pickle.dumps(content)
        (tmp_path / "a.pkl").write_bytes(data)
        return read_motion(tmp_path / "a.pkl", robot).motion

    return read


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_gmrs_pickle_reads_in_every_protocol(protocol, read, arrays, qpos):
    motion = read(pickle.dumps(OrderedDict(arrays), protocol))
    assert motion.fps == 30
    np.testing.assert_allclose(motion.qpos, qpos, atol=1e-6)


class NumpyArrayWrapper:
    """Pickles as joblib's class of that name does."""


def as_joblib(arrays):
    """One clip under its name, with each array's bytes after its description."""

    def fragment(value):
        return pickle.dumps(value, 2)[2:-1]

    data = b"\x80\x02}" + fragment("walk") + b"}" + fragment("fps") + fragment(30) + b"s"
    for key, values in arrays.items():
        wrapper = NumpyArrayWrapper()
        described = {"shape": values.shape, "order": "C", "dtype": values.dtype}
        vars(wrapper).update(described, numpy_array_alignment_bytes=16)
        data += fragment(key) + fragment(wrapper) + b"\x02\xff\xff" + values.tobytes() + b"s"
    return data + b"s."


@pytest.mark.parametrize("packed", [bytes, zlib.compress])
def test_asaps_joblib_file(packed, read, qpos):
    root = {"root_trans_offset": qpos[:, :3], "root_rot": qpos[:, [4, 5, 6, 3]]}
    motion = read(packed(as_joblib(root | {"dof": qpos[:, 7:]})))
    np.testing.assert_allclose(motion.qpos, qpos)


def test_a_pytorch_files_tensors_are_read_with_their_strides(tmp_path):
    torch = pytest.importorskip("torch")
    whole = torch.arange(24.0).reshape(4, 6)
    views = {"part": whole[1:, 2:5], "turned": whole.T.double(), "wide": whole[0].expand(3, 6)}
    torch.save({"smpl_params_global": views, "other": {"part": whole}}, tmp_path / "a.pt")
    for key, tensor in views.items():
        assert np.array_equal(Archive(tmp_path / "a.pt").numbers(key, None, None), tensor.numpy())


class Trap:
    def __init__(self, sprung):
        self.sprung = sprung

    def __reduce__(self):
        return self.sprung.touch, ()


def test_nothing_that_a_pickle_names_is_imported_or_run(read, arrays, qpos, robot, tmp_path):
    trap = Trap(tmp_path / "sprung")
    assert len(read(arrays | {"unused": trap})) == len(qpos)
    for content in (trap, arrays | {"dof_pos": trap}, b"cthis\ns\n.", b"(ithis\ns\n."):
        with pytest.raises(InputError, match="pickle"):
            read(content)
    np.savez(tmp_path / "a.npz", qpos=qpos, fps=25, text=np.array(trap, dtype=object))
    with pytest.raises(InputError, match="only plain arrays"):
        read_motion(tmp_path / "a.npz", robot)
    assert not trap.sprung.exists()
    assert "this" not in sys.modules


def test_vast_or_endless_contents_are_refused(read, arrays, monkeypatch):
    endless = []
    endless.append(endless)
    for value, cause in (
        (endless, "lists deep"),
        ([[[0.0] * 2000] * 2000] * 2000, "items"),
        ([np.zeros(100_000)] * 10_000, "MB"),
        ([[1.0], [1.0, 2.0]], "differ in length"),
        (np.zeros(3, dtype="f4,f4"), "other than numbers"),
    ):
        with pytest.raises(InputError, match=cause):
            read(arrays | {"dof_pos": value})
    with pytest.raises(InputError, match="no dict"):
        read(b")" + b"\x85" * 100_000 + b".")
    with pytest.raises(InputError, match="2 clips, such as 'walk'"):
        read({"walk": arrays, "run": arrays})
    monkeypatch.setattr(pickle_data, "MOST_OPCODES", 50)
    with pytest.raises(InputError, match="over 50 items"):
        read(arrays)


@pytest.mark.filterwarnings("ignore::DeprecationWarning")  # of escapes in damaged text
def test_random_damage_gives_a_motion_or_an_input_error(read, arrays):
    clean, chance, refusals = pickle.dumps(arrays), random.Random(0), 0
    for _ in range(400):
        damaged = bytearray(clean)
        damaged[chance.randrange(len(clean))] = chance.randrange(256)
        refusals += 1
        with contextlib.suppress(InputError):
            assert np.isfinite(read(bytes(damaged)).qpos).all()
            refusals -= 1
    assert refusals > 100
