import csv
from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from motion_gen.core.errors import InputError
from motion_gen.core.joints import ARMS, FEET, HANDS, LINKS, SIDES
from motion_gen.core.skeleton import HumanMotion
from motion_gen.formats import read_motion
from motion_gen.retarget.human import roles_of, to_poses

LIMBS = [("UpLeg", "Hips", 0.09, -0.05), ("Leg", "*UpLeg", 0, -0.43), ("Foot", "*Leg", 0, -0.42),
         ("ToeBase", "*Foot", 0, -0.07), ("Arm", "Chest", 0.18, 0.2), ("ForeArm", "*Arm", 0.29, 0),
         ("Hand", "*ForeArm", 0.25, 0)]  # fmt: skip
BONES = [("Hips", None, (0, 0, 0.99)), ("Chest", "Hips", (0, 0, 0.25))] + [
    (side + name, parent.replace("*", side), (0.14 * (name == "ToeBase"), sign * y, z))
    for side, sign in (("Left", 1), ("Right", -1))
    for name, parent, y, z in LIMBS
]
RISE = (1 - np.cos(np.linspace(0, np.pi, 60)))[:, None] / 2


def person(**turns):
    """Sixty frames of a T-pose, with rotation vectors for the named joints."""
    names = [name for name, _, _ in BONES]
    parents = [names.index(parent) if parent else -1 for _, parent, _ in BONES]
    positions, rotations = np.zeros((60, len(names), 3)), np.zeros((60, len(names), 3, 3))
    for j, (name, parent, offset) in enumerate(BONES):
        local = Rotation.from_rotvec(np.zeros((60, 3)) + turns.get(name, 0)).as_matrix()
        above = rotations[:, parents[j]] if parent else np.eye(3)
        positions[:, j], rotations[:, j] = positions[:, parents[j]] + above @ offset, above @ local
    return HumanMotion(tuple(names), tuple(parents), positions, rotations, 30.0)


@pytest.fixture(scope="module")
def waving():
    """The left arm rises sideways from the hip to overhead, through the shoulder's gimbal lock."""
    return person(
        LeftArm=(2.6 * RISE - 1.3) * (1, 0, 0), LeftForeArm=(0, 0, -0.3),
        RightArm=(1.3, 0, 0), RightForeArm=RISE * (0, 0, 1.5), Chest=RISE * (0, 0, 0.3),
    )  # fmt: skip


def arm_errors(robot, human, motion):
    """Angles (T, 2 sides, 2) between the directions from shoulder to elbow and to wrist."""
    ours = robot.link_poses(motion.qpos)[0]
    theirs = human.positions[(np.arange(len(motion)) * human.fps / 25).round().astype(int)]
    found = []
    for side, name, hand in zip(roles_of(human)[2:4], SIDES, HANDS, strict=True):
        shoulder, elbow = (
            LINKS.index(f"{name}_{part}_link") for part in ("shoulder_roll", "elbow")
        )
        a = ours[:, [elbow, hand]] - ours[:, [shoulder]]
        b = theirs[:, [side.elbow, side.wrist]] - theirs[:, [side.shoulder]]
        found.append(np.arctan2(np.linalg.norm(np.cross(a, b), axis=-1), (a * b).sum(axis=-1)))
    return np.stack(found, axis=1)


def test_arms_point_where_the_persons_do(robot, retargeter, waving, assert_sound):
    motion = retargeter.repair(to_poses(waving, robot))
    assert_sound(motion)
    assert len(motion) == 50
    assert motion.contacts.all()
    assert arm_errors(robot, waving, motion).max() < 0.25
    assert np.abs(np.diff(motion.joints, axis=0)).max() < 0.5
    assert motion.joints[-1, 12] == pytest.approx(0.3, abs=0.03)
    assert np.abs(motion.joints[-1, ARMS[1]][4:]).max() < 0.1  # a straight wrist
    assert robot.link_poses(motion.qpos)[1][:, FEET, 2, 2].min() > 0.999  # flat feet


def test_scale_floor_and_rest_pose_do_not_matter(robot, waving):
    rest = Rotation.random(len(BONES), random_state=0).as_matrix()
    rest[[7, 8, 14, 15]] = rest[[6, 6, 13, 13]]  # along an arm, zero must mean a straight wrist
    other = replace(
        waving, positions=waving.positions * 40 - (0, 0, 7), rotations=waving.rotations @ rest
    )
    assert to_poses(other, robot).positions == pytest.approx(
        to_poses(waving, robot).positions, abs=1e-4
    )


def test_names_ignore_case_and_prefix(waving):
    renamed = replace(waving, names=tuple(f"mixamorig:{name.upper()}" for name in waving.names))
    assert roles_of(renamed) == roles_of(waving)


def test_arms_that_never_leave_the_t_pose_are_not_twisted(robot, retargeter):
    left, right = (retargeter.repair(to_poses(person(), robot)).joints[-1, arm] for arm in ARMS)
    assert left == pytest.approx([0, 1.57, 0, 1.57, 0, 0, 0], abs=0.05)
    assert right == pytest.approx([0, -1.57, 0, 1.57, 0, 0, 0], abs=0.05)


def unnamed(human):
    return replace(human, names=tuple(f"bone{joint}" for joint in range(len(human.names))))


