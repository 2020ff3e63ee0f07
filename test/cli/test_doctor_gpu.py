from motion_gen.cli.doctor import model
from motion_gen.node.planner.settings import PlannerNodeSettings


def test_a_gpu_that_no_runtime_can_use_is_a_warning(monkeypatch):
    monkeypatch.setattr(model, "has_nvidia_gpu", lambda: True)
    monkeypatch.setattr(model, "_can_use_gpu", lambda: False)
    findings = list(model.findings(PlannerNodeSettings(model="gait"), "full"))
    (warning,) = (finding for finding in findings if finding.fix)
    assert ("sits idle" in warning.text, "[gpu]" in warning.fix, warning.fatal) == (
        True,
        True,
        False,
    )
    assert any("ms to validate" in finding.text for finding in findings)
