"""What a bank records of a prompt besides its vector: how it moves, and how it ends."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, get_args

from pydantic import Field, model_validator

from motion_gen.core.joints import JOINTS, UPPER_BODY
from motion_gen.core.settings import Settings

Kind = Literal["walk", "style", "turn", "gesture", "body", "mime", "sport", "dance", "prompt"]
Stroke = Literal["bend", "dip", "jump", "knee", "kick", "reach", "clap", "arms"]
GaitStyle = Literal["walk", "jog", "march", "sneak", "limp", "zombie", "old", "strut", "carry"]
KINDS: tuple[Kind, ...] = get_args(Kind)
_TRAVELLING = ("walk", "style", "turn", "prompt")
_UPPER_JOINTS = {JOINTS[joint].removesuffix("_joint") for joint in UPPER_BODY}
_ROOM_M = {"gesture": 0.25, "body": 0.5}
_USUAL_ROOM_M = 0.7


class Traits(Settings):
    """With the defaults it is a free prompt, which goes where it likes until it is replaced."""

    kind: Kind = "prompt"
    guidance: float = Field(default=1.0, gt=0, le=4)  # times the usual weight of the prompt

    # Of a walk, style or turn.
    velocity: tuple[float, float, float] | None = None  # forward and left, m/s; turning, rad/s
    degrees: float = Field(default=0.0, ge=0, le=180)  # after which a turn is over
    gait: GaitStyle | None = None  # the same style on the footstep planner, for what a model cannot
    by_gait: bool = False  # the footstep planner takes every step

    # Of the other kinds, which stay in one place. With neither of the first two they are lasting.
    seconds: float = Field(default=0.0, ge=0, le=60)  # that doing it once takes
    stroke: Stroke | None = None  # the movement by which it is counted
    times: int = Field(default=1, ge=0, le=50)  # where the words give no count
    pose: bool = False  # the prompt holds one pose
    room: float | None = Field(default=None, gt=0)  # m that the pelvis may stray

    # What limits must allow.
    hand_speed: float = Field(default=0.0, ge=0)  # m/s at its peak; it is slowed to a lower limit
    vigorous: bool = False  # it cannot be done gently
    flies: bool = False  # both feet leave the floor, so its tempo cannot be changed

    # Corrections of the model's posture.
    offsets: dict[str, float] = Field(default_factory=dict)  # rad, added to upper-body joints
    shake: dict[str, float] = Field(default_factory=dict)  # rad, of a swing to and fro
    one_arm: bool = False  # only the left arm's part is done, and the right arm hangs

    @model_validator(mode="after")
    def _is_consistent(self) -> Traits:
        if self.degrees and not (self.velocity and self.velocity[2]):
            raise ValueError("degrees needs a velocity that turns")
        if unknown := {*self.offsets, *self.shake} - _UPPER_JOINTS:
            raise ValueError(f"{min(unknown)} is not a joint of the waist or arms")
        return self

    @property
    def travels(self) -> bool:
        return self.kind in _TRAVELLING

    @property
    def ends(self) -> bool:
        """Whether it ends by itself."""
        return bool(self.seconds or self.stroke or self.degrees or not self.times)

    @property
    def room_m(self) -> float:
        return self.room or _ROOM_M.get(self.kind, _USUAL_ROOM_M)


@dataclass(frozen=True)
class Action:
    """Something that a model can be asked for."""

    name: str
    prompt: str  # the sentence that the model is given; empty for none
    traits: Traits = Traits()  # noqa: RUF009
