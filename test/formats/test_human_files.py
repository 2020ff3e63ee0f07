import re

import numpy as np
import pytest
from samples import BVH

from motion_gen.core.errors import InputError
from motion_gen.formats import read_motion, write_motion
from motion_gen.formats.human.ardy_skeletons import SKELETONS

# The second frame: 10 cm forward, with the arm turned about y and then x, so that it points up.
POSE = [
    (0.1, 0, 0.9),
    (0.1, 0, 1.4),
    (0.1, 0.2, 1.4),
    (0.1, 0.2, 2.1),
    (0.1, -0.1, 0.9),
    (0.1, -0.1, 0),
]


@pytest.fixture
def read_bvh(robot, tmp_path):
    def read(text):
        (tmp_path / "a.bvh").write_bytes(text.encode())
        return read_motion(tmp_path / "a.bvh", robot).motion

    return read


def in_metres(text):
    text = re.sub(r"OFFSET .*", lambda line: re.sub(r"\d+", r"\g<0>e-2", line[0]), text)
    return text.replace("\n0 90 0 ", "\n0 .9 0 ").replace("\n0 90 10 ", "\n0 .9 .1 ")


def on_a_marker(text):
    text = text.replace("ROOT Hips", "ROOT Floor {\nOFFSET 0 0 0\nCHANNELS 0\nJOINT Hips")
    return text.replace("MOTION", "}\nMOTION")


@pytest.mark.parametrize(
    "saved",
    [
        str,
        in_metres,
        on_a_marker,
        lambda text: text.replace("MOTION\n", ""),
        lambda text: "\ufeff" + text.replace("\n", "\r\n\r\n"),
        lambda text: text.replace("OFFSET", "Offset").replace("rotation", "ROTATION"),
        lambda text: re.sub(r"\s+{", " {", text).replace("0.03", "0,03"),
    ],
)
def test_a_bvh_becomes_metres_with_z_up(saved, read_bvh):
    human = read_bvh(saved(BVH))
    assert human.names == ("Hips", "Spine", "Left Arm", "Left Arm_end", "RightLeg", "RightLeg_end")
    assert (human.parents, human.fps) == ((-1, 0, 1, 2, 0, 4), 30)
    np.testing.assert_allclose(human.positions[1], POSE, atol=1e-9)
    hand = human.positions[1, 2] + human.rotations[1, 2] @ human.offsets[3]
    np.testing.assert_allclose(hand, POSE[3], atol=1e-9)


def test_a_bvh_with_z_up_is_left_so(read_bvh):
    text = re.sub(r"OFFSET (\S+) (\S+) (\S+)", r"OFFSET \3 \1 \2", BVH)
    text = re.sub(
        r"[XYZ](?=position|rotation)",
        lambda axis: dict(zip("XYZ", "YZX", strict=True))[axis[0]],
        text,
    )
    np.testing.assert_allclose(read_bvh(text).positions[1], POSE, atol=1e-9)


def test_position_channels_of_zero_do_not_shrink_a_bone(read_bvh):
    channels = "OFFSET 0 50 0\n    CHANNELS"
    text = BVH.replace(f"{channels} 3", f"{channels} 6 Xposition Yposition Zposition")
    text = re.sub(r"^(0 90 \d+) ", r"\1 0 0 0 ", text, flags=re.MULTILINE)
    assert read_bvh(text).positions[1] == pytest.approx(np.array(POSE))


def test_a_rest_pose_before_the_capture_is_not_played(read_bvh):
    human = read_bvh(BVH.replace("Frames: 2", "Frames: 4") + (BVH.splitlines()[-1] + "\n") * 2)
    np.testing.assert_allclose(human.positions, [POSE] * 4, atol=1e-9)


def test_a_bvh_with_fewer_frames_than_it_promises_says_so(robot, tmp_path):
    (tmp_path / "a.bvh").write_text(BVH.replace("Frames: 2", "Frames: 3"))
    clip = read_motion(tmp_path / "a.bvh", robot)
    assert len(clip.motion) == 2
    assert clip.notes == ["it promises 3 frames and has 2, which are all read"]


