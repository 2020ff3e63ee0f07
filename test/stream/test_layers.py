"""What the arms do whatever the legs do: layers, held poses, reaches and a box."""

from pathlib import Path

import numpy as np
import pytest
from rigs import armed, stands, studio

from motion_gen.core.errors import Refused
from motion_gen.core.intent import Velocity
from motion_gen.core.joints import ARMS, HANDS, STAND
from motion_gen.core.markers import MarkerKind, hand_excursions
from motion_gen.formats.script import Script
from motion_gen.formats.script_step import step_of
from motion_gen.sim.simulated_robot import Conditions
from motion_gen.stream.rig.trials import Case, run_trial


def script(*entries):
    return [step_of(entry, Path()) for entry in entries]


def test_a_carried_pose_lasts_through_goals_and_waits_until_it_is_released(robot):
    steps = script({"text": "carry a tray", "goal": [0.8, 0, 0]}, {"wait": 1.5}, "release")
    made = studio().generate(*steps)
    released = [m.frame for m in made.markers if m.kind is MarkerKind.STEP_START][-1]
    out = hand_excursions(made.motion.joints, robot)
    assert out[50].min() > 0.2
    assert np.ptp(made.motion.joints[50:released, 12:], axis=0).max() < 0.05
    assert out[-1].max() < 0.01


def test_a_gesture_is_laid_over_a_walk_and_leaves_the_other_arm_to_it(robot):
    made = studio(model="builtin").generate("walk 1.5 m while waving your left hand")
    out = hand_excursions(made.motion.joints, robot).max(axis=0)
    assert made.motion.qpos[-1, 0] == pytest.approx(1.5, abs=0.03)
    assert (out[0] > 0.4, out[1] < 0.25) == (True, True)
    assert {m.name for m in made.markers if m.kind is MarkerKind.PEAK} == {"left"}


def test_a_held_pose_outlasts_its_command_driving_and_a_stop():
    rig, arm = armed(model="builtin"), slice(7 + ARMS[1].start, None)
    assert rig.perform(script({"hold": "raise your right hand"})).succeeded
    held, first = rig.references[-1][arm], len(rig.references)
    for _ in range(5):
        rig.planner.velocity(Velocity(0.3))
        rig.run(0.2)
    rig.guard.stop("asked")
    assert stands(rig)
    assert np.abs(held - STAND[ARMS[1]]).max() > 1
    assert np.abs(np.array(rig.references)[first:, arm] - held).max() < 0.05
    assert "right" in rig.planner.status().layer
    assert rig.perform(script("lower your arms")).succeeded
    assert rig.references[-1][7:] == pytest.approx(STAND, abs=0.05)
    assert rig.planner.status().layer == ""


def test_a_pose_is_not_forgotten_before_its_release_is_played():
    rig = armed()
    rig.planner.perform(script("hold a tray", {"release": True, "at": 4}), lambda outcome: None)
    rig.run(3)
    rig.guard.stop("asked")
    assert stands(rig)
    assert rig.planner.status().layer == "carry a tray"


def test_a_sentence_carries_on_with_what_it_carries(robot):
    made = studio().generate("carry a tray, then turn left")
    assert hand_excursions(made.motion.joints[50:], robot).min() > 0.2


def test_a_gesture_can_be_asked_of_a_robot_that_is_being_driven(robot):
    rig = armed(model="builtin")
    for turn in range(10):
        rig.planner.velocity(Velocity(0.3))
        if turn == 2:
            rig.planner.text("wave your left hand")
        rig.run(0.2)
    assert hand_excursions(np.array(rig.references)[:, 7:], robot)[:, 0].max() > 0.3
    assert (rig.planner.status().state, rig.planner.status().refusals) == ("moving", 0)


@pytest.mark.parametrize(
    ("entries", "cause"),
    [
        ([{"text": "walk 1 m", "layer": "squat"}], "needs the legs"),
        ([{"text": "bow", "layer": "wave"}], "needs the arms"),
        ([{"reach": {"left_hand": [1, 0, 0.2]}}], "out of reach"),
        ([{"put_down": [1, 0, 0.9, 0]}], "no box"),
        ([{"pick_up": [1, 0, 0.9, 0]}, "wave"], "step 2: its hands are carrying a box"),
        ([{"pick_up": [1, 0, 0.9, 0]}, "lower your arms"], "say release"),
    ],
)
def test_what_the_arms_cannot_do_is_refused(entries, cause):
    with pytest.raises(Refused, match=cause):
        studio(model="builtin").generate(*script(*entries))


def test_a_constraints_hand_target_is_met_by_the_simulated_robots_own_hand(robot):
    rig = armed()
    outcome = rig.perform(script({"constraints": [{"time": 1.2, "left_hand": [0.3, 0.2, 1.0]}]}))
    wrists = robot.link_poses(np.array(rig.measured))[0][:, HANDS[0]]
    assert (outcome.kind, outcome.hand_error < 0.03) == ("arrived", True)
    assert np.linalg.norm(wrists - (0.3, 0.2, 1.0), axis=1).min() < 0.03


def test_a_box_is_picked_up_carried_and_put_down():
    steps = script({"pick_up": [0.37, 0, 0.9, 0]}, {"put_down": [0.4, 0.1, 0.85, 0]})
    trial = run_trial(studio(), Script(steps), Case(Conditions(), 0.0))
    kinds = [marker.kind for marker in trial.markers if marker.kind.value in ("grasp", "release")]
    assert (trial.failure, kinds) == ("", [MarkerKind.GRASP, MarkerKind.RELEASE])
    assert trial.box_errors == [pytest.approx(0, abs=0.05)]
