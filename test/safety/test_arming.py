"""Taking the robot over from its controller, and giving it back."""

from dataclasses import replace

import numpy as np
import pytest
from guard_parts import UPRIGHT, FakeBridge
from plans import EPOCH, WRIST, forked, gesture, plan

from motion_gen.core.errors import Refused
from motion_gen.core.joints import STAND
from motion_gen.core.rotations import euler_to_quat
from motion_gen.safety.active_limits import ActiveLimits
from motion_gen.safety.arming import Arming
from motion_gen.safety.buffer import TrajectoryBuffer
from motion_gen.safety.gate import Gate

PHASES = ("DISARMED", "WAKING", "ENGAGING", "ARMED", "DISARMING", "RELEASING", "DAMPING")


class Rig:
    def __init__(self, robot, limits):
        self.gate, self.buffer = Gate(robot, limits), TrajectoryBuffer(robot.stand(), EPOCH)
        self.bridge, self.restarts = FakeBridge(), []
        self.arming = Arming(
            self.gate,
            ActiveLimits(self.gate),
            self.buffer,
            self.bridge,
            lambda: self.restarts.append(self.buffer.epoch),
        )

    @property
    def phase(self):
        return self.arming.phase.name

    @property
    def steps(self):
        return [step for step, *_ in self.bridge.calls]

    def tick(self, frames=1, state=UPRIGHT, concern="", **changes):
        self.buffer.advance(self.buffer.now + frames)
        self.arming.advance(state and replace(state, **changes), concern)
        return self.phase

    def reach(self, phase):
        """By the way that a guard would. The step that would end the phase is left unanswered."""
        waits_for = {"WAKING": "wake", "ENGAGING": "engage", "RELEASING": "release"}
        self.bridge.answers[waits_for.get(phase, "damp")] = False
        if phase != "DISARMED":
            self.arming.arm()
            self.tick()
        if phase in ("DISARMING", "RELEASING"):
            self.arming.disarm("done")
        if phase == "RELEASING":
            self.tick()
        if phase == "DAMPING":
            self.arming.damp()
        assert self.phase == phase
        return self.arming


@pytest.fixture
def rig(robot, limits):
    return Rig(robot, limits)


@pytest.mark.parametrize("phase", PHASES)
def test_the_trajectory_may_leave_only_from_arming_until_the_robot_stands_again(rig, phase):
    arming = rig.reach(phase)
    assert arming.is_armed == (phase in ("ARMED", "DISARMING"))
    assert arming.is_settled == (phase in ("ARMED", "DISARMED"))


def test_the_controller_is_left_alone_until_arming_is_asked_for(rig):
    assert (rig.tick(), rig.steps) == ("DISARMED", [])


def test_it_wakes_the_controller_then_engages_it(rig):
    rig.bridge.answers.update(wake=False, engage=False)
    rig.arming.arm()
    assert rig.tick(50) == "WAKING"
    assert (rig.bridge.calls, rig.restarts) == ([("wake", 2.0)], [])
    rig.bridge.answers["wake"] = True
    assert (rig.tick(), rig.tick(), rig.restarts) == ("ENGAGING", "ENGAGING", [EPOCH + 1])
    rig.bridge.answers["engage"] = True
    assert (rig.tick(0.5), rig.tick()) == ("ARMED", "ARMED")
    assert rig.steps == ["wake"] * 2 + ["engage"] * 3
    _, trajectory, now = rig.bridge.calls[-1]
    assert (trajectory.start, now) == (52, 52.5)


def test_arming_drops_a_preview_and_holds_the_measured_pose(rig, robot):
    rig.buffer.accept(forked())
    rig.arming.arm()
    quat = euler_to_quat(0, 0.05, 2.0)
    assert rig.tick(joints=STAND + 0.02, orientation=1.01 * quat) == "ARMED"
    on_the_floor = robot.grounded(np.r_[0, 0, 0, quat, STAND + 0.02][None])
    assert np.allclose(rig.buffer.trajectory.motion.qpos, on_the_floor)


@pytest.mark.parametrize("side", ["lower", "upper"])
def test_a_joint_that_rests_on_its_stop_is_held_just_inside_it(rig, robot, limits, side):
    joints = STAND.copy()
    joints[WRIST - 7] = getattr(robot, side)[WRIST - 7]
    rig.arming.arm()
    assert rig.tick(joints=joints) == "ARMED"
    assert rig.buffer.trajectory.row(9)[WRIST] == getattr(limits, side)[WRIST - 7]


def test_it_does_not_arm_from_a_pose_that_is_no_stand(rig, robot):
    rig.arming.arm()
    assert rig.tick(joints=STAND + 1.5 * np.eye(29)[3]) == "RELEASING"
    assert rig.buffer.reason.startswith("cannot arm: end standing")
    assert (rig.buffer.trajectory.motion.qpos == robot.stand()).all()


def test_a_robot_that_gives_cause_for_concern_is_not_woken(rig):
    rig.arming.arm()
    assert rig.tick(concern="too hot") == "RELEASING"
    assert (rig.buffer.reason, rig.steps) == ("cannot arm: too hot", [])


def test_a_controller_may_be_silent_only_until_it_is_awake(rig):
    rig.reach("WAKING")
    assert rig.tick(state=None, concern="no state") == "WAKING"
    rig.bridge.answers["wake"] = True
    assert rig.tick(state=None, concern="no state") == "RELEASING"
    assert rig.buffer.reason == "cannot arm: no state"


