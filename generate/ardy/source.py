"""An ARDY checkpoint with its actions, as a source of motion: ours and NVIDIA's alike."""

from __future__ import annotations

import time
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np

from motion_gen.core.errors import Refused
from motion_gen.core.intent import Intent, Sampling, Velocity
from motion_gen.core.limits import Limits
from motion_gen.core.motion import Motion
from motion_gen.core.robot import Robot
from motion_gen.core.settings import parse

from .. import bundle
from ..actions.fitting import fitted, is_allowed, top_velocity
from ..actions.in_place import InPlaceRollout
from ..actions.spec import ActionSpec, Choice, names_by_kind, specify
from ..actions.traits import Action, Traits
from ..actions.walking import ActionThenWalk, WalkingRollout
from ..gait import Gait
from ..language.request import cannot_see
from ..source import HISTORY_FRAMES, ActionInfo, Rollout
from ..text.bank import PromptBank
from ..text.library import ActionLibrary, BankLibrary
from ..text.prompts import Encoder, PromptLookup
from .engine import Ardy
from .pose_correction import PoseCorrection
from .settings import ArdySettings
from .stepper import Adjustments, Stepper

_UNPROMPTED = Action("walk", "", Traits(kind="walk"))
_STYLE_HEADROOM = 1.3  # of a style's own speed, which it may always be asked for


