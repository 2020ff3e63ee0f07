"""The robot's visual meshes, simplified once and cached, for pictures and exports."""

from __future__ import annotations

import contextlib
import hashlib
from functools import cache
from typing import NamedTuple
from xml.etree import ElementTree

import numpy as np
from numpy.typing import NDArray

from motion_gen.core.errors import InputError
from motion_gen.core.files import atomic_path, cache_folder
from motion_gen.core.joints import Array
from motion_gen.core.parts import parts_of
from motion_gen.core.robot import Robot, origin_of

_AGGRESSION = 3  # so low that simplifying stops short rather than spoil a shape
_CREASE_COSINE = 0.75  # faces that meet more sharply than this keep a visible edge
_UNPAINTED = "0.7 0.7 0.7 1"


class Detail(NamedTuple):
    """How far each shape is simplified."""

    triangles_per_m2: int
    fewest_triangles: int  # small parts keep their outline


FINE, COARSE = Detail(9000, 500), Detail(3000, 200)


class Meshes(NamedTuple):
    """Separate triangles, each in the frame of its link, sorted by link."""

    corners: Array  # (N, 3, 3), m
    normals: Array  # (N, 3, 3), one a corner
    links: NDArray[np.intp]  # (N,): indices into LINKS
    colours: Array  # (N, 3): RGB from 0 to 1


@cache
def visual_meshes(robot: Robot, detail: Detail = FINE) -> Meshes:
    """Every <visual> of the URDF. The first call on a machine takes a few seconds."""
    files = [
        robot.mesh_path(mesh.get("filename", ""))
        for mesh in ElementTree.parse(robot.urdf).findall("link/visual/geometry/mesh")
    ]
    stamps = [(file.stat().st_size, file.stat().st_mtime_ns) for file in files]
    recipe = repr((stamps, *detail, _AGGRESSION, _CREASE_COSINE))
    key = hashlib.sha256(robot.urdf.read_bytes() + recipe.encode()).hexdigest()[:16]
    stored = cache_folder() / "meshes" / f"{key}.npz"
    if stored.is_file():
        with np.load(stored) as arrays:
            return Meshes(**arrays)
    meshes = _simplified(robot, detail)
    with contextlib.suppress(InputError), atomic_path(stored) as draft:  # a cache is optional
        np.savez(draft, **meshes._asdict())
    return meshes


def _simplified(robot: Robot, detail: Detail) -> Meshes:
    from motion_gen.core.shapes_fit import shape_mesh  # slow to import

    paints = {
        material.get("name"): colour.get("rgba", _UNPAINTED)
        for material in ElementTree.parse(robot.urdf).findall("material")
        for colour in material.findall("color")
    }
    pieces = []
    for part in sorted(parts_of(robot).values(), key=lambda part: part.link):
        for visual in part.element.findall("visual"):
            for shape in visual.findall("geometry/*"):
                mesh = shape_mesh(robot, shape)
                mesh.apply_transform(part.placement @ origin_of(visual))
                mesh.merge_vertices(merge_tex=True, merge_norm=True, digits_vertex=3)  # 1 mm
                mesh.update_faces(mesh.nondegenerate_faces())
                wanted = max(detail.fewest_triangles, int(mesh.area * detail.triangles_per_m2))
                if len(mesh.faces) > wanted:
                    mesh = mesh.simplify_quadric_decimation(
                        face_count=wanted, aggression=_AGGRESSION
                    )
                corners = np.asarray(mesh.triangles)
                normals = _corner_normals(corners, np.asarray(mesh.faces))
                colours = np.tile(_colour(visual, paints), (len(corners), 1))
                pieces.append((corners, normals, np.full(len(corners), part.link), colours))
    if not pieces:
        raise InputError(f"{robot.urdf} has no <visual> shapes to draw")
    return Meshes(*(np.concatenate(column) for column in zip(*pieces, strict=True)))


def _corner_normals(corners: Array, faces: NDArray[np.intp]) -> Array:
    """At each corner, the area-weighted mean over the neighbours that continue its surface."""
    from scipy import sparse

    areas = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]) + 1e-15
    flat = areas / np.linalg.norm(areas, axis=1, keepdims=True)
    at_vertex = sparse.csr_array((np.ones(faces.size), (np.arange(faces.size), faces.ravel())))
    corner, neighbour = (at_vertex @ at_vertex.T).nonzero()
    smooth = (flat[corner // 3] * flat[neighbour // 3]).sum(axis=1) > _CREASE_COSINE
    normals = np.zeros((faces.size, 3))
    np.add.at(normals, corner[smooth], areas[neighbour[smooth] // 3])
    return (normals / np.linalg.norm(normals, axis=1, keepdims=True)).reshape(-1, 3, 3)


def _colour(visual: ElementTree.Element, paints: dict[str | None, str]) -> Array:
    own = [colour.get("rgba", _UNPAINTED) for colour in visual.findall("material/color")]
    named = [paints.get(material.get("name")) for material in visual.findall("material")]
    return np.array(next(filter(None, [*own, *named, _UNPAINTED])).split()[:3], dtype=float)
