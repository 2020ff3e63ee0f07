"""The training set as it is stored: labelled frames of the G1, and the wordings of each action."""

from __future__ import annotations

import lzma
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from motion_gen.core.errors import InputError
from motion_gen.core.files import atomic_path
from motion_gen.core.joints import QPOS_WIDTH, Array
from motion_gen.core.motion import Motion

Integers = NDArray[np.int64]
_QUANTUM = np.r_[[2e-4] * 7, [6e-4] * 12, [1.5e-3] * 17]  # of each value of qpos
_PACE_STEPS, _VECTOR_STEPS = 50, 30  # to each unit


@dataclass(frozen=True, eq=False)
class Dataset:
    """Clips end to end. A *run* is a row of an action's number, a first frame and an end."""

    motion: Motion
    starts: Integers  # of each clip, and then the end of the last
    pace: Array  # (T, 3): forward, left and turn rates over about the coming second
    names: list[str]  # of the actions; the last two are plain "walking" and "running"
    shows: Integers  # the runs that an action's text alone should give
    styles: Integers  # those that its text with a route should give
    texts: list[str]
    text_actions: Integers
    text_held: NDArray[np.bool_]  # kept out of training, as a test
    text_vectors: Array

    @classmethod
    def read(cls, path: Path) -> Dataset:
        try:
            with np.load(path) as file:
                stored = dict(file)
            qpos = _unpacked(stored["qpos"].tobytes()) * stored["quantum"]
            qpos[:, 3:7] /= np.linalg.norm(qpos[:, 3:7], axis=1, keepdims=True)
            return cls(
                Motion(qpos, stored["contacts"]),
                stored["starts"],
                stored["pace"] / _PACE_STEPS,
                stored["names"].tolist(),
                stored["shows"],
                stored["styles"],
                stored["text"].tolist(),
                stored["text_action"],
                stored["text_held"].astype(bool),
                stored["text_vector"] / _VECTOR_STEPS,
            )
        except (OSError, ValueError, KeyError, lzma.LZMAError) as error:
            raise InputError(f"{path} is not a training set: {error}") from error

    def write(self, path: Path) -> None:
        packed = _packed(np.rint(self.motion.qpos / _QUANTUM).astype("i4"))
        with atomic_path(path) as draft:
            np.savez_compressed(
                draft,
                qpos=np.frombuffer(packed, "u1"),
                quantum=_QUANTUM,
                contacts=self.motion.contacts,
                pace=np.rint(_PACE_STEPS * self.pace).astype("i2"),
                starts=self.starts,
                names=self.names,
                shows=self.shows,
                styles=self.styles,
                text=self.texts,
                text_action=self.text_actions,
                text_held=self.text_held,
                text_vector=np.rint(_VECTOR_STEPS * self.text_vectors).clip(-127, 127).astype("i1"),
            )


def _packed(counts: NDArray[np.int32]) -> bytes:
    """Second differences are small, so their high bytes, kept apart, compress to nearly nothing."""
    steps = np.diff(counts, 2, axis=0, prepend=np.zeros((2, QPOS_WIDTH), "i4"))
    unsigned = (steps << 1) ^ (steps >> 31)
    return lzma.compress(unsigned.T.copy().view("u1").reshape(-1, 4).T.tobytes(), preset=2)


def _unpacked(packed: bytes) -> Integers:
    planes = np.frombuffer(lzma.decompress(packed), "u1").reshape(4, -1)
    unsigned = planes.T.copy().view("i4").reshape(QPOS_WIDTH, -1).T
    return np.asarray(((unsigned >> 1) ^ -(unsigned & 1)).cumsum(axis=0).cumsum(axis=0))
