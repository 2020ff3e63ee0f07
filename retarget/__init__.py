"""Whole-body inverse kinematics: from wanted link poses to a motion within the G1's limits.

`Retargeter` is the entry point. It prepares the poses (`cleaning`, `floor`, `feet`, `legs`) and
follows them with `TrajectorySolver`. `PoseSolver` finds single poses for constraints. Both repeat
the one `ik_step`, which is built from `tasks`, `self_collision` and `kinematics`.
"""

from .retargeter import Retargeter

__all__ = ["Retargeter"]
