import subprocess
import sys

import pytest

pytest.importorskip("motion_gen.msg", reason="needs ROS 2 and the built messages")


def test_the_demo_passes_and_leaves_a_picture(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))
    command = [sys.executable, "-m", "motion_gen.cli", "demo"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=300)
    assert result.returncode == 0, result.stdout + result.stderr
    assert result.stdout.count(" ok ") == 7
    assert (tmp_path / "out/demo.png").read_bytes().startswith(b"\x89PNG")
