"""The human skeletons of ARDY (Core) and Kimodo (SOMA and SMPL-X), in the order of their files."""

from __future__ import annotations

from itertools import pairwise

from . import smpl

Skeleton = tuple[tuple[str, ...], tuple[int, ...]]  # names and parents


def _skeleton(*chains: str) -> Skeleton:
    """A chain names a joint that is already there, then each child of the one before."""
    names, parents = ["Hips"], [-1]
    for chain in chains:
        for parent, child in pairwise(chain.split()):
            parents.append(names.index(parent))
            names.append(child)
    return tuple(names), tuple(parents)


def _sided(sides: str, *chains: str) -> list[str]:
    return [chain.replace("*", side) for side in sides.split() for chain in chains]


def _finger(name: str, bones: int) -> str:
    return " ".join(["*Hand", *(f"*Hand{name}{part}" for part in [*range(1, bones + 1), "End"])])


_ARM = "*Shoulder *Arm *ForeArm *Hand"
_SOMA_SPINE = "Hips Spine1 Spine2 Chest Neck1 Neck2 Head"
_SOMA_FACE = ("Head Jaw", "Head LeftEye", "Head RightEye")
_SOMA_LEG = "Hips *Leg *Shin *Foot *ToeBase"
_SOMA_FINGERS = [_finger(name, 4) for name in ("Index", "Middle", "Ring", "Pinky")]

_CORE = _skeleton(
    "Hips Spine Spine1 Spine2 Spine3 Neck Head",
    *_sided("Right Left", f"Spine3 {_ARM} *HandEnd", "*Hand *HandThumb1"),
    *_sided("Right Left", "Hips *UpLeg *Leg *Foot *ToeBase"),
)
_SOMA = _skeleton(
    _SOMA_SPINE,
    *_SOMA_FACE,
    *_sided("Left Right", f"Chest {_ARM}", _finger("Thumb", 0), _finger("Middle", 0)),
    *_sided("Left Right", _SOMA_LEG),
)
_SOMA_WITH_FINGERS = _skeleton(
    f"{_SOMA_SPINE} HeadEnd",
    *_SOMA_FACE,
    *_sided("Left Right", f"Chest {_ARM}", _finger("Thumb", 3), *_SOMA_FINGERS),
    *_sided("Left Right", f"{_SOMA_LEG} *ToeEnd"),
)

SKELETONS = {
    len(names): (names, parents)
    for names, parents in (_CORE, _SOMA, _SOMA_WITH_FINGERS, (smpl.NAMES, smpl.PARENTS))
}
