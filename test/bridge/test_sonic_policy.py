"""Which policy SONIC runs, from the paths that its deploy.sh passes on."""

import pytest

from motion_gen.bridge.settings import SonicSettings
from motion_gen.bridge.sonic.policy import policy_mismatch
from motion_gen.node.planner.settings import PlannerNodeSettings

RELEASES = {
    "default": "policy/release",
    "low_latency": "policy/low_latency",
    "sonic_v1_1": "policy/sonic_v1_1",
}


def deployed(cp="policy/release/model", obs_config="policy/release/observation_config.yaml"):
    return {
        "model_path": f"{cp}_decoder.onnx",
        "encoder_file": f"{cp}_encoder.onnx",
        "obs_config_path": obs_config,
    }


def from_folder(folder):
    return deployed(f"{folder}/model", f"{folder}/observation_config.yaml")


@pytest.mark.parametrize("prefix", ["", "./", "/opt/low_latency/gear_sonic_deploy/"])
@pytest.mark.parametrize("running", RELEASES)
@pytest.mark.parametrize("policy", RELEASES)
def test_a_release_agrees_only_with_itself(policy, running, prefix):
    why = policy_mismatch(from_folder(prefix + RELEASES[running]), SonicSettings(policy=policy))
    if running == policy:
        assert why == ""
    else:
        assert f"set sonic.policy to {running}" in why and f"--cp {RELEASES[policy]}/model " in why


@pytest.mark.parametrize(
    "paths",
    [
        deployed(cp="policy/low_latency/model"),
        deployed(obs_config="policy/low_latency/observation_config.yaml"),
        deployed(obs_config="policy/release/observation_config_low_latency.yaml"),
        deployed(cp="policy/release/model_step_123456"),
        deployed() | {"encoder_file": "none"},
        deployed("model", "observation_config.yaml"),
        from_folder("policy/mine"),
        from_folder("mine/release"),
    ],
)
@pytest.mark.parametrize("policy", RELEASES)
def test_mixed_or_unknown_files_agree_with_nothing(paths, policy):
    assert "--obs-config" in policy_mismatch(paths, SonicSettings(policy=policy))


def test_your_own_policy_has_to_be_the_one_that_validates():
    sonic = SonicSettings(policy_folder="/opt/deploy/policy/mine")
    assert PlannerNodeSettings(controller="sonic", sonic=sonic).validating_tracker.endswith("mine")
    for folder in ("policy/mine", "/opt/deploy/policy/mine"):
        assert policy_mismatch(from_folder(folder), sonic) == ""
    for folder in ("policy/release", "policy/other", "/srv/deploy/policy/mine"):
        assert "sonic.policy_folder" in policy_mismatch(from_folder(folder), sonic)
