import os
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ["ROS_PYTHON_CHECK_FIELDS"] = "1"  # or wrong scalar types are silently corrupted

import pytest

from motion_gen.core.limits import Limits
from motion_gen.core.robot import Robot

SHARED = Path(__file__).resolve().parents[2] / "shared"
# These run in real time, so they go one after another, and ahead of the rest.
REAL_TIME = ("test/node/", "test/bridge/test_sonic", "test/cli/test_console", "test/cli/test_demo",
             "test/cli/test_doctor", "test/cli/test_teleop")  # fmt: skip


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """With two workers, one takes the real-time tests, and the other a file at a time."""
    for item in items:
        group = "real-time" if item.nodeid.startswith(REAL_TIME) else item.path.stem
        item.add_marker(pytest.mark.xdist_group(group))


def pytest_runtest_setup(item):
    if "PYTEST_XDIST_WORKER" in os.environ and not item.nodeid.startswith(REAL_TIME):
        os.nice(19)


@pytest.fixture(scope="session")
def shared():
    """Reference data that may not be redistributed with the project."""
    if not (SHARED / "motion").is_dir():
        pytest.skip("needs the reference data in ../shared")
    return SHARED


@pytest.fixture(scope="session")
def referee(shared):
    """The independent judge: `referee.measure(qpos, fps)` gives a dict of figures."""
    import runpy
    from types import SimpleNamespace

    return SimpleNamespace(**runpy.run_path(str(shared / "tools/referee.py")))


@pytest.fixture(scope="session")
def robot():
    return Robot.load()


@pytest.fixture(scope="session")
def limits(robot):
    return Limits.of(robot)
