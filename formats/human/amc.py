"""Acclaim's AMC motion with the ASF skeleton beside it, as CMU publishes them."""

from __future__ import annotations

import re
from pathlib import Path

import numpy as np

from motion_gen.core.ardy_skeleton import AXES
from motion_gen.core.errors import quoted
from motion_gen.core.joints import Array
from motion_gen.core.robot import Robot
from motion_gen.core.skeleton import HumanMotion

from ..clip import Clip, check_numbers, frame_rate, text_of
from .kinematics import check_size, posed, turns

_FPS = 120  # usual at CMU; the files do not say
_INCH_M = 0.0254
# The joint at the start of each bone, as CMU's BVH conversions call it.
_LIMBS = {"femur": "UpLeg", "tibia": "Leg", "foot": "Foot", "toes": "ToeBase", "wrist": "Hand",
          "clavicle": "Shoulder", "humerus": "Arm", "radius": "ForeArm", "hand": "FingerBase",
          "fingers": "HandIndex1"}  # fmt: skip
_NAMES = {"root": "Hips", "lowerback": "LowerBack", "upperback": "Spine", "thorax": "Spine1",
          "lowerneck": "Neck", "upperneck": "Neck1", "head": "Head", "lhipjoint": "LHipJoint",
          "rhipjoint": "RHipJoint", "lthumb": "LThumb", "rthumb": "RThumb"}  # fmt: skip
_NAMES |= {
    s[0].lower() + bone: s + name for s in ("Left", "Right") for bone, name in _LIMBS.items()
}

Fields = dict[str, list[str]]  # each line's words, by its first


def read(path: Path, robot: Robot, fps: float | None) -> Clip:
    skeleton = _skeleton_beside(path)
    fps, notes = frame_rate(fps, _FPS)
    try:
        return Clip(_human(text_of(skeleton).lower(), text_of(path).lower(), fps), {}, notes)
    except (KeyError, IndexError) as error:
        raise ValueError(f"it does not fit {skeleton.name}, or that is damaged: {error}") from error


def _human(asf: str, amc: str, fps: float) -> HumanMotion:
    sections = dict(re.findall(r"^:(\w+)([^:]*)", re.sub(r"#.*", "", asf), re.MULTILINE))
    units, root = _fields(sections["units"]), _fields(sections["root"])
    if units["angle"] != ["deg"] or ":radians" in amc:
        raise ValueError("only angles in degrees are supported")
    metres = _INCH_M / max(float(units["length"][0]), 1e-9)
    bones = {
        bone["name"][0]: bone for bone in map(_fields, sections["bonedata"].split("begin")[1:])
    }
    bones["root"] = {"dof": root["order"], "axis": [*root["orientation"], *root["axis"]]}
    children = _fields(sections["hierarchy"])
    channels = _channels(amc)
    frames = len(channels["root"])

    names, parents, offsets = ["root"], [-1], [np.zeros(3)]
    for index, name in enumerate(names):  # which grows as the tree is walked
        check_size(frames, parents if index else [-1, 0], fps)
        if name in bones:
            bone = bones[name]
            along = np.array(bone.get("direction", [0, 0, 0]), dtype=float)
            for child in children.get(name, [f"{_NAMES.get(name, name)}_end"]):
                names.append(child)
                parents.append(index)
                offsets.append(along * float(bone.get("length", ["0"])[0]) * metres)
    local = np.tile(np.eye(3), (frames, len(names), 1, 1))
    for index, name in enumerate(names):
        if "dof" in bones.get(name, {}):
            if channels[name].shape != (frames, len(bones[name]["dof"])):
                raise ValueError(f"{quoted(name)} lacks values in some of the {frames} frames")
            local[:, index] = _rotations(bones[name], channels[name])
    path = channels["root"][:, [root["order"].index(f"t{axis}") for axis in "xyz"]] * metres
    positions, rotations = posed(parents, np.array(offsets), {0: path}, local)
    check_numbers(np.c_[positions, rotations[..., 0]], "frame")
    called = tuple(_NAMES.get(name, name) for name in names)
    world = positions @ AXES, AXES.T @ rotations
    return HumanMotion(called, tuple(parents), *world, fps, np.array(offsets))


def _rotations(bone: Fields, values: Array) -> Array:
    """A bone turns about axes of its own, in the order that they are listed."""
    *angles, order = bone["axis"]
    axes = ["xyz".index(axis) for axis in reversed(order)]
    frame = turns(axes, np.array([angles], dtype=float)[:, axes])[0]
    columns = [column for column, dof in enumerate(bone["dof"]) if dof[0] == "r"][::-1]
    turned = turns(["xyz".index(bone["dof"][column][1]) for column in columns], values[:, columns])
    return frame @ turned @ frame.T


def _channels(amc: str) -> dict[str, Array]:
    rows: dict[str, list[list[str]]] = {}
    for name, *values in filter(None, map(str.split, amc.split("\n"))):
        if name[0].isalpha():
            rows.setdefault(name, []).append(values)
    for name, values_by_frame in rows.items():
        if len(set(map(len, values_by_frame))) > 1:
            raise ValueError(f"{quoted(name)} has more values in some frames than in others")
    return {name: np.array(values, dtype=float) for name, values in rows.items()}


def _fields(text: str) -> Fields:
    return {words[0]: words[1:] for words in map(str.split, text.split("\n")) if words}


def _skeleton_beside(path: Path) -> Path:
    """09.asf for 09_01.amc, or one of the same name."""
    found = {file.stem: file for file in path.parent.glob("*.[aA][sS][fF]")}
    subject = path.stem.partition("_")[0]
    if not (skeleton := found.get(path.stem) or found.get(subject)):
        raise ValueError(f"its skeleton, {subject}.asf, is not beside it")
    return skeleton