def test_a_bvh_whose_root_never_moves_is_kept_on_the_floor(robot, tmp_path):
    kicking = BVH.replace("0 90 10 0 0 0 0 0 0 0 90 90 0 0 0", "0 90 0 0 0 0 0 0 0 0 0 0 0 60 0")
    (tmp_path / "a.bvh").write_text(kicking)
    clip = read_motion(tmp_path / "a.bvh", robot)
    assert clip.motion.positions[:, 0, 2] == pytest.approx([0.9, 0.45])
    assert "root never moves" in clip.notes[0]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (BVH[:-8], "frame 1 has 12 values for 15 channels"),
        (BVH.replace("0 90 10", "0 ninety 10"), "frame 1 holds something other"),
        (BVH.partition("0 90 0 0")[0], "no frames"),
        (BVH.replace("0.0333333", "0"), "rate is 0 fps"),
        (BVH.replace("0 90 10", "0 nan 10"), "frame 1 holds nan"),
        (BVH.replace("Zrotation", "Wrotation", 1), "line 5 is not BVH"),
        (BVH.replace("}\nMOTION", "MOTION"), "unclosed brace"),
        (BVH.replace("Frames: 2", "Frames: 99999999999"), "the limits are"),
        (BVH.replace("JOINT Spine", "JOINT Deep {\n" * 100_000), "the limits are"),
    ],
    ids=range(9),
)
def test_a_damaged_bvh_says_how(text, cause, read_bvh):
    with pytest.raises(InputError, match=cause):
        read_bvh(text)


def test_an_amc_turns_each_bone_about_its_own_axes(robot, tmp_path):
    (tmp_path / "07_01.amc").write_text(":DEGREES\n1\nroot 0 40 0 0 0 0\nlfemur 90\n")
    with pytest.raises(InputError, match=r"07\.asf, is not beside it"):
        read_motion(tmp_path / "07_01.amc", robot)
    (tmp_path / "07.asf").write_text(
        ":units\n length 1\n angle deg\n"
        ":root\n order TX TY TZ RX RY RZ\n axis XYZ\n orientation 0 0 0\n"
        ":bonedata\n begin\n name lfemur\n direction 0 -1 0\n length 20\n"
        " axis 0 90 0 XYZ\n dof rx\n end\n"
        ":hierarchy\n begin\n root lfemur\n end\n"
    )
    human = read_motion(tmp_path / "07_01.amc", robot).motion
    assert human.names == ("Hips", "LeftUpLeg", "LeftUpLeg_end")
    np.testing.assert_allclose(human.positions[0, 2] / 0.0254, (0, -20, 40), atol=1e-9)


def test_soma_with_fingers_holds_the_plain_soma():
    (names, parents), (plain, _) = SKELETONS[77], SKELETONS[30]
    assert [name for name in names if name in plain] == list(plain)
    assert [names[i] for i in (14, 42, 67, 76)] == [
        "LeftHand",
        "RightHand",
        "LeftLeg",
        "RightToeEnd",
    ]
    assert names[parents[names.index("LeftHandRing1")]] == "LeftHand"


def test_a_human_is_not_written_as_a_robot(read_bvh, robot, tmp_path):
    with pytest.raises(InputError, match="retarget"):
        write_motion(tmp_path / "a.csv", read_bvh(BVH), robot)


@pytest.mark.parametrize(
    ("original", "converted"),
    [
        ("corpus/originals/Male1_B3_Walk.bvh", "corpus/accad/Male1_B3_Walk.npz"),
        ("corpus/originals/16_17.amc", "corpus/cmu/16_17.npz"),
        (
            "generated/originals/ardy_core_walks_in_a_circle.npz",
            "generated/human/ardy_core_walks_in_a_circle.npz",
        ),
        (
            "generated/originals/kimodo_soma_01_motion.npz",
            "generated/human/kimodo_soma_01_single_text_prompt.npz",
        ),
    ],
)
def test_originals_agree_with_independent_conversions(original, converted, shared, robot):
    ours, theirs = (read_motion(shared / "motion" / f, robot).motion for f in (original, converted))
    joints = [ours.names.index(name) for name in theirs.names]
    assert [ours.parents[j] for j in joints[1:]] == [joints[p] for p in theirs.parents[1:]]
    sampled = ours.positions[:: round(ours.fps / theirs.fps), joints]
    assert np.abs(sampled - theirs.positions).mean() < 0.01
