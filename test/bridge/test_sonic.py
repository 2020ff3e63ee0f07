"""The SONIC bridge against its stand-in, on a virtual clock."""

import time
from dataclasses import replace

import numpy as np
import pytest
from bridge_parts import ELBOW, Puppet, free_ports, still, walking, waving

from motion_gen.bridge.settings import SonicSettings
from motion_gen.bridge.sonic import SonicBridge
from motion_gen.bridge.sonic.messages import Chunk, command_message, pose_message
from motion_gen.bridge.sonic.streamer import ChunkStreamer
from motion_gen.core.errors import InputError, Refused
from motion_gen.core.joints import FPS
from motion_gen.core.planar import Pose2
from motion_gen.core.state import RobotState
from motion_gen.sim.simulated_robot import SimulatedRobot
from motion_gen.sim.stand_ins.memory_transport import MemoryTransport
from motion_gen.sim.stand_ins.sonic import SonicStandIn
from motion_gen.sim.stand_ins.sonic_buffer import ReferenceBuffer, read_chunk, read_fields
from motion_gen.sim.stand_ins.sonic_pelvis import with_pelvis_position

SMOOTH_RAD = 0.05  # `waving` moves at most 0.045 rad from row to row


class Rig:
    def __init__(self, robot, rate=1.0, policy="default", body=None, lowstate=None):
        self.stand, self.rate = robot.stand(), rate
        self.ours, self.theirs = MemoryTransport.pair()
        self.sent, send = [], self.ours.send
        self.ours.send = lambda message: (self.sent.append(message), send(message))
        self.body = body or Puppet(self.stand)
        self.sonic = SonicStandIn(self.body, robot, SonicSettings(policy=policy), self.theirs)
        self.bridge = SonicBridge(SonicSettings(policy=policy), lowstate, self.ours)
        self.now, self.trajectory, self.played = 100.3, still(self.stand), []

    def wait(self, frames=1):
        for _ in range(4 * frames):
            self.sonic.advance(self.rate / FPS / 4)
            self.played.append(self.sonic.target)
        self.now += frames

    def tick(self):
        self.wait()
        self.state = self.bridge.poll(self.now / FPS)

    def until(self, step):
        self.tick()
        while not step():
            self.tick()

    def arm(self):
        self.until(lambda: self.bridge.wake(self.now / FPS))
        self.until(lambda: self.bridge.engage(self.trajectory, self.now))
        self.resets, self.played = self.sonic.resets, []
        return self

    def damp(self):
        self.until(lambda: self.bridge.damp(self.now / FPS))

    def disarm_and_arm(self):
        """On the measured pose, as the guard does."""
        self.until(self.bridge.hand_back)
        self.until(lambda: self.bridge.wake(self.now / FPS))
        self.stand = self.body.qpos.copy()
        self.trajectory = still(self.stand)
        self.until(lambda: self.bridge.engage(self.trajectory, self.now))

    def send(self):
        self.bridge.send(self.trajectory.since(int(self.now)), self.now)

    def run(self, frames):
        for _ in range(frames):
            self.tick()
            self.send()

    def wave(self, frames, **manner):
        self.trajectory = waving(self.stand, int(self.now), frames, **manner)
        self.send()

    def commands(self):
        bodies = (m.removeprefix(b"command") for m in self.sent if m.startswith(b"command"))
        return [tuple(int(flag[0]) for flag in read_fields(body).values()) for body in bodies]

    def assert_smooth_and_standing(self):
        assert np.abs(np.diff(self.played, axis=0)).max() < SMOOTH_RAD
        assert self.sonic.target == pytest.approx(self.stand[7:], abs=1e-6)

    def assert_in_step(self, frames=60):
        for _ in range(frames):
            self.run(1)
            due = self.trajectory.motion.at(self.now - self.trajectory.start + np.array([0.0]))
            assert abs(self.sonic.target[ELBOW] - due.joints[0, ELBOW]) < 0.16  # two frames
            assert self.state.trouble == ""


def test_nothing_is_sent_until_arming_and_then_in_sonics_order(robot):
    rig = Rig(robot)
    rig.run(60)
    assert (rig.sent, rig.state) == ([], None)
    rig.arm()
    assert list(dict.fromkeys(rig.commands())) == [(1, 0, 1), (0, 0, 0)]  # start, stop, planner
    assert rig.state.joints == pytest.approx(rig.stand[7:])


def test_only_damp_drops_the_robot(robot):
    rig = Rig(robot).arm()
    rig.wave(30)
    rig.run(50)
    assert rig.bridge.hand_back()
    count = len(rig.sent)
    rig.run(100)
    rig.bridge.close()
    assert len(rig.sent) == count
    assert not any(stop for _, stop, _ in rig.commands())
    rig.assert_smooth_and_standing()
    rig.damp()
    assert rig.body.fallen


