"""The limits in force: the configured ones, tightened for the hardware and at run time."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np

from motion_gen.core.errors import Refused
from motion_gen.core.joints import JOINTS, Array
from motion_gen.core.limits import Limits
from motion_gen.core.plan import Held
from motion_gen.core.settings import LimitSettings, RobotSettings, parse

from .buffer import still
from .gate import Gate

_SLOW_HIP_VARIANTS = (11, 15)  # of Unitree's `mode_machine`
_SLOW_HIP_RAD_S = 18.0  # 90% of what their hip pitch motors reach


class ActiveLimits:
    """It alone changes a gate's limits. Those that the gate came with are the loosest."""

    def __init__(self, gate: Gate) -> None:
        self._gate, self._configured = gate, gate.limits
        self._mode_machine: int | None = None
        self.tightening = LimitSettings()  # what has been set at run time

    def fit_hardware(self, mode_machine: int | None) -> None:
        self._mode_machine = mode_machine
        self._gate.limits = _in_force(self._configured, mode_machine, self.tightening)

    def change(self, bounds: Mapping[str, Any], stand: Array) -> None:
        """Set some of `LimitSettings`; 0 restores the configured limit.

        Changes nothing, and raises, if one is malformed, past the configured limit, or so tight
        that it excludes `stand`, the qpos in which the robot comes to rest.
        """
        tightening = parse(LimitSettings, dict(self.tightening) | dict(bounds), "limit")
        wanted = self._configured.tightened(**tightening.bounds)
        for name, bound in tightening.bounds.items():
            if (loosest := np.max(getattr(wanted, name))) != bound:
                raise Refused(f"limits.{name} cannot go past the configured {loosest:g}")
        if violation := Gate(self._gate.robot, wanted).check_trajectory(still(0, stand)):
            raise Refused(
                f"the robot could not stand: its {violation.check} is {violation.value:.2g} "
                f"{violation.unit}, limit {violation.limit:g}"
            )
        self.tightening = tightening
        self.fit_hardware(self._mode_machine)


def reported_limits(settings: RobotSettings, held: Held) -> Limits:
    """What a planner with these settings must keep to, for the guard that sent `held`."""
    return _in_force(settings.limits_of(held.profile), held.mode_machine, held.limits)


def _in_force(configured: Limits, mode_machine: int | None, tightening: LimitSettings) -> Limits:
    limits = configured.tightened(**tightening.bounds)
    if mode_machine not in _SLOW_HIP_VARIANTS:
        return limits
    hips = np.array(["hip_pitch" in joint for joint in JOINTS])
    return limits.tightened(joint_speed=np.where(hips, _SLOW_HIP_RAD_S, np.inf))