def test_a_concern_while_engaging_gives_up(rig):
    rig.reach("ENGAGING")
    rig.bridge.answers["engage"] = True
    assert (rig.tick(concern="too hot"), rig.buffer.reason) == ("RELEASING", "cannot arm: too hot")


def test_a_concern_never_disarms(rig):
    rig.reach("ARMED")
    assert rig.tick(concern="too hot") == "ARMED"


@pytest.mark.parametrize("step", ["wake", "engage"])
def test_the_controllers_refusal_is_the_reason_and_arming_may_be_tried_again(rig, step):
    rig.bridge.answers[step] = Refused("wrong mode")
    rig.arming.arm()
    assert (rig.tick(), rig.tick()) == ("RELEASING", "DISARMED")
    assert rig.buffer.reason == "cannot arm: wrong mode"
    rig.bridge.answers[step] = True
    rig.arming.arm()
    assert (rig.tick(), rig.buffer.reason, rig.steps.count("wake")) == ("ARMED", "", 2)


@pytest.mark.parametrize("sign", [1, -1])
def test_it_waits_until_every_joint_is_still(rig, sign):
    rig.arming.arm()
    assert rig.tick(joint_velocities=sign * 0.601 * np.eye(29)[5]) == "WAKING"
    assert rig.tick(joint_velocities=sign * 0.6 * np.eye(29)[5]) == "ARMED"
    assert rig.steps == ["wake", "engage"]


def test_it_waits_three_seconds_for_that_at_each_try(rig):
    restless = replace(UPRIGHT, joint_velocities=np.ones(29))
    for _ in range(2):
        rig.arming.arm()
        phases = [rig.tick(frames, restless) for frames in (100, 75, 0.5, 1)]
        assert phases == ["WAKING", "WAKING", "RELEASING", "DISARMED"]
        assert rig.buffer.reason == "cannot arm: the robot is not at rest"


def test_each_arming_sets_the_limits_of_the_hardware_that_it_finds(rig, limits):
    for mode_machine, hip_speed in ((11, 18.0), (5, limits.joint_speed[0])):
        rig.arming.arm()
        rig.tick(mode_machine=mode_machine)
        assert rig.gate.limits.joint_speed[0] == hip_speed
        rig.arming.disarm("")
        assert (rig.tick(), rig.tick()) == ("RELEASING", "DISARMED")


@pytest.mark.parametrize("phase", ["WAKING", "ENGAGING", "ARMED"])
def test_arming_again_changes_nothing(rig, phase):
    rig.reach(phase).arm()
    assert rig.phase == phase


@pytest.mark.parametrize("phase", ["DISARMING", "RELEASING", "DAMPING"])
def test_it_does_not_arm_while_it_lets_go(rig, phase):
    with pytest.raises(Refused, match="still disarming"):
        rig.reach(phase).arm()


def test_disarming_first_reaches_the_stand_and_then_waits_for_the_controller(rig):
    rig.reach("ARMED")
    rig.bridge.answers["release"] = False
    rig.buffer.accept(plan(gesture()))
    rig.arming.disarm("enough")
    assert rig.buffer.is_braking
    assert (rig.tick(20), "release" in rig.steps) == ("DISARMING", False)
    assert (rig.tick(), rig.tick()) == ("RELEASING", "RELEASING")
    rig.bridge.answers["release"] = True
    assert (rig.tick(), rig.buffer.reason) == ("DISARMED", "enough")


@pytest.mark.parametrize("call", ["cancel", "disarm"])
@pytest.mark.parametrize("phase", ["WAKING", "ENGAGING"])
def test_arming_can_be_called_off(rig, phase, call):
    getattr(rig.reach(phase), call)("no")
    assert (rig.phase, rig.buffer.reason) == ("RELEASING", "no")


@pytest.mark.parametrize("phase", ["DISARMED", "ARMED", "DISARMING", "RELEASING", "DAMPING"])
def test_there_is_nothing_to_call_off_in_any_other_phase(rig, phase):
    rig.reach(phase).cancel("no")
    assert rig.phase == phase and rig.buffer.reason != "no"


@pytest.mark.parametrize("phase", PHASES[:-1])
def test_damping_begins_at_once_in_any_phase(rig, phase):
    arming = rig.reach(phase)
    rig.buffer.advance(50)
    arming.damp()
    assert (rig.phase, rig.bridge.calls[-1]) == ("DAMPING", ("damp", 2.0))


@pytest.mark.parametrize(("answer", "reason"), [(True, "damped"), (Refused("unseen"), "unseen")])
def test_damping_is_reported_as_done_only_once_it_is_confirmed(rig, answer, reason):
    rig.reach("DAMPING")
    assert (rig.tick(49), rig.bridge.calls[-1]) == ("DAMPING", ("damp", 2.0))
    rig.bridge.answers["damp"] = answer
    assert (rig.tick(), rig.buffer.reason) == ("DISARMED", reason)


def test_a_second_call_to_damp_leaves_the_first_to_be_confirmed(rig):
    rig.reach("DAMPING").damp()
    assert rig.steps.count("damp") == 1


def test_a_controller_that_cannot_damp_stays_armed(rig):
    rig.reach("ARMED")
    rig.bridge.answers["damp"] = Refused("it cannot")
    with pytest.raises(Refused, match="it cannot"):
        rig.arming.damp()
    assert rig.phase == "ARMED"
