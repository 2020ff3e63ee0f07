"""When a plan may begin, where it must brake, and when it is too late. All in frames.

    due       seam                      brake
     │ promised │ new frames of the command │ the stop …
     ├──┬──┬────┼───────────────────────────┼──────────▶
     └──────────── at most 10 frames ───────┘

The guard is playing frame *due*, and the next two are *promised*: they never change. The *seam* is
a plan's first new frame. At the *brake* its stop begins. The next plan has its seam at this one's
brake and brakes five frames later, so the robot never plays a stop while plans keep coming.

For a controller that reads ahead, the new frames run on past the brake, so the next seam is beyond
it. The stop at the brake is then a second trajectory, the *early stop*.
"""

from __future__ import annotations

import math

from motion_gen.core.plan import BRAKE_WITHIN_FRAMES, PROMISED_FRAMES

PLAN_PERIOD_FRAMES = 5
# A stop that fails its checks at one moment of a stride may pass at another.
BRAKE_SHIFTS = (0, -2, 1, -4, 0)
# A controller that reads no further ahead than this gets each plan before the last one's stop comes
# into its view, so it needs no early stop.
UNNOTICED_FRAMES = BRAKE_WITHIN_FRAMES - PLAN_PERIOD_FRAMES - 2
_SPARE_FRAMES = 0.3
_LEAST_NEW_FRAMES = 2


def earliest_seam(now: float, delay: float) -> int:
    """The first frame that will not be promised yet when a plan arrives, `delay` from now."""
    return math.floor(now + delay + _SPARE_FRAMES) + PROMISED_FRAMES + 1


def earliest_arrival(now: float, least_transit: float) -> int:
    """The frame that will be due, at the least, when a plan that is sent now arrives."""
    return math.floor(now + max(least_transit - 0.5, 0.0))


def next_brake(
    arrival: int, seam: int, last_brake: int | None, attempt: int, period: int = PLAN_PERIOD_FRAMES
) -> int:
    """`last_brake` is of the plan that this continues; `attempt` counts failures at the seam."""
    latest_allowed, shift = arrival + BRAKE_WITHIN_FRAMES, BRAKE_SHIFTS[attempt]
    if last_brake is None:
        return max(latest_allowed + shift, seam + _LEAST_NEW_FRAMES)
    return max(last_brake + period, latest_allowed) + shift


def may_send(brake: int, arrival: int) -> bool:
    """A plan is made early, and held back until its brake is near enough for the guard."""
    return brake - arrival <= BRAKE_WITHIN_FRAMES


def deadline(seam: int, last_brake: int | None) -> int:
    """The frame that must not be promised yet when the next plan arrives.

    That is the seam, unless the last plan had an early stop, which the guard takes by itself a
    frame before it would be promised.
    """
    return last_brake - 1 if last_brake is not None and last_brake < seam else seam


def is_late(arrival: int, seam: int, last_brake: int | None) -> bool:
    """Whether a plan for this seam would miss its deadline."""
    return arrival + PROMISED_FRAMES >= deadline(seam, last_brake)
