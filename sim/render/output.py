"""Videos and strips of stills."""

from __future__ import annotations

import contextlib
import os
import subprocess
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import lru_cache
from pathlib import Path

import imageio_ffmpeg
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from motion_gen.core.errors import InputError
from motion_gen.core.files import atomic_path
from motion_gen.core.joints import FPS, Array
from motion_gen.core.motion import Motion
from motion_gen.core.robot import Robot
from motion_gen.core.skeleton import HumanMotion
from motion_gen.formats.meshes import COARSE, FINE, Detail

from .camera import Camera
from .drawables import drawable_of

Captions = Sequence[tuple[float, str]]  # each text shows from its time, s, until the next

_ENCODERS = {
    ".mp4": "-c:v libx264 -preset ultrafast -crf 24 -pix_fmt yuv420p -movflags +faststart",
    ".gif": "-vf split[a][b];[a]palettegen=max_colors=96[p];[b][p]paletteuse=dither=none",
}
_INK, _LONGEST_CAPTION = (232, 237, 245), 300
_FINE_ABOVE = 600  # pixels of a video's height
_MOST_THREADS = 8


def render_video(
    motion: Motion | HumanMotion,
    robot: Robot,
    path: str | Path,
    *,
    beside: Motion | HumanMotion | None = None,
    captions: Captions = (),
    floor_path: Array | None = None,
    size: tuple[int, int] = (960, 540),
    fps: float = FPS,
) -> None:
    """Write an .mp4 or a .gif, in real time. A motion `beside` takes the left half.

    `floor_path` is (N, 2) points, m, to draw under `motion`.
    """
    path = Path(path)
    if path.suffix.lower() not in _ENCODERS:
        raise InputError(f"cannot write {path}: a video ends in {' or '.join(_ENCODERS)}")
    width, height = size[0] // 4 * 4, size[1] // 2 * 2  # H.264 needs even sides
    panel = (width if beside is None else width // 2, height)
    # A standing figure's edges are mostly upright, and in motion its finest detail is not seen.
    detail, samples = (COARSE, (2, 1)) if height <= _FINE_ABOVE else (FINE, (2, 2))
    views = _views(motion, beside, robot, panel, floor_path, detail, samples)

    def frame(time_s: float) -> bytes:
        picture = _tiled([[view.picture(time_s) for view in views]])
        _write(picture, _caption(captions, time_s), height // 19, (height // 24, height // 30))
        return picture.tobytes()

    times = np.arange(int((len(motion) - 1) / motion.fps * fps + 1e-6) + 1) / fps
    source = f"-f rawvideo -pix_fmt rgb24 -s {width}x{height} -r {fps} -i -"
    _encode(_in_parallel(frame, times), f"{source} {_ENCODERS[path.suffix.lower()]}".split(), path)


def render_strip(
    motion: Motion | HumanMotion,
    robot: Robot,
    path: str | Path,
    *,
    beside: Motion | HumanMotion | None = None,
    captions: Captions = (),
    floor_path: Array | None = None,
    size: tuple[int, int] = (240, 360),
    frames: int = 8,
) -> None:
    """Write a .png of evenly spaced stills, each of `size`. A motion `beside` is a row above."""
    path = Path(path)
    if path.suffix.lower() != ".png":
        raise InputError(f"cannot write {path}: a strip ends in .png")
    times = np.linspace(0, (len(motion) - 1) / motion.fps, min(frames, len(motion)))
    views = _views(motion, beside, robot, size, floor_path, FINE, (2, 2))
    rows = [[view.picture(time_s) for time_s in times] for view in views]
    letters = max(size[1] // 26, 8)
    for time_s, top, bottom in zip(times, rows[0], rows[-1], strict=True):
        _write(bottom, f"{time_s:.2f} s", letters, (letters // 2, size[1] - letters * 3 // 2))
        if len(captions) > 1:
            _write(top, _caption(captions, time_s), letters, (letters // 2, letters // 2))
    strip = _tiled(rows)
    if len(captions) == 1:
        _write(strip, captions[0][1], letters, (letters // 2, letters // 2))
    with atomic_path(path) as draft:
        strip.save(draft)


def _views(
    motion: Motion | HumanMotion,
    beside: Motion | HumanMotion | None,
    robot: Robot,
    size: tuple[int, int],
    floor_path: Array | None,
    detail: Detail,
    samples: tuple[int, int],
) -> list[Camera]:
    shown = [(motion, floor_path)] if beside is None else [(beside, None), (motion, floor_path)]
    return [Camera(drawable_of(each, robot, detail), size, path, samples) for each, path in shown]


def _in_parallel(draw: Callable[[float], bytes], times: Array) -> Iterator[bytes]:
    """In order, and only a few ahead of the encoder, so that a long video fits in memory."""
    threads = min(os.cpu_count() or 1, _MOST_THREADS)
    pending: deque[Future[bytes]] = deque()
    with ThreadPoolExecutor(threads) as pool:
        for time_s in times:
            pending.append(pool.submit(draw, time_s))
            if len(pending) > 2 * threads:
                yield pending.popleft().result()
        yield from (each.result() for each in pending)


def _tiled(rows: list[list[Image.Image]]) -> Image.Image:
    if len(rows) == len(rows[0]) == 1:
        return rows[0][0]
    return Image.fromarray(np.vstack([np.hstack([np.asarray(p) for p in row]) for row in rows]))


def _caption(captions: Captions, time_s: float) -> str:
    return max(((t, text) for t, text in captions if t <= time_s), default=(0, ""))[1]


def _write(picture: Image.Image, text: str, letters: int, corner: tuple[int, int]) -> None:
    picture.paste(_INK, corner, _lettering(text, letters, picture.width - 2 * corner[0]))


@lru_cache(maxsize=16)
def _lettering(text: str, letters: int, width: int) -> Image.Image:
    """A mask of text `letters` pixels high, broken into lines that fit the width."""
    font, lines = ImageFont.load_default(max(letters, 8)), [""]
    for word in text[:_LONGEST_CAPTION].split():
        if lines[-1] and font.getlength(lines[-1] + word) > width:
            lines.append("")
        lines[-1] += word + " "
    broken = "\n".join(lines)
    *_, right, bottom = ImageDraw.Draw(Image.new("L", (1, 1))).textbbox((0, 0), broken, font)
    mask = Image.new("L", (int(right) + 1, int(bottom) + 1))
    ImageDraw.Draw(mask).text((0, 0), broken, 255, font)
    return mask


def _encode(frames: Iterable[bytes], arguments: list[str], path: Path) -> None:
    command = [imageio_ffmpeg.get_ffmpeg_exe(), "-v", "error", "-nostats", *arguments]
    with atomic_path(path) as draft:
        with subprocess.Popen(
            [*command, f"file:{draft}"], stdin=subprocess.PIPE, stderr=subprocess.PIPE
        ) as encoder:
            assert encoder.stdin
            with contextlib.suppress(BrokenPipeError):  # its own message says more
                encoder.stdin.writelines(frames)
            complaint = encoder.communicate()[1].decode(errors="replace").strip()
        if encoder.returncode:
            raise InputError(f"cannot write {path}: {complaint or 'ffmpeg failed'}")