@dataclass(frozen=True, eq=False)
class ArdySource:
    """The `Source` for an ARDY checkpoint. With no text it follows the route or constraints."""

    model: Ardy
    library: ActionLibrary
    settings: ArdySettings
    name: str
    usual_speed: float = 0.8  # m/s, towards a goal, unless the settings say
    fastest: Velocity = Velocity(3.0, 1.0, 3.0)  # noqa: RUF009  # that the model can follow
    robot: Robot = field(default_factory=Robot.load)
    limits: Limits = field(default_factory=lambda: Limits.of(Robot.load()))

    def __post_init__(self) -> None:
        self.begin(Intent(), 0)  # settings that do not suit the model are reported now

    @classmethod
    def load(
        cls, model: str | Path, settings: ArdySettings | None = None, encoder: Encoder | None = None
    ) -> ArdySource:
        """From a folder or a Hugging Face id. It takes a while: do it disarmed."""
        given = settings or ArdySettings()
        own = PromptBank.of(given.bank)
        sizes = given.history_frames, given.steps or None
        engine = Ardy.load(model, given.precision, given.device, given.threads or None, *sizes)
        banks = [own, PromptBank(engine.folder / bundle.BANK)]
        library = BankLibrary(PromptLookup(banks, engine.config.text_width, encoder))
        return cls(engine, library, given, f"{Path(model).name or 'ardy'} on {engine.runs_on}")

    def within(self, robot: Robot, limits: Limits) -> ArdySource:
        """The same model, planning for these limits. It loads nothing."""
        return replace(self, robot=robot, limits=limits)

    def actions(self) -> list[str]:
        return [name for names in self.actions_by_kind().values() for name in names]

    def actions_by_kind(self) -> dict[str, list[str]]:
        """The names of those that the limits allow, on each side that they have."""
        actions = self.library.actions()
        return names_by_kind(each for each in actions if is_allowed(each.traits, self.limits))

    def describe(self, text: str) -> ActionInfo:
        """What a text asks for. Raises `Refused` as `begin` does, but asks no encoder."""
        return self.spec(Intent(text)).info

    def is_waiting_for(self, text: str) -> bool:
        """Whether `begin` must wait for an encoder, which this asks if need be. It never blocks."""
        return bool(text) and self.library.is_waiting_for(text)

    def begin(self, intent: Intent, seed: int) -> Rollout:
        spec = self.spec(intent)
        if spec.place and intent.route is None:
            raise Refused(cannot_see(spec.place))
        if spec.action.traits.travels:
            return self._walking(spec, intent, seed)
        if intent.route is None and not intent.constraints:
            return self._in_place(spec, intent, seed)
        plain = self.spec(replace(intent, text=""))
        if spec.lasting:
            label = f"walk, since it cannot {spec.label} on the way"
            return self._walking(replace(plain, label=label), intent, seed)
        action, walk = self._in_place(spec, intent, seed), self._walking(plain, intent, seed)
        return ActionThenWalk(action, walk, lasting=isinstance(intent.route, Velocity))

    @property
    def step_frames(self) -> int:
        """How many frames each step of the model gives."""
        return self.model.config.horizon

    def step_seconds(self) -> float:
        """Times a step with text and a route, on the wall clock."""
        text = np.ones(self.model.config.text_width, np.float32)
        frames = max(HISTORY_FRAMES, self.settings.history_frames)
        history = Motion.still(self.robot.stand(), frames)
        began = time.perf_counter()
        Stepper(self.model, self.settings, text, 0).step(history, 0, Velocity(0.5))
        return time.perf_counter() - began

    def spec(self, intent: Intent) -> ActionSpec:
        """The action that an intent asks for, and how. Raises `Refused`."""
        measured = bool(intent.said) and intent.route is not None
        choice = self.library.choose(intent.text, measured) if intent.text else Choice(_UNPROMPTED)
        spec = specify(choice, timed=intent.seconds is not None and intent.route is None)
        if intent.playback.speed != 1 and isinstance(intent.route, Velocity):
            raise Refused("give a velocity or a speed, not both")
        if not intent.text:
            return replace(spec, tempo=intent.playback.speed)
        return fitted(spec, intent.playback.speed, self._top(choice.action), self.limits)

    def _top(self, action: Action) -> Velocity:
        own = _STYLE_HEADROOM * abs((action.traits.velocity or (0.0,))[0])
        fastest = self.fastest._replace(forward=max(self.fastest.forward, own))
        return top_velocity(fastest, self.limits)

    def _walking(self, spec: ActionSpec, intent: Intent, seed: int) -> WalkingRollout:
        action, velocity, top = spec.action, spec.velocity, self._top(spec.action)
        speed = velocity.forward if velocity and velocity.forward > 0 else self._speed
        speed = min(speed * spec.tempo, top.forward)
        maker = f"{self.name}, last steps by gait" if spec.turn else self.name
        label = intent.label(spec.label, "gait" if action.traits.by_gait else maker)
        stepper = self._stepper(action, replace(spec, tempo=1.0), intent, seed)
        return WalkingRollout(spec, label, stepper, self._gait, speed, top)

    def _in_place(self, spec: ActionSpec, intent: Intent, seed: int) -> InPlaceRollout:
        intent, label = replace(intent, constraints=()), intent.label(spec.label, self.name)
        stand = next((a for a in self.library.actions() if a.name == "stand"), None)
        playing = self._stepper(spec.action, spec, intent, seed)
        relaxing = self._stepper(stand, spec, intent, seed) if stand else None
        return InPlaceRollout(spec, label, playing, relaxing, self._gait, self.robot)

    @property
    def _speed(self) -> float:
        return self.settings.speed or self.usual_speed

    @property
    def _gait(self) -> Gait:
        return Gait(self.robot, self.limits)

    def _stepper(self, action: Action, spec: ActionSpec, intent: Intent, seed: int) -> Stepper:
        blank, traits = np.zeros(self.model.config.text_width, np.float32), action.traits
        text = self.library.vector(action.prompt) if action.prompt else blank
        is_corrected = traits.offsets or traits.shake or traits.one_arm
        correction = PoseCorrection(traits, self.robot) if is_corrected else None
        adjustments = Adjustments(spec.mirrored, spec.tempo, correction)
        settings = self._settings_of(intent)
        weight = traits.guidance * settings.text_guidance
        settings = settings.model_copy(update={"text_guidance": weight})
        return Stepper(self.model, settings, text, seed, adjustments, intent.constraints)

    def _settings_of(self, intent: Intent) -> ArdySettings:
        """The settings, overridden by those in `intent.sampling`."""
        usual = Sampling()._asdict()
        given = {
            name: value for name, value in intent.sampling._asdict().items() if value != usual[name]
        }
        given.pop("samples", None)  # the planner's
        return parse(ArdySettings, dict(self.settings) | given)
