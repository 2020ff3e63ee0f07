"""The bridge to Unitree's stock controller against its stand-in, on a virtual clock."""

import numpy as np
import pytest
from bridge_parts import ELBOW, Puppet, still, walking, waving

from motion_gen.bridge.settings import UnitreeSettings
from motion_gen.bridge.unitree import UnitreeBridge
from motion_gen.bridge.unitree.messages import (
    GET_FSM,
    SET_FSM,
    SET_VELOCITY,
    ArmCommand,
    Reply,
    low_cmd_crc,
    motor_table,
    pressed,
)
from motion_gen.bridge.unitree.walking import walking_velocity
from motion_gen.core.errors import InputError, Refused
from motion_gen.core.joints import FPS, JOINTS
from motion_gen.core.motion import Motion
from motion_gen.core.plan import Trajectory
from motion_gen.core.planar import Pose2
from motion_gen.core.settings import parse
from motion_gen.generate.gait import STYLES
from motion_gen.safety.unitree_limits import check
from motion_gen.sim.simulated_robot import SimulatedRobot
from motion_gen.sim.stand_ins.unitree import UnitreeStandIn

SETTINGS = UnitreeSettings()


class Recorder(UnitreeStandIn):
    def __init__(self, *parts):
        super().__init__(*parts)
        self.requests, self.commands, self.deaf_to = [], [], ()

    def request(self, api_id, parameter):
        self.requests.append((api_id, parameter))
        if api_id not in self.deaf_to:
            super().request(api_id, parameter)

    def command_arms(self, command, halfway=None):
        self.commands.append(command)
        super().command_arms(command)

    def asked(self, api_id):
        return [parameter for asked, parameter in self.requests if asked == api_id]


class Rig:
    def __init__(self, robot, body=None):
        self.body = body or Puppet(robot.stand())
        self.g1 = Recorder(self.body, robot)
        self.bridge = UnitreeBridge(SETTINGS, robot, self.g1)
        self.now, self.trajectory = 0, still(robot.stand())

    def tick(self):
        self.g1.advance(1 / FPS)
        self.now += 1
        self.state = self.bridge.poll(self.now / FPS)

    def until(self, step):
        self.tick()
        while not step():
            self.tick()

    def arm(self):
        self.until(lambda: self.bridge.wake(self.now / FPS))
        self.until(lambda: self.bridge.engage(self.trajectory, self.now))
        return self

    def run(self, frames):
        for _ in range(frames):
            self.tick()
            self.bridge.send(self.trajectory.since(self.now), self.now)


def posed(robot, ground=True, walk=None, frames=30, **angles):
    """A stand, or a walk, with the named joints moved all along."""
    motion = Motion.still(robot.stand(), frames) if walk is None else walk.motion[np.s_[:]]
    qpos = motion.qpos.copy()
    for stem, angle in angles.items():
        qpos[:, [7 + i for i, name in enumerate(JOINTS) if stem in name]] += angle
    return Trajectory.of(0, Motion(robot.grounded(qpos) if ground else qpos, motion.contacts))


@pytest.fixture(scope="module")
def walk(robot):
    return walking(robot)


def test_the_crc_matches_unitrees():
    table = np.zeros((35, 5))
    assert low_cmd_crc(0, [0] * 35, table) == 0xFE172F9F
    table[:29, 4] = 8
    assert low_cmd_crc(5, [1] * 29 + [0] * 6, table) == 0xE61896D2


def test_waist_and_arms_are_commanded_in_their_own_slots_and_never_the_legs():
    table = motor_table(ArmCommand(0.25, np.arange(29.0), -np.arange(29.0)))
    assert not table[:12].any() and not table[30:].any()
    assert table[12:29, 0].tolist() == (-table[12:29, 1]).tolist() == list(range(12, 29))
    assert (table[12:29, 3:] > 0).all()
    assert table[29].tolist() == [0.25, 0, 0, 0, 0]


@pytest.mark.parametrize(("button", "word"), [("R1", 0x0001), ("Select", 0x0008), ("B", 0x0200)])
def test_the_remotes_buttons(button, word):
    assert pressed(b"\xff\xff" + word.to_bytes(2, "little") + bytes(36), button)
    assert not pressed(b"\xff\xff" + (0xFFFF ^ word).to_bytes(2, "little") + bytes(36), button)


def test_nothing_is_sent_while_disarmed(robot):
    rig = Rig(robot)
    for _ in range(30):
        rig.tick()
    assert rig.bridge.hand_back()
    rig.bridge.close()
    assert rig.g1.requests == rig.g1.commands == []


