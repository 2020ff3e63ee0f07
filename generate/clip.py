"""Motion files as a source: found by name in one folder, and entered smoothly from a stand."""

from __future__ import annotations

import logging
import math
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from stat import S_ISREG

import numpy as np

from motion_gen.core.blend import ease
from motion_gen.core.errors import InputError, Refused, quoted
from motion_gen.core.intent import Intent, Route
from motion_gen.core.joints import FEET, FPS, Array
from motion_gen.core.limits import Limits
from motion_gen.core.motion import Motion
from motion_gen.core.planar import Pose2
from motion_gen.core.poses import Poses
from motion_gen.core.robot import Robot
from motion_gen.core.rotations import heading, matrix_to_quat, wrap
from motion_gen.formats import read_motion
from motion_gen.retarget import Retargeter

from .clip_folder import ClipFolder, valid_text

_LONGEST_S = 600
_RUN_UP_FRAMES = 14  # a clip that starts in mid-motion is brought up to speed over this long
_STEP_FRAMES, _SHIFT_FRAMES = 10, 6
_STEP_M, _STEP_RAD = 0.04, 0.25  # a foot that must go further than this takes a step
_LIFT_M, _SWAY_M = 0.06, 0.05
_ENTRY_RAD_S, _ENTRY_M_S = 1.5, 0.3

log = logging.getLogger(__name__)


class Clips:
    """A `Source` that plays the motion files of a folder, repaired to fit the limits."""

    def __init__(self, folder: ClipFolder, csv_format: str, robot: Robot, limits: Limits) -> None:
        self._folder, self._csv_format = folder, csv_format
        self._robot, self._limits = robot, limits
        self._load = lru_cache(maxsize=8)(self._read)

    def actions(self) -> list[str]:
        return self._folder.names()

    def knows(self, text: str) -> bool:
        """Whether the text names a clip."""
        return bool(self._folder.find(text))

    def begin(self, intent: Intent, seed: int) -> ClipRollout:
        paths = self._folder.find(intent.text)
        if not paths:
            raise Refused(f"there is no clip {quoted(intent.text)}")
        if len(paths) > 1:
            both = valid_text(f"{paths[0].name} and {paths[1].name}")
            raise Refused(f"both {both} match: give the file's full name")
        path, name = paths[0], valid_text(paths[0].stem)
        if intent.route is not None or intent.constraints:
            raise Refused(f"the clip {name} has its own route")
        try:
            stat = path.stat()
        except OSError as error:
            raise Refused(f"cannot read the clip {name}: {error.strerror}") from error
        if not S_ISREG(stat.st_mode):  # reading a pipe would never end
            raise Refused(f"the clip {name} is not a file")
        motion = self._load(path, stat.st_mtime_ns)
        if (intent.said_seconds or 0) > motion.seconds:
            raise Refused(f"the clip {name} lasts only {motion.seconds:.1f} s")
        return ClipRollout(motion, self._robot, intent.label(name, "clip"))

    def _read(self, path: Path, modified_ns: int) -> Motion:
        """`modified_ns` only keys the cache, so that a file is read again once it changes."""
        from motion_gen.retarget.human import to_poses

        csv_format = self._csv_format if path.suffix.lower() == ".csv" else ""
        try:
            clip = read_motion(path, self._robot, csv_format or None)
        except InputError as error:
            message = valid_text(str(error)).replace("--format", "the clip_format setting")
            raise InputError(message) from error
        for note in clip.notes:
            log.warning("the clip %r: %s", path.name, note.replace("--fps", "`convert --fps`"))
        source = clip.motion
        poses = source if isinstance(source, Motion) else to_poses(source, self._robot)
        if len(poses) > _LONGEST_S * getattr(poses, "fps", FPS):
            raise Refused(f"the clip {valid_text(path.stem)} is longer than {_LONGEST_S} s")
        return Retargeter(self._robot, self._limits).repair(poses)


