"""A camera that follows one figure over a floor with a grid, a path and a shadow."""

from __future__ import annotations

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from motion_gen.core.joints import Array

from . import raster
from .drawables import Drawable
from .floor import Floor
from .raster import Floats

_DISTANCE_M = 4.0
_AIM_HEIGHT_M = 0.66
_VISIBLE_HEIGHT_M = 1.85
_AZIMUTH_RAD = -0.7  # from the mean heading: ahead of the figure, and to its right
_ELEVATION_RAD = 0.2
_FOLLOW_S = 1.0  # the camera follows the mean position over this long
_NEAREST_M = 0.5

_PATH = (70, 230, 210)
_PATH_OVERSAMPLING, _PATH_STEP_M = 2, 0.06
_SHADOW_COARSENING = 4
_SHADOW_MARGIN = 3  # coarse pixels, for its blur
_SHADES = 256

Pixels = tuple[int, int]


class Camera:
    """Renders a `Drawable` in pictures of `size` pixels.

    `floor_path` is (N, 2) points, m, drawn on the floor. The figure is smoothed by `samples` a
    pixel, across and down.
    """

    def __init__(
        self,
        figure: Drawable,
        size: tuple[int, int],
        floor_path: Array | None,
        samples: tuple[int, int] = (2, 2),
    ) -> None:
        self._samples = samples
        self.figure, self.size = figure, size
        self.floor_path = None if floor_path is None else _thinned(floor_path)
        turn, rise = figure.heading + _AZIMUTH_RAD, _ELEVATION_RAD
        back = np.array([np.cos(turn) * np.cos(rise), np.sin(turn) * np.cos(rise), np.sin(rise)])
        right = np.array([-np.sin(turn), np.cos(turn), 0.0])
        self._axes = np.array([right, -np.cross(back, right), -back], np.float32)  # y is down
        self._eye = (_DISTANCE_M * back + (0, 0, _AIM_HEIGHT_M)).astype(np.float32)
        self._focal = size[1] * _DISTANCE_M / _VISIBLE_HEIGHT_M  # pixels
        sun = 0.55 * back - 0.5 * right + (0, 0, 0.9)
        self._sun = (sun / np.linalg.norm(sun)).astype(np.float32)
        paints, paint = np.unique(figure.meshes.colours, axis=0, return_inverse=True)
        self._palette = _palette(paints)
        self._first_shade = (paint.ravel() * _SHADES).astype(np.float32)
        x, y = np.meshgrid(*((np.arange(n, dtype="f4") + 0.5 - n / 2) / self._focal for n in size))
        self._floor = Floor(self._eye, np.stack([x, y, np.ones_like(x)], axis=-1) @ self._axes)

    def picture(self, time_s: float) -> Image.Image:
        frame = self.figure.frame_at(time_s)
        reach = min(int(_FOLLOW_S * self.figure.fps / 2), frame, len(self.figure.roots) - 1 - frame)
        followed = self.figure.roots[frame - reach : frame + reach + 1].mean(axis=0)
        origin = followed * (1, 1, 0)
        corners, normals = self.figure.posed(frame, origin)
        picture = Floor.coloured(self._shadowed(self._floor.levels(origin), corners))
        if self.floor_path is not None:
            self._draw_path(picture, self.floor_path - origin[:2])
        self._draw_figure(picture, corners, normals)
        return picture

    def _project(self, points: Floats) -> tuple[Floats, Floats, Floats]:
        """Pixel x, pixel y and depth, m, of (3, ...) points measured from the followed place."""
        seen = self._axes @ points.reshape(3, -1) - (self._axes @ self._eye)[:, None]
        x, y, depth = seen.reshape(points.shape)
        scale = self._focal / np.maximum(depth, _NEAREST_M)
        return x * scale + self.size[0] / 2, y * scale + self.size[1] / 2, depth

    def _draw_path(self, picture: Image.Image, path: Array) -> None:
        x, y, depth = self._project(np.r_[path.T, np.zeros((1, len(path)))].astype(np.float32))
        is_ahead, width = depth >= _NEAREST_M, max(1, self.size[1] * _PATH_OVERSAMPLING // 160)
        if not is_ahead.any():
            return
        low, size = self._box(x[is_ahead], y[is_ahead], margin=width)
        points = (np.c_[x, y] - low) * _PATH_OVERSAMPLING
        mask = Image.new("L", (size[0] * _PATH_OVERSAMPLING, size[1] * _PATH_OVERSAMPLING))
        for run in np.split(np.arange(len(path)), np.flatnonzero(~is_ahead)):
            if len(ahead := run[is_ahead[run]]) > 1:
                ImageDraw.Draw(mask).line(points[ahead].ravel().tolist(), fill=220, width=width)
        picture.paste(_PATH, low, mask.reduce(_PATH_OVERSAMPLING))

    def _shadowed(self, floor: Image.Image, corners: Floats) -> Image.Image:
        """The floor's levels, darkened where the figure hides the sun."""
        x, y, _ = self._project(corners - np.multiply.outer(self._sun / self._sun[2], corners[2]))
        low, size = self._box(x, y, margin=_SHADOW_MARGIN * _SHADOW_COARSENING)
        facing = _facing(x, y)
        x, y = (
            (a.compress(facing, 1) - start) / _SHADOW_COARSENING
            for a, start in zip((x, y), low, strict=True)
        )
        covered = raster.covered(x, y, *(side // _SHADOW_COARSENING + 1 for side in size))
        mask = Image.fromarray(covered.astype(np.uint8) * 130).filter(ImageFilter.GaussianBlur(1))
        box = (0, 0, size[0] / _SHADOW_COARSENING, size[1] / _SHADOW_COARSENING)
        floor.paste(0, low, mask.resize(size, Image.Resampling.BILINEAR, box))
        return floor

    def _box(self, x: Floats, y: Floats, margin: int = 0) -> tuple[Pixels, Pixels]:
        """The corner and the size of the part of the picture that holds some points."""
        low = np.clip([x.min() - margin, y.min() - margin], 0, np.subtract(self.size, 1)).astype(
            int
        )
        high = np.clip([x.max() + margin + 1, y.max() + margin + 1], low + 1, self.size).astype(int)
        return tuple(low.tolist()), tuple((high - low).tolist())

    def _draw_figure(self, picture: Image.Image, corners: Floats, normals: Floats) -> None:
        x, y, depth = self._project(corners)
        shown = _facing(x, y) & (depth.min(axis=0) > _NEAREST_M)
        if not shown.any():
            return
        x, y, depth, normals = (a.compress(shown, axis=-1) for a in (x, y, depth, normals))
        (low, size), (across, down) = self._box(x, y), self._samples
        x, y = (x - low[0]) * across, (y - low[1]) * down
        shades = self._first_shade[shown] + 2 + (_SHADES - 4) * self._light(normals)
        values = raster.nearest(x, y, depth, shades, size[0] * across, size[1] * down)
        pixels = self._palette.take(values, mode="wrap")
        layer = Image.frombytes("RGBa", values.shape[::-1], pixels.tobytes()).reduce(self._samples)
        picture.paste(layer := layer.convert("RGBA"), low, layer)

    def _light(self, normals: Floats) -> Floats:
        """From 0 to 1: the sun, its gleam, the sky, and a rim that parts dark from dark."""
        gleam = self._sun - self._axes[2]
        lamps = np.array([self._sun, gleam / np.linalg.norm(gleam), self._axes[2], (0, 0, 1)])
        sun, gleam, away, up = np.tensordot(lamps.astype(np.float32), normals, 1)
        rim, gleam = 1 - np.abs(away), gleam.clip(0.5)  # less would underflow, which is slow
        light = 0.26 + 0.1 * up + 0.46 * sun.clip(0) + 0.22 * gleam**24 + 0.14 * rim * rim * rim
        return light.clip(0, 1)


def _thinned(path: Array) -> Array:
    """Its ends, and a point for every `_PATH_STEP_M` of the way."""
    steps = np.linalg.norm(np.diff(path, axis=0), axis=1).cumsum() // _PATH_STEP_M
    return path[np.unique(np.r_[0, np.flatnonzero(np.diff(steps)) + 2, len(path) - 1])]


def _facing(x: Floats, y: Floats) -> np.ndarray:
    """Which projected triangles show their outside, and are not slivers."""
    return (x[1] - x[0]) * (y[2] - y[0]) - (x[2] - x[0]) * (y[1] - y[0]) < -1e-3


def _palette(paints: Array) -> np.ndarray:
    """Packed RGBA for every shade of every paint, then a clear pixel for `raster.EMPTY`."""
    light = np.linspace(0, 1, _SHADES)[:, None]
    rgb = paints[:, None] * 1.45 * light**0.85 + 0.2 * light**6
    rgba = np.c_[rgb.reshape(-1, 3).clip(0, 1), np.ones(len(paints) * _SHADES)]
    return (np.r_[rgba, np.zeros((1, 4))] * 255).astype(np.uint8).view(np.uint32).ravel()
