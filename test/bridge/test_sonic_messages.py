"""SONIC's bytes and its merge rules, against figures taken from its documentation and code."""

import json

import msgpack
import numpy as np
import pytest

from motion_gen.bridge.sonic import messages
from motion_gen.bridge.sonic.policy import look_ahead
from motion_gen.core.joints import JOINTS
from motion_gen.sim.stand_ins.sonic_buffer import ReferenceBuffer, read_chunk

FEEDBACK = {
    "index": 7,
    "body_q": list(range(29)),
    "body_dq": list(range(100, 129)),
    "body_q_target": list(range(200, 229)),
    "base_quat": [0.8, 0.0, 0.0, 0.6],
    "motor_temperature": list(range(58)),
    "token_state": [],
}


def chunk(first, last):
    rows = np.arange(first, last + 1)[:, None] + np.arange(29) / 32
    return messages.Chunk(first, rows, -rows, np.tile([0.8, 0, 0, 0.6], (len(rows), 1)))


def test_a_pose_message_to_the_byte():
    message = messages.pose_message(chunk(40, 42))
    assert message[:4] == b"pose"
    assert len(message) == 4 + 1280 + 256 * 3
    assert json.loads(message[4:1284].rstrip(b"\0")) == {
        "v": 1,
        "endian": "le",
        "count": 3,
        "fields": [
            {"name": "joint_pos", "dtype": "f32", "shape": [3, 29]},
            {"name": "joint_vel", "dtype": "f32", "shape": [3, 29]},
            {"name": "body_quat", "dtype": "f32", "shape": [3, 4]},
            {"name": "frame_index", "dtype": "i64", "shape": [3]},
        ],
    }
    assert np.frombuffer(message[-24:], "<i8").tolist() == [40, 41, 42]
    assert np.frombuffer(message[-40:-24], "<f4") == pytest.approx([0.8, 0, 0, 0.6])


def test_joints_are_sent_in_isaaclab_order():
    depths = [
        "hip_pitch waist_yaw",
        "hip_roll waist_roll",
        "hip_yaw waist_pitch",
        "knee shoulder_pitch",
        "ankle_pitch shoulder_roll",
        "ankle_roll shoulder_yaw",
        "elbow wrist_roll wrist_pitch wrist_yaw",
    ]
    names = [
        f"{side}{stem}_joint"
        for stem in " ".join(depths).split()
        for side in ([""] if "waist" in stem else ["left_", "right_"])
    ]
    message = messages.pose_message(chunk(0, 0))
    positions, velocities = np.frombuffer(message, "<f4", 58, 1284).reshape(2, 29)
    assert [JOINTS[round(value * 32)] for value in positions] == names
    assert (velocities == -positions).all()
    assert (read_chunk(message[4:]).joints == chunk(0, 0).joints).all()


def test_a_command_message_to_the_byte():
    message = messages.command_message(start=True, planner=True)
    assert (message[:7], message[1287:]) == (b"command", b"\1\0\1")
    fields = json.loads(message[7:1287].rstrip(b"\0"))["fields"]
    assert fields == [
        {"name": n, "dtype": "u8", "shape": [1]} for n in ("start", "stop", "planner")
    ]


def test_feedback_is_in_unitrees_order_with_two_temperatures_a_motor():
    feedback = messages.read_feedback(b"g1_debug" + msgpack.packb(FEEDBACK))
    assert (feedback.tick, feedback.joints[3], feedback.velocities[3]) == (7, 3, 103)
    assert feedback.target[28] == 228
    assert feedback.temperatures[4].tolist() == [8, 9]


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"\xc1",
        msgpack.packb([1, 2]),
        msgpack.packb(FEEDBACK)[:-9],
        msgpack.packb(FEEDBACK | {"body_q": [0.0] * 23}),
        msgpack.packb(FEEDBACK | {"index": None}),
        msgpack.packb(FEEDBACK | {"index": float("inf")}),
        msgpack.packb({"index": 1}),
    ],
    ids=range(8),
)
def test_malformed_feedback_is_one_kind_of_error(body):
    with pytest.raises(ValueError):
        messages.read_feedback(b"g1_debug" + body)


def test_each_policys_look_ahead():
    assert [look_ahead(name) for name in ("default", "sonic_v1_1", "low_latency")] == [23, 23, 5]


@pytest.mark.parametrize(
    ("window", "sent", "reset", "held", "cursor"),
    [
        (46, (100, 119), False, (15, 119), 20),
        (46, (30, 119), False, (15, 119), 20),
        (46, (10, 119), False, (10, 119), 20),
        (46, (30, 99), True, (30, 99), 30),
        (46, (101, 160), True, (101, 160), 101),
        (46, (0, 119), True, (0, 119), 0),
        (46, None, False, (0, 99), 53),
        (10, None, False, (0, 99), 89),
    ],
)
def test_the_stand_in_merges_as_sonic_does(window, sent, reset, held, cursor):
    playback = ReferenceBuffer(window)
    assert playback.merge(chunk(0, 99))
    for _ in range(20 if sent else 200):
        playback.tick()
    if sent:
        assert playback.merge(chunk(*sent)) == reset
    assert (playback.first, playback.last, playback.cursor) == (*held, cursor)
    assert playback.rows(np.array([0]))[0, 4] == cursor
