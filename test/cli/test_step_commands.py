"""`generate` and `simulate`, as users call them."""

import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

from motion_gen.core.planar import Pose2
from motion_gen.formats import read_motion

EXAMPLES = Path(__file__).parents[2] / "examples"


def rows(path):
    return np.loadtxt(path, delimiter=",")


def test_generate_starts_at_the_origin_and_ends_standing_on_the_goal(run, tmp_path, robot):
    assert run("generate", "walk", "--goal", "-1.5,1,-90", "-o", "a.csv")[0] == 0
    qpos = rows(tmp_path / "a.csv")
    assert qpos[0] == pytest.approx(robot.stand(), abs=1e-6)
    assert qpos[-1] == pytest.approx(qpos[-3])
    assert Pose2.of(qpos[-1]) == pytest.approx((-1.5, 1, -np.pi / 2), abs=0.025)


def test_a_seed_repeats_and_is_stored(run, tmp_path, robot):
    for name in ("a.npz", "b.npz"):
        run("generate", "walk in a circle", "--seconds", 2, "--seed", 5, "-o", name)
    first, second = (read_motion(tmp_path / name, robot) for name in ("a.npz", "b.npz"))
    assert np.array_equal(first.motion.qpos, second.motion.qpos)
    assert (first.meta["prompt"], first.meta["seed"]) == ("walk in a circle", 5)
    assert 2 <= first.motion.seconds <= 4.5


def test_the_default_run_imports_no_torch(tmp_path):
    code = (
        "import sys; from motion_gen.stream.offline import Studio;"
        "Studio().generate('walk for 1 s');"
        "sys.exit(bool({'torch', 'rclpy'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", code], cwd=tmp_path).returncode == 0


@pytest.mark.parametrize("text", ["walk forward", "sidestep right", "turn left", "jog", "sneak"])
@pytest.mark.parametrize("model", ["gait", "builtin"])
def test_the_referee_passes_what_generate_writes(run, tmp_path, referee, text, model):
    assert run("generate", text, "--model", model, "--seconds", 4, "-o", "a.csv")[0] == 0
    figures = referee.measure(rows(tmp_path / "a.csv"))
    assert (figures["lost"], figures["limit_excess_rad"]) == (0, 0)
    assert max(figures["floor_depth_m"], figures["self_overlap_m"]) <= 0.01
    assert figures["skate_m_s"] <= 0.02


@pytest.mark.parametrize("command", ["generate", "simulate"])
@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (["make me a sandwich"], 1, "sandwich"),
        (["walk", "--goal", "9,0,0", "--seconds", "1"], 1, "goal"),
        ([""], 2, "empty"),
        (["walk", "--goal", "1,2"], 2, "X,Y,YAW"),
        (["walk", "--goal", "nan,0,0"], 2, "finite"),
        (["walk", "--goal", "1e9,0,0"], 2, "limit 50 m"),
        (["walk", "--seconds", "-1"], 2, "seconds"),
        (["walk", "--seconds", "0"], 2, "seconds"),
        (["walk", "--set", "limits.sped=1"], 2, "limits.sped"),
        (["walk", "--model", "./nowhere"], 2, "nowhere"),
        (["missing.yaml"], 2, "missing.yaml"),
    ],
)
def test_failures_have_a_status_and_a_cause(run, tmp_path, command, arguments, status, cause):
    (tmp_path / "a.csv").write_text("earlier work")
    ended, said = run(command, *arguments, "-o", "a.csv")
    assert (ended, cause in said) == (status, True)
    if (command, cause) != ("simulate", "goal"):  # there the robot moved, which is worth seeing
        assert (tmp_path / "a.csv").read_text() == "earlier work"


def test_simulate_writes_what_the_robot_did(run, tmp_path):
    status, said = run("simulate", "walk", "--goal", "1,1,90", "-o", "a.csv")
    assert (status, "measured" in said) == (0, True)
    miss = Pose2.of(rows(tmp_path / "a.csv")[-1]).to(Pose2(1, 1, np.pi / 2))
    assert 0 < miss.distance < 0.1


@pytest.mark.parametrize("example", sorted(EXAMPLES.glob("*.yaml")), ids=lambda path: path.stem)
def test_the_examples_pass(run, example):
    assert run("generate", example, "-o", "a.npz")[0] == 0
    status, said = run("simulate", example)
    assert status == 0, said


def test_a_failed_run_is_reported_and_plotted(run, tmp_path):
    script = "steps: [{wait: 3}]\nvary: {push: [0, 6]}"
    (tmp_path / "shove.yaml").write_text(script)
    status, said = run("simulate", "shove.yaml", "--junit", "report/junit.xml")
    assert (status, "1 of 2 runs passed (50%)" in said) == (1, True)
    suite = ElementTree.parse(tmp_path / "report/junit.xml").find("testsuite")
    assert (suite.get("tests"), suite.get("failures")) == ("2", "1")
    assert "fell" in suite.find("testcase/failure").get("message")
    assert (tmp_path / "report/shove-run-2.png").read_bytes().startswith(b"\x89PNG")
