import numpy as np
import pytest

from motion_gen.core.errors import Refused, Unsafe
from motion_gen.core.joints import FEET, HANDS
from motion_gen.core.limits import Limits
from motion_gen.core.motion import Motion
from motion_gen.core.planar import Pose2
from motion_gen.core.poses import Poses
from motion_gen.retarget import Retargeter


def spikes(qpos, random):
    qpos[random.choice(len(qpos), 6), 7 + random.choice(29, 6)] += 1.5
    qpos[[0, 1, 40], :3] += (0.5, -0.3, 0.4)
    qpos[60:62, 3:7] = (0.0, 1.0, 0.0, 0.0)


def noise(qpos, random):
    qpos += random.normal(0, np.r_[[0.005] * 7, [0.04] * 29], qpos.shape)


def floating(qpos, random):
    qpos[:, 2] += 0.3


def sunken(qpos, random):
    qpos[:, 2] -= np.linspace(0.05, 0.1, len(qpos))


def dipping(qpos, random):
    qpos[:, 2] -= np.interp(np.arange(len(qpos)), [len(qpos) - 25, len(qpos) - 12], [0, 0.14])


def whole_turns(qpos, random):
    qpos[:, 7:] += 2 * np.pi * random.integers(-2, 3, qpos[:, 7:].shape)


def odd_quaternions(qpos, random):
    qpos[:, 3:7] *= random.choice([-1.2, 0.9], (len(qpos), 1))


def distance(robot, one, other):
    ours, theirs = (robot.link_poses(each.qpos)[0][:, HANDS + FEET] for each in (one, other))
    return np.linalg.norm(ours - theirs, axis=-1).mean()


def test_a_sound_clip_is_left_as_it_is(robot, retargeter, walk):
    assert distance(robot, retargeter.repair(walk), walk) < 0.002


@pytest.mark.parametrize(
    "damage", [spikes, noise, floating, sunken, dipping, whole_turns, odd_quaternions]
)
def test_damage_is_undone(robot, retargeter, walk, assert_sound, damage):
    qpos = walk.qpos.copy()
    damage(qpos, np.random.default_rng(0))
    repaired = retargeter.repair(Motion(qpos, walk.contacts))
    assert_sound(repaired)
    assert distance(robot, repaired, walk) < 0.02
    assert np.abs(repaired.joints - walk.joints).max() < 0.4


def test_angles_far_out_of_range_are_mended_or_refused(retargeter, walk, assert_sound):
    refusals = []
    for seed in range(8):
        qpos, random = walk.qpos[:50].copy(), np.random.default_rng(seed)
        qpos[:, 7 + random.choice(29, 3)] += random.choice([-2.5, 2.5], 3)
        try:
            assert_sound(retargeter.repair(Motion(qpos, walk.contacts[:50])))
        except Unsafe as refusal:
            refusals.append(refusal)
    assert len(refusals) <= 1


@pytest.mark.parametrize("fps", [12, 30, 120])
def test_timing_is_kept(robot, retargeter, walk, fps):
    repaired = retargeter.repair(walk.resampled(fps))
    assert repaired.fps == 25
    assert 0 <= len(walk) - len(repaired) <= 3
    assert distance(robot, repaired, walk[: len(repaired)]) < 0.15 / fps + 0.002


@pytest.mark.parametrize("frames", [1, 2, 3, 8])
def test_the_shortest_clips(retargeter, walk, frames):
    assert len(retargeter.repair(walk[30 : 30 + frames])) == frames


def test_refusals_say_why(robot, retargeter, walk):
    def refusal(qpos, by=retargeter):
        with pytest.raises(Refused) as caught:
            by.repair(Motion(qpos, walk.contacts[: len(qpos)]))
        return str(caught.value)

    climb = np.zeros(walk.qpos.shape)
    climb[:, 2] = np.linspace(0, 0.6, len(walk))
    assert "flat floor" in refusal(walk.qpos + climb)
    assert "no frames" in refusal(walk.qpos[:0])
    assert "frame 7" in refusal(np.where(np.arange(len(walk))[:, None] == 7, np.nan, walk.qpos))
    assert "degrees" in refusal(np.c_[walk.qpos[:, :7], np.degrees(walk.joints)])
    slow = Retargeter(robot, Limits.of(robot).tightened(speed=0.2))
    assert "cannot be followed" in refusal(walk.qpos, slow)


def test_kimodo_clips_by_the_referee(robot, retargeter, shared, referee):
    paths = sorted((shared / "motion/generated/g1").glob("*.csv"))
    clips = {p.stem: Motion.from_qpos(np.loadtxt(p, delimiter=","), robot, 30) for p in paths}
    with pytest.raises(Refused, match="flat floor"):
        retargeter.repair(clips.pop("kimodo_07_text_terrain"))
    assert len(clips) == 12
    for name, source in clips.items():
        repaired = retargeter.repair(source)
        figures = referee.measure(repaired.qpos, 25)
        assert figures["limit_excess_rad"] == figures["lost"] == 0, name
        assert max(figures["floor_depth_m"], figures["self_overlap_m"]) <= 0.01, name
        assert figures["skate_m_s"] <= 0.02, name
        assert figures["peak_acceleration"] <= np.abs(np.diff(source.joints, 2, axis=0)).max() * 900
        assert distance(robot, repaired, source.resampled()) <= 0.03, name


def test_a_shuffling_turn_becomes_steps(robot, retargeter, assert_sound):
    turn = np.array([robot.stand(Pose2(0, 0, yaw)) for yaw in np.linspace(0, np.pi, 150)])
    repaired = retargeter.repair(Motion.from_qpos(turn, robot))
    assert_sound(repaired)
    assert np.abs(repaired.joints[:, [2, 8]]).max() < 0.6  # the legs do not wind up
    assert repaired.contacts.any(axis=1).all()
    assert not repaired.contacts.all(axis=0).any()


def test_feet_are_not_set_down_on_one_another(robot, retargeter, walk, assert_sound):
    poses = Poses.of(walk, robot)
    narrowing = np.linspace(0, 0.09, len(walk))[:, None, None] * [[-1], [1]]
    poses.positions[:, FEET] += narrowing * poses.rotations[:, FEET][..., 1]
    assert_sound(retargeter.repair(poses))
