"""Models and clips under Unitree's controller, in closed loop with its stand-in."""

import numpy as np
import pytest
from rigs import studio

from motion_gen.core.errors import Refused
from motion_gen.core.intent import Intent
from motion_gen.core.joints import JOINTS
from motion_gen.core.motion import Motion
from motion_gen.core.planar import Pose2
from motion_gen.formats import write_motion
from motion_gen.formats.script import Script, Step
from motion_gen.sim.simulated_robot import Conditions
from motion_gen.stream.rig.trials import Case, run_trial

WAIST_PITCH = JOINTS.index("waist_pitch_joint")
SHOULDERS = [JOINTS.index(f"{side}_shoulder_pitch_joint") for side in ("left", "right")]


def simulated(text, **settings):
    unitree = studio("gentle", controller="unitree", **settings)
    trial = run_trial(unitree, Script([Step(Intent(text))]), Case(Conditions(), 0.0))
    assert not trial.failure
    return trial.measured, "; ".join(trial.notes)


def test_a_bow_is_made_with_the_waist_and_said_to_be():
    measured, said = simulated("take a bow", model="builtin")
    assert measured.joints[:, WAIST_PITCH].max() > 0.25
    assert "only waist, arms and travel" in said


def test_a_clip_that_walks_with_its_arms_out_has_them_drawn_in(tmp_path, robot):
    walk = studio().generate("walk forward for 3 s").motion
    clip = Motion.join(Motion.still(walk.qpos[0], 40), walk)
    clip.joints[:, SHOULDERS] = -1.4
    write_motion(tmp_path / "sleepwalk.npz", clip, robot)
    measured, said = simulated("sleepwalk", clips=str(tmp_path))
    assert "drawn in" in said and measured.joints[:, SHOULDERS].min() < -1.2
    went, wanted = (Pose2.of(each.qpos[-1]).x for each in (measured, clip))
    assert went == pytest.approx(wanted, rel=0.3)


def test_a_jump_is_refused_instead_of_being_left_out(tmp_path, robot):
    clip = Motion.still(robot.stand(), 75)
    clip.qpos[40:53, 2] += 0.2 * np.sin(np.linspace(0, np.pi, 13))
    write_motion(tmp_path / "leap.npz", clip, robot)
    with pytest.raises(Refused, match=r"Unitree's controller, a jump.* 1\.7 s of the clip"):
        studio("gentle", controller="unitree", clips=str(tmp_path)).generate("leap")
