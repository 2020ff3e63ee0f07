"""`generate` and `simulate` judge for a deployment: its config, controller, fence and map."""

import numpy as np
import pytest
from PIL import Image

from motion_gen.core.errors import InputError
from motion_gen.formats import read_motion
from motion_gen.formats.occupancy_map import read_map

MAP = "image: room.pgm\nresolution: 0.1\norigin: [-3, -2, 0]\nnegate: 0\n"
MAP += "occupied_thresh: 0.65\nfree_thresh: 0.196\n"


@pytest.fixture
def room(tmp_path):
    """7 by 6 m, with a wall at x = 1.2 to 1.4 m that ends at y = 0.6 m."""
    picture = np.full((60, 70), 254, np.uint8)
    picture[34:, 42:44], picture[0, 0] = 0, 205
    Image.fromarray(picture).save(tmp_path / "room.pgm")
    (tmp_path / "room.yaml").write_text(MAP)
    return tmp_path / "room.yaml"


@pytest.mark.parametrize("command", ["generate", "simulate"])
@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("squat", ["--controller", "unitree", "--profile", "full"], "beyond Unitree's controller"),
        ("walk forward 3 m", ["--controller", "external"], "fence: the goal's clearance"),
        ("walk backward", ["--fence", "2,0.9,2,2"], "fence"),
        ("walk forward", ["--map", "room.yaml"], "obstacle"),
        ("walk forward 1 m", ["--config", "robot.yaml"], "fence: the goal's clearance"),
        ("wave", ["--config", "robot.yaml"], "not one of the allowed prompts"),
    ],
)
def test_both_refuse_what_the_deployment_would(run, room, command, text, options, cause):
    room.with_name("robot.yaml").write_text(
        "/**: {ros__parameters: {controller: external, fence: {front: 1.2}, model: gait,"
        " allowed_prompts: [walk]}}"
    )
    status, said = run(command, text, *options, "-o", "a.csv")
    assert (status, cause in said) == (1, True), said


def test_generate_goes_round_the_map_s_wall(run, room):
    assert run("generate", "", "--goal", "2.6,0,0", "--map", room, "-o", "a.csv")[0] == 0
    assert np.loadtxt(room.with_name("a.csv"), delimiter=",")[:, 1].max() > 1.05


def test_no_default_overrides_the_config(run, tmp_path, robot):
    (tmp_path / "c.yaml").write_text(
        "/**: {ros__parameters: {seed: 7, profile: gentle, action_seconds: 1.0, payload: 2.5}}"
    )
    assert run("generate", "walk", "--config", "c.yaml", "-o", "a.npz")[0] == 0
    clip = read_motion(tmp_path / "a.npz", robot)
    assert (clip.meta["seed"], clip.meta["settings"]["profile"]) == (7, "gentle")
    assert clip.motion.seconds < 3
    assert (
        "seed 7, friction 0.8, payload 2.5 kg" in run("simulate", "walk", "--config", "c.yaml")[1]
    )


@pytest.mark.parametrize("fence", ["1,2", "wide", "-1"])
def test_a_fence_that_is_not_understood_is_an_error(run, fence):
    status, said = run("generate", "walk", "--fence", fence, "-o", "a.csv")
    assert (status, "fence" in said) == (2, True)


def test_a_map_is_read_with_its_first_row_at_the_bottom(room):
    cells, cell_m, origin = read_map(room)
    assert (cells[0, 42], cells[26, 42], cells[-1, 0], cell_m, origin) == (
        100,
        0,
        -1,
        0.1,
        (-3, -2, 0),
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (MAP.replace("room.pgm", "gone.pgm"), "gone.pgm"),
        (MAP.replace("resolution", "resolutoin"), "resolution"),
        (MAP + "mode: raw", "trinary"),
        ("[]", "not a map's YAML"),
    ],
)
def test_a_map_that_cannot_be_used_says_why(room, text, cause):
    room.write_text(text)
    with pytest.raises(InputError, match=cause):
        read_map(room)
