"""Biovision hierarchy files. They state neither unit nor up axis, so the body must show both."""

from __future__ import annotations

import contextlib
import re
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from motion_gen.core.ardy_skeleton import AXES
from motion_gen.core.errors import quoted
from motion_gen.core.joints import Array
from motion_gen.core.robot import Robot
from motion_gen.core.skeleton import HumanMotion

from ..clip import Clip, check_numbers, text_of
from .kinematics import MOST_JOINTS, check_size, posed, span_of, turns
from .up_axis import upright

_UNITS_M = np.array([1, 0.0254 / 0.45, 0.0254, 0.01, 0.001])  # the second is CMU's
_USUAL_SPAN_M = 2.4
_HOVERING_M = 0.15  # feet that rise by less under a fixed root are left to the retargeter
_SAMPLED_FRAMES = 50
_SLIGHT = 0.1  # of a bone
_CHANNELS = [axis + kind for kind in ("position", "rotation") for axis in "xyz"]
_TIMING = re.compile(r"\bFrames\s*:\s*(\d+)\s+Frame\s+Time\s*:\s*(\S+)", re.IGNORECASE)
_STATEMENT = re.compile(r"[{}]|[^\s{}][^\n{}]*")


@dataclass
class _Joint:
    name: str
    parent: int
    offset: Array = field(default_factory=lambda: np.zeros(3))
    columns: dict[int, int] = field(default_factory=dict)  # of each index into _CHANNELS, in order


def read(path: Path, robot: Robot, fps: float | None) -> Clip:
    text = text_of(path)
    if not (header := _TIMING.search(text)):
        raise ValueError("it has no motion: a UTF-8 BVH file has the lines Frames and Frame Time")
    joints = _hierarchy(text[: header.start()])
    parents = [joint.parent for joint in joints]
    frames, fps = int(header[1]), fps or _rate(_numbers(header[2])[0])
    check_size(max(frames, 1), parents, fps)
    rows = [row for row in text[header.end() :].replace(",", ".").split("\n") if row.strip()]
    width = sum(len(joint.columns) for joint in joints)
    check_size(len(rows), parents, fps)
    values = _values(rows, width)
    check_numbers(values, "frame")
    human, notes = _human(joints, values, fps)
    if len(rows) != frames:
        notes.append(f"it promises {frames} frames and has {len(rows)}, which are all read")
    return Clip(human, {}, notes)


def _values(rows: list[str], width: int) -> Array:
    with contextlib.suppress(ValueError):  # the frame at fault is found below
        if (values := np.loadtxt(rows, ndmin=2, comments=None)).shape[1] == width:
            return values
    for frame, row in enumerate(rows):
        if len(cells := row.split()) != width:
            raise ValueError(f"frame {frame} has {len(cells)} values for {width} channels")
        try:
            np.loadtxt([row], comments=None)
        except ValueError:
            raise ValueError(f"frame {frame} holds something other than numbers") from None
    raise ValueError("its frames are not rows of numbers")


def _hierarchy(text: str) -> list[_Joint]:
    joints: list[_Joint] = []
    inside, width = [-1], 0
    for statement in _STATEMENT.finditer(text):
        word, rest = [*statement[0].split(maxsplit=1), ""][:2]
        word, rest = word.upper(), rest.strip()
        if word in ("ROOT", "JOINT") or (word == "END" and joints):
            joints.append(
                _Joint(f"{joints[inside[-1]].name}_end" if word == "END" else rest, inside[-1])
            )
        elif word == "{" and joints:
            inside.append(len(joints) - 1)
        elif word == "}" and len(inside) > 1:
            inside.pop()
        elif word == "OFFSET" and joints and len(offset := _numbers(rest)) == 3:
            check_numbers(offset, "OFFSET value")
            joints[inside[-1]].offset = offset
        elif (
            word == "CHANNELS"
            and joints
            and set(names := rest.lower().split()[1:]) <= set(_CHANNELS)
        ):
            joints[inside[-1]].columns = {
                _CHANNELS.index(n): width + i for i, n in enumerate(names)
            }
            width += len(names)
        elif joints and word != "MOTION" and not word.startswith("#"):
            line = text.count("\n", 0, statement.start()) + 1
            raise ValueError(f"line {line} is not BVH: {quoted(statement[0])}")
        if len(joints) > MOST_JOINTS:
            break
    else:
        if len(inside) > 1 or width != sum(len(joint.columns) for joint in joints):
            raise ValueError("its hierarchy has an unclosed brace or a repeated channel")
    return joints


