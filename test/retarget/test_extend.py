from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest

from motion_gen.core.errors import Refused
from motion_gen.core.joints import FEET, HANDS, JOINTS, LINKS, PELVIS, STAND
from motion_gen.core.limits import Limits
from motion_gen.core.motion import Motion
from motion_gen.core.planar import Pose2
from motion_gen.core.poses import Poses
from motion_gen.core.robot import sole_corners
from motion_gen.core.rotations import euler_to_quat
from motion_gen.core.shapes import clearances
from motion_gen.retarget import Retargeter
from motion_gen.safety.gate import Gate


def held(robot, frames=20, **angles):
    row = robot.stand()
    for name, angle in angles.items():
        row[7 + JOINTS.index(f"{name}_joint")] = angle
    return Poses.of(Motion.still(robot.grounded(row[None])[0], frames), robot)


def errors(robot, motion, poses):
    return np.linalg.norm(robot.link_poses(motion.qpos)[0] - poses.positions, axis=-1)


def streamed(retargeter, history, poses, chunk):
    for first in range(0, len(poses), chunk):
        history = Motion.join(history, retargeter.extend(history, poses[first : first + chunk]))
    return history


def test_a_stand_stays_as_it_is(robot, retargeter, standing):
    motion = retargeter.extend(standing, held(robot))
    assert np.abs(motion.qpos - robot.stand()).max() < 1e-6


def test_a_held_pose_is_reached_and_then_kept_still(robot, retargeter, standing):
    poses = held(robot, 30, left_shoulder_pitch=-1.2, left_elbow=0.2, waist_yaw=0.4)
    motion = retargeter.extend(standing, poses)
    assert errors(robot, motion, poses)[8:].max() < 0.005
    assert np.abs(np.diff(motion.qpos[-5:], axis=0)).max() < 1e-4


@pytest.mark.parametrize("chunk", [1, 3, 8, 60])
def test_a_sound_motion_passes_through_in_chunks_of_any_size(robot, retargeter, walk, chunk):
    motion = streamed(retargeter, walk[:2], Poses.of(walk[2:], robot), chunk)
    assert errors(robot, motion, Poses.of(walk, robot)).max() < 0.004


def test_feet_and_pelvis_win_over_wrong_legs(robot, retargeter, walk):
    poses = Poses.of(walk[2:], robot)
    poses.positions[:, LINKS.index("left_knee_link")] += 0.04
    rough = replace(poses, joints=np.c_[np.tile(STAND[:12], (len(poses), 1)), poses.joints[:, 12:]])
    motion = retargeter.extend(walk[:2], rough)
    assert errors(robot, motion, poses)[:, [PELVIS, *FEET]].max() < 0.002


def test_planted_feet_stay_where_they_are(robot, retargeter, standing):
    drifting = [held(robot, 1).moved(Pose2(0.03 + t / 500, 0, t / 200)) for t in range(20)]
    motion = streamed(retargeter, standing, Poses.join(*drifting), 4)
    corners = sole_corners(*robot.link_poses(motion.qpos))
    assert np.abs(corners - corners[0]).max() < 0.001
    assert motion.qpos[-1, 0] == pytest.approx(0.068, abs=0.002)


@pytest.mark.parametrize("chunk", [8, 60])
def test_an_offset_fades_as_the_feet_swing(robot, retargeter, walk, assert_sound, chunk):
    poses = Poses.of(walk[2:], robot).moved(Pose2(0.04, 0.02, 0.0))
    motion = streamed(retargeter, walk[:2], poses, chunk)
    assert_sound(motion)
    assert errors(robot, motion[2:], poses)[-20:].max() < 0.004


def test_an_insisted_hand_wins(robot, retargeter, standing):
    poses = held(robot)
    poses.positions[:, HANDS[1]] = (0.42, -0.1, 1.05)
    assert errors(robot, retargeter.extend(standing, poses), poses)[-1, HANDS[1]] > 0.05
    poses.insistence[:, HANDS[1]] = 1.0
    missed = errors(robot, retargeter.extend(standing, poses), poses)[-1]
    assert missed[HANDS[1]] < 0.01
    assert missed[FEET].max() < 0.001