@dataclass
class ClipRollout:
    """Plays one clip after a transition from the stand. After a stop it resumes where it was."""

    motion: Motion
    robot: Robot
    label: str
    lasting: bool = False
    _given: tuple[int, Array] | None = None  # when we last began, and the clip's frames from then

    def extend(self, history: Motion, elapsed: int, route: Route | None) -> Poses | None:
        first = 0
        if self._given:
            began, frames = self._given
            if elapsed - began >= len(frames):
                return None
            first = int(frames[max(elapsed - began, 0)])
        # Waiting on one foot would tip the robot, so a step under way at the start is left out.
        first += int(self.motion.contacts[first : first + _STEP_FRAMES + 3].all(axis=1).argmax())
        rest = self.motion[first:]
        clock = np.arange(1, len(rest) + _RUN_UP_FRAMES // 2)
        running_up = np.minimum(clock, _RUN_UP_FRAMES)
        frames = running_up**2 / (2 * _RUN_UP_FRAMES) + clock - running_up
        entry, placement = _entry(self.robot, history.qpos[-1], rest[:1])
        self._given = elapsed, first + np.r_[np.zeros(len(entry)), frames]
        return Poses.join(entry, Poses.of(rest.at(frames).moved(placement), self.robot))


def _entry(robot: Robot, stand: Array, first: Motion) -> tuple[Poses, Pose2]:
    """The transition from a stand to a clip's first pose, and where on the floor the clip goes.

    The clip is placed so that one foot of the stand need not move. The other steps if it must.
    """
    own_feet = robot.link_poses(first.qpos)[0][0, FEET]
    reach = np.linalg.norm(own_feet[:, :2] - first.qpos[0, :2], axis=1)
    support = int((reach + 3 * own_feet[:, 2] + ~first.contacts[0]).argmin())
    turned = Pose2(yaw=Pose2.of(stand).yaw - Pose2.of(first.qpos[0]).yaw)
    shift = robot.link_poses(stand[None])[0][0, FEET[support]] - turned.move_points(
        own_feet[support]
    )
    placement = Pose2(shift[0], shift[1], turned.yaw)

    ends = Motion(
        np.array([stand, placement.move_qpos(first.qpos[0])]), np.ones((2, 2), dtype=bool)
    )
    change = np.abs(ends.qpos[1] - stand)
    seconds = max(change[7:].max() / _ENTRY_RAD_S, change[:3].max() / _ENTRY_M_S)
    count = max(math.ceil(seconds * FPS), _SHIFT_FRAMES + _STEP_FRAMES)
    share = ease(np.arange(1, count + 1) / count)
    poses = Poses.of(ends.at(share), robot)

    feet, turns = (part[:, FEET] for part in robot.link_poses(ends.qpos))
    free, positions, contacts = 1 - support, poses.positions.copy(), poses.contacts.copy()
    twist = wrap(np.diff(heading(matrix_to_quat(turns[:, free])))[0])
    feet_then = feet[0] + share[:, None, None] * (feet[1] - feet[0])
    if np.linalg.norm(feet[1, free] - feet[0, free]) > _STEP_M or abs(twist) > _STEP_RAD:
        swing = np.clip((np.arange(1, count + 1) - count) / _STEP_FRAMES + 1, 0, 1)
        feet_then[:, free] = feet[0, free] + ease(swing)[:, None] * (feet[1, free] - feet[0, free])
        feet_then[:, free, 2] += _LIFT_M * np.sin(np.pi * swing) ** 2
        contacts[:, free] = swing == 0
        towards = (feet[0, support] - feet[0, free]) * (1, 1, 0)
        sway = np.sin(np.pi * np.clip(swing / 2 + 0.5 * ease(share * 2.5), 0, 1)) ** 2
        positions += _SWAY_M * sway[:, None, None] * towards / np.linalg.norm(towards)
    positions[:, FEET] = feet_then
    return replace(poses, positions=positions, contacts=contacts), placement
