"""Sources of motion: the built-in model, NVIDIA's ARDY models, the gait and clips.

`source` has the interface that they share, and `catalog` chooses among them.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .ardy.engine import Ardy

__all__ = ["Ardy"]


def __getattr__(name: str) -> type[Ardy]:
    """ONNX Runtime is imported only by those who ask for the engine."""
    if name != "Ardy":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from .ardy.engine import Ardy

    return Ardy
