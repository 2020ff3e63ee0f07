"""Every section and key of a config file is used, or is an error."""

import subprocess
import sys
from pathlib import Path

import pytest

import motion_gen
from motion_gen.bridge.guard_settings import GuardSettings
from motion_gen.core.errors import InputError
from motion_gen.node.config import Parameters
from motion_gen.node.loopback import LOOPBACK
from motion_gen.node.planner.settings import PlannerNodeSettings
from motion_gen.node.system import describe


@pytest.fixture
def config(tmp_path):
    def write(text, encoding="utf-8"):
        (tmp_path / "mine.yaml").write_bytes(text.encode(encoding))
        return tmp_path / "mine.yaml"

    return write


def for_all(parameters):
    return f"/**: {{ros__parameters: {{{parameters}}}}}\n"


def test_each_node_gets_its_own_section_and_the_common_one(config):
    own = "/guard: {ros__parameters: {sonic.policy: low_latency, fence: {back: 0.5}}}\n"
    file = config(own + for_all("fence: {front: 1.5, back: 1.5, left: 1.5}, seed: 3"))
    system = describe("sonic", config=file, settings={"fence.left": 1})
    guard, planner = (
        Parameters(system).settings(GuardSettings),
        Parameters(system).settings(PlannerNodeSettings),
    )
    assert (guard.fence.front, guard.fence.back, guard.fence.left) == (1.5, 0.5, 1)
    assert (guard.sonic.policy, planner.sonic.policy, planner.seed) == ("low_latency", "default", 3)


@pytest.mark.parametrize("section", ["/**", "/g1/guard", "g1/guard", "/**/guard", "/*/*", "/g1/**"])
def test_sections_under_a_namespace(config, section):
    file = config(f"{section}: {{ros__parameters: {{fence.front: 0.75}}}}")
    assert (
        Parameters(describe(config=file, namespace="g1")).settings(GuardSettings).fence.front
        == 0.75
    )


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_from_windows(config, encoding):
    file = config("/**:\r\n  ros__parameters:\r\n    fence.front: 1  # 1 m²\r\n", encoding)
    assert Parameters(describe(config=file)).settings(GuardSettings).fence.front == 1


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("", "holds no parameters"),
        ("# only a comment", "holds no parameters"),
        ("{[", "cannot read"),
        ("[" * 5000, "cannot read"),
        ("#" * 200_000, "over 100 kB"),
        (for_all("seed: 1") + "---\n" + for_all("seed: 2"), "cannot read"),
        (for_all("fence.front: &a 1, fence.back: *a"), "alias"),
        ("fence: {front: 1}", "not under a node's ros__parameters"),
        ("/**: {ros_parameters: {seed: 1}}", "not under a node's ros__parameters"),
        ("/**:\n  ros__parameters:", "is empty"),
        (for_all("fence: "), "'fence' has no value"),
        ("guard_node: {ros__parameters: {fence.front: 1}}", "'guard_node' names no node"),
        ("/g1/guard: {ros__parameters: {fence.front: 1}}", "names no node"),
        ("g1: {guard: {ros__parameters: {fence.front: 1}}}", "names no node"),
        ("motion_gen_node: {ros__parameters: {fence.front: 1}}", "is read by guard"),
        (for_all("fence.frnt: 1"), "did you mean fence.front"),
        (for_all("qos_overrides./held.publisher.depth: 5"), "no node has"),
        (for_all("watch.casing_c: 999"), "watch.casing_c"),
        (for_all('clips: "caf\\udce9"'), "not UTF-8"),
        (for_all("samples: 0"), "samples"),
        (for_all("use_sim_time: maybe"), "use_sim_time"),
        (for_all("seed: 1, seed: 2"), "given twice"),
        (for_all("fence.front: 1, fence: {front: 2}"), "given twice"),
        (for_all("seed: 1") + for_all("samples: 2"), "given twice"),
        (for_all("controller: sonic") + "guard: {ros__parameters: {controller: sim}}", "disagree"),
        (for_all("controller: [sim]"), "unknown controller"),
    ],
    ids=lambda text: text[:40],
)
def test_a_bad_config_is_named(config, text, why):
    with pytest.raises(InputError, match=why):
        Parameters(describe(config=config(text))).settings(GuardSettings)


@pytest.mark.parametrize("section", ["/**", "guard", "motion_gen_node", None])
def test_no_default_overrides_the_controller(config, section):
    given = (
        {"config": config(f"{section}: {{ros__parameters: {{controller: external}}}}")}
        if section
        else {"settings": {"controller": "external"}}
    )
    system = describe(only="guard", default_controller="sonic", **given)
    guard = Parameters(system).settings(GuardSettings)
    assert (guard.controller, guard.has_fence, guard.chosen_profile) == ("external", True, "gentle")
    assert (system.executables, system.environment) == (["guard_node", "recorder_node"], {})


def test_an_option_that_is_given_wins_over_the_file_but_not_over_another(config):
    system = describe("sim", config=config(for_all("controller: sonic")))
    assert Parameters(system).settings(GuardSettings).is_simulated
    with pytest.raises(InputError, match="both"):
        describe("sim", settings={"controller": "sonic"})


@pytest.mark.parametrize("only", ["", "guard", "planner"])
def test_any_part_of_a_simulation_is_on_loopback(config, only, monkeypatch):
    file = config(for_all("controller: unitree, stand_in: true"))
    assert describe(config=file, only=only).environment == LOOPBACK
    assert describe("sim", only=only).environment == LOOPBACK
    monkeypatch.setenv("RMW_IMPLEMENTATION", "rmw_zenoh_cpp")
    with pytest.raises(InputError, match="cannot be kept on loopback"):
        describe("sim", only=only)


@pytest.mark.parametrize(
    ("stand_in", "settings", "why"),
    [
        (False, {"sonic.lowstate": False}, "stop button"),
        (False, {"sonic.lowstate": False, "sonic.port": 2, "sonic.feedback_port": 3}, "button"),
        (True, {"sonic.port": 5556}, "SONIC's ports"),
        (True, {"sonic.feedback_port": 5557}, "SONIC's ports"),
        (True, {"sonic.bind": "0.0.0.0"}, "127.0.0.1"),
        (True, {"sonic.feedback_host": "198.51.100.2"}, "127.0.0.1"),
    ],
)
def test_only_a_stand_in_goes_without_the_remote(stand_in, settings, why):
    assert not Parameters(describe("sonic", stand_in=True)).settings(GuardSettings).sonic.lowstate
    with pytest.raises(InputError, match=why):
        Parameters(describe("sonic", stand_in=stand_in, settings=settings)).settings(GuardSettings)


def test_what_a_launch_file_imports_needs_only_the_standard_library():
    folder = Path(motion_gen.__file__).parents[1]
    program = f"import sys; sys.path.append({str(folder)!r}); import motion_gen.node.system"
    subprocess.run([sys.executable, "-I", "-S", "-c", program], check=True)
