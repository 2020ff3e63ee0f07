"""`motion-gen teleop` in a pseudo-terminal, directing the simulated robot."""

import contextlib
import fcntl
import os
import pty
import signal
import struct
import subprocess
import sys
import termios
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pyte
import pytest
from node.live import START_S, running

from motion_gen.cli.teleop.session import OperatorSession
from motion_gen.cli.teleop.status_monitor import StatusMonitor
from motion_gen.cli.teleop.velocity_publisher import VelocityPublisher
from motion_gen.core.intent import Intent, Velocity
from motion_gen.core.step import Step
from motion_gen.node.client import Client
from motion_gen.node.messages import velocity_of
from motion_gen.node.recorder.topics import twist_type

COMMAND = [sys.executable, "-m", "motion_gen.cli", "teleop"]
OWN_THE_TERMINAL = (
    "import fcntl, os, sys, termios; fcntl.ioctl(0, termios.TIOCSCTTY, 0); "
    "os.execv(sys.argv[1], sys.argv[1:])"
)


class Terminal:
    """An 80 by 24 terminal emulator, which answers cursor queries while `is_linked`."""

    def __init__(self, *arguments):
        self.master, self.slave = pty.openpty()
        fcntl.ioctl(self.slave, termios.TIOCSWINSZ, struct.pack("4H", 24, 80, 0, 0))
        self.modes = termios.tcgetattr(self.slave)
        self.screen, self.output, self.is_linked = pyte.Screen(80, 24), b"", True
        self.screen.write_process_input = lambda text: self.is_linked and self.type(text)
        self.process = subprocess.Popen(
            [sys.executable, "-c", OWN_THE_TERMINAL, *COMMAND, *arguments],
            env=os.environ | {"TERM": "xterm"},
            start_new_session=True,
            **dict.fromkeys(("stdin", "stdout", "stderr"), self.slave),
        )
        os.set_blocking(self.master, False)
        self._closed = threading.Event()
        self._reader = threading.Thread(target=self._read)
        self._reader.start()

    def type(self, text):
        os.write(self.master, text.encode())

    def shows(self, text):
        return text in "\n".join(self.screen.display)

    def hold(self, key, seconds):
        """As X11 does by default: the longest pause of any common keyboard."""
        end_s, gap_s = time.monotonic() + seconds, 0.66
        while time.monotonic() < end_s:
            self.type(key)
            time.sleep(gap_s)
            gap_s = 0.04

    def hang_up(self):
        if not self._closed.is_set():
            self._closed.set()
            self._reader.join()
            os.close(self.master)

    def close(self):
        self.process.kill()
        self.process.wait()
        self.hang_up()
        os.close(self.slave)

    def _read(self):
        stream = pyte.ByteStream(self.screen)
        while not self._closed.wait(0.02):
            with contextlib.suppress(BlockingIOError):
                stream.feed(data := os.read(self.master, 65536))
                self.output += data


@pytest.fixture(scope="module")
def live():
    with running() as live:
        live.twists = []
        live.client.node.create_subscription(
            twist_type(live.client.node),
            "cmd_vel",
            lambda twist: live.twists.append(velocity_of(twist)),
            100,
        )
        yield live


@contextlib.contextmanager
def teleop(live, *arguments):
    live.wait_until_idle()
    with contextlib.closing(Terminal(*arguments)) as terminal:
        wait_to_see(live, terminal, "STANDING", START_S)
        yield terminal


def wait_to_see(live, terminal, text, timeout_s=30):
    def is_shown():
        time.sleep(0.05)
        return terminal.shows(text)

    assert live.client.wait_for(is_shown, timeout_s), "\n".join(terminal.screen.display)


def start_walking(live, terminal, keys="\rwalk forward\r"):
    terminal.type(keys)
    live.wait(lambda: "walk" in live.status.action)


def assert_stopped(live):
    live.wait(lambda: live.status.reason == "stop was called")
    live.wait_until_idle()


def assert_restored(live, terminal):
    assert terminal.process.wait(30) == 0
    assert termios.tcgetattr(terminal.slave) == terminal.modes
    live.wait(lambda: b"\x1b[?1049l" in terminal.output)  # back from the alternate screen
    assert b"Traceback" not in terminal.output


