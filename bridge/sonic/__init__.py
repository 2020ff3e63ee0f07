"""The bridge to NVIDIA's GEAR-SONIC deploy program, which tracks the whole body."""

from .bridge import SonicBridge

__all__ = ["SonicBridge"]
