import json
import sys

import numpy as np
import pytest
from samples import BVH, waving

from motion_gen.cli.main import main
from motion_gen.core.motion import Motion
from motion_gen.formats import read_motion, write_motion


@pytest.fixture
def run(monkeypatch, capsys, tmp_path):
    """Runs a command line in an empty folder: its exit status, output and errors."""

    def run(line):
        monkeypatch.setattr(sys, "argv", ["motion-gen", *line.split()])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code, *capsys.readouterr()

    monkeypatch.chdir(tmp_path)
    return run


@pytest.fixture
def overbent(robot):
    motion = waving(robot, 51)
    motion.qpos[:, 13 + 7] = 0.7 * np.sin(np.linspace(0, np.pi, 51)) ** 2  # the waist's roll
    return motion


def test_check_passes_a_sound_clip_and_reports_every_section(run, robot):
    write_motion("wave.csv", waving(robot), robot, "bones-csv")
    status, out, _ = run("check wave.csv")
    assert (status, out.splitlines()[-1]) == (0, "passed")
    assert all(
        word in out for word in ("Limits", "Contacts", "Skate", "Balance", "Seams", "Physics")
    )


def test_retarget_mends_what_check_refuses(run, robot, overbent):
    write_motion("bent.npz", overbent, robot, meta={"prompt": "lean", "seed": 4})
    status, out, _ = run("check bent.npz --json")
    report = json.loads(out)
    assert (status, report["passed"], report["violations"][0]["part"]) == (
        1,
        False,
        "waist_roll_joint",
    )
    excess = report["limits"]["position_excess_rad"]
    assert excess == {"value": pytest.approx(0.19), "joint": "waist_roll_joint", "time_s": 1.0}

    assert run("retarget bent.npz -o mended.npz")[0] == 0
    status, out, _ = run("check mended.npz --json")
    report = json.loads(out)
    assert (status, report["frames"], report["meta"]["prompt"]) == (0, 51, "lean")


def test_retarget_adapts_what_the_robot_could_not_balance_unless_told_not_to(run, robot):
    motion = Motion.still(robot.stand(), 100)
    lift = np.sin(np.linspace(0, np.pi, 100))[:, None] ** 2
    motion.joints[:, :4] += np.minimum(3 * lift, 1) * (-0.8, 1.0, 0, 1.0)
    write_motion("one_leg.npz", motion, robot)  # with the weight left between the feet
    assert run("retarget one_leg.npz --kinematic -o raw.npz")[0] == 0
    assert run("check raw.npz")[0] == 1
    status, _, notes = run("retarget one_leg.npz -o safe.csv --to kimodo-csv")
    assert status == 0 and " at " in notes
    assert run("check safe.csv --format kimodo-csv")[0] == 0


def test_retarget_writes_a_part_as_a_loop_whose_seam_check_measures(run, robot):
    motion = Motion.still(robot.stand(), 150)
    motion.joints[:, 22] -= 0.5 * np.sin(np.arange(150) / 7) ** 2 + np.linspace(0, 0.5, 150)
    write_motion("open.npz", motion, robot)
    assert not json.loads(run("check open.npz --json")[1])["seams"]["loop"]["is_closed"]
    assert run("retarget open.npz --start 1 --end 5 --loop -o loop.npz")[0] == 0
    report = json.loads(run("check loop.npz --json")[1])
    assert report["passed"] and report["seams"]["loop"]["is_closed"]
    assert 2 < report["seconds"] < 4.1


def test_an_assumed_rate_is_said_by_every_command_and_once_for_a_folder(run, robot):
    for name in "abcd":
        write_motion(f"in/{name}.csv", waving(robot), robot, "bones-csv")
    note = "120 fps is assumed: --fps gives another"
    assert note in run("check in/a.csv")[1]
    for command in ("convert", "retarget"):
        assert note in run(f"{command} in/a.csv -o a.npz")[2]
    assert not run("convert in/a.csv --fps 120 -o a.npz")[2]
    errors = run("convert in --to beyondmimic-npz -o out -j 1")[2]
    assert (errors.count(note), errors.count("in/c.csv and 1 more")) == (1, 2)
    assert "Isaac Lab's; for mjlab, use --to mjlab-npz" in errors