def test_the_arms_are_taken_on_the_measured_pose_and_handed_back_slowly(robot):
    rig = Rig(robot)
    rig.trajectory = still(robot.stand() + 0.1 * np.eye(36)[7 + ELBOW])
    rig.arm().run(5)
    rig.until(rig.bridge.hand_back)
    weights = [command.weight for command in rig.g1.commands]
    assert (weights[0], weights[-1]) == (1, 0)
    assert np.abs(np.diff(weights)).max() < 0.021
    assert all((c.joints == rig.trajectory.row(0)[7:]).all() for c in rig.g1.commands)
    assert {api_id for api_id, _ in rig.g1.requests} == {GET_FSM}


def test_arming_does_not_move_arms_that_a_dead_guard_left_raised(robot):
    rig = Rig(robot)
    rig.trajectory = still(robot.stand() - np.eye(36)[7 + ELBOW])
    rig.arm().run(5)
    raised, rig.bridge = rig.body.qpos[7 + ELBOW], UnitreeBridge(SETTINGS, robot, rig.g1)
    rig.until(lambda: rig.bridge.wake(rig.now / FPS))
    for _ in range(2 * FPS):
        rig.bridge.engage(rig.trajectory, rig.now)
        rig.tick()
        assert rig.body.qpos[7 + ELBOW] == pytest.approx(raised)


def test_the_arms_follow_and_nothing_walks(robot):
    rig = Rig(robot).arm()
    rig.trajectory = waving(robot.stand(), rig.now, 40)
    assert rig.bridge.check(rig.trajectory) is None
    for _ in range(50):
        rig.run(1)
        assert rig.g1.arms.joints == pytest.approx(rig.trajectory.row(rig.now)[7:])
    assert rig.g1.asked(SET_VELOCITY) == []
    assert rig.state.following == range(12, 29)


def test_after_a_frozen_guard_the_arms_catch_up_without_a_jump(robot):
    rig = Rig(robot).arm()
    rig.trajectory = waving(robot.stand(), rig.now, 60, swing=0.7)
    rig.run(14)
    rig.now += 20
    rig.run(40)
    elbow = [command.joints[ELBOW] for command in rig.g1.commands]
    assert np.abs(np.diff(elbow)).max() * FPS == pytest.approx(SETTINGS.arm_speed)
    assert elbow[-1] == robot.stand()[7 + ELBOW]


@pytest.mark.parametrize("velocity", [(0.4, 0, 0), (-0.2, 0, 0), (0, 0.15, 0), (0.3, 0, -0.5)])
def test_the_requests_add_up_to_the_walk(robot, velocity):
    trajectory, place = walking(robot, velocity), Pose2()
    assert check(trajectory, robot, SETTINGS) is None
    for frame in range(-10, trajectory.end + 10):
        place @= Pose2(*np.array(walking_velocity(trajectory, frame, robot, SETTINGS)) / FPS)
    assert place == pytest.approx(Pose2.of(trajectory.motion.qpos[-1]), abs=0.06)


def test_requests_stay_within_the_settings(robot):
    trajectory = walking(robot, (0.5, 0.1, 0.6))
    slow = UnitreeSettings(walk_speed=0.2, turn_rate=0.3)
    asked = np.array([walking_velocity(trajectory, frame, robot, slow) for frame in range(100)])
    assert np.hypot(*asked[:, :2].T).max() == pytest.approx(0.2)
    assert asked[:, 2].max() == pytest.approx(0.3)


def test_the_simulated_robot_walks_and_stops_by_expiry_when_the_guard_dies(robot):
    rig = Rig(robot, SimulatedRobot(robot)).arm()
    rig.trajectory = walking(robot, seconds=6, start=rig.now)
    rig.run(3 * FPS)
    assert rig.state.trouble == "" and rig.body.qpos[0] > 0.4
    assert {request["duration"] for request in rig.g1.asked(SET_VELOCITY)} == {0.3}
    rig.g1.advance(0.32)
    assert not any(rig.g1.velocity)
    rig.g1.advance(3)
    assert not rig.body.fallen and np.abs(rig.body.qvel[:2]).max() < 0.1


def test_a_walk_ends_with_one_zero_and_then_silence(robot):
    rig = Rig(robot).arm()
    rig.trajectory = walking(robot, seconds=1, start=rig.now)
    rig.run(len(rig.trajectory.motion) + 30)
    moving = [any(request["velocity"]) for request in rig.g1.asked(SET_VELOCITY)]
    assert moving[-2:] == [True, False]


