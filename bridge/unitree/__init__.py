"""The bridge to Unitree's stock controller, which keeps the legs and lends the waist and arms."""

from .bridge import UnitreeBridge

__all__ = ["UnitreeBridge"]
