"""Spreading a correction over time."""

from __future__ import annotations

from typing import Any

from numpy.typing import NDArray
from scipy.linalg.lapack import dptsv, zptsv

from motion_gen.core.joints import Array

Offsets = NDArray[Any]  # real or complex


def spread(
    stiffness: Array,
    changes: Offsets | float,
    pull: Array | float = 1.0,
    rest: Offsets | float = 0.0,
) -> Offsets:
    """(T, 2) offsets x, from zero, that minimise stiffness (Δx − changes)² + pull (x − rest)².

    An offset left to itself fades over about √(stiffness / pull) frames. They may be complex.
    """
    pushes = stiffness * changes
    diagonal, right = stiffness + pull, pushes + pull * rest
    diagonal[:-1] += stiffness[1:]
    right[:-1] -= pushes[1:]
    coupling = -stiffness.T.ravel()
    coupling[len(stiffness)] = 0.0  # the two columns are solved as one, end to end
    solve = zptsv if right.dtype == complex else dptsv
    return solve(diagonal.T.ravel(), coupling[1:], right.T.ravel())[2].reshape(2, -1).T
