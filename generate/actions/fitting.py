"""Fitting an action to the limits: slowed, with a label that says so, or refused."""

from __future__ import annotations

import math
from dataclasses import replace

from motion_gen.core.errors import Refused
from motion_gen.core.intent import Velocity
from motion_gen.core.limits import Limits

from .spec import ActionSpec
from .traits import Traits

_SPEED_SHARE, _TURN_SHARE = 0.55, 0.35  # the pelvis's peaks within a step exceed its mean
_FOOT_SHARE = 0.2  # a swinging foot goes about five times as fast as the walk
_BACKWARD_SHARE = 0.6
_SLOWEST_TEMPO = 0.5
_SLOWED = ", slowed for the limits"


def is_allowed(traits: Traits, limits: Limits) -> bool:
    """Whether it would still be itself within these limits."""
    is_gentle = math.isfinite(limits.flight_height)
    too_fast = _SLOWEST_TEMPO * traits.hand_speed > limits.hand_speed
    return not (too_fast or (is_gentle and (traits.vigorous or traits.flies)))


def top_velocity(fastest: Velocity, limits: Limits) -> Velocity:
    """The most of each part that a model which can do `fastest` is asked for."""
    speed = min(_SPEED_SHARE * limits.speed, _FOOT_SHARE * limits.foot_speed)
    turn = min(fastest.turn, _TURN_SHARE * limits.turn_rate)
    return Velocity(min(fastest.forward, speed), min(fastest.left, speed), turn)


def within(velocity: Velocity, top: Velocity) -> Velocity:
    """Scaled down as a whole, so that it keeps its direction and its curve."""
    forward, left, turn = velocity
    ahead = max(forward, -forward / _BACKWARD_SHARE) / top.forward
    excess = max(1.0, ahead, abs(left) / top.left, abs(turn) / top.turn)
    return Velocity(forward / excess, left / excess, turn / excess)


def fitted(spec: ActionSpec, speed: float, top: Velocity, limits: Limits) -> ActionSpec:
    """At `speed` times its pace, as far as the limits allow. Raises `Refused`."""
    traits, label = spec.action.traits, spec.label
    if not is_allowed(traits, limits):
        raise Refused(f"{label} is too vigorous for these limits")
    if traits.travels and spec.velocity is not None:
        wanted = Velocity(*(speed * part for part in spec.velocity))
        velocity = within(wanted, top)
        if math.hypot(*velocity) < 0.9 * math.hypot(*wanted):
            label += _SLOWED
        return replace(spec, label=label, velocity=velocity)
    tempo = spec.tempo * speed
    if tempo != 1 and (traits.flies or traits.travels):
        raise Refused(f"it cannot change the speed of {spec.action.name}")
    if traits.hand_speed * tempo > limits.hand_speed:
        tempo, label = limits.hand_speed / traits.hand_speed, label + _SLOWED
    return replace(spec, label=label, tempo=tempo)