def test_motion_that_needs_the_legs_otherwise_is_refused(robot, walk):
    jump = posed(robot)
    jump.motion.qpos[10:15, 2] += 0.1
    lean = posed(robot, hip_pitch=-0.4)
    lean.motion.qpos[:, 3:7] = np.cos(0.2), 0, np.sin(0.2), 0
    cases = {
        "crouch": posed(robot, hip_pitch=-0.6, knee=1.2, ankle_pitch=-0.6),
        "lean": Trajectory.of(0, Motion(robot.grounded(lean.motion.qpos), lean.motion.contacts)),
        "jump": jump,
        "lift": walking(robot, (0.2, 0, 0), style=STYLES["march"]),
        "time in the air": posed(
            robot, left_hip_pitch=-0.45, left_knee=0.9, left_ankle_pitch=-0.45
        ),
        "stride": posed(robot, left_hip_roll=0.4, right_hip_roll=-0.4),
        "speed": waving(robot.stand(), 0, 40, swing=0.9, period=20),
        "bend while walking": posed(robot, walk=walk, waist_pitch=0.3),
        "reach while walking": posed(robot, walk=walk, shoulder_pitch=-1.5),
    }
    for name, trajectory in cases.items():
        assert check(trajectory, robot, SETTINGS).check.endswith(f", {name}")
    assert check(posed(robot, waist_pitch=0.3, shoulder_pitch=-1.5), robot, SETTINGS) is None
    assert "walking speed" in check(walk, robot, UnitreeSettings(walk_speed=0.3)).check
    turn = walking(robot, (0, 0, 0.6))
    assert "turn rate" in check(turn, robot, UnitreeSettings(turn_rate=0.3)).check


def test_arming_reads_the_mode_back_and_never_sets_it(robot):
    rig = Rig(robot)
    rig.g1.fsm = 500
    with pytest.raises(Refused, match=r"FSM 500, not 501.*unitree\.walking_fsm"):
        rig.arm()
    assert rig.g1.commands == rig.g1.asked(SET_FSM) == []
    rig.bridge = UnitreeBridge(UnitreeSettings(walking_fsm=500), robot, rig.g1)
    rig.arm()


@pytest.mark.parametrize("fsm", [0, 1, 4, 801, 802])
def test_a_mode_that_is_not_known_to_walk_is_never_offered_as_the_setting(robot, fsm):
    rig = Rig(robot)
    rig.g1.fsm = fsm
    with pytest.raises(Refused, match=f"FSM {fsm}") as refusal:
        rig.arm()
    assert "walking_fsm" not in str(refusal.value)


def test_the_running_mode_cannot_be_set_as_the_walking_mode():
    with pytest.raises(InputError, match="ignores velocity requests"):
        parse(UnitreeSettings, {"walking_fsm": 802})


@pytest.mark.parametrize("replies", [[], [Reply(GET_FSM, 0, "{")], [Reply(GET_FSM, 7301, "")]])
def test_a_service_that_does_not_answer_is_named(robot, replies):
    rig = Rig(robot)
    rig.g1.replies = lambda: replies
    with pytest.raises(Refused, match=r"unitree\.service"):
        rig.arm()


def test_a_change_of_mode_frees_the_arms_until_it_is_armed_again(robot):
    rig = Rig(robot).arm()
    for fsm in (3, 501):
        rig.g1.fsm = fsm
        rig.run(10)
        assert "FSM 3" in rig.state.trouble and rig.g1.arms.weight == 0
    assert rig.bridge.hand_back()
    rig.arm().run(1)
    assert (rig.state.trouble, rig.g1.arms.weight) == ("", 1)


def test_requests_that_are_taken_while_nothing_moves_are_trouble(robot):
    rig = Rig(robot).arm()  # a puppet reports no joint velocity
    rig.trajectory = walking(robot, seconds=4, start=rig.now)
    rig.run(2 * FPS)
    assert rig.state.trouble == ""
    rig.run(FPS)
    assert "does not walk" in rig.state.trouble


def test_a_refused_walk_is_trouble_for_a_while(robot):
    rig = Rig(robot).arm()
    rig.g1._replies.append(Reply(SET_VELOCITY, 7301, ""))
    rig.run(1)
    assert "7301" in rig.state.trouble
    rig.run(2 * FPS)
    assert rig.state.trouble == ""


def test_damp_is_repeated_until_it_is_read_back(robot):
    rig = Rig(robot).arm()
    rig.g1.deaf_to = (SET_FSM,)
    assert not rig.bridge.damp(rig.now / FPS)
    rig.tick()
    assert (rig.body.fallen, rig.g1.arms.weight) == (False, 0)
    rig.g1.deaf_to = ()
    rig.until(lambda: rig.bridge.damp(rig.now / FPS))
    rig.g1.requests.clear()
    rig.tick()
    assert rig.body.fallen and rig.g1.requests == []


@pytest.mark.parametrize(
    ("deaf_to", "why"), [((SET_FSM,), "still in FSM 501"), ((SET_FSM, GET_FSM), "does not report")]
)
def test_an_earlier_damp_does_not_confirm_one_that_is_ignored(robot, deaf_to, why):
    rig = Rig(robot)
    rig.until(lambda: rig.bridge.damp(rig.now / FPS))
    rig.g1.fsm, rig.g1.deaf_to = 501, deaf_to  # the operator has stood it up
    with pytest.raises(Refused, match=f"not confirmed.*{why}"):
        rig.until(lambda: rig.bridge.damp(rig.now / FPS))
