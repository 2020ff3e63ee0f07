"""Every link of a URDF, hands and sensors too, placed on the 30 links that the G1's joints move."""

from __future__ import annotations

from typing import NamedTuple
from xml.etree import ElementTree

import numpy as np

from .joints import LINKS, Array
from .robot import Robot, origin_of


class Part(NamedTuple):
    """One link of the URDF, and where it sits on the nearest of `LINKS`."""

    element: ElementTree.Element
    parent: str
    link: int
    placement: Array  # (4, 4)


def parts_of(robot: Robot) -> dict[str, Part]:
    """Every URDF link on the robot, parents first. Extra joints, such as fingers, are at zero."""
    urdf = ElementTree.parse(robot.urdf)
    elements = {link.get("name", ""): link for link in urdf.findall("link")}
    children: dict[str, list[tuple[str, ElementTree.Element]]] = {}
    for joint in urdf.findall("joint"):
        for mount, child in zip(joint.findall("parent"), joint.findall("child"), strict=False):
            children.setdefault(mount.get("link", ""), []).append((child.get("link", ""), joint))
    parts = {name: Part(elements[name], "", i, np.eye(4)) for i, name in enumerate(LINKS)}
    queue = list(LINKS)
    for parent in queue:
        for name, joint in children.get(parent, ()):
            if name not in parts and name in elements:
                placement = parts[parent].placement @ origin_of(joint)
                parts[name] = Part(elements[name], parent, parts[parent].link, placement)
                queue.append(name)
    return parts
