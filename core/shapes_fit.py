"""Fitting capsules to the meshes and primitives of URDF links."""

from __future__ import annotations

from xml.etree import ElementTree

import numpy as np
import trimesh

from .errors import InputError
from .joints import Array
from .parts import Part
from .robot import Robot, origin_of

_SAMPLES = 6000
_LENGTHS = 25  # tried for each end of a capsule
_COVERED = 0.85  # of the surface; corners stick out, or every flat side would bulge
_FLAT = 2.0  # a body this much wider than it is thick gets two capsules, side by side
_SMALLEST_M = 0.015  # markers and sensor frames are left out


def fit_parts(robot: Robot, parts: list[Part]) -> list[Array]:
    """Rows of start, end and radius, m, around parts that move as one, in the first's frame."""
    to_first = np.linalg.inv(parts[0].placement)
    try:
        clouds = [
            trimesh.transform_points(
                shape_mesh(robot, shape).vertices, to_first @ part.placement @ origin_of(body)
            )
            for part in parts
            for body in part.element
            for shape in body.findall("geometry/*")
        ]
    except (KeyError, ValueError, NotImplementedError) as error:
        name = parts[0].element.get("name")
        raise InputError(f"{robot.urdf}: cannot read the shape of {name}: {error}") from error
    if not clouds or np.ptp(np.concatenate(clouds), axis=0).max() < _SMALLEST_M:
        return []
    hull = trimesh.convex.convex_hull(np.concatenate(clouds))
    points = np.asarray(trimesh.sample.sample_surface(hull, _SAMPLES, seed=0)[0])
    _, spread, axes = np.linalg.svd(points - points.mean(axis=0), full_matrices=False)
    if spread[1] < _FLAT * spread[2]:
        return [_fit(points, axes[0])]
    side = (points - points.mean(axis=0)) @ axes[1] > 0
    return sorted(
        (_fit(points[half], axes[0]) for half in (side, ~side)), key=lambda r: r[:6].sum()
    )


def shape_mesh(robot: Robot, shape: ElementTree.Element) -> trimesh.Trimesh:
    """The mesh, box, sphere or cylinder inside a URDF's <geometry>, m."""

    def numbers(key: str) -> Array:
        return np.array(shape.attrib[key].split(), dtype=float)

    if shape.tag == "mesh":
        mesh = trimesh.load_mesh(robot.mesh_path(shape.attrib["filename"]), process=False)
        return mesh.apply_scale(numbers("scale")) if "scale" in shape.attrib else mesh
    if shape.tag == "box":
        return trimesh.creation.box(numbers("size"))
    if shape.tag == "sphere":
        return trimesh.creation.icosphere(2, numbers("radius")[0])
    return trimesh.creation.cylinder(numbers("radius")[0], numbers("length")[0])


def _fit(points: Array, axis: Array) -> Array:
    """The smallest capsule along `axis`, through the points' centre, that holds most of them."""
    axis, centre = axis * np.sign(axis[np.abs(axis).argmax()]), points.mean(axis=0)
    along = (points - centre) @ axis
    across = np.linalg.norm(points - centre - along[:, None] * axis, axis=1)
    lows = np.linspace(0, along.min(), _LENGTHS)[:, None]
    highs = np.linspace(0, along.max(), _LENGTHS)
    beyond = along - along.clip(lows[..., None], highs[:, None])
    radii = np.quantile(np.hypot(across, beyond), _COVERED, axis=-1)
    low, high = divmod((radii**2 * (highs - lows + 4 / 3 * radii)).argmin(), _LENGTHS)
    return np.r_[centre + lows[low] * axis, centre + highs[high] * axis, radii[low, high]]
