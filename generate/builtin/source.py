"""The built-in model as a source of motion."""

from __future__ import annotations

import math
import shutil
from functools import lru_cache
from pathlib import Path

from motion_gen.core.errors import InputError, MotionGenError, Refused
from motion_gen.core.files import ASSETS
from motion_gen.core.intent import Intent
from motion_gen.core.limits import Limits
from motion_gen.core.robot import Robot

from ..gait import Gait
from ..source import ActionInfo
from .actions import NOT_GENTLE, prompts
from .encoder import fetch_encoder
from .head import ENCODER_FOLDER, HEAD_FILE
from .network import MotionNetwork
from .parser import ParsedPrompt, PromptParser
from .rollout import BuiltinRollout, RolloutContext

SHIPPED = ASSETS / "builtin"
_SPEED_SHARE, _TURN_SHARE = 0.55, 0.35  # the pelvis's peaks within a step exceed its mean


class BuiltinSource:
    """The `Source` for the model `builtin`.

    Loading takes about a second, and downloads the sentence encoder the first time.
    """

    def __init__(self, robot: Robot, limits: Limits, folder: Path = SHIPPED) -> None:
        """`folder` may be one that `write_bundle` filled."""
        try:
            parser, network = PromptParser(folder), MotionNetwork(folder / "model")
        except MotionGenError:
            raise
        except Exception as error:  # the readers of these files have no other common base
            raise InputError(f"the built-in model in {folder} is damaged: {error}") from error
        self._read = lru_cache(maxsize=256)(parser.read)
        self._context = RolloutContext(
            network,
            robot,
            Gait(robot, limits),
            _SPEED_SHARE * limits.speed,
            _TURN_SHARE * limits.turn_rate,
            gentle=math.isfinite(limits.hand_speed) or math.isfinite(limits.foot_speed),
        )

    def actions(self) -> list[str]:
        return prompts(without=NOT_GENTLE if self._context.gentle else ())

    def describe(self, text: str) -> ActionInfo:
        request = self._read(text, False, False)
        kinds = {move.kind for _, move in self._context.network.move_codes.gestures(request.move)}
        arms = "upper body" in kinds
        kind = "gesture" if arms else "body" if kinds else "walk"
        return ActionInfo(request.label, kind, arms, request.lasting, not request.lasting)

    def begin(self, intent: Intent, seed: int) -> BuiltinRollout:
        """Without text it walks where it is sent."""
        timed = intent.said_seconds is not None
        request = ParsedPrompt("walk", "walk", None)
        if intent.text:
            request = self._read(intent.text, timed, bool(intent.said) and not timed)
        if self._context.gentle and request.move in NOT_GENTLE:
            raise Refused(f"{request.label} is too vigorous for these limits")
        return BuiltinRollout(self._context, request, intent, seed)


def is_bundle(folder: str | Path) -> bool:
    """Whether the folder holds a copy of the built-in model, rather than one of NVIDIA's."""
    return (Path(folder).expanduser() / HEAD_FILE).is_file()


def write_bundle(out: Path) -> None:
    """Copies the model and its encoder into an existing folder, to run with no network."""
    shutil.copytree(SHIPPED / "model", out / "model")
    shutil.copyfile(SHIPPED / HEAD_FILE, out / HEAD_FILE)
    (out / ENCODER_FOLDER).mkdir()
    for path in fetch_encoder():
        shutil.copyfile(path, out / ENCODER_FOLDER / path.name)
