"""Binary glTF for animators: the robot's meshes on a tree of links, with root motion."""

from __future__ import annotations

import struct
from pathlib import Path
from typing import Any

import numpy as np

from motion_gen.core.ardy_skeleton import AXES
from motion_gen.core.joints import LINKS, Array
from motion_gen.core.motion import Motion
from motion_gen.core.robot import Robot
from motion_gen.core.rotations import matrix_to_quat, unflipped

from ..arrays.archive import as_json
from ..clip import Meta

_FLOAT, _UNSIGNED = 5126, 5125
_VERTICES, _INDICES = 34962, 34963
_TYPES = {1: "SCALAR", 3: "VEC3", 4: "VEC4"}


def write(path: Path, motion: Motion, robot: Robot, meta: Meta) -> None:
    """glTF's axes are ARDY's: y up, and the robot faces +z."""
    buffer = _Buffer()
    positions, rotations = robot.link_poses(motion.qpos)
    local = rotations.copy()
    local[:, 1:] = rotations[:, robot.parents].swapaxes(-1, -2) @ rotations[:, 1:]
    quats = [
        np.roll(unflipped(matrix_to_quat(AXES @ link @ AXES.T)), -1, axis=1)
        for link in local.swapaxes(0, 1)
    ]
    path_m = positions[:, 0] @ AXES.T
    places = np.r_[path_m[:1], robot.origins[:, :3, 3] @ AXES.T]
    nodes: list[dict[str, Any]] = [
        {"name": name, "translation": place, "rotation": quat[0]}
        for name, place, quat in zip(LINKS, places, quats, strict=True)
    ]
    for joint, parent in enumerate(robot.parents):
        nodes[parent].setdefault("children", []).append(joint + 1)
    tracks = [(0, "translation", path_m), *((link, "rotation", q) for link, q in enumerate(quats))]
    times = buffer.add(np.arange(len(motion))[:, None] / motion.fps)
    animation = {
        "name": str(meta.get("prompt") or "motion"),
        "samplers": [{"input": times, "output": buffer.add(values)} for *_, values in tracks],
        "channels": [
            {"sampler": index, "target": {"node": node, "path": kind}}
            for index, (node, kind, _) in enumerate(tracks)
        ],
    }
    document = {
        "asset": {"version": "2.0", "generator": "motion_gen", "extras": meta},
        "scene": 0,
        "scenes": [{"nodes": [0]}],
        "nodes": nodes,
        "animations": [animation],
        **_dressed(nodes, robot, buffer),
    }
    path.write_bytes(buffer.packed(document))


def _dressed(nodes: list[dict[str, Any]], robot: Robot, buffer: _Buffer) -> dict[str, Any]:
    """The meshes and materials; each node is given its mesh."""
    from ..meshes import visual_meshes

    triangles = visual_meshes(robot)
    paints, paint_of = np.unique(triangles.colours, axis=0, return_inverse=True)
    vertices = np.concatenate([triangles.corners @ AXES.T, triangles.normals @ AXES.T], axis=-1)
    meshes: list[dict[str, Any]] = []
    for link in np.unique(triangles.links):
        primitives = []
        for paint in np.unique(paint_of[triangles.links == link]):
            corners = vertices[(triangles.links == link) & (paint_of == paint)].reshape(-1, 6)
            shared, indices = np.unique(corners.astype(np.float32), axis=0, return_inverse=True)
            position, normal = (buffer.add(half, _VERTICES) for half in np.hsplit(shared, 2))
            primitives.append({
                "attributes": {"POSITION": position, "NORMAL": normal},
                "indices": buffer.add(indices.reshape(-1, 1), _INDICES),
                "material": paint,
            })  # fmt: skip
        nodes[link]["mesh"] = len(meshes)
        meshes.append({"name": LINKS[link], "primitives": primitives})
    finish = {"metallicFactor": 0.2, "roughnessFactor": 0.5}
    linear = paints.clip(0, 1) ** 2.2
    materials = [
        {"pbrMetallicRoughness": {"baseColorFactor": [*rgb, 1], **finish}} for rgb in linear
    ]
    return {"meshes": meshes, "materials": materials}


class _Buffer:
    """The binary half of a file, and its description."""

    def __init__(self) -> None:
        self.data = bytearray()
        self.views: list[dict[str, Any]] = []
        self.accessors: list[dict[str, Any]] = []

    def add(self, rows: Array | np.ndarray, target: int | None = None) -> int:
        """The number of a new accessor for (N, 1, 3 or 4) values."""
        rows = rows.astype("<u4" if target == _INDICES else "<f4")
        view = {"buffer": 0, "byteOffset": len(self.data), "byteLength": rows.nbytes}
        self.views.append(view | ({"target": target} if target else {}))
        self.data += rows.tobytes()
        self.accessors.append({
            "bufferView": len(self.views) - 1,
            "componentType": _UNSIGNED if target == _INDICES else _FLOAT,
            "type": _TYPES[rows.shape[1]],
            "count": len(rows),
            "min": rows.min(axis=0),
            "max": rows.max(axis=0),
        })  # fmt: skip
        return len(self.accessors) - 1

    def packed(self, document: dict[str, Any]) -> bytes:
        described = {"accessors": self.accessors, "bufferViews": self.views}
        text = as_json(document | described | {"buffers": [{"byteLength": len(self.data)}]})
        chunks = {b"JSON": (text + " " * (-len(text) % 4)).encode(), b"BIN\0": bytes(self.data)}
        body = b"".join(
            struct.pack("<I4s", len(data), kind) + data for kind, data in chunks.items()
        )
        return struct.pack("<4sII", b"glTF", 2, 12 + len(body)) + body
