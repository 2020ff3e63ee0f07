import imageio_ffmpeg
import numpy as np
import pytest
from PIL import Image
from samples import BVH, waving

from motion_gen.core.errors import InputError
from motion_gen.core.motion import Motion
from motion_gen.formats import read_motion
from motion_gen.sim.render import raster, render_strip, render_video


def test_the_rasteriser_agrees_with_a_test_of_every_pixel():
    rng = np.random.default_rng(0)
    x, y, depth, value = (
        rng.uniform([-9, -9, 1, 5], [49, 39, 3, 900], (3, 12, 4)).transpose(2, 0, 1).astype("f")
    )
    centres = np.stack([*np.meshgrid(np.arange(40) + 0.5, np.arange(30) + 0.5), np.ones((30, 40))])
    shares = np.einsum(
        "tca,ahw->cthw", np.linalg.inv(np.stack([x, y, x * 0 + 1]).transpose(2, 0, 1)), centres
    )
    inside = (shares >= 0).all(axis=0)
    depths = np.where(inside, np.einsum("ct,cthw->thw", depth, shares), np.inf)
    values = np.take_along_axis(np.einsum("ct,cthw->thw", value, shares), depths.argmin(0)[None], 0)
    wanted = np.where(inside.any(axis=0), values[0], raster.EMPTY)
    np.testing.assert_allclose(raster.nearest(x, y, depth, value, 40, 30), wanted, atol=1.01)
    np.testing.assert_array_equal(raster.covered(x, y, 40, 30), inside.any(axis=0))


def test_a_strip_shows_the_robot_at_its_height(robot, tmp_path):
    rising = Motion.still(robot.stand(), 2)
    rising.qpos[1, 2] += 0.2
    render_strip(rising, robot, tmp_path / "a.png", size=(120, 185))  # 1 cm a pixel
    stills = np.hsplit(np.asarray(Image.open(tmp_path / "a.png"), dtype=int)[:165], 2)
    # The robot is grey, and the floor and sky are blue.
    tops = [np.flatnonzero((np.ptp(still, axis=2) < 3).any(axis=1))[0] for still in stills]
    assert tops == pytest.approx([26, 6], abs=3)


def test_a_human_is_drawn_above_with_its_left_in_blue(robot, tmp_path):
    (tmp_path / "a.bvh").write_text(BVH)
    human = read_motion(tmp_path / "a.bvh", robot).motion
    render_strip(waving(robot), robot, tmp_path / "a.png", beside=human, frames=1)
    above, below = np.vsplit(np.asarray(Image.open(tmp_path / "a.png"), dtype=int), 2)
    blueness = above[..., 2] - above[..., 0]
    arm, leg = (np.argwhere(side > 80).mean(axis=0) for side in (blueness, -blueness))
    assert arm[0] < leg[0] and arm[1] > leg[1]
    assert np.ptp(below, axis=2).max() < 80


@pytest.mark.parametrize("name", ["-a: b.mp4", "a.GIF"])
def test_a_video_runs_in_real_time(name, robot, tmp_path):
    motion, path = waving(robot, 11).resampled(120), tmp_path / name
    route = np.array([[-9.0, -9], [0, 0], [9, 9]])
    render_video(motion, robot, path, size=(161, 91), captions=[(0.2, "wave")], floor_path=route)
    frames = imageio_ffmpeg.read_frames(path)
    assert next(frames)["size"] == (160, 90)
    assert len(list(frames)) == 11
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize("render", [render_strip, render_video])
def test_an_unknown_ending_is_refused(render, robot, tmp_path):
    with pytest.raises(InputError, match="ends in"):
        render(waving(robot), robot, tmp_path / "a.avi")
