"""The floor with its grid, fading into the sky, as a camera that only slides sees it.

All its colours lie on one ramp, so it is drawn as one *level* a pixel and coloured at the end.
"""

from __future__ import annotations

import numpy as np
from PIL import Image

from motion_gen.core.joints import Array

from .raster import Floats

_GRID_M = 0.5
_GRID_LINE_M = 0.008
_HAZE_M = 4.0
_CELL = 2**16  # a place within a grid cell is an int16, which wraps round at the next line

_SKY, _FLOOR, _LINES = 84, 165, 255  # 0 is the deepest shadow
_LEVELS = 0, _SKY, _FLOOR, _LINES
_COLOURS = np.array([(14, 17, 24), (58, 68, 86), (104, 116, 136), (156, 168, 188)])
_RAMP = np.transpose([np.interp(np.arange(256), _LEVELS, each) for each in _COLOURS.T])
_PALETTE = _RAMP.round().astype(np.uint8).tobytes()


class Floor:
    """`eye` is above the followed place, m, and `rays`, (height, width, 3), leave it."""

    def __init__(self, eye: Floats, rays: Floats) -> None:
        hits = eye[:2] + rays[..., :2] * (eye[2] / np.maximum(-rays[..., 2:], 1e-3))
        clear = np.exp(-np.minimum((hits * hits).sum(axis=-1) / _HAZE_M**2, 20))
        base = _SKY + clear * (_FLOOR - _SKY)
        self._base, self._top = (
            base.round().astype(np.uint8),
            int((clear.max(axis=1) > 0.01).argmax()),
        )

        cells = hits[self._top :].transpose(2, 0, 1) / _GRID_M
        per_pixel = np.hypot(*np.gradient(cells, axis=(1, 2))) + 1e-9
        half_line = _GRID_LINE_M / _GRID_M / 2
        reach = np.maximum(half_line, per_pixel / 2) + per_pixel / 2
        strength = ((_LINES - base) * clear)[self._top :] * np.minimum(1, 2 * half_line / per_pixel)
        self._places = _wrapped(cells)
        self._reach, self._ramp = (
            np.array(np.clip(each * _CELL, 1, _CELL // 2 - 1), np.uint16, order="C")
            for each in (reach, per_pixel)
        )
        self._gain = np.array(strength / self._ramp, np.float32, order="C")

    def levels(self, origin: Array) -> Image.Image:
        """When the followed place is at `origin`, m."""
        places = self._places + _wrapped(origin[:2] / _GRID_M)[:, None, None]
        inside = self._reach - np.minimum(np.abs(places).view(np.uint16), self._reach)
        ink = np.minimum(inside, self._ramp) * self._gain
        levels = self._base.copy()
        levels[self._top :] += np.maximum(ink[0], ink[1]).astype(np.uint8)
        return Image.fromarray(levels)

    @staticmethod
    def coloured(levels: Image.Image) -> Image.Image:
        levels.putpalette(_PALETTE)
        return levels.convert("RGB")


def _wrapped(cells: np.ndarray) -> np.ndarray:
    return np.array(cells % 1 * _CELL, np.int32, order="C").astype(np.int16)
