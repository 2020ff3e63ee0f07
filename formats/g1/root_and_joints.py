"""Files with one array each for the root's position, its quaternion and the joint angles."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from motion_gen.core.robot import Robot

from ..arrays.archive import Archive
from ..clip import Clip, frame_rate, g1_motion
from .evidence import Bodies
from .joint_orders import NO_WRISTS, UNITREE
from .layout import Layout, Stored, best_reading


@dataclass(frozen=True)
class RootAndJoints:
    """One tool's names for the three arrays, and its conventions."""

    position: str
    quaternion: str
    angles: str
    usual: Layout
    usual_fps: float | None = None

    def read(self, path: Path, robot: Robot, fps: float | None) -> Clip:
        archive = Archive(path)
        angles = archive.numbers(self.angles, None, None)
        stored = Stored(
            archive.numbers(self.position, len(angles), 3),
            archive.numbers(self.quaternion, len(angles), 4),
            angles,
            archive.names("joint_names", "dof_names"),
            _local_bodies(archive, len(angles)),
        )
        fps, notes = frame_rate(fps or archive.rate(), self.usual_fps)
        reading = best_reading(stored, self.usual, fps, robot)
        return Clip(g1_motion(reading.qpos, fps, robot), archive.meta(), notes + reading.notes)


GMR = RootAndJoints("root_pos", "root_rot", "dof_pos", Layout("xyzw", UNITREE))
ASAP = RootAndJoints("root_trans_offset", "root_rot", "dof", Layout("xyzw", NO_WRISTS))
PYROKI = RootAndJoints(
    "base_frame_pos", "base_frame_wxyz", "joint_angles", Layout("wxyz", UNITREE), usual_fps=30
)


def _local_bodies(archive: Archive, frames: int) -> Bodies | None:
    """GMR stores its links as the pelvis sees them; some of its scripts leave them empty."""
    names = archive.names("link_body_list")
    if not names or archive.optional("local_body_pos") is None:
        return None
    positions = archive.numbers("local_body_pos", frames, len(names), 3)
    return Bodies(positions, names, in_pelvis_frame=True) if positions.any() else None
