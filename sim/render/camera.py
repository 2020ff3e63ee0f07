"""A camera that follows one figure over a floor with a grid, a path and a shadow."""

from __future__ import annotations

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from motion_gen.core.joints import Array

from . import raster
from .drawables import Drawable
from .raster import Floats

_DISTANCE_M = 4.0
_AIM_HEIGHT_M = 0.66
_VISIBLE_HEIGHT_M = 1.85
_AZIMUTH_RAD = -0.7  # from the mean heading: ahead of the figure, and to its right
_ELEVATION_RAD = 0.2
_FOLLOW_S = 1.0  # the camera follows the mean position over this long
_NEAREST_M = 0.5

_GRID_M = 0.5
_GRID_LINE_M = 0.008
_HAZE_M = 4.0
_SKY, _FLOOR, _LINES = (58, 68, 86), (104, 116, 136), (156, 168, 188)
_SHADOW, _PATH = (14, 17, 24), (70, 230, 210)

_OVERSAMPLING = 2
_SHADOW_COARSENING = 3
_SHADES = 256


class Camera:
    """Renders a `Drawable` in pictures of `size` pixels.

    `floor_path` is (N, 2) points, m, drawn on the floor.
    """

    def __init__(self, figure: Drawable, size: tuple[int, int], floor_path: Array | None) -> None:
        self.figure, self.size, self.floor_path = figure, size, floor_path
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
        self._prepare_floor()

    def picture(self, time_s: float) -> Image.Image:
        frame = self.figure.frame_at(time_s)
        reach = min(int(_FOLLOW_S * self.figure.fps / 2), frame, len(self.figure.roots) - 1 - frame)
        followed = self.figure.roots[frame - reach : frame + reach + 1].mean(axis=0)
        origin = followed * (1, 1, 0)
        corners, normals = self.figure.posed(frame, origin)
        picture = self._floor(origin)
        if self.floor_path is not None:
            self._draw_path(picture, self.floor_path - origin[:2])
        self._draw_shadow(picture, corners)
        self._draw_figure(picture, corners, normals)
        return picture

    def _project(self, points: Floats) -> tuple[Floats, Floats, Floats]:
        """Pixel x, pixel y and depth, m, of (3, ...) points measured from the followed place."""
        seen = self._axes @ points.reshape(3, -1) - (self._axes @ self._eye)[:, None]
        x, y, depth = seen.reshape(points.shape)
        scale = self._focal / np.maximum(depth, _NEAREST_M)
        return x * scale + self.size[0] / 2, y * scale + self.size[1] / 2, depth

    def _prepare_floor(self) -> None:
        """The camera only slides, so each pixel always sees the same offset on the floor."""
        x, y = np.meshgrid(*((np.arange(n) + 0.5 - n / 2) / self._focal for n in self.size))
        rays = np.stack([x, y, np.ones_like(x)], axis=-1) @ self._axes
        hits = self._eye[:2] + rays[..., :2] * (self._eye[2] / np.maximum(-rays[..., 2:], 1e-3))
        self._cells = np.array(hits.transpose(2, 0, 1) / _GRID_M, np.float32, order="C")
        per_pixel = np.hypot(*np.gradient(self._cells, axis=(1, 2))) + 1e-9
        half_line = _GRID_LINE_M / _GRID_M / 2
        self._line_reach = np.maximum(half_line, per_pixel / 2) + per_pixel / 2
        clear = np.exp(-((np.linalg.norm(hits, axis=-1) / _HAZE_M) ** 2))
        strength = 255 * clear * np.minimum(1, 2 * half_line / per_pixel)
        self._line_gain = (strength / per_pixel).astype(np.float32)
        self._line_strength = strength.astype(np.float32)
        shades = np.add(_SKY, clear[..., None] * np.subtract(_FLOOR, _SKY))
        self._backdrop = Image.fromarray(shades.round().astype(np.uint8))

    def _floor(self, origin: Array) -> Image.Image:
        cells = self._cells + (origin[:2] / _GRID_M % 1).astype(np.float32)[:, None, None]
        ink = (self._line_reach - np.abs(cells - np.rint(cells))) * self._line_gain
        lines = np.minimum(ink, self._line_strength).max(axis=0).clip(0, 255)
        picture = self._backdrop.copy()
        picture.paste(_LINES, mask=Image.fromarray(lines.astype(np.uint8)))
        return picture

    def _draw_path(self, picture: Image.Image, path: Array) -> None:
        x, y, depth = self._project(np.r_[path.T, np.zeros((1, len(path)))].astype(np.float32))
        points = np.c_[x, y] * _OVERSAMPLING
        mask = Image.new("L", (self.size[0] * _OVERSAMPLING, self.size[1] * _OVERSAMPLING))
        pen, width = ImageDraw.Draw(mask), max(1, self.size[1] * _OVERSAMPLING // 160)
        for run in np.split(np.arange(len(path)), np.flatnonzero(depth < _NEAREST_M)):
            if len(ahead := run[depth[run] >= _NEAREST_M]) > 1:
                pen.line(points[ahead].ravel().tolist(), fill=220, width=width)
        picture.paste(_PATH, mask=mask.reduce(_OVERSAMPLING))

    def _draw_shadow(self, picture: Image.Image, corners: Floats) -> None:
        x, y, _ = self._project(corners - np.multiply.outer(self._sun / self._sun[2], corners[2]))
        x, y = (a.compress(_facing(x, y), axis=1) / _SHADOW_COARSENING for a in (x, y))
        covered = raster.covered(x, y, *(side // _SHADOW_COARSENING + 1 for side in self.size))
        mask = Image.fromarray(covered.astype(np.uint8) * 130).filter(ImageFilter.GaussianBlur(1.2))
        box = (0, 0, self.size[0] / _SHADOW_COARSENING, self.size[1] / _SHADOW_COARSENING)
        picture.paste(_SHADOW, mask=mask.resize(self.size, Image.Resampling.BILINEAR, box))

    def _draw_figure(self, picture: Image.Image, corners: Floats, normals: Floats) -> None:
        x, y, depth = self._project(corners)
        shown = _facing(x, y) & (depth.min(axis=0) > _NEAREST_M)
        if not shown.any():
            return
        x, y, depth, normals = (a.compress(shown, axis=-1) for a in (x, y, depth, normals))
        low = np.clip([x.min(), y.min()], 0, np.subtract(self.size, 1)).astype(int)
        size = np.clip([x.max() + 1, y.max() + 1], low + 1, self.size).astype(int) - low
        x, y = (x - int(low[0])) * _OVERSAMPLING, (y - int(low[1])) * _OVERSAMPLING
        shades = self._first_shade[shown] + 2 + (_SHADES - 4) * self._light(normals)
        values = raster.nearest(x, y, depth, shades, *(size * _OVERSAMPLING).tolist())
        pixels = self._palette.take(values, mode="wrap")
        layer = Image.frombytes("RGBa", values.shape[::-1], pixels.tobytes()).reduce(_OVERSAMPLING)
        picture.paste(layer := layer.convert("RGBA"), (int(low[0]), int(low[1])), layer)

    def _light(self, normals: Floats) -> Floats:
        """From 0 to 1: the sun, its gleam, the sky, and a rim that parts dark from dark."""
        gleam = self._sun - self._axes[2]
        lamps = np.array([self._sun, gleam / np.linalg.norm(gleam), self._axes[2], (0, 0, 1)])
        sun, gleam, away, up = np.tensordot(lamps.astype(np.float32), normals, 1)
        rim = (1 - np.abs(away)) ** 3
        light = 0.26 + 0.1 * up + 0.46 * sun.clip(0) + 0.22 * gleam.clip(0) ** 24 + 0.14 * rim
        return light.clip(0, 1)


def _facing(x: Floats, y: Floats) -> np.ndarray:
    """Which projected triangles show their outside, and are not slivers."""
    return (x[1] - x[0]) * (y[2] - y[0]) - (x[2] - x[0]) * (y[1] - y[0]) < -1e-3


def _palette(paints: Array) -> np.ndarray:
    """Packed RGBA for every shade of every paint, then a clear pixel for `raster.EMPTY`."""
    light = np.linspace(0, 1, _SHADES)[:, None]
    rgb = paints[:, None] * 1.45 * light**0.85 + 0.2 * light**6
    rgba = np.c_[rgb.reshape(-1, 3).clip(0, 1), np.ones(len(paints) * _SHADES)]
    return (np.r_[rgba, np.zeros((1, 4))] * 255).astype(np.uint8).view(np.uint32).ravel()