class TestOneSession:
    @pytest.fixture(scope="class")
    @staticmethod
    def terminal(live):
        with teleop(live, "-p", "walk forward", "-p", "make me a sandwich") as terminal:
            yield terminal

    def test_a_held_key_drives_without_a_break_and_release_stops(self, live, terminal):
        for _ in range(3):  # a busy machine may hold this test up for longer than a keyboard would
            live.twists.clear()
            terminal.hold("w", 2.0)
            live.wait(lambda: live.twists and not any(live.twists[-1]))
            live.wait_until_idle()
            if all(map(any, live.twists[:-1])):
                break
        assert set(live.twists[:-1]) == {Velocity(0.4)}
        assert live.status.commands

    def test_speed_and_arrow_keys(self, live, terminal):
        live.twists.clear()
        terminal.type("-\x1b[D")
        live.wait(lambda: live.twists)
        assert live.twists[0] == pytest.approx((0, 0, 0.375))
        terminal.type(" ")
        live.wait(lambda: not any(live.twists[-1]))
        assert_stopped(live)  # or it would void the next test's command

    def test_a_refusal_is_explained(self, live, terminal):
        terminal.type("2")
        wait_to_see(live, terminal, "refused the robot does not understand 'make me a sandwich'")

    def test_typed_and_pasted_text_does_not_drive(self, live, terminal):
        live.twists.clear()
        start_walking(live, terminal, "\x1b[200~walk\nforward\x1b[201~\r")
        terminal.type(" ")
        assert_stopped(live)
        wait_to_see(live, terminal, "stopped in this terminal")
        assert not live.twists

    def test_history_and_the_emergency_stop_while_typing(self, live, terminal):
        terminal.type("\r")
        wait_to_see(live, terminal, "say:")
        terminal.type("\x1b[A")
        wait_to_see(live, terminal, "say: walk forward")
        terminal.type("\x1b")
        wait_to_see(live, terminal, "EMERGENCY STOP")
        terminal.type("ry")
        wait_to_see(live, terminal, "STANDING")

    def test_arming_takes_a_yes(self, live, terminal):
        terminal.type("my")
        wait_to_see(live, terminal, "DISARMED")
        terminal.type("mny")
        terminal.type("m")
        wait_to_see(live, terminal, "Press y to arm")
        assert live.status.state == "disarmed"
        terminal.type("y")
        wait_to_see(live, terminal, "STANDING")

    def test_a_recording_is_kept(self, live, terminal):
        terminal.type("k")
        wait_to_see(live, terminal, " saved /")

    def test_a_silently_lost_connection_stops_the_robot(self, live, terminal):
        start_walking(live, terminal, "1")
        terminal.is_linked = False
        assert_stopped(live)
        terminal.is_linked = True

    def test_ctrl_c_restores_the_terminal(self, live, terminal):
        terminal.type("\x03")
        assert_restored(live, terminal)


@pytest.mark.parametrize("ending", ["hang up", "terminate"])
def test_any_ending_stops_the_robot(live, ending):
    with teleop(live) as terminal:
        start_walking(live, terminal)
        if ending == "hang up":
            terminal.hang_up()
            terminal.process.wait(30)
        else:
            terminal.process.send_signal(signal.SIGTERM)
            assert_restored(live, terminal)
        assert_stopped(live)


def test_two_drivers_at_once_stop_the_robot_until_the_other_lets_go(live):
    live.wait_until_idle()

    def other_drives_until(condition):
        def drives():
            live.client.drive(Velocity(0.3))
            time.sleep(0.05)
            return condition()

        live.wait(drives)

    with Client() as client, contextlib.closing(VelocityPublisher(client)) as publisher:
        session = OperatorSession(client, StatusMonitor(client), publisher, "terminal")
        client.connect()
        other_drives_until(lambda: live.status.state == "moving")
        other_drives_until(lambda: session.drive(Velocity(turn=0.5), 0.5) or session.refusal)
        other_drives_until(lambda: live.status.state == "standing")
        assert "something else is driving" in session.monitor.refusals[-1][1]


def test_a_scripts_next_cue_is_shown_and_g_gives_it(live):
    steps = [Step(Intent(seconds=0.2)), Step(Intent(seconds=0.2), name="rest", trigger="go")]
    with (
        teleop(live) as terminal,
        ThreadPoolExecutor(1) as background,
        contextlib.ExitStack() as end,
    ):
        end.callback(live.client.call, "stop")  # or a failure would leave it waiting
        outcome = background.submit(live.client.perform, steps)
        wait_to_see(live, terminal, "next cue: rest")
        terminal.type("g")
        assert outcome.result(30).succeeded


def test_it_says_what_is_down(live):
    with teleop(live) as terminal:
        live.kill("sim_robot_node")
        wait_to_see(live, terminal, "UNWATCHED")
        live.kill("motion_gen_node")
        live.kill("guard_node")
        wait_to_see(live, terminal, "NOT CONNECTED")


def test_without_a_terminal_it_says_so():
    done = subprocess.run(COMMAND, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    assert done.returncode == 2
    assert "ssh -t" in done.stderr
