"""How far the simulated robot may be made to differ from its URDF."""

from __future__ import annotations

from typing import Annotated

from pydantic import Field

MOST = {"delay_s": 1, "payload_kg": 100, "friction": 10, "noise": 100}

Delay = Annotated[float, Field(ge=0, le=MOST["delay_s"])]
Payload = Annotated[float, Field(ge=0, le=MOST["payload_kg"])]
Friction = Annotated[float, Field(ge=0, le=MOST["friction"])]
