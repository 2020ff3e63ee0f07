"""Draws the gallery of built-in actions: a sheet of stills for each kind, and its page."""

from __future__ import annotations

import argparse
import math
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from motion_gen.core.motion import Motion
from motion_gen.generate.actions.spec import other_side
from motion_gen.generate.actions.traits import KINDS, Action
from motion_gen.sim.render.camera import Camera
from motion_gen.sim.render.drawables import drawable_of

from .builtin_runs import Runner

_STILL, _STILLS, _COLUMNS = (84, 132), 4, 3
_INTRODUCTION = """# Gallery

Every [built-in action](builtin.md), from a stand. \\* is left or right.
`motion-gen prompts list WORDS` searches the names.
`python -m motion_gen.bench.builtin_gallery docs` draws this page.
"""


def _strip(runner: Runner, action: Action) -> Image.Image:
    motion, travels = runner.run(action.name, 1, seconds=3.6), action.traits.travels
    frames = np.linspace(*((0.6, 0.9) if travels else (0.2, 0.8)), _STILLS) * (len(motion) - 1)
    stills = Motion(*(rows[frames.astype(int)] for rows in (motion.qpos, motion.contacts)))
    stills.qpos[:, :2] = 0
    camera = Camera(drawable_of(stills, runner.robot), _STILL, None)
    pictures = [np.asarray(camera.picture(n / stills.fps)) for n in range(_STILLS)]
    strip = Image.fromarray(np.hstack(pictures))
    ImageDraw.Draw(strip).text((4, 2), action.name, "white", ImageFont.load_default(13))
    return strip


def _sheet(strips: list[Image.Image]) -> Image.Image:
    width, height = strips[0].width + 6, strips[0].height + 6
    sheet = Image.new("RGB", (_COLUMNS * width, math.ceil(len(strips) / _COLUMNS) * height))
    for number, strip in enumerate(strips):
        sheet.paste(strip, (number % _COLUMNS * width, number // _COLUMNS * height))
    return sheet


def _ending(action: Action) -> str:
    traits = action.traits
    if not traits.ends:
        return "Goes on until it is replaced"
    return "Ends by itself, and can be held" if traits.pose else "Ends by itself"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="for gallery.md and gallery/")
    folder, runner, page = parser.parse_args().folder, Runner(), [_INTRODUCTION]
    (folder / "gallery").mkdir(parents=True, exist_ok=True)
    for kind in KINDS:
        if actions := [a for a in runner.source.library.actions() if a.traits.kind == kind]:
            sheet = _sheet([_strip(runner, action) for action in actions])
            sheet.save(folder / f"gallery/{kind}.jpg", quality=80)
            endings: dict[str, list[str]] = {}
            for action in actions:
                star = "" if other_side(action.name) == action.name else "\\*"
                endings.setdefault(_ending(action), []).append(action.name + star)
            listed = "".join(f"- **{end}:** {', '.join(names)}\n" for end, names in endings.items())
            page.append(f"## {kind.title()}\n\n{listed}\n![{kind}](gallery/{kind}.jpg)\n")
    (folder / "gallery.md").write_text("\n".join(page))


if __name__ == "__main__":
    main()
