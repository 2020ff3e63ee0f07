"""The keys of one step of a script. Lengths are metres and angles degrees."""

from __future__ import annotations

import math
from pathlib import Path
from typing import Any

import numpy as np
from pydantic import Field

from motion_gen.core.errors import InputError
from motion_gen.core.intent import (
    Constraint,
    Course,
    Intent,
    LimbTarget,
    Playback,
    Route,
    Sampling,
    Velocity,
    Waypoint,
)
from motion_gen.core.planar import Pose2
from motion_gen.core.rotations import euler_to_quat
from motion_gen.core.settings import Settings, parse
from motion_gen.core.step import Box, BoxPlace, Expectation, Step

Triple = tuple[float, float, float]
Place = tuple[float, float, float, float]  # x, y, z and yaw
_WITH_WAIT = {"wait", "expect", "name", "at", "trigger", "markers", "layer", "hold", "release"}


class _Target(Settings):
    time: float
    waypoint: tuple[float, float] | Triple | None = None
    left_hand: Triple | None = None
    right_hand: Triple | None = None
    left_foot: Triple | None = None
    right_foot: Triple | None = None
    orientation: Triple | None = None  # of the limbs: roll, pitch, yaw


class _Marker(Settings):
    name: str
    time: float = 0.0


class _Hands(Settings):
    left_hand: Triple | None = None
    right_hand: Triple | None = None


class _Box(Settings):
    size: Triple = Box().size
    mass: float = Box().mass_kg


class _Step(Settings):
    text: str = ""
    clip: str = ""
    goal: Triple | None = None
    via: list[tuple[float, float]] = Field(default=[])
    velocity: Triple | None = None
    constraints: str | list[_Target] = Field(default=[])
    seconds: float | None = Field(default=None, gt=0)
    wait: float | None = Field(default=None, gt=0)
    seed: int | None = Field(default=None, ge=0)
    samples: int = Field(default=0, ge=0, le=1000)
    history_frames: int = Field(default=0, ge=0, le=1000)
    steps: int = Field(default=0, ge=0, le=1000)
    text_guidance: float = -1.0
    constraint_guidance: float = -1.0
    relative: bool = False
    expect: Expectation = "done"
    name: str = ""
    at: float | None = None
    trigger: str = ""
    markers: list[_Marker] = Field(default=[])
    speed: float = 1.0
    start: float = 0.0
    end: float | None = Field(default=None, gt=0)
    loop: int | bool = 1
    in_place: bool = False
    layer: str = ""
    hold: str = ""
    release: bool = False
    reach: _Hands | None = None
    pick_up: Place | None = None
    put_down: Place | None = None
    box: _Box = _Box()


def step_of(entry: Any, folder: Path) -> Step:
    """From a mapping or a bare text. Files that it names are in `folder`. Raises `InputError`."""
    step = parse(_Step, entry if isinstance(entry, dict) else {"text": entry}, "key")
    if step.text and step.clip:
        raise InputError("give text or a clip, not both")
    if step.wait and step.model_fields_set - _WITH_WAIT:
        raise InputError("wait stands alone; use seconds for a duration")
    if "box" in step.model_fields_set and not step.pick_up:
        raise InputError("box goes with pick_up")
    if step.reach and not step.reach.model_fields_set:
        raise InputError("reach needs a left_hand or a right_hand")
    repeats = math.inf if step.loop is True else 1.0 if step.loop is False else float(step.loop)
    intent = Intent(
        step.text or step.clip,
        _route(step),
        _constraints(step.constraints, folder),
        step.seconds or step.wait,
        step.seed,
        Sampling(*(getattr(step, name) for name in Sampling._fields)),
        bool(step.clip),
        playback=Playback(step.start, step.end or math.inf, step.speed, repeats, step.in_place),
    )
    return Step(
        intent,
        step.relative,
        step.expect,
        step.name,
        step.at,
        step.trigger,
        tuple((marker.name, marker.time) for marker in step.markers),
        step.layer,
        step.hold,
        step.release,
        tuple(LimbTarget(0.0, limb, np.array(at)) for limb, at in step.reach or () if at),
        _box_place(step.pick_up),
        _box_place(step.put_down),
        Box(step.box.size, step.box.mass),
    )


def _box_place(place: Place | None) -> BoxPlace | None:
    return place and BoxPlace(Pose2(*place[:2], math.radians(place[3])), place[2])


def _route(step: _Step) -> Route | None:
    if step.via and not step.goal:
        raise InputError("via needs a goal")
    if step.velocity:
        if step.goal or not step.seconds:
            raise InputError("a velocity needs seconds, and no goal")
        return Velocity(*step.velocity[:2], math.radians(step.velocity[2]))
    if step.goal:
        goal = Pose2(*step.goal[:2], math.radians(step.goal[2]))
        return Course(goal, np.array(step.via).reshape(-1, 2))
    return None


def _constraints(given: str | list[_Target], folder: Path) -> tuple[Constraint, ...]:
    if isinstance(given, str):
        from .constraints import read_constraints

        return tuple(read_constraints(folder / given))
    found: list[Constraint] = []
    for target in given:
        if target.model_fields_set <= {"time", "orientation"}:
            raise InputError(f"the constraint at {target.time:g} s needs a waypoint or a limb")
        quat = (
            None if target.orientation is None else euler_to_quat(*np.radians(target.orientation))
        )
        for name, place in target:
            if name == "waypoint" and place:
                yaw = math.radians(place[2]) if len(place) == 3 else None
                found.append(Waypoint(target.time, np.array(place[:2]), yaw))
            elif name.endswith(("hand", "foot")) and place:
                found.append(LimbTarget(target.time, name, np.array(place), quat))
    return tuple(found)
