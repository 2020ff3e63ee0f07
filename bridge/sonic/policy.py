"""Whether SONIC runs the policy that plans are validated with, judged by the files it names."""

from __future__ import annotations

import math
from collections.abc import Mapping
from pathlib import PurePosixPath

from motion_gen.bridge.settings import SonicSettings
from motion_gen.core.errors import quoted
from motion_gen.core.joints import FPS

from .messages import POLICY_FILES, ROWS_PER_S, WINDOW_ROWS

# Where NVIDIA's download script puts each policy, under gear_sonic_deploy/policy.
FOLDERS = {"default": "release", "low_latency": "low_latency", "sonic_v1_1": "sonic_v1_1"}


def look_ahead(policy: str) -> int:
    """How many frames ahead a policy reads."""
    return math.ceil(WINDOW_ROWS[policy] * FPS / ROWS_PER_S)


def expected_folder(settings: SonicSettings) -> PurePosixPath:
    """The folder that SONIC should have loaded its policy from."""
    return PurePosixPath(settings.policy_folder or f"policy/{FOLDERS[settings.policy]}")


def policy_mismatch(paths: Mapping[str, str], settings: SonicSettings) -> str:
    """What is wrong, with the remedy, unless `paths` are the expected policy's files.

    `paths` are what `read_policy_paths` found in SONIC's `robot_config`.
    """
    expected = expected_folder(settings)
    restart = f"start it with --cp {expected}/model --obs-config {expected}/observation_config.yaml"
    folder = PurePosixPath(paths["model_path"]).parent
    for key, name in POLICY_FILES.items():
        if PurePosixPath(paths[key]) != folder / name:
            return f"SONIC's {key} is {quoted(paths[key])}, not one policy's {name}: {restart}"
    for policy, name in FOLDERS.items():
        if folder.parts[-2:] == ("policy", name) and policy != settings.policy:
            return (
                f"SONIC runs its {policy} policy, and plans are validated with {settings.policy}: "
                f"set sonic.policy to {policy}, or {restart}"
            )
    # Either may be relative to gear_sonic_deploy, so one has to end with the other.
    shared = min(len(folder.parts), len(expected.parts))
    if shared and folder.parts[-shared:] == expected.parts[-shared:]:
        return ""
    return (
        f"SONIC runs the policy in {quoted(str(folder))}, which plans are not validated with: "
        f"set sonic.policy_folder to that folder, or {restart}"
    )
