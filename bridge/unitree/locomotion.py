"""Requests to the locomotion service of Unitree's controller: its mode, walking and damping."""

from __future__ import annotations

import json
import math

from motion_gen.bridge.settings import RUNNING_FSM, UnitreeSettings
from motion_gen.core.intent import Velocity

from .messages import (
    DAMP_FSM,
    GET_FSM,
    SET_FSM,
    SET_VELOCITY,
    WALKING_FSMS,
    UnitreeClient,
)

EXPIRY_S = 0.3  # of each velocity request: all that stops the robot if the guard dies
_ASK_EVERY_S, _ANSWER_S = 0.25, 1.5


class Locomotion:
    """The service answers "taken" to requests that it ignores, so its mode is read back.

    `fsm` is that mode, the id of a state of its state machine; None until it has answered.
    """

    def __init__(self, client: UnitreeClient, settings: UnitreeSettings) -> None:
        self._client, self._settings = client, settings
        self._now_s = self._asked_s = self._answered_s = -math.inf
        self._error, self._error_s = 0, -math.inf  # of the last walk that was refused
        self.fsm: int | None = None
        self.velocity = Velocity()  # the last that was asked for

    def poll(self, now_s: float) -> None:
        """Read the replies. Call it first in every tick."""
        self._now_s = now_s
        for api_id, code, data in self._client.replies():
            if api_id == SET_VELOCITY and code:
                self._error, self._error_s = code, now_s
            elif api_id == GET_FSM and not code:
                try:
                    self.fsm, self._answered_s = int(json.loads(data)["data"]), now_s
                except (ValueError, KeyError, TypeError, OverflowError):
                    continue  # as good as no answer

    def ask_mode(self) -> None:
        """Have `fsm` renewed, four times a second at most."""
        if abs(self._now_s - self._asked_s) >= _ASK_EVERY_S:
            self._asked_s = self._now_s
            self._client.request(GET_FSM, {})

    def walk(self, velocity: Velocity) -> None:
        """A standing robot hears one zero and then nothing, which leaves the remote in charge."""
        if any(velocity) or any(self.velocity):
            self._client.request(SET_VELOCITY, {"velocity": list(velocity), "duration": EXPIRY_S})
        self.velocity = velocity

    def damp(self) -> None:
        """Ask for the damping mode, and for the mode."""
        self._client.request(SET_FSM, {"data": DAMP_FSM})
        self.ask_mode()

    @property
    def walk_trouble(self) -> str:
        """Why a recent walk was refused, or ""."""
        if abs(self._now_s - self._error_s) < _ANSWER_S:
            return f"the robot refuses to walk, with error {self._error}"
        return ""

    @property
    def mode_trouble(self) -> str:
        """Why the robot is not known to be in its walking mode, with the remedy; or ""."""
        service, wanted = self._settings.service, self._settings.walking_fsm
        if self.fsm is None or abs(self._now_s - self._answered_s) > _ANSWER_S:
            return (
                f"the {service} service does not report its mode: check that Unitree's controller "
                "runs, and unitree.service (sport, or loco on older firmware)"
            )
        if self.fsm == wanted:
            return ""
        if self.fsm == RUNNING_FSM:
            return (
                f"the robot is in FSM {self.fsm}, its running mode, which ignores velocity "
                "requests: hoist it, and go through damping and the locked stand to walking"
            )
        remedy = "bring it to walking with the remote"
        if self.fsm in WALKING_FSMS:
            remedy += ", or set unitree.walking_fsm if it already is"
        return f"the robot is in FSM {self.fsm}, not {wanted}: {remedy}"
