"""The npz of ARDY and Kimodo: joint positions and rotation matrices, y up, for a G1 or a human."""

from __future__ import annotations

import contextlib
import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from motion_gen.core import ardy_skeleton as g1
from motion_gen.core.joints import LINKS, Array
from motion_gen.core.motion import Motion
from motion_gen.core.robot import Robot
from motion_gen.core.skeleton import HumanMotion

from .arrays.archive import Archive, write_archive
from .clip import Clip, Meta, check_timing, frame_rate, g1_motion, text_of
from .g1.evidence import Bodies, body_misfit
from .human.ardy_skeletons import SKELETONS

KIMODO_FPS = 30  # which its files do not store
_G1_FITS_M, _SAMPLED_FRAMES = 0.08, 120
_RIGID_M = 0.05  # how far a joint may stray from its place on its parent


@dataclass(frozen=True)
class ArdyNpz:
    fps: float

    def read(self, path: Path, robot: Robot, fps: float | None) -> Clip:
        archive = Archive(path)
        positions = archive.numbers("posed_joints", None, None, 3)
        frames, joints, _ = positions.shape
        world = archive.numbers("global_rot_mats", frames, joints, 3, 3)
        fps, notes = frame_rate(fps or archive.rate(), self.fps)
        check_timing(frames, fps)
        skew = np.abs(world @ world.swapaxes(-1, -2) - np.eye(3)).max(axis=(1, 2, 3), initial=0)
        if skew.max() > 0.2:
            raise ValueError(f"global_rot_mats of frame {skew.argmax()} are not rotations")
        meta = _demo_meta(path) | archive.meta()
        if joints == g1.SIZE:
            qpos = g1.to_qpos(positions[:, 0], g1.local_rotations(world))
            _check_fit(qpos, g1.link_poses(positions, world)[0], robot)
            return Clip(g1_motion(qpos, fps, robot), meta, notes)
        return Clip(_human(positions, world, fps), meta, notes)

    def write(self, path: Path, motion: Motion, robot: Robot, meta: Meta) -> None:
        motion = motion.resampled(self.fps)
        pelvis, local = g1.from_qpos(motion.qpos)
        world = g1.world_rotations(local)
        leftward = world[:, 0, :, 0]
        heading = np.arctan2(-leftward[:, 2], leftward[:, 0])
        arrays = {
            "local_rot_mats": local,
            "global_rot_mats": world,
            "posed_joints": g1.joint_positions(pelvis, world),
            "root_positions": pelvis,
            "smooth_root_pos": pelvis,
            "global_root_heading": np.c_[np.cos(heading), np.sin(heading)],
        }
        singles = {key: values.astype(np.float32) for key, values in arrays.items()}
        heels_and_toes = motion.contacts.repeat(2, axis=1)
        write_archive(path, meta, **singles, foot_contacts=heels_and_toes, fps=int(self.fps))


def _check_fit(qpos: Array, stored_links: Array, robot: Robot) -> None:
    """The angles come from the file's rotations alone, so its positions can bear them out."""
    some = slice(None, None, len(qpos) // _SAMPLED_FRAMES + 1)
    misfit_m = body_misfit(qpos[some], Bodies(stored_links[some], tuple(LINKS)), robot)
    if misfit_m > _G1_FITS_M:
        raise ValueError(
            f"its posed_joints are {100 * misfit_m:.0f} cm from where its rotations put a G1's: "
            "is it another skeleton's, or in other units or axes?"
        )


def _human(positions: Array, world: Array, fps: float) -> HumanMotion:
    """The files name no joints, so the skeleton is known by its size."""
    if positions.shape[1] not in SKELETONS:
        raise ValueError(
            f"it has {positions.shape[1]} joints, "
            "unlike the G1 (34), Core (27), SOMA (30 or 77) and SMPL-X (22)"
        )
    names, parents = SKELETONS[positions.shape[1]]
    above = np.maximum(parents, 0)
    bones = np.einsum("tjab,tja->tjb", world[:, above], positions - positions[:, above])
    if np.median(np.linalg.norm(bones - bones.mean(0), axis=-1).max(axis=1)) > _RIGID_M:
        raise ValueError(f"its bones do not fit the skeleton of {len(names)} joints that is known")
    return HumanMotion(names, parents, positions @ g1.AXES, g1.AXES.T @ world, fps, bones.mean(0))


def _demo_meta(path: Path) -> Meta:
    """Kimodo's demo keeps the prompt and seed of a motion.npz in a meta.json beside it."""
    if path.name.endswith("motion.npz"):
        with contextlib.suppress(OSError, ValueError, TypeError, AttributeError):
            stored = json.loads(text_of(path.with_name(path.name[:-10] + "meta.json")))
            prompt = " | ".join(stored.get("texts") or [stored.get("text")])
            return {"prompt": prompt, "seed": stored.get("seed")}
    return {}
