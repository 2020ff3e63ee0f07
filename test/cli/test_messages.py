"""What the command prints, and writes for other programs, is plain text whatever it is given."""

import subprocess
import sys
from importlib.metadata import version
from xml.etree import ElementTree

from motion_gen.cli.trial_reports import Results


def motion_gen(*arguments):
    command = [sys.executable, "-m", "motion_gen.cli", *arguments]
    return subprocess.run(command, capture_output=True, text=True, timeout=60)


def test_the_version():
    assert motion_gen("--version").stdout == f"motion-gen {version('motion_gen')}\n"


def test_escape_codes_do_not_reach_the_terminal():
    result = motion_gen("up", "--config", "no\x1b[31m.yaml")
    assert result.stderr == "error: the config file no\\x1b[31m.yaml does not exist\n"


def test_junit_is_well_formed_for_any_file_name(tmp_path):
    Results("caf\udce9\x1b", None).write_junit(tmp_path / "j.xml")
    assert ElementTree.parse(tmp_path / "j.xml").find("testsuite").get("name") == r"caf\udce9\x1b"
