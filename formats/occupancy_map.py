"""A map as Nav2's map server saves it: a YAML file, and the picture that it names."""

from __future__ import annotations

from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np
import yaml
from numpy.typing import NDArray
from pydantic import Field

from motion_gen.core.errors import InputError
from motion_gen.core.planar import Pose2
from motion_gen.core.settings import Settings, parse

_MOST_YAML_BYTES = 10_000
_MOST_PIXELS = 25_000_000


class SavedMap(NamedTuple):
    """As in nav_msgs/OccupancyGrid: 100 is occupied, 0 free and -1 unknown."""

    cells: NDArray[np.int8]
    cell_m: float
    origin: Pose2


class _Description(Settings):
    image: str
    resolution: float = Field(gt=0)
    origin: tuple[float, float, float]
    negate: bool
    occupied_thresh: float = Field(ge=0, le=1)
    free_thresh: float = Field(ge=0, le=1)
    mode: Literal["trinary"] = "trinary"


def read_map(path: Path) -> SavedMap:
    """Raises `InputError`."""
    from PIL import Image

    try:
        if path.stat().st_size > _MOST_YAML_BYTES:
            raise ValueError("it is too large for a map's YAML file, which only names the picture")
        fields = yaml.safe_load(path.read_bytes())
        if not isinstance(fields, dict):
            raise ValueError("it is not a map's YAML file, with image, resolution and origin")
        about = parse(_Description, fields, f"entry in {path}:")
        with Image.open(path.parent / about.image) as picture:
            if picture.width * picture.height > _MOST_PIXELS:
                raise ValueError(f"its picture has over {_MOST_PIXELS} pixels")
            if picture.mode[0] in "IF":  # converting would clip its greys to white, which is free
                raise ValueError("its picture has over 8 bits a pixel; save it with 8")
            pixels = np.asarray(picture.convert("RGBA"))[::-1]  # the picture's top row is the last
    except (OSError, ValueError, RecursionError, yaml.YAMLError) as error:
        raise InputError(f"cannot read the map {path}: {error}") from error
    except Image.DecompressionBombError as error:
        raise InputError(f"cannot read the map {path}: its picture is too large") from error
    brightness = pixels[..., :3].mean(axis=-1, dtype=np.float32) / 255
    occupancy = brightness if about.negate else 1 - brightness
    is_free = (occupancy <= about.free_thresh) & (pixels[..., 3] == 255)
    cells = np.select([occupancy >= about.occupied_thresh, is_free], [100, 0], -1)
    return SavedMap(cells.astype(np.int8), about.resolution, Pose2(*about.origin))