def test_check_finds_a_seam(run, robot):
    motion = waving(robot)
    motion.qpos[15:, -1] += 0.1
    write_motion("joined.npz", motion, robot)
    jump = json.loads(run("check joined.npz --json")[1])["seams"]["jump_rad"]
    assert (jump["joint"], jump["time_s"]) == ("right_wrist_yaw_joint", 0.6)
    assert jump["value"] == pytest.approx(0.1, abs=0.01)


def test_a_folder_is_mirrored_and_a_bad_file_stops_nothing(run, robot, tmp_path):
    for name, format in {"a.csv": "lafan-csv", "a.npz": "npz", "more/b.1": "sonic"}.items():
        write_motion(f"in/{name}", waving(robot), robot, format)
    (tmp_path / "in/bad.npz").write_text("not an archive")
    (tmp_path / "in/notes.txt").write_text("not a motion")
    status, out, errors = run("convert in --format lafan-csv --fps 60 -o in/out -j 2")
    assert (status, out) == (2, "wrote 3 of 4 files\n")
    assert "in/bad.npz: it is not an npz file" in errors
    written = {str(f.relative_to(tmp_path)): f for f in tmp_path.glob("in/out/**/*") if f.is_file()}
    assert {name: read_motion(file, robot).motion.fps for name, file in written.items()} == {
        "in/out/a.csv.npz": 60,
        "in/out/a.npz.npz": 25,
        "in/out/more/b.1.npz": 50,
    }


def test_check_lists_a_folder_and_exits_with_its_worst(run, robot, overbent):
    write_motion("in/bent.npz", overbent, robot)
    write_motion("in/wave.npz", waving(robot), robot)
    status, out, _ = run("check in --json -j 1")
    assert (status, [report["passed"] for report in json.loads(out)]) == (1, [False, True])


def test_render_draws_a_motion_beside_another(run, robot, tmp_path):
    write_motion("wave.npz", waving(robot), robot, meta={"prompt": "wave"})
    (tmp_path / "human.bvh").write_text(BVH)
    assert run("render wave.npz --beside human.bvh --frames 2 --size 64x96 -o wave.png")[0] == 0
    assert (tmp_path / "wave.png").read_bytes()[16:24] == bytes([0, 0, 0, 128, 0, 0, 0, 192])


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("check wave.csv", "give --format"),
        ("check absent.npz", "no such file"),
        ("check human.bvh", "retarget"),
        ("check wave.csv --format ardy", "use one of ardy-csv"),
        ("check wave.csv --format ardy-csv --fps 0", "0 fps"),
        ("convert wave.csv --format ardy-csv -o wave.csv", "would be overwritten"),
        ("convert wave.csv --format ardy-csv -o wave.fbx", "end it in"),
        ("convert . -o wave.csv", "must be one too"),
        ("retarget wave.csv --format ardy-csv --profile wild -o a.csv", "unknown profile"),
        ("retarget wave.csv --format ardy-csv --start 9 -o a.csv", "the clip lasts"),
        ("retarget wave.csv --kinematic --loop -o a.csv", "drop --loop"),
        ("retarget human.bvh -o a.csv", "two legs and two arms"),
        ("retarget human.bvh --skeleton absent.yaml -o a.csv", "skeletons in absent.yaml"),
        ("render human.bvh -o a.avi", "mp4, gif, png"),
        ("render human.bvh --size 9x9 -o a.png", "--size is like"),
    ],
)
def test_unusable_input_exits_with_2_and_writes_nothing(line, cause, run, robot, tmp_path):
    write_motion("wave.csv", waving(robot), robot)
    (tmp_path / "human.bvh").write_text(BVH)
    before = {file: file.read_bytes() for file in tmp_path.iterdir()}
    status, _, errors = run(line)
    assert status == 2 and cause in errors
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before