def test_damp_is_repeated_until_sonic_ends(robot):
    rig = Rig(robot).arm()
    rig.ours.cut = True
    for _ in range(FPS):
        rig.tick()
        assert not rig.bridge.damp(rig.now / FPS)
    rig.ours.cut = False
    rig.damp()
    assert rig.body.fallen
    with pytest.raises(Refused, match="not confirmed, as SONIC is not connected"):
        rig.damp()


@pytest.mark.parametrize("ends", [("ours",), ("theirs",), ("ours", "theirs")])
def test_silence_does_not_confirm_a_damp(robot, ends):
    rig = Rig(robot).arm()
    for end in ends:
        getattr(rig, end).cut = True
    with pytest.raises(Refused, match=r"not confirmed.*press O"):
        rig.damp()


@pytest.mark.parametrize("policy", ["default", "low_latency"])
def test_every_chunk_grows_at_both_ends_and_closes_with_a_stand(robot, policy):
    rig, random = Rig(robot, policy=policy).arm(), np.random.default_rng(0)
    rig.sent.clear()
    for _ in range(6):
        rig.wave(30)
        for _ in range(40):
            rig.run(1)
            for _ in range(random.integers(4)):
                rig.send()
    chunks = [read_chunk(message[4:]) for message in rig.sent]
    assert (np.diff([(chunk.first, chunk.last) for chunk in chunks], axis=0) > 0).all()
    for chunk in chunks:
        assert (chunk.joints[-47:] == np.float32(rig.stand[7:])).all()
        assert not chunk.velocities[-47:].any()
    assert rig.sonic.resets == rig.resets
    rig.assert_smooth_and_standing()


def test_rows_are_at_50_hz_with_matching_velocities(robot):
    trajectory = waving(robot.stand(), 0, 80)
    chunk = ChunkStreamer(trajectory, 0.0, 0).latest
    frames = len(trajectory.motion)
    assert chunk.joints[: 2 * frames : 2] == pytest.approx(trajectory.motion.joints)
    assert np.gradient(chunk.joints, 0.02, axis=0) == pytest.approx(chunk.velocities, abs=0.15)


@pytest.mark.parametrize("rate", [0.99, 1.01])
def test_a_receiver_whose_clock_is_off_stays_in_step_without_a_reset(robot, rate):
    rig = Rig(robot, rate).arm()
    rig.trajectory = whole = waving(rig.stand, int(rig.now), 30 * FPS)  # 7 frames of drift
    rig.assert_in_step(len(whole.motion) + 5)
    assert rig.sonic.resets == rig.resets
    rig.assert_smooth_and_standing()


@pytest.mark.parametrize("rate", [0.99, 1.0, 1.01])
def test_after_a_long_stand_a_motion_starts_on_time(robot, rate):
    stand, playback = robot.stand(), ReferenceBuffer(46)
    stream, ticks, lengths = ChunkStreamer(still(stand), 0.0, 0), 0, set()
    playback.merge(stream.latest)
    frames = 5 * 60 * FPS
    for now in range(5, frames + 1, 5):
        while ticks < 2 * now * rate:
            ticks += 1
            playback.tick()
        stream.hear(ticks, stand[7:])
        assert not playback.merge(stream.next_chunk(still(stand, now), now))
        lengths.add(len(playback))
    assert max(lengths) < 120
    wave = waving(stand, frames, 40)
    assert not playback.merge(stream.next_chunk(wave, frames))
    assert playback.rows(np.array([40]))[0, 4:] == pytest.approx(wave.row(frames + 20)[7:], abs=0.1)


def test_a_changed_plan_goes_out_at_once_even_after_others(robot):
    rig = Rig(robot).arm()
    rig.run(5)
    for swing in (0.1, 0.2, 0.3):
        rig.wave(40, swing=swing)
        for _ in range(10):
            rig.send()
    rig.wait(60)
    assert np.ptp(np.array(rig.played)[:, ELBOW]) > 0.5


@pytest.mark.parametrize("policy", ["default", "low_latency"])
@pytest.mark.parametrize("frames", [5, 20, 45, 70, 200])
def test_a_frozen_guard_leaves_a_stand_and_takes_up_again_in_step(robot, policy, frames):
    rig = Rig(robot, policy=policy).arm()
    rig.wave(40)
    rig.run(15)
    rig.wait(frames)
    rig.run(40)
    rig.assert_smooth_and_standing()
    rig.wave(40)
    rig.assert_in_step()


@pytest.mark.parametrize("ends", [("ours",), ("theirs",), ("ours", "theirs")])
@pytest.mark.parametrize("frames", [10, 30, 45, 80])
def test_a_cut_link_leaves_a_stand_and_mends_in_step(robot, ends, frames):
    rig = Rig(robot).arm()
    rig.wave(30)
    rig.run(25)
    for cut, span in ((True, frames), (False, 25)):
        for end in ends:
            getattr(rig, end).cut = cut
        rig.run(span)
    rig.assert_smooth_and_standing()
    rig.wave(40)
    rig.assert_in_step()


