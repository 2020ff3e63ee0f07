"""The recorder beside a running system, and its files as independent readers see them."""

import json
import signal
from pathlib import Path

import numpy as np
import pytest
from node.live import running
from rosbags.highlevel import AnyReader
from rosbags.typesys import Stores, get_typestore

from motion_gen.core.joints import JOINTS
from motion_gen.formats import read_motion


def messages_of(path):
    """By topic, decoded with nothing but the schemas in the file."""
    found = {}
    with AnyReader([path]) as reader:
        for connection, _, data in reader.messages():
            message = reader.deserialize(data, connection.msgtype)
            found.setdefault(connection.topic, []).append(message)
        jazzy = get_typestore(Stores.ROS2_JAZZY)
        for kind in {connection.msgtype for connection in reader.connections} & set(jazzy.types):
            assert reader.typestore.hash_rihs01(kind) == jazzy.hash_rihs01(kind)
    return found


@pytest.fixture(scope="module")
def live(tmp_path_factory):
    folder = tmp_path_factory.mktemp("recordings")
    with running(**{"recording.folder": str(folder)}) as live:
        live.reasons = lambda robot: [
            read_motion(path, robot, "mcap-reference").meta["settings"]["reason"]
            for path in sorted(folder.glob("fault-*.mcap"))
        ]
        live.faults = lambda: sorted(folder.glob("fault-*.mcap"))
        live.wait(lambda: live.client.node.count_subscribers("cmd_vel") == 2)  # it hears status
        yield live


def walk(live):
    """Returns the seed. On a busy machine the planner may give up, which is no matter here."""
    start = live.observer.pose()
    for _ in range(10):
        seed = live.client.perform("walk forward for 1.5 seconds").seed
        live.wait_until_idle()
        if start.to(live.observer.pose()).x > 0.3:
            return seed
    pytest.fail("the robot does not walk")


def wait_for_fault(live, robot, reason):
    seen = 0

    def is_recorded():
        nonlocal seen
        before, seen = seen, len(live.faults())
        return seen > before and any(reason in text for text in live.reasons(robot))

    live.wait(is_recorded, 60)


def test_a_saved_recording_holds_the_command_its_plans_and_what_the_robot_did(live, robot):
    assert live.client.node.count_subscribers("text_command") == 1
    seed = walk(live)
    assert live.client.perform("make me a sandwich").kind == "refused"
    path = Path(live.client.call("save_recording"))

    found = messages_of(path)
    assert {"/held", "/plan", "/status", "/odom", "/diagnostics"} < set(found)
    events = {event["event"]: event for event in (json.loads(m.data) for m in found["/events"])}
    assert {"command", "start", "verdict", "outcome", "refusal"} <= set(events)
    assert tuple(found["/joint_states"][-1].name) == JOINTS
    assert events["verdict"]["sequence"] in {plan.sequence for plan in found["/plan"]}

    measured, reference = read_motion(path, robot), read_motion(path, robot, "mcap-reference")
    assert (measured.meta["model"], events["start"]["seed"]) == ("gait", seed)
    assert measured.motion.qpos[-1, :3] == pytest.approx(live.observer.rows[-1][:3], abs=0.05)
    assert reference.motion.qpos[-1, 0] > 0.2
    sent = {np.array(setpoint.position).tobytes() for setpoint in list(live.setpoints)}
    played = reference.motion.joints[-60:]
    assert np.mean([row.tobytes() in sent for row in played]) > 0.8  # a late tick skips some


def test_a_frozen_recorder_does_not_hold_up_the_robot(live):
    live.kill("recorder_node", signal.SIGSTOP)
    try:
        walk(live)
    finally:
        live.kill("recorder_node", signal.SIGCONT)


def test_odd_events_neither_end_it_nor_spoil_a_recording(live, robot):
    from std_msgs.msg import String

    events = live.client.node.create_publisher(String, "events", 10)
    live.wait(events.get_subscription_count)
    fault = json.dumps({"outcome": "refused", "seed": 1, "message": "odd \ud800\x1b[31m"})
    for text in ("[" * 100_000, "null", '{"seed": "x"}', fault):
        events.publish(String(data=text))
    wait_for_fault(live, robot, r"odd \ud800\x1b[31m")
    assert "/imu" in messages_of(live.faults()[-1])


def test_an_emergency_stop_is_recorded(live, robot):
    live.client.call("estop")
    wait_for_fault(live, robot, "emergency stop")
    assert messages_of(live.faults()[-1])["/held"][-1].state == "estop"


def test_killed_processes_are_recorded(live, robot):
    live.kill("motion_gen_node")
    live.kill("guard_node")
    wait_for_fault(live, robot, "the planner fell silent")
    wait_for_fault(live, robot, "the guard fell silent")
    assert not live.client.is_connected()  # though DDS lists both for 20 s