def test_an_arm_stays_out_of_the_body_and_comes_back(robot, retargeter, standing):
    through = held(robot, left_shoulder_roll=-0.3, left_shoulder_yaw=-1.2, left_elbow=0.2)
    assert clearances(robot, through.positions, through.rotations).min() < -0.05
    motion = retargeter.extend(standing, Poses.join(through, held(robot)))
    assert clearances(robot, *robot.link_poses(motion.qpos)).min() > 0
    assert np.abs(np.diff(motion.joints[15:20], axis=0)).max() < 0.02  # no chatter
    assert np.abs(motion.joints[-1] - STAND).max() < 0.005


def test_other_joints_make_up_for_one_at_its_limit(robot, limits, retargeter, standing):
    poses = held(robot, left_shoulder_pitch=-1.0, left_wrist_pitch=2.0)
    clamped = np.r_[robot.stand()[:7], poses.joints[-1].clip(limits.lower, limits.upper)]
    solved = retargeter.extend(standing, poses).qpos[-1]
    turns = robot.link_poses(np.array([clamped, solved]))[1][:, HANDS[0]]
    by_clamping, by_solving = np.linalg.norm(turns - poses.rotations[-1, HANDS[0]], axis=(1, 2))
    assert by_solving < 0.9 * by_clamping


@pytest.mark.parametrize("profile", ["full", "gentle"])
@pytest.mark.parametrize("seed", range(6))
def test_wild_poses_never_cross_a_joint_or_pelvis_limit(robot, standing, profile, seed):
    limits, random = Limits.of(robot, profile), np.random.default_rng(seed)
    places = random.uniform((-1, -1, 0), (1, 1, 1.6), (12, 3))
    quats = euler_to_quat(*random.uniform(-3, 3, (3, 12)))
    rows = np.c_[places, quats, random.uniform(-4, 4, (12, 29))].repeat(seed + 1, axis=0)
    poses = Poses.of(Motion(rows, random.random((len(rows), 2)) < 0.5), robot)
    motion = streamed(Retargeter(robot, limits), standing, poses, 5)
    hard = replace(limits, hand_speed=np.inf, foot_speed=np.inf, flight_height=np.inf)
    assert Gate(robot, hard).check_motion(motion) is None
    assert np.ptp(motion.joints, axis=0).max() > 1  # freezing would be within the limits too


def test_the_gentle_profile_slows_hands_and_feet(robot, standing, walk):
    limits = Limits.of(robot, "gentle").tightened(foot_speed=1.0)
    flung = held(robot, left_shoulder_pitch=-2.5, right_shoulder_roll=-1.5)
    cases = (standing, flung, HANDS, 1.5), (walk[:2], Poses.of(walk[2:], robot), FEET, 1.0)
    for history, poses, links, limit in cases:
        motion = streamed(Retargeter(robot, limits), history, poses, 8)
        ends = robot.link_poses(motion.qpos)[0][:, links]
        fastest = 25 * np.linalg.norm(np.diff(ends, axis=0), axis=-1).max()
        assert 0.85 * limit < fastest <= limit
        assert Gate(robot, limits).check_motion(motion) is None


def test_the_gentle_profile_keeps_a_foot_down(robot, standing):
    limits, poses = Limits.of(robot, "gentle"), held(robot)
    poses.positions[..., 2] += 0.1 * np.sin(np.linspace(0, np.pi, len(poses)))[:, None]
    poses.contacts[:] = False
    motion = streamed(Retargeter(robot, limits), standing, poses, 8)
    assert Gate(robot, limits).check_motion(motion) is None


def test_it_is_a_pure_function_even_across_threads(robot, retargeter, walk):
    poses = Poses.of(walk[10:50], robot)
    copy = poses[np.arange(len(poses))]
    with ThreadPoolExecutor(3) as pool:
        results = list(pool.map(lambda _: retargeter.extend(walk[:10], poses).qpos, range(6)))
    assert all(np.array_equal(result, results[0]) for result in results)
    assert np.array_equal(poses.positions, copy.positions)


def test_it_works_anywhere_on_the_floor(robot, retargeter, walk):
    far = walk.moved(Pose2(900.0, -400.0, 3.0))
    motion = retargeter.extend(far[:2], Poses.of(far[2:], robot))
    assert np.abs(motion.joints - walk.joints[2:]).max() < 0.01


@pytest.mark.parametrize("value", [np.nan, np.inf, 1e200])
def test_unusable_poses_are_refused(robot, retargeter, standing, value):
    poses = held(robot)
    poses.positions[3, 7, 1] = value
    with pytest.raises(Refused, match="not finite"):
        retargeter.extend(standing, poses)
