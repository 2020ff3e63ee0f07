"""Which source of motion to use, and how."""

from __future__ import annotations

from pydantic import Field

from motion_gen.core.settings import Settings

from .ardy.settings import ArdySettings


class SourceSettings(Settings):
    """What `Catalog` loads."""

    model: str = Field(
        default="builtin", description="builtin, gait, a Hugging Face id or a folder"
    )
    clips: str = Field(default="", description="A folder of motion files to play by name")
    clip_format: str = Field(
        default="", description="Of the headerless CSV clips: ardy-csv, kimodo-csv or lafan-csv"
    )
    ardy: ArdySettings = ArdySettings()