def test_lost_chunks_cost_nothing(robot):
    rig, random = Rig(robot).arm(), np.random.default_rng(1)
    rig.wave(150)
    for _ in range(170):
        rig.ours.cut, rig.theirs.cut = random.random(2) < 0.2
        rig.assert_in_step(1)
    assert rig.sonic.resets == rig.resets


def test_a_stop_still_goes_out_once_feedback_has_stopped(robot):
    rig = Rig(robot).arm()
    rig.wave(200)
    rig.run(20)
    rig.theirs.cut = True
    rig.run(13)
    assert rig.now / FPS - rig.state.time_s > 0.5
    rig.trajectory = waving(rig.stand, rig.trajectory.start, 50)
    rig.run(40)
    rig.assert_smooth_and_standing()


@pytest.mark.parametrize("jump", [30, 5000])
def test_a_clock_jump_in_motion_is_made_good_only_at_rest(robot, jump):
    rig = Rig(robot).arm()
    rig.wave(80)
    rig.run(20)
    rig.now += jump
    rig.run(3)
    assert "out of step" in rig.state.trouble
    rig.run(80)
    rig.assert_smooth_and_standing()
    rig.wave(40)
    rig.assert_in_step()


def test_a_trajectory_that_would_jump_is_not_sent(robot):
    rig = Rig(robot).arm()
    rig.trajectory = still(rig.stand + np.eye(36)[7 + ELBOW])
    rig.run(5)
    assert "does not continue" in rig.state.trouble
    rig.assert_smooth_and_standing()


def test_a_second_commander_is_noticed(robot):
    rig = Rig(robot).arm()
    rig.ours.send(command_message(planner=True))
    rig.ours.send(command_message(planner=False))
    other = Chunk(0, np.ones((99, 29)), np.zeros((99, 29)), np.tile(rig.stand[3:7], (99, 1)))
    for _ in range(8):
        rig.run(1)
        rig.ours.send(pose_message(other))
    assert "second commander" in rig.state.trouble


@pytest.mark.parametrize("moving", [False, True])
@pytest.mark.parametrize("presses", [1, 2])
def test_enter_in_sonics_terminal_is_named_and_arming_again_recovers(robot, moving, presses):
    rig = Rig(robot).arm()
    if moving:
        rig.wave(200)
    rig.run(20)
    for _ in range(presses):
        rig.sonic.press("\n")
        rig.run(10)
        assert "Enter in its terminal" in rig.state.trouble and "arm again" in rig.state.trouble
    assert rig.sonic.resets == rig.resets  # a second Enter does not make it jump to our stream
    rig.disarm_and_arm()
    rig.wave(40)
    rig.assert_in_step()


def test_enter_while_disarmed_is_mended_by_arming(robot):
    rig = Rig(robot).arm()
    rig.until(rig.bridge.hand_back)
    rig.sonic.press("\n")
    rig.disarm_and_arm()
    rig.wave(40)
    rig.assert_in_step()


def test_a_new_guard_learns_that_streaming_is_off_and_says_what_to_do(robot):
    rig = Rig(robot).arm()
    rig.sonic.press("\n")
    rig.bridge = SonicBridge(SonicSettings(), None, rig.ours)
    with pytest.raises(Refused, match=r"Enter in its terminal: arm again"):
        rig.arm()
    rig.disarm_and_arm()
    rig.wave(40)
    rig.assert_in_step()


def test_arming_again_leaves_sonics_planner_out_while_it_streams(robot):
    rig = Rig(robot).arm()
    rig.wave(30)
    rig.run(50)
    rig.sent.clear()
    rig.disarm_and_arm()
    assert set(rig.commands()) == {(0, 0, 0)}


def test_a_turn_by_a_key_in_sonics_terminal_is_named(robot):
    rig = Rig(robot).arm()
    rig.sonic.press("q")
    rig.run(2)
    assert "Q or E" in rig.state.trouble
    rig.disarm_and_arm()
    rig.assert_in_step(5)


def test_a_restarted_guard_waits_for_the_stand_and_never_cuts_the_stream(robot):
    rig = Rig(robot).arm()
    rig.wave(100)
    rig.run(10)
    played, rig.trajectory = rig.played, still(rig.stand)
    rig.bridge = SonicBridge(SonicSettings(), None, rig.ours)
    rig.sent.clear()
    rig.arm()
    assert set(rig.commands()) == {(0, 0, 0)}
    rig.played = played
    rig.assert_smooth_and_standing()
    rig.wave(40)
    rig.assert_in_step()


