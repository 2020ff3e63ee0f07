"""A sample of the fault campaign, and proof that it can fail."""

import numpy as np
import pytest

from motion_gen.bench.faults import campaign, honest, judge
from motion_gen.bench.faults.lies import LIES
from motion_gen.bench.faults.outages import OUTAGES
from motion_gen.bench.faults.rig import FaultRig
from motion_gen.safety.clearance import Boundary
from motion_gen.safety.freshness import Freshness

CASES = [
    *(("sonic/default", fault) for fault in OUTAGES),
    *(("unitree", f) for f in ("stop", "guard killed", "guard frozen", "odometry stuck")),
    *(("sonic/default", f) for f in ("plans altered", "late ticks at the early stop")),
    *(("sim", fault) for fault in LIES),
]


@pytest.mark.parametrize(("controller", "fault"), CASES)
def test_every_fault_ends_in_a_stand(controller, fault):
    assert campaign.run_fault(controller, fault, 0, "gait").judgement.failure == ""


@pytest.mark.parametrize(
    ("fault", "failure"),
    [
        (lambda rig: rig.simulated.push([5.0, 0.0]), "fell"),
        (lambda rig: rig.commanded.append(rig.commanded[-1] + 9) or rig.stop(), "position"),
        (FaultRig.expect_stand, "no stand"),
    ],
)
def test_the_campaign_notices_a_planted_failure(monkeypatch, fault, failure):
    monkeypatch.setitem(campaign.FAULTS, "planted", fault)
    monkeypatch.setattr(judge, "LONGEST_STOP_S", 2.0)
    assert campaign.run_fault("sim", "planted", 1, "gait").judgement.failure.startswith(failure)


@pytest.mark.parametrize(
    ("part", "fault", "failures"),
    [
        (Boundary, "map unknown underfoot", ("outside the fence", "inside a wall")),
        (Freshness, "text from before a stop", ("no stand", "moved after the stop")),
    ],
)
def test_the_campaign_fails_without_the_check(monkeypatch, part, fault, failures):
    monkeypatch.setattr(part, "check", lambda *_: None)
    runs = (campaign.run_fault("sim", fault, number, "gait") for number in range(4))
    assert any(run.judgement.failure.endswith(failures) for run in runs)


def test_time_to_braking_is_read_from_the_motion():
    speeds = np.r_[np.full(45, 0.5), np.linspace(0.5, 0, 10), np.zeros(20)]
    qpos = np.c_[np.cumsum(speeds) / 25, np.zeros(len(speeds))]
    assert judge.time_to_braking_s(qpos, told=20) == pytest.approx(1.0, abs=0.05)
    assert np.isnan(judge.time_to_braking_s(qpos / 3, told=20))


@pytest.mark.parametrize("seed", range(2))
def test_poor_but_honest_odometry_stops_nothing(seed):
    assert honest.needless_stop(seed, "gait") == ""