def _human(joints: list[_Joint], values: Array, fps: float) -> tuple[HumanMotion, list[str]]:
    local, moving = np.empty((len(joints), len(values), 3, 3)), {}
    for index, joint in enumerate(joints):
        turning = {channel - 3: column for channel, column in joint.columns.items() if channel > 2}
        local[index] = turns(list(turning), values[:, list(turning.values())])
        if sliding := {axis: column for axis, column in joint.columns.items() if axis < 3}:
            moving[index] = np.tile(joint.offset, (len(values), 1))
            moving[index][:, list(sliding)] = values[:, list(sliding.values())]
            if index and np.abs(moving[index]).max() < _SLIGHT * np.abs(joint.offset).max():
                moving[index] += (
                    joint.offset
                )  # most files give a bone's whole length, some its change
    parents = [joint.parent for joint in joints]
    offsets = np.array([joint.offset for joint in joints])
    positions, rotations = posed(parents, offsets, moving, local.swapaxes(0, 1))
    rest = offsets.copy()
    for index, parent in enumerate(parents[1:], 1):
        rest[index] += rest[parent]

    first = 0  # some rigs hang the hips from a marker on the floor
    while parents.count(first) == 1 and first + 1 in moving:
        first += 1
    body = (-1, *(parent - first for parent in parents[first + 1 :]))
    positions, rotations = positions[:, first:], rotations[:, first:]
    unit = _UNITS_M[np.abs(np.log(_UNITS_M * span_of(body, positions[0]) / _USUAL_SPAN_M)).argmin()]
    axes = np.eye(3) if _z_is_up(positions, rest[first:]) else AXES
    positions, rotations = positions @ (unit * axes), rotations[:, :, axes.argmax(axis=0)]
    notes = []
    if _opens_with_rest_pose(positions):
        positions[0], rotations[0] = positions[1], rotations[1]
        notes.append("its first frame is a rest pose, and is replaced by the second")
    names = tuple(joint.name for joint in joints[first:])
    human = HumanMotion(names, body, positions, rotations, fps, unit * offsets[first:])
    human, axis_notes = upright(human, axes)
    lowest = human.positions[..., 2].min(axis=1)
    if not np.ptp(human.positions[:, 0], axis=0).any() and np.ptp(lowest) > _HOVERING_M:
        human.positions[..., 2] -= lowest[:, None]  # as from video, where only angles are known
        notes.append("its root never moves, so the lowest joint is kept on the floor")
    return human, notes + axis_notes


def _z_is_up(positions: Array, rest: Array) -> bool:
    """Two signs of three: along z, not y, the body is longer, at rest too, and its low end is 0."""
    positions = positions[:: len(positions) // _SAMPLED_FRAMES + 1]
    extent, low_end = np.median(np.ptp(positions, axis=1), axis=0), positions.min(axis=1)
    signs = np.array([extent, np.ptp(rest, axis=0), -np.abs(low_end).mean(axis=0)])
    return bool((signs[:, 2] > signs[:, 1]).sum() >= 2)


def _opens_with_rest_pose(positions: Array) -> bool:
    """Many converters put a T-pose before the capture, and no body could make that jump."""
    steps = np.linalg.norm(np.diff(positions[:5], axis=0), axis=-1).max(axis=1)
    return len(steps) > 1 and bool(steps[0] > max(0.2, 5 * steps[1:].max()))


def _rate(frame_time_s: float) -> float:
    fps = 1 / frame_time_s if frame_time_s > 1e-9 else 0.0
    return round(fps) if abs(fps - round(fps)) < 2e-4 * fps else fps  # 0.008333 means 120


def _numbers(text: str) -> Array:
    return np.fromiter(map(float, text.replace(",", ".").split()), dtype=float)
