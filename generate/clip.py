"""Motion files as a source: found by name in one folder, and played by `playback`."""

from __future__ import annotations

import logging
import math
from functools import lru_cache
from pathlib import Path
from stat import S_ISREG

from motion_gen.core.errors import InputError, Refused, quoted
from motion_gen.core.intent import Intent
from motion_gen.core.limits import Limits
from motion_gen.core.motion import Motion
from motion_gen.core.poses import Poses
from motion_gen.core.robot import Robot
from motion_gen.formats import read_motion
from motion_gen.retarget import Retargeter
from motion_gen.safety.unitree_limits import UnitreeLimits

from .clip_folder import ClipFolder, valid_text
from .playback import ClipRollout, Excerpt
from .playback.excerpt import LONGEST_S, check_playback, cut, placed_in_file

LOOP_S = 60.0  # of a loop that is given no duration

log = logging.getLogger(__name__)


class Clips:
    """A `Source` that plays the motion files of a folder, adapted to the limits.

    `unitree` is given if Unitree's controller is to play them.
    """

    def __init__(
        self,
        folder: ClipFolder,
        csv_format: str,
        robot: Robot,
        limits: Limits,
        unitree: UnitreeLimits | None = None,
    ) -> None:
        self._folder, self._csv_format = folder, csv_format
        self._robot, self._limits, self._unitree = robot, limits, unitree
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
        check_playback(playback := intent.playback)
        poses = self._load(path, stat.st_mtime_ns, playback.start_s, playback.end_s)
        is_endless = playback.repeats == math.inf
        excerpt = Excerpt.of(
            poses, playback, intent.seconds or (LOOP_S if is_endless else math.inf)
        )
        if (intent.said_seconds or 0) > excerpt.played_s:
            raise Refused(f"the clip {name} lasts only {excerpt.played_s:.1f} s")
        label = intent.label(name, "clip")
        return ClipRollout(excerpt, self._robot, self._limits, label, self._unitree, is_endless)

    def _read(self, path: Path, modified_ns: int, start_s: float, end_s: float) -> Poses:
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
        source = cut(clip.motion, start_s, end_s)
        if source.seconds > LONGEST_S:
            raise Refused(f"the clip {valid_text(path.stem)} is longer than {LONGEST_S} s")
        with placed_in_file(start_s):
            poses = source if isinstance(source, Motion) else to_poses(source, self._robot)
            return Retargeter(self._robot, self._limits).prepare(poses)
