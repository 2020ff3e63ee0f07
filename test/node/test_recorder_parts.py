import os
import resource

import pytest

from motion_gen.core.errors import InputError
from motion_gen.formats.recording import Entry, Topic
from motion_gen.node.recorder.faults import Faults
from motion_gen.node.recorder.settings import RecordingSettings
from motion_gen.node.recorder.store import Shelf, Window

TOPIC = Topic("/noise", "std_msgs/msg/String", "string data\n")


def noise(kilobytes):
    return [Entry(1, TOPIC, os.urandom(1024 * kilobytes))]


def test_the_window_is_bounded_in_time_and_in_size():
    short, small = Window(RecordingSettings(seconds=10)), Window(RecordingSettings(memory=1))
    for second in range(100):
        for window in (short, small):
            window.add(Entry(second * 10**9, TOPIC, bytes(100_000)))
    assert [entry.time_ns // 10**9 for entry in short.entries] == list(range(89, 100))
    assert [entry.time_ns // 10**9 for entry in small.entries] == list(range(90, 100))


def test_only_older_faults_make_room(tmp_path):
    shelf = Shelf(RecordingSettings(folder=str(tmp_path), fault_disk=0.25))
    renamed = shelf.save(noise(100), {}, asked=False).rename(tmp_path / "fault-keep this.mcap")
    asked = shelf.save(noise(300), {}, asked=True)
    faults = [shelf.save(noise(100), {}, asked=False) for _ in range(5)]
    assert set(tmp_path.iterdir()) == {renamed, asked, *faults[-2:]}


def test_a_full_budget_refuses_instead_of_deleting(tmp_path):
    shelf = Shelf(RecordingSettings(folder=str(tmp_path), saved_disk=0.15))
    saved = {shelf.save(noise(100), {}, asked=True) for _ in range(2)}
    with pytest.raises(InputError, match="saved_disk"):
        shelf.save(noise(1), {}, asked=True)
    assert set(tmp_path.iterdir()) == saved


def test_a_write_that_runs_out_of_room_loses_nothing(tmp_path):
    shelf = Shelf(RecordingSettings(folder=str(tmp_path), fault_disk=0.01))
    earlier = shelf.save(noise(100), {}, asked=False)
    content, limits = earlier.read_bytes(), resource.getrlimit(resource.RLIMIT_FSIZE)
    with pytest.raises(InputError, match="cannot write"):
        resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, limits[1]))
        try:
            shelf.save(noise(100), {}, asked=False)
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert list(tmp_path.iterdir()) == [earlier]
    assert earlier.read_bytes() == content


def test_what_a_killed_writer_left_is_cleared_away(tmp_path):
    for name in (".partial-old", ".partial-new"):
        (tmp_path / name).mkdir()
    os.utime(tmp_path / ".partial-old", (0, 0))
    Shelf(RecordingSettings(folder=str(tmp_path))).save(noise(1), {}, asked=True)
    assert [path.name for path in tmp_path.glob(".partial-*")] == [".partial-new"]


def test_each_fault_is_reported_once_and_ordinary_life_is_not():
    faults = Faults((reported := []).append)
    for error in ("no state from the robot", "", "hot motor", "hot motor", ""):
        faults.diagnosis(error)
    faults.event({"outcome": "refused", "message": "unknown words", "seed": -1})
    faults.event({"outcome": "stopped", "message": "stop was called", "seed": 4})
    faults.event({"outcome": "refused", "message": "fall", "seed": 0})
    faults.heard("guard")
    for _ in range(200):
        faults.heard("planner")
        faults.tick()
    assert reported == ["hot motor", "fall", "the guard fell silent"]
