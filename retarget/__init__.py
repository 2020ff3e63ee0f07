"""Whole-body inverse kinematics: from wanted poses to a motion within the G1's limits."""

from .retargeter import Retargeter

__all__ = ["Retargeter"]
