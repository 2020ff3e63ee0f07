"""Whether the controller and the robot can be heard. It listens, and asks only for the mode."""

from __future__ import annotations

import socket
import time
from collections.abc import Iterator

from motion_gen.bridge.guard_settings import GuardSettings
from motion_gen.bridge.settings import SonicSettings
from motion_gen.bridge.sonic import messages
from motion_gen.bridge.sonic.policy import policy_mismatch
from motion_gen.bridge.sonic.transport import ZmqSubscriber
from motion_gen.bridge.unitree.monitor import NO_BATTERY
from motion_gen.core.errors import MotionGenError
from motion_gen.safety.watch import Watch

from . import Finding

LISTEN_S = 3.0  # SONIC's `robot_config` comes every 2 s
_NEAREST_VARIANTS = (11, 15)  # have the hip motors that SONIC was trained with


def findings(settings: GuardSettings) -> Iterator[Finding]:
    if settings.controller == "sonic":
        yield from _sonic(settings.sonic)
    elif settings.controller != "unitree":
        yield Finding(f"{settings.controller} needs no link; for a robot, give --controller")
    if settings.reads_lowstate:
        yield from _robot(settings)


def _explained(message: str) -> Finding:
    """The bridges' own messages end with the fix, after a colon."""
    text, _, fix = message.rpartition(": ")
    return Finding(text, fix)


def _sonic(settings: SonicSettings) -> Iterator[Finding]:
    with socket.socket() as trial:  # it never listens, so SONIC sees nothing of it
        trial.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            trial.bind((settings.bind.replace("*", ""), settings.port))
        except OSError as error:
            fix = "stop whatever commands SONIC now, or correct sonic.bind and sonic.port"
            yield Finding(f"cannot serve on {settings.bind}:{settings.port}: {error.strerror}", fix)
    where = settings.feedback_host, settings.feedback_port
    listener, config = ZmqSubscriber(*where, [messages.CONFIG]), None
    deadline_s = time.monotonic() + LISTEN_S
    while not config and time.monotonic() < deadline_s:
        time.sleep(0.05)
        config = listener.receive()
    listener.close()
    if not config:
        fix = (
            "start it with --input-type zmq_manager; if it finds its port taken, run "
            "`sudo systemctl stop iphone_server.service` first"
        )
        yield Finding("nothing from SONIC at {}:{}".format(*where), fix)
    elif mismatch := _policy_mismatch(config[-1], settings):
        yield _explained(mismatch)
    else:
        yield Finding("SONIC is heard at {}:{}".format(*where))
    if not settings.lowstate:
        text = "nothing watches the remote, the battery, motor faults or the hardware variant"
        yield Finding(text, "on a real robot, set sonic.lowstate true", False)


def _policy_mismatch(config: bytes, settings: SonicSettings) -> str:
    try:
        return policy_mismatch(messages.read_policy_paths(config), settings)
    except ValueError as error:
        return f"SONIC does not name its policy ({error}): update GR00T-WholeBodyControl"


def _robot(settings: GuardSettings) -> Iterator[Finding]:
    from motion_gen.node.probe import listen

    try:
        state, refusal = listen(settings, LISTEN_S)
    except MotionGenError as error:
        yield _explained(str(error))
        return
    if state is None:
        fix = "check the cable, the address on 192.168.123.0/24 and the ROS settings above"
        yield Finding(f"nothing on {settings.unitree.namespace}/lowstate", fix)
        return
    concern = Watch(settings.watch).concern(state, state.time_s, None)
    healthy = f"the robot is heard, and is well; mode_machine {state.mode_machine}"
    yield Finding(
        concern or healthy, "the guard will not arm until that is mended" if concern else ""
    )
    if state.battery_percent is None and concern != NO_BATTERY:
        yield _explained(NO_BATTERY)
    if settings.controller == "sonic" and state.mode_machine not in _NEAREST_VARIANTS:
        text = "SONIC was trained for the stronger hips of mode_machine 11 and 15"
        yield Finding(text, "keep runs short: the ankle motors may overheat", False)
    if refusal:
        yield _explained(refusal)
