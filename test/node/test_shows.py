"""A script as one goal of the action, with its trigger and its markers, between real processes."""

from dataclasses import replace
from pathlib import Path
from threading import Thread

import pytest
from node.live import running
from rclpy.serialization import deserialize_message, serialize_message

from motion_gen import msg
from motion_gen.formats.script_step import step_of
from motion_gen.node.messages import seconds_of
from motion_gen.node.steps import goal_message, steps_of
from motion_gen.stream.resolution import named_clip


def script(*entries):
    return [step_of(entry, Path()) for entry in entries]


def test_every_key_of_a_step_crosses_the_wire():
    sent = script(
        {"clip": "a", "start": 1, "end": 2, "loop": True, "in_place": True, "speed": 0.5},
        {"name": "b", "at": 0, "markers": [{"name": "c", "time": 1}], "layer": "d", "wait": 1},
        {"trigger": "e", "hold": "f", "relative": True, "expect": "any"},
        {"release": True},
        {"reach": {"right_hand": [1, 2, 3]}},
        {"pick_up": [1, 2, 3, 0], "box": {"size": [0.1, 0.2, 0.3], "mass": 0.5}},
        {"put_down": [3, 2, 1, 0]},
    )
    goal = goal_message(sent)
    got = steps_of(deserialize_message(serialize_message(goal), type(goal)))
    got[0] = replace(got[0], intent=named_clip(got[0].intent))
    assert [repr(step) for step in got] == [repr(step) for step in sent]


def test_a_script_waits_for_its_trigger_and_its_markers_bear_the_times_of_its_steps():
    steps = script({"wait": 0.4, "name": "a"}, {"text": "march for 1 s", "trigger": "go"})
    with running() as live:
        markers, outcomes = [], []
        live.client.node.create_subscription(msg.Marker, "markers", markers.append, 100)
        live.wait(lambda: live.client.node.count_publishers("markers"))
        performer = Thread(target=lambda: outcomes.append(live.client.perform(steps)))
        performer.start()
        live.wait(lambda: live.status.action == "waiting" and live.status.step == 0)
        assert (live.status.steps, live.status.trigger) == (["a", "march for 1 s"], "go")
        live.client.trigger("go")
        performer.join()
    assert [step.kind for step in outcomes[0].steps] == ["done", "done"]
    first, second = (seconds_of(each.stamp) for each in markers if each.kind == each.STEP_START)
    assert second - first == pytest.approx(outcomes[0].steps[1].start_s, abs=0.1)
    assert any(marker.kind == marker.FOOTFALL for marker in markers)
