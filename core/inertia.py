"""The masses and inertias of the G1's links, read from its URDF.

They are kept apart from `g1` because they need Pinocchio, which the guard must not load.
"""

from __future__ import annotations

from functools import cache

import numpy as np
import pinocchio

from .errors import InputError
from .joints import JOINTS, Array
from .robot import Robot


@cache
def link_inertias(robot: Robot) -> tuple[pinocchio.Inertia, ...]:
    """Of each of `LINKS`, with the hands, fingers, sensors and payloads that the link carries."""
    try:
        whole = pinocchio.buildModelFromUrdf(str(robot.urdf), pinocchio.JointModelFreeFlyer())
    except ValueError as error:
        raise InputError(f"cannot read the masses in the URDF {robot.urdf}: {error}") from error
    extra = [j for j in range(2, whole.njoints) if whole.names[j] not in JOINTS]
    model = pinocchio.buildReducedModel(whole, extra, pinocchio.neutral(whole))
    return tuple(model.inertias[j].copy() for j in (1, *map(model.getJointId, JOINTS)))


@cache
def mass_distribution(robot: Robot) -> tuple[Array, Array]:
    """Each link's share of the whole mass (30,), and its centre of mass in its frame (30, 3), m."""
    masses = np.array([inertia.mass for inertia in link_inertias(robot)])
    return masses / masses.sum(), np.array([inertia.lever for inertia in link_inertias(robot)])
