"""The robot's collision capsules, and the distances between them."""

from __future__ import annotations

from functools import cache
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .joints import LINKS, Array
from .parts import Part, parts_of
from .robot import Robot, origin_of, stock_urdf
from .shapes_stock import STOCK

TINY = 1e-10  # m²
_ZERO, _ONE = np.array(0.0), np.array(1.0)  # quicker to clip to than Python's numbers
_NEIGHBOUR_JOINTS = 3  # links this few joints apart may touch by design


class Capsule(NamedTuple):
    """A collision shape: a segment with a radius, m, in the frame of `LINKS[link]`."""

    name: str
    link: int
    start: Array
    end: Array
    radius: float


@cache
def capsules(robot: Robot) -> tuple[Capsule, ...]:
    """The stock G1's capsules, and freshly fitted ones for whatever the URDF adds or changes.

    They keep limbs apart. Against the floor a foot is its `SOLE`, not its capsules.
    """
    stock = parts_of(Robot.load()) if robot.urdf != stock_urdf() else None
    parts = parts_of(robot)
    found: list[tuple[str, Array]] = []
    novel: dict[str, list[str]] = {}  # a hand is fitted with its fingers, as one body
    for name, part in parts.items():
        if stock is None or (name in stock and _geometry(part) == _geometry(stock[name])):
            found += [(name, np.array(row)) for row in STOCK.get(name, ())]
            continue
        joined = [group for group in novel.values() if part.parent in group and name not in LINKS]
        (joined[0] if joined else novel.setdefault(name, [])).append(name)
    if novel:
        from .shapes_fit import fit_parts  # slow to import

        for name, group in novel.items():
            found += [(name, row) for row in fit_parts(robot, [parts[n] for n in group])]
    return tuple(_placed(f"{name}_{i}", parts[name], row) for i, (name, row) in enumerate(found))


@cache
def collision_pairs(robot: Robot) -> NDArray[np.intp]:
    """(N, 2) indices into `capsules` of those that must stay apart."""
    shapes = capsules(robot)
    pairs = np.array(list(combinations(range(len(shapes)), 2)))
    chains = [{0}]
    for joint, parent in enumerate(robot.parents):
        chains.append(chains[parent] | {joint + 1})
    between = np.array([len(chains[shapes[a].link] ^ chains[shapes[b].link]) for a, b in pairs])
    clear = _clearances(robot, pairs, *robot.link_poses(robot.stand()[None]))[0] > 0
    return pairs[(between > _NEIGHBOUR_JOINTS) | ((between == _NEIGHBOUR_JOINTS) & clear)]


def clearances(robot: Robot, positions: Array, rotations: Array) -> Array:
    """(T, N) gaps of the `collision_pairs` from link poses, m; negative where they overlap."""
    return _clearances(robot, collision_pairs(robot), positions, rotations)


def nearest_way(first: Array, second: Array, between: Array) -> Array:
    """The shortest vectors (3, ...) from some segments to others.

    `first` and `second` run from each segment's start to its end, and `between` from the first's
    start to the second's.
    """
    pairs = (first, first), (second, second), (first, second), (first, between), (second, between)
    aa, bb, ab, ar, br = (np.einsum("x...,x...->...", *pair) for pair in pairs)
    s, t = nearest_shares(aa + TINY, bb + TINY, ab, ar, br)
    return between + t * second - s * first


def nearest_shares(aa: Array, bb: Array, ab: Array, ar: Array, br: Array) -> tuple[Array, Array]:
    """How far along two segments, from 0 to 1, they come closest.

    The arguments are dot products of their spans a and b and of r, from a's start to b's. Add
    `TINY` to the squares, so that points and parallel segments need no cases of their own.
    """
    s = ((ar * bb - br * ab) / (aa * bb - ab * ab)).clip(_ZERO, _ONE)
    t = ((s * ab - br) / bb).clip(_ZERO, _ONE)
    return ((t * ab + ar) / aa).clip(_ZERO, _ONE), t


def _geometry(part: Part) -> list[object]:
    """What makes a part's shape, wherever its mesh files are kept."""
    return [
        (shape.tag, origin_of(body).tolist(), [v.rpartition("/")[2] for v in shape.attrib.values()])
        for body in part.element
        for shape in body.findall("geometry/*")
    ]


def _placed(name: str, part: Part, row: Array) -> Capsule:
    start, end = row[:6].reshape(2, 3) @ part.placement[:3, :3].T + part.placement[:3, 3]
    return Capsule(name, part.link, start, end, float(row[6]))


def _clearances(robot: Robot, pairs: NDArray[np.intp], positions: Array, rotations: Array) -> Array:
    _, links, starts, ends, radii = (np.array(c) for c in zip(*capsules(robot), strict=True))
    start = positions[:, links].T + np.einsum("tcij,cj->ict", rotations[:, links], starts)
    span = np.einsum("tcij,cj->ict", rotations[:, links], ends - starts)
    a, b = pairs.T
    way = nearest_way(span[:, a], span[:, b], start[:, b] - start[:, a])
    return np.linalg.norm(way, axis=0).T - radii[a] - radii[b]