def with_joint(human, below, share):
    """With a joint that never turns, `share` of the way along the bone that ends at `below`."""
    j = human.names.index(below)
    above = human.parents[j]
    parents = [parent + (parent >= j) for parent in human.parents]
    parents[j : j + 1] = above, j
    place = (1 - share) * human.positions[:, above] + share * human.positions[:, j]
    return HumanMotion(
        (*human.names[:j], f"above{below}", *human.names[j:]),
        tuple(parents),
        np.insert(human.positions, j, place, axis=1),
        np.insert(human.rotations, j, human.rotations[:, above], axis=1),
        human.fps,
    )


@pytest.mark.parametrize(
    "extra", [{}, {"ForeArm": 0.5, "Hand": 0.5, "Leg": 0.5}, {"Arm": 0.3}, {"Arm": 0, "UpLeg": 0}]
)
def test_a_skeleton_with_unknown_names_is_recognised_by_shape(extra, robot, waving):
    """Even with twist joints, collar bones, or joints stacked at one place."""
    human = waving
    for side, (below, share) in product(("Left", "Right"), extra.items()):
        human = with_joint(human, side + below, share)
    roles = roles_of(unnamed(human))
    assert roles == roles_of(human)._replace(by_shape=True)
    assert "by shape" in roles.notes(human)[0]
    assert np.allclose(to_poses(unnamed(human), robot).joints, to_poses(waving, robot).joints)


def test_feet_without_toes_point_ahead(robot, waving):
    toes = [waving.names.index(f"{side}ToeBase") for side in ("Left", "Right")]
    positions = waving.positions.copy()
    positions[:, toes] = positions[:, np.subtract(toes, 1)]
    names = tuple(name.replace("ToeBase", "Foot_end") for name in waving.names)
    toeless = replace(waving, names=names, positions=positions)
    assert to_poses(toeless, robot).rotations[:, FEET, 0, 0].min() > 0.999
    with pytest.raises(InputError, match=r"left from right.*--skeleton"):
        to_poses(unnamed(toeless), robot)


def test_left_handed_axes_are_mirrored_back(robot, waving):
    flip = np.diag([-1.0, 1.0, 1.0])
    turns = flip @ waving.rotations @ flip
    mirrored = replace(waving, positions=waving.positions @ flip, rotations=turns)
    assert "left-handed" in roles_of(mirrored).notes(mirrored)[0]
    assert np.allclose(to_poses(mirrored, robot).joints, to_poses(waving, robot).joints)


def test_a_users_file_names_the_joints(robot, waving, tmp_path):
    odd = replace(waving, names=tuple(name.replace("Hand", "Paw") for name in waving.names))
    mine = tmp_path / "mine.yaml"
    joints = "hip: '*UpLeg', knee: '*Leg', ankle: '*Foot', shoulder: '*Arm', elbow: '*ForeArm'"
    for wrist, fault in {
        "": r"cat\.joints\.wrist: Field required",
        "wrist: Paw": r"wrist needs a \*",
        "wrist: '*Paw', tail: '*Tail'": r"cat\.joints\.tail",
        "wrist: '*Hand'": "cat, has LeftHand, RightHand",
    }.items():
        mine.write_text(f"cat: {{sides: [Left, Right], joints: {{{joints}, {wrist}}}}}")
        with pytest.raises(InputError, match=fault):
            to_poses(odd, robot, mine)
    mine.write_text(mine.read_text().replace("Hand", "Paw"))
    assert np.array_equal(to_poses(odd, robot, mine).joints, to_poses(waving, robot).joints)


def test_every_known_family_is_found_by_shape_alone(robot, shared):
    corpus = shared / "motion/corpus"
    rows = csv.DictReader((corpus / "index.csv").read_text().splitlines())
    for file in {row["skeleton"]: row["file"] for row in rows if row["skeleton"] != "g1"}.values():
        human = read_motion(corpus / file, robot).motion
        named, found = roles_of(human), roles_of(unnamed(human))
        for ours, theirs in ((found.left, named.left), (found.right, named.right)):
            assert (ours[:3], ours[4:6]) == (theirs[:3], theirs[4:6]), file
            assert ours.wrist in (theirs.wrist, theirs.hand), file


@pytest.mark.parametrize(("factor", "reason"), [(np.nan, "not finite"), (0.0, "no length")])
def test_unusable_skeletons(robot, waving, factor, reason):
    with pytest.raises(InputError, match=reason):
        to_poses(replace(waving, positions=waving.positions * factor), robot)


def test_a_single_frame(robot, retargeter, waving):
    still = replace(waving, positions=waving.positions[:1], rotations=waving.rotations[:1])
    assert len(retargeter.repair(to_poses(still, robot))) == 1


def test_every_family_by_the_referee(robot, retargeter, shared, referee):
    corpus, generated = shared / "motion/corpus", shared / "motion/generated/originals"
    walks = {}
    for row in csv.DictReader((corpus / "index.csv").read_text().splitlines()):
        if row["skeleton"] not in walks or row["description"] in ("walk", "idle"):
            walks[row["skeleton"]] = corpus / row["file"]
    del walks["g1"]
    paths = [*walks.values(), *corpus.glob("originals/*.bvh"), *generated.glob("*_core_*.npz")]
    for path in [*paths, generated.parent / "human/kimodo_soma_06_root_waypoints.npz"]:
        human = read_motion(path, robot).motion
        human = replace(human, positions=human.positions[:300], rotations=human.rotations[:300])
        motion = retargeter.repair(to_poses(human, robot))
        figures = referee.measure(motion.qpos, 25)
        assert figures["limit_excess_rad"] == figures["lost"] == 0, path
        assert max(figures["floor_depth_m"], figures["self_overlap_m"]) <= 0.01, path
        assert figures["skate_m_s"] <= 0.02, path
        assert arm_errors(robot, human, motion).mean() < 0.25, path