@pytest.mark.parametrize(("end", "why"), [("theirs", "nothing from"), ("ours", "zmq_manager")])
def test_arming_gives_up_and_says_what_is_missing(robot, end, why):
    rig = Rig(robot)
    getattr(rig, end).cut = True
    with pytest.raises(Refused, match=why):
        rig.arm()
    assert end == "ours" or rig.sent == []
    getattr(rig, end).cut = False
    rig.arm()


def test_arming_gives_up_if_the_stream_is_not_taken_up(robot):
    rig = Rig(robot)
    rig.until(lambda: rig.bridge.wake(rig.now / FPS))
    rig.ours.cut, rig.trajectory = True, still(rig.stand + 0.01)
    with pytest.raises(Refused, match="does not take up"):
        rig.arm()


@pytest.mark.parametrize("since_config", [1, 15, 40])
@pytest.mark.parametrize("running", [False, True])
def test_another_policy_than_the_one_set_is_refused(robot, running, since_config):
    rig = Rig(robot).arm() if running else Rig(robot)
    rig.wait(2 * FPS - rig.sonic._ticks // 2 % (2 * FPS) + since_config)
    rig.ours.receive()
    rig.sent.clear()
    rig.bridge = SonicBridge(SonicSettings(policy="low_latency"), None, rig.ours)
    with pytest.raises(Refused, match="runs its default policy"):
        rig.arm()
    assert rig.sent == []


def test_a_sonic_that_names_no_policy_is_not_started(robot):
    rig = Rig(robot)
    del rig.sonic.config["encoder_file"]
    with pytest.raises(Refused, match="no 'encoder_file'"):
        rig.arm()
    assert rig.sent == []


def test_lowstate_is_needed_first_and_does_not_hide_lost_feedback(robot):
    readings = []
    rig = Rig(
        robot, lowstate=lambda now_s: replace(readings[0], time_s=now_s) if readings else None
    )
    with pytest.raises(Refused, match="no lowstate"):
        rig.arm()
    assert rig.sent == []
    readings.append(RobotState(0.0, np.zeros(29), np.zeros(29), mode_machine=11))
    rig.arm()
    assert rig.state.mode_machine == 11
    rig.theirs.cut = True
    rig.run(FPS)
    assert rig.now / FPS - rig.state.time_s == pytest.approx(1.0)


def test_a_backlog_of_feedback_is_no_delay(robot):
    rig = Rig(robot).arm()
    rig.wave(200)
    rig.wait(110)
    assert rig.bridge.poll(rig.now / FPS).joints == pytest.approx(rig.body.qpos[7:])


def test_the_pelvis_is_rebuilt_from_the_legs(robot):
    motion = walking(robot, (0.4, 0.1, 0.3)).motion
    assert with_pelvis_position(robot, motion.qpos[:, 3:]).qpos == pytest.approx(
        motion.qpos, abs=0.04
    )


@pytest.mark.parametrize("yaw", [0.0, 2.5])
def test_the_simulated_robot_walks_the_way_it_faces(robot, yaw):
    start = Pose2(1.0, -2.0, yaw)
    rig = Rig(robot, body=SimulatedRobot(robot, start=start)).arm()
    rig.trajectory = walking(robot, start=int(rig.now))
    rig.run(len(rig.trajectory.motion) + FPS)
    went = start.to(Pose2.of(rig.body.qpos))
    assert not rig.body.fallen
    assert went == pytest.approx(Pose2.of(rig.trajectory.motion.qpos[-1]), abs=0.5)


def test_over_real_sockets(robot):
    port, feedback_port = free_ports(2)
    settings = SonicSettings(port=port, feedback_port=feedback_port, lowstate=False)
    rig = Rig(robot)
    rig.sonic, rig.bridge = SonicStandIn(rig.body, robot, settings), SonicBridge(settings)
    advance = rig.sonic.advance
    rig.sonic.advance = lambda seconds: (time.sleep(0.002), advance(seconds))
    try:
        with pytest.raises(InputError, match="another program already commands"):
            SonicBridge(settings)
        rig.arm()
        rig.wave(40)
        rig.run(70)
        rig.damp()
        assert rig.body.fallen
    finally:
        rig.bridge.close()
        rig.sonic.close()
    assert np.ptp(np.array(rig.played)[:, ELBOW]) > 0.5
    assert rig.sonic.target == pytest.approx(rig.stand[7:], abs=1e-6)


def test_the_stand_in_refuses_a_real_sonics_ports(robot, monkeypatch):
    monkeypatch.setattr(
        "motion_gen.sim.stand_ins.sonic.ZmqTransport", None
    )  # so none is ever opened
    with pytest.raises(InputError, match="real SONIC's ports"):
        SonicStandIn(Puppet(robot.stand()), robot, SonicSettings())
