"""One round of the fault campaign, and proof that it can fail."""

import pytest

from motion_gen.bench import faults
from motion_gen.bench.fault_kinds import FAULTS
from motion_gen.bench.fault_rig import FaultRig
from motion_gen.stream.offline import Studio
from motion_gen.stream.settings import PlannerSettings

CASES = {
    "sonic/default": list(FAULTS),
    "unitree": ["stop", "guard killed", "guard frozen", "guard restarted"],
}


@pytest.fixture(scope="module")
def studio():
    return Studio(PlannerSettings(model="gait"), "gentle")


@pytest.mark.parametrize("controller", CASES)
def test_every_fault_ends_in_a_stand(studio, controller):
    runs = list(faults.run_round(studio, controller, 0, CASES[controller]))
    assert [(run.fault, run.failure) for run in runs if run.failure] == []
    assert max(run.seconds for run in runs) < 4
    assert next(run.braking_s for run in runs if run.fault == "stop") <= 0.4


@pytest.mark.parametrize(
    ("fault", "failure"),
    [
        (lambda rig: (rig.mark(), rig.simulated.push([5.0, 0.0])), "fell"),
        (lambda rig: rig.commanded.append(rig.commanded[-1] + 9) or rig.stop(), "position"),
        (FaultRig.mark, "no stand"),
    ],
)
def test_the_campaign_notices(studio, monkeypatch, fault, failure):
    monkeypatch.setitem(FAULTS, "planted", fault)
    monkeypatch.setattr(faults, "_LONGEST_STOP_S", 2.5)
    (run,) = faults.run_round(studio, "sim", 1, ["planted"])
    assert run.failure.startswith(failure)
