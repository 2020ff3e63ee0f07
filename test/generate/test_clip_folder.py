import os

import pytest

from motion_gen.core.errors import InputError, Refused
from motion_gen.core.intent import Intent
from motion_gen.core.motion import Motion
from motion_gen.formats import write_motion
from motion_gen.generate import catalog as catalog_module
from motion_gen.generate import clip_folder
from motion_gen.generate.catalog import Catalog
from motion_gen.generate.clip_folder import ClipFolder
from motion_gen.generate.settings import SourceSettings


@pytest.fixture
def folder(tmp_path, robot):
    folder = tmp_path / "clips"
    write_motion(folder / "Idle_pose.npz", Motion.still(robot.stand(), 30), robot)
    os.utime(folder, (1e9, 1e9))
    return folder


@pytest.fixture
def catalog(folder, robot, limits):
    return Catalog(SourceSettings(model="gait", clips=str(folder)), robot, limits)


def test_a_folder_that_vanishes_costs_only_its_clips_until_it_is_back(catalog, folder, limits):
    moved = folder.rename(folder.with_name("old"))
    catalog.set_limits(limits)
    assert catalog.actions() == catalog.gait.actions()
    assert catalog.begin(Intent("walk"), 0).label == "walk (gait)"
    with pytest.raises(Refused, match="cannot read the clip Idle_pose: No such file"):
        catalog.begin(Intent("idle pose"), 0)
    moved.rename(folder)
    assert catalog.clips.actions() == ["Idle_pose"]
    assert catalog.begin(Intent("play idle pose"), 0).label == "Idle_pose (clip)"


def test_names_that_are_not_utf8_are_valid_text_and_can_be_asked_for(catalog, folder):
    (folder / "Idle_pose.npz").rename(folder / os.fsdecode(b"caf\xe9.npz"))
    (folder / os.fsdecode(b"vid\xe9.npz")).touch()
    assert catalog.clips.actions() == [r"caf\xe9", r"vid\xe9"]
    assert catalog.begin(Intent(r"caf\xe9"), 0).label == r"caf\xe9 (clip)"
    with pytest.raises(InputError) as error:
        catalog.begin(Intent(r"vid\xe9"), 0)
    assert rb"vid\xe9" in str(error.value).encode()


def test_an_accent_matches_however_the_file_system_composes_it(folder):
    (folder / "cafe\u0301.npz").touch()
    assert ClipFolder(str(folder)).find("Caf\u00e9") == [folder / "cafe\u0301.npz"]


def test_a_pipe_is_refused_without_being_read(catalog, folder):
    os.mkfifo(folder / "pipe.csv")
    with pytest.raises(Refused, match="pipe is not a file"):
        catalog.begin(Intent("pipe"), 0)


def test_an_unchanged_folder_is_not_listed_again(folder, monkeypatch):
    clips = ClipFolder(str(folder))
    with monkeypatch.context() as patch:
        patch.delattr(os, "scandir")
        assert clips.names() == ["Idle_pose"]
        assert clips.find("IDLE-POSE.npz") == [folder / "Idle_pose.npz"]


def test_a_new_file_is_found_even_if_the_folders_timestamp_has_not_moved(folder, monkeypatch):
    monkeypatch.setattr(clip_folder, "_TIMESTAMP_STEP_S", 3600)
    clips = ClipFolder(str(folder))
    (folder / "a.csv").touch()
    stat = folder.stat()
    assert clips.find("a")
    (folder / "b.csv").touch()
    os.utime(folder, ns=(stat.st_atime_ns, stat.st_mtime_ns))
    assert clips.find("b")


def test_the_catalog_keeps_its_actions_for_a_while_and_then_notices(catalog, folder, monkeypatch):
    monkeypatch.setattr(catalog_module, "_ACTIONS_KEPT_S", 3600)
    catalog.actions()
    (folder / "new.csv").touch()
    assert "new" not in catalog.actions()
    monkeypatch.setattr(catalog_module, "_ACTIONS_KEPT_S", 0)
    assert "new" in catalog.actions()


def test_the_limits_on_files_and_on_listed_names(folder, monkeypatch):
    monkeypatch.setattr(clip_folder, "MAX_FILES", 3)
    monkeypatch.setattr(clip_folder, "MAX_LISTED", 2)
    clips = ClipFolder(str(folder))
    for name in "ab":
        (folder / f"{name}.csv").touch()
    assert clips.names() == ["Idle_pose", "a"] and clips.find("b")
    (folder / "c.csv").touch()
    assert clips.names() == []
    with pytest.raises(InputError, match="more than 3 files"):
        ClipFolder(str(folder))


def test_a_missing_folder_is_an_error_at_start_up(tmp_path):
    with pytest.raises(InputError, match="does not exist"):
        ClipFolder(str(tmp_path / "none"))
