"""The recorder's parameters."""

from __future__ import annotations

from pydantic import Field

from motion_gen.core.settings import Settings


class RecordingSettings(Settings):
    folder: str = Field(
        default="", description="For recordings; empty: ~/.local/state/motion_gen/recordings"
    )
    seconds: float = Field(default=120.0, gt=0, le=3600, description="How far back one reaches, s")
    memory: float = Field(default=128.0, gt=0, le=1000, description="The most that is kept, MB")
    fault_disk: float = Field(
        default=500.0, gt=0, description="For recordings of faults, MB; the oldest make room"
    )
    saved_disk: float = Field(
        default=2000.0, gt=0, description="For those asked for, MB; when full, saving is refused"
    )
