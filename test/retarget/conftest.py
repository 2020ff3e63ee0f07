import numpy as np
import pytest

from motion_gen.core.intent import Velocity
from motion_gen.core.motion import Motion
from motion_gen.core.robot import sole_corners
from motion_gen.core.shapes import clearances
from motion_gen.generate.gait import Gait
from motion_gen.generate.gait.style import STYLES
from motion_gen.retarget import Retargeter
from motion_gen.safety.gate import Gate


@pytest.fixture(scope="session")
def retargeter(robot, limits):
    return Retargeter(robot, limits)


@pytest.fixture(scope="session")
def standing(robot):
    return Motion.still(robot.stand(), 8)


@pytest.fixture(scope="session")
def walk(robot, limits, retargeter):
    """A sound clip of eight steps."""
    gait, motion = Gait(robot, limits), Motion.still(robot.stand(), 32)
    for _ in range(8):
        step = gait.step(motion, Velocity(0.5, 0.0, 0.2), STYLES["walk"])
        motion = Motion.join(motion, retargeter.extend(motion, step))
    return motion[28:]


@pytest.fixture(scope="session")
def assert_sound(robot, limits):
    """Inside the limits, out of the floor and of itself, and not sliding."""

    def check(motion):
        assert Gate(robot, limits).check_motion(motion) is None
        links = robot.link_poses(motion.qpos)
        corners = sole_corners(*links)
        assert corners[..., 2].min() > -0.002
        assert clearances(robot, *links).min() > 0
        slides = np.linalg.norm(np.diff(corners[..., :2], axis=0), axis=-1).min(axis=-1) * 25
        assert slides[motion.contacts[1:] & motion.contacts[:-1]].mean() < 0.02

    return check
