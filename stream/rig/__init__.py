"""The whole system on a virtual clock, for `simulate`, the tests and the benchmarks."""

from .controller import SimulatedController
from .odometry import SimulatedOdometry
from .rig import Channel, Rig

__all__ = ["Channel", "Rig", "SimulatedController", "SimulatedOdometry"]
