"""The receiving end of SONIC's protocol: reading its messages, merging chunks, playing rows."""

from __future__ import annotations

import json
import math

import numpy as np

from motion_gen.bridge.sonic.messages import DTYPES, HEADER_BYTES, Chunk
from motion_gen.core.joints import FROM_ISAACLAB, JOINTS, Array

_KEPT_ROWS = 5  # behind the cursor
_MOST_ROWS_BEFORE = 205  # that are kept in front of a new chunk


def read_fields(body: bytes) -> dict[str, np.ndarray]:
    """The arrays in a message that has lost its topic. Raises `ValueError` if it is malformed."""
    fields, offset = {}, HEADER_BYTES
    try:
        for field in json.loads(body[:HEADER_BYTES].rstrip(b"\0"))["fields"]:
            values = np.frombuffer(body, DTYPES[field["dtype"]], math.prod(field["shape"]), offset)
            fields[field["name"]] = values.reshape(field["shape"])
            offset += values.nbytes
    except (KeyError, TypeError, OverflowError) as error:
        raise ValueError(f"bad header: {error}") from error
    return fields


def read_chunk(body: bytes) -> Chunk:
    """The rows in a `pose` message that has lost its topic."""
    fields = read_fields(body)
    try:
        count = len(fields["frame_index"])
        joints, velocities = (
            fields[name].reshape(count, len(JOINTS))[:, FROM_ISAACLAB].astype(float)
            for name in ("joint_pos", "joint_vel")
        )
        orientations = fields["body_quat"].reshape(count, -1, 4)[:, 0].astype(float)
        return Chunk(int(fields["frame_index"][0]), joints, velocities, orientations)
    except (KeyError, IndexError, TypeError) as error:
        raise ValueError(f"bad pose: {error}") from error


class ReferenceBuffer:
    """The rows that SONIC holds, `first` to `last`, and the next one that it will play."""

    def __init__(self, window_rows: int) -> None:
        self._window_rows = window_rows
        self._rows = np.zeros((0, 4 + len(JOINTS)))  # the pelvis quaternion, then joints
        self.first = self.cursor = 0

    def __len__(self) -> int:
        return len(self._rows)

    @property
    def last(self) -> int:
        return self.first + len(self) - 1

    def merge(self, chunk: Chunk) -> bool:
        """Whether the chunk caused a reset, which moves the cursor to its start."""
        rows = np.c_[chunk.orientations, chunk.joints]
        first = min(chunk.first, max(self.first, self.cursor - _KEPT_ROWS))
        continues = self.first < chunk.first <= min(self.last + 1, first + _MOST_ROWS_BEFORE)
        if not (continues and chunk.last > self.last):
            self._rows, self.first, self.cursor = rows, chunk.first, chunk.first
            return True
        kept = self._rows[first - self.first : chunk.first - self.first]
        self._rows, self.first = np.concatenate([kept, rows]), first
        return False

    def tick(self) -> None:
        """Move on by a row, unless the policy's window would pass the end."""
        self.cursor += self.cursor < self.last - self._window_rows

    def rows(self, offsets: np.ndarray) -> Array:
        """Quaternions and joints at offsets from the cursor; the ends are held."""
        return self._rows[np.clip(self.cursor - self.first + offsets, 0, len(self) - 1)]
