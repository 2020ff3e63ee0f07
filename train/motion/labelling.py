"""Marking the frames that show each action of `captions.yaml`, and making more where few do."""

from __future__ import annotations

from typing import Any

import numpy as np
from scipy import ndimage

from motion_gen.core.joints import FEET, WAIST, Flags
from motion_gen.core.motion import Motion
from motion_gen.generate.actions.spec import other_side

from . import composing
from .clip import SHORTEST, Clip, soon, spans
from .corpus import ClipProcessor
from .gestures import whole_body_gestures

Caption = dict[str, Any]
_VERSIONS = 6  # of each composed action, at least


class Labeller:
    """Labels the `followed` clips, and adds to them. Arms may come from any that was `recorded`."""

    def __init__(
        self, processor: ClipProcessor, recorded: list[Clip], plain: dict[str, str]
    ) -> None:
        self._processor, self._recorded, self._rng = processor, recorded, np.random.default_rng(0)
        self._followed = [part for clip in recorded for part in processor.followed(clip)]
        self._made: list[Clip] = []
        walking = [clip for clip, _ in spans(self._followed, plain["walking"])]
        running = [clip for clip, _ in spans(self._followed, plain["running"])]
        ahead = [[0.45, 1.0], [-0.12, 0.12], [-0.2, 0.2]]
        self._straight = [part for clip in walking for part in clip.parts(clip.paced(ahead), 60)]
        walking += self._varied(_moving(walking), 0.35, 1.0) + self._varied(
            self._straight, 0.3, 1.0, 1.0
        )
        running += self._varied(5 * running, 0.45, 0.9)
        self._plain = {"walking": walking, "running": running}
        for name, clips in self._plain.items():
            for clip in clips:
                _mark(clip.styles, name, np.ones(len(clip), bool))
        self._idlers = [
            part.motion
            for clip, on in spans(self._followed, plain["idling"])
            for part in clip.parts(on & (clip.effort < 0.09) & clip.motion.contacts.all(axis=1), 50)
        ]

    @property
    def labelled(self) -> list[Clip]:
        return [clip for clip in self._followed + self._made if clip.shows or clip.styles]

    def label(self, name: str, caption: Caption) -> None:
        """`name` is that of the side that the caption's clips show."""
        self._compose(name, caption)
        if caption.get("when") == "still":
            for life in (0.0, 0.2, 0.3, 0.4):
                self._add(name, self._idle(life))
        gait = "running" if caption.get("running") else "walking"
        for clip in self._plain[gait] if "pace" in caption else []:
            _mark(clip.shows, name, clip.paced(caption["pace"]))
            if "side" in caption:
                _mark(clip.shows, other_side(name), clip.mirrored().paced(caption["pace"]))
        if "gait" in caption:
            self._label_gait(name, caption)
        for clip, on in spans(self._followed, caption.get("clips", "")):
            _mark(clip.shows, name, on & _rule(clip, caption.get("when", "busy")))
            if "side" in caption:
                _mark(clip.shows, other_side(name), on & _rule(clip.mirrored(), caption["when"]))

    def _compose(self, name: str, caption: Caption) -> None:
        arms = spans(self._recorded, caption.get("arms", ""))
        uppers = [composing.looped_arms(clip.motion[on]) for clip, on in arms]
        for _ in range(_VERSIONS if "gesture" in caption else 0):
            gesture, start_s, end_s = caption["gesture"]
            robot, rate = self._processor.robot, caption.get("rate", 1.0)
            motion = composing.looped_gesture(robot, gesture, start_s, end_s, rate, self._rng)
            if gesture in whole_body_gestures():
                self._add(name, motion)
            else:
                uppers.append(motion.joints[:, WAIST.start :])
        walking = caption.get("walking")
        for upper in (uppers * _VERSIONS)[: max(len(uppers), _VERSIONS)]:
            if walking != "only":
                self._add(name, composing.overlaid(self._idle(1.0), upper))
            for walks in (self._straight, *[self._plain["walking"]] * 2) if walking else ():
                on_the_way = composing.overlaid(
                    walks[self._rng.integers(len(walks))].motion, upper[20:]
                )
                self._add(name if walking == "only" else f"{name} walking", on_the_way, name)

    def _label_gait(self, name: str, caption: Caption) -> None:
        own = [clip for clip, _ in spans(self._followed, caption["gait"])]
        parts = _moving(own)
        frames = max(sum(map(len, parts)), 1)  # of which 600 to 900 are varied
        parts = [part for part in parts * -(-600 // frames) if self._rng.random() < 900 / frames]
        for clip in own + self._varied(parts, 0.6, 1.1):
            forward, aside, turn = clip.pace.T * [[-1 if caption.get("backward") else 1], [1], [1]]
            going = forward > max(0.6 * np.percentile(forward, 75), 0.1)
            _mark(
                clip.shows, name, going & (abs(turn) < 0.25) & (abs(aside) < 0.4 * forward + 0.05)
            )
            _mark(clip.styles, name, soon(forward > 0.1, 12, 12))

    def _varied(
        self, clips: list[Clip], least: float, most: float, bend: float = 0.7
    ) -> list[Clip]:
        """Copies with strides of `least` to `most` times theirs, turning by up to `bend` rad/s."""
        parts = (c[i : i + 150] for c in clips for i in range(0, len(c) - SHORTEST, 150))
        made, uniform = [], self._rng.uniform
        for part in parts:
            made += self._processor.warped(part, uniform(least, most), uniform(-bend, bend))
        self._made += made
        return made

    def _idle(self, life: float) -> Motion:
        person = self._idlers[self._rng.integers(len(self._idlers))]
        return composing.idle(self._processor.robot, person, life, self._rng)

    def _add(self, name: str, motion: Motion, style: str = "") -> None:
        """With a `style` it is a walk, which a text alone gives only where it goes straight on."""
        for clip in self._processor.repaired(name, motion):
            always, straight = np.ones(len(clip), bool), [[0.4, 1.1], [-0.15, 0.15], [-0.2, 0.2]]
            _mark(clip.shows, name, clip.paced(straight) if style else always)
            for each in {style, name} if style else ():
                _mark(clip.styles, each, always)
            self._made += self._processor.followed(clip)


def _moving(clips: list[Clip]) -> list[Clip]:
    return [part for clip in clips for part in clip.parts(clip.speed > 0.12, 30)]


def _mark(marks: dict[str, Flags], name: str, on: Flags) -> None:
    if (on := ndimage.binary_opening(on, np.ones(5))).any():
        marks[name] = marks.get(name, False) | on


def _rule(clip: Clip, name: str) -> Flags:
    """The frames that a caption's `when` means."""
    soles, aloft = clip.soles, clip.soles.min(axis=1) > 0.015
    apart = np.linalg.norm(np.diff(clip.links[0][:, FEET], axis=1)[:, 0], axis=1)
    is_star = (clip.hands[..., 2].min(axis=1) > 0.35) & (apart > 0.33) & soon(aloft, 8, 8)
    left, right = (soon(soles[:, side] - soles[:, 1 - side] > 0.05, 12, 12) for side in (0, 1))
    rules: dict[str, Flags] = {
        "always": np.ones(len(clip), bool),
        "busy": soon(clip.effort, 0, 10) > 0.5 * np.percentile(clip.effort, 80),
        "loitering": (clip.speed < 0.12) & (np.abs(clip.pace[:, 2]) < 0.3),
        "jumping": soon(aloft, 10, 16),
        "jacks": soon(is_star, 8, 18),
        "jogging": left & right & ~soon(is_star, 8, 18) & (clip.speed < 0.3),
        "one foot": soon(soles.max(axis=1) > 0.1, 0, 12),
        "kicking": soon(soles[:, 1] > 0.25, 14, 18),
    }
    return rules[name]
