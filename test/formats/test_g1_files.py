import json
import struct

import numpy as np
import pytest
from samples import waving
from scipy.spatial.transform import Rotation

from motion_gen.core.errors import InputError
from motion_gen.core.joints import JOINTS, LINKS
from motion_gen.core.motion import Motion
from motion_gen.core.planar import Pose2
from motion_gen.formats import FORMATS, read_motion, write_motion
from motion_gen.formats.g1 import body_states
from motion_gen.formats.g1.joint_orders import UNITREE

META = {"prompt": 'wave, ½ "hello"', "model": "builtin", "seed": 2**70, "settings": {"steps": 3}}
RATES = {"ardy-csv": 25, "kimodo-csv": 30, "lafan-csv": 30, "bones-csv": 120, "npz": 25,
         "ardy-npz": 25, "kimodo-npz": 30, "beyondmimic-npz": 50, "mjlab-npz": 50,
         "sonic": 50}  # fmt: skip


def assert_same(one, other, robot):
    assert (len(one), one.fps) == (len(other), other.fps)
    for ours, theirs in zip(robot.link_poses(one.qpos), robot.link_poses(other.qpos), strict=True):
        np.testing.assert_allclose(ours, theirs, atol=1e-5)


@pytest.mark.parametrize("frames", [1, 26])
@pytest.mark.parametrize("name", RATES)
def test_what_is_written_reads_back_at_the_formats_rate(name, frames, robot, tmp_path):
    motion, path = waving(robot, frames), tmp_path / f"clip{FORMATS[name].suffixes[0]}"
    write_motion(path, motion, robot, name, META)
    clip = read_motion(path, robot, name if name in list(RATES)[:3] else None)
    assert_same(clip.motion, motion.resampled(RATES[name]), robot)
    assert clip.meta == ({} if name.endswith("csv") else META)
    assert list(tmp_path.iterdir()) == [path]


def test_each_csv_has_its_own_columns(robot, tmp_path):
    still = Motion.still(robot.stand(Pose2(1, 2, np.pi / 2)), 2)
    half, knee = np.sqrt(0.5), 7 + JOINTS.index("left_knee_joint")
    for name in ("ardy-csv", "lafan-csv", "bones-csv"):
        write_motion(tmp_path / name, still, robot, name)
    ardy, lafan = (np.loadtxt(tmp_path / n, delimiter=",")[0] for n in ("ardy-csv", "lafan-csv"))
    assert ardy[[0, 1, 3, 4, 5, 6, knee]] == pytest.approx([1, 2, half, 0, 0, half, 0.4])
    assert lafan[3:7] == pytest.approx([0, 0, half, half])
    bones = np.genfromtxt(tmp_path / "bones-csv", delimiter=",", names=True)[1]
    columns = ("Frame", "root_translateY", "root_rotateZ", "left_knee_joint_dof")
    assert [bones[name] for name in columns] == pytest.approx([1, 200, 90, np.degrees(0.4)])


@pytest.mark.parametrize("yaw", [0.0, 1.0, 2.0, np.pi])
@pytest.mark.parametrize("names", [("kimodo-csv", "lafan-csv"), ("lafan-csv", "kimodo-csv")])
def test_the_wrong_quaternion_order_is_refused_at_any_heading(names, yaw, robot, tmp_path):
    swaying = Motion.still(robot.stand(), 50)  # over planted feet
    lean = 0.15 * np.sin(np.linspace(0, 4 * np.pi, 50))
    swaying.qpos[:, [7, 13]] += lean[:, None]
    swaying.qpos[:, [11, 17]] -= lean[:, None]
    feet = robot.link_poses(swaying.qpos)[0][:, LINKS.index("left_ankle_roll_link")]
    swaying.qpos[:, :3] -= feet - feet[0]
    write_motion(tmp_path / "a.csv", swaying.moved(Pose2(0, 0, yaw)), robot, names[0])
    assert len(read_motion(tmp_path / "a.csv", robot, names[0]).motion) == 59
    with pytest.raises(InputError, match=f"try --format.*{names[0]}"):
        read_motion(tmp_path / "a.csv", robot, names[1])


def test_a_bare_csv_asks_for_its_format_and_takes_a_rate(robot, tmp_path):
    write_motion(tmp_path / "a.CSV", waving(robot), robot)
    with pytest.raises(InputError, match="give --format ardy-csv"):
        read_motion(tmp_path / "a.CSV", robot)
    assert read_motion(tmp_path / "a.CSV", robot, "ardy-csv", fps=60).motion.fps == 60


def test_a_thinned_bones_file_keeps_its_timing_and_a_gap_is_named(robot, tmp_path):
    path = tmp_path / "a.csv"
    write_motion(path, waving(robot), robot, "bones-csv")
    header, *rows = path.read_text().splitlines()
    path.write_text("\n".join([header, *rows[::4]]))
    assert read_motion(path, robot).motion.fps == 30
    path.write_text("\n".join([header, *rows[:5], *rows[9:]]))
    with pytest.raises(InputError, match="9 follows 4"):
        read_motion(path, robot)


def test_beyondmimic_has_isaaclab_order_and_world_velocities(robot, tmp_path):
    turning = np.array([robot.stand(Pose2(0.02 * i, 0, 3 + 0.04 * i)) for i in range(10)])
    write_motion(tmp_path / "a.npz", Motion.from_qpos(turning, robot), robot, "beyondmimic-npz")
    stored = np.load(tmp_path / "a.npz")
    assert stored["fps"].tolist() == [50]
    assert stored["joint_pos"][0, [0, 1, 2, 9, 10]] == pytest.approx([-0.2, -0.2, 0, 0.4, 0.4])
    assert stored["body_lin_vel_w"][5, 0] == pytest.approx([0.5, 0, 0], abs=1e-5)
    np.testing.assert_allclose(stored["body_ang_vel_w"][1:-1] - (0, 0, 1), 0, atol=1e-3)


@pytest.mark.parametrize(
    ("name", "second"), [("beyondmimic-npz", "right_hip_pitch"), ("mjlab-npz", "left_hip_roll")]
)
def test_a_tracking_file_names_its_joints_and_bodies(name, second, robot, tmp_path):
    motion = waving(robot).resampled(50)
    write_motion(tmp_path / "a.npz", motion, robot, name)
    stored = np.load(tmp_path / "a.npz")
    joints, bodies = stored["joint_names"].tolist(), stored["body_names"].tolist()
    assert (joints[1], bodies[2]) == (f"{second}_joint", f"{second}_link")
    angles = motion.joints[:, [JOINTS.index(joint) for joint in joints]]
    places = robot.link_poses(motion.qpos)[0][:, [LINKS.index(body) for body in bodies]]
    np.testing.assert_allclose(stored["joint_pos"], angles, atol=1e-6)
    np.testing.assert_allclose(stored["body_pos_w"], places, atol=1e-6)


def test_a_long_clips_states_have_no_seam_between_batches(robot, monkeypatch):
    spinning = np.array([robot.stand(Pose2(0.02 * i, 0, 0.4 * i)) for i in range(26)])
    arguments = Motion.from_qpos(spinning, robot), robot, UNITREE, float
    whole = body_states.states_of(*arguments)
    monkeypatch.setattr(body_states, "BATCH_FRAMES", 10)
    for key, values in body_states.states_of(*arguments).items():
        np.testing.assert_allclose(values, whole[key], atol=1e-12)


def test_a_sonic_clip_replaces_an_earlier_one_but_no_other_folder(robot, tmp_path):
    folder = tmp_path / "clip"
    for frames in (26, 6):
        write_motion(folder, waving(robot, frames), robot, "sonic")
    tables = {file.stem: file.read_text().splitlines() for file in folder.glob("*.csv")}
    assert {len(lines) for lines in tables.values()} == {12}
    assert tables["body_quat"][0].startswith("body_0_w,body_0_x,body_0_y,body_0_z,body_1_w")
    assert (folder / "metadata.txt").read_text().startswith("Body part indexes:\n[0 4 10 18 5 ")
    (folder / "notes.txt").write_text("mine")
    with pytest.raises(InputError, match="cannot write"):
        write_motion(folder, waving(robot), robot, "sonic")
    assert (folder / "notes.txt").read_text() == "mine"


def test_gltf_moves_every_link_as_the_robot_does(robot, tmp_path):
    motion, frame = waving(robot), 12
    write_motion(tmp_path / "a.glb", motion, robot, meta=META)
    data = (tmp_path / "a.glb").read_bytes()
    magic, _, size, text_size = struct.unpack_from("<4sIII", data)
    document = json.loads(data[20 : 20 + text_size])
    assert (magic, size, document["asset"]["extras"]) == (b"glTF", len(data), META)

    nodes, animation = document["nodes"], document["animations"][0]
    for channel in animation["channels"]:
        accessor = document["accessors"][animation["samplers"][channel["sampler"]]["output"]]
        view = document["bufferViews"][accessor["bufferView"]]
        values = np.frombuffer(
            data[28 + text_size + view["byteOffset"] :][: view["byteLength"]], "<f4"
        )
        row = values.reshape(len(motion), -1)[frame].astype(float)
        nodes[channel["target"]["node"]][channel["target"]["path"]] = row

    def places(index, position, turn):
        position = position + turn.apply(nodes[index]["translation"])
        yield nodes[index]["name"], position
        for child in nodes[index].get("children", []):
            yield from places(child, position, turn * Rotation.from_quat(nodes[index]["rotation"]))

    found = dict(places(0, np.zeros(3), Rotation.identity()))
    wanted = robot.link_poses(motion.qpos)[0][frame][:, [1, 2, 0]]
    np.testing.assert_allclose([found[name] for name in LINKS], wanted, atol=1e-5)
    assert all("mesh" in node for node in nodes)


def test_kimodos_npz_matches_its_own_export(shared, robot):
    clip = read_motion(shared / "motion/generated/originals/kimodo_g1_01_motion.npz", robot)
    exported = shared / "motion/generated/g1/kimodo_01_single_text_prompt.csv"
    assert_same(clip.motion, read_motion(exported, robot, "kimodo-csv").motion, robot)
    assert (clip.meta["prompt"][:16], clip.meta["seed"]) == ("A person walking", 43)
