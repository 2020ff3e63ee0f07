"""Each cause for concern about the measured robot, from both sides of its threshold."""

from dataclasses import replace

import numpy as np
import pytest
from pydantic import ValidationError

from motion_gen.core.joints import JOINTS, STAND
from motion_gen.core.rotations import euler_to_quat, tilt
from motion_gen.core.state import RobotState
from motion_gen.safety.watch import Watch, WatchSettings, has_fallen

NOW = 8.0
LEVEL = np.array([1.0, 0.0, 0.0, 0.0])
REFERENCE = np.r_[3.0, 2.0, 0.78, LEVEL, np.zeros(29)]
BARE = RobotState(NOW, np.zeros(29), np.zeros(29), LEVEL)
HEALTHY = replace(
    BARE,
    casing_temperatures=np.full(29, 40.0),
    winding_temperatures=np.full(29, 50.0),
    battery_percent=90.0,
    mode_machine=5,
)


def concern(reference=REFERENCE, settings=None, **changes):
    return Watch(settings).concern(replace(HEALTHY, **changes), NOW, reference)


def one(joint, value, others=0.0):
    return np.where(np.arange(29) == joint, value, others)


def lasting(joints, seconds=0.5, reference=REFERENCE, **changes):
    """What the watch says once an error has lasted."""
    watch = Watch()
    state = replace(HEALTHY, joints=joints, **changes)
    assert watch.concern(replace(state, time_s=0.0), 0.0, reference) == ""
    return watch.concern(replace(state, time_s=seconds), seconds, reference)


def test_a_healthy_robot_is_no_concern_with_or_without_its_hardwares_report():
    for state in (HEALTHY, BARE):
        for reference in (REFERENCE, None):
            assert Watch().concern(state, NOW, reference) == ""


def test_missing_data_is_a_concern():
    assert Watch().concern(None, NOW, None) == "no state from the robot: it is not connected"
    assert "no joint velocities" in concern(joint_velocities=np.full(29, np.nan))
    assert "tilt is not known" in concern(orientation=None)


@pytest.mark.parametrize("sign", [1, -1])
def test_stale_state_and_state_from_the_future(sign):
    assert concern(time_s=NOW - sign * 0.5) == ""
    assert concern(time_s=NOW - sign * 0.51) == "the robot's state is 0.51 s old, limit 0.5 s"


@pytest.mark.parametrize("bad", [np.nan, np.inf])
@pytest.mark.parametrize("field", [k for k, v in vars(HEALTHY).items() if hasattr(v, "shape")])
def test_a_value_that_is_not_finite(field, bad):
    values = np.array(getattr(HEALTHY, field), dtype=float)
    values[-1] = bad
    assert concern(**{field: values}) == "the robot's state is not finite"


def test_a_number_that_is_not_finite():
    assert concern(battery_percent=np.nan) == "the robot's state is not finite"
    assert concern(time_s=np.nan) == "the robot's state is not finite"


@pytest.mark.parametrize(("usable", "beyond"), [(0.901, 0.9), (1.099, 1.1)])
def test_an_orientation_has_to_be_a_rotation(usable, beyond):
    assert concern(orientation=usable * LEVEL) == ""
    assert concern(orientation=beyond * LEVEL) == "the IMU's quaternion is not a rotation"


def test_it_is_blind_while_a_fall_could_not_be_seen():
    watch = Watch()
    assert watch.is_blind
    for state, is_blind in [
        (replace(HEALTHY, battery_percent=5.0), False),
        (None, True),
        (HEALTHY, False),
        (replace(HEALTHY, orientation=None, remote_stop=True), True),
    ]:
        watch.concern(state, NOW, REFERENCE)
        assert watch.is_blind is is_blind


def test_the_remote_comes_first_and_the_bridges_trouble_is_passed_on():
    assert concern(remote_stop=True, time_s=0.0) == "the remote's stop button was pressed"
    assert concern(trouble="a second commander") == "a second commander"


@pytest.mark.parametrize("lean", [None, 0.0, 0.4])
def test_tilt_is_measured_beyond_the_references(lean):
    reference = None if lean is None else np.r_[0, 0, 0.7, euler_to_quat(0, lean, 1), np.zeros(29)]
    limit = 0.5 + (lean or 0)
    assert concern(reference, orientation=euler_to_quat(limit - 0.001, 0, 2)) == ""
    assert concern(reference, orientation=euler_to_quat(limit + 0.001, 0, 2)) == (
        f"the pelvis tilts {limit:.2f} rad, limit {limit:.2f} rad"
    )


def test_a_setting_moves_its_threshold():
    assert concern(settings=WatchSettings(battery_percent=95)) == "the battery is at 90%, limit 95%"


def test_a_tilt_at_the_limit_passes():
    quat = euler_to_quat(0.3, 0, 0)
    assert concern(None, WatchSettings(tilt=float(tilt(quat))), orientation=quat) == ""


@pytest.mark.parametrize(("part", "limit"), [("casing", 80), ("winding", 110)])
def test_a_hot_motor_is_named(part, limit):
    assert concern(**{f"{part}_temperatures": one(4, limit, 30.0)}) == ""
    assert concern(**{f"{part}_temperatures": one(4, limit + 0.1, 30.0)}) == (
        f"the motor {part} of left_ankle_pitch_joint is at {limit} °C, limit {limit} °C"
    )


def test_faulted_motors_are_named():
    assert concern(motor_faults=(0, 28)) == f"motor fault at {JOINTS[0]}, {JOINTS[28]}"


def test_a_low_battery():
    assert concern(battery_percent=20.0) == ""
    assert concern(battery_percent=19.9) == "the battery is at 20%, limit 20%"
    assert "0%" in concern(battery_percent=0.0)


@pytest.mark.parametrize("mode", range(20))
def test_only_variants_with_our_29_joints_are_supported(mode):
    reasons = {
        "has 23 joints": (1, 4, 10),
        "has a locked waist": (3, 6, 12, 14, 16),
        "has an older waist and shoulders": (2,),
        "has only arms": (9,),
        "has other waist motors and heavier limbs, and may be the 31-joint G1+": (18,),
    }
    why = next((why for why, modes in reasons.items() if mode in modes), "is unknown")
    expected = "" if mode in (5, 11, 13, 15) else f"unsupported G1: mode_machine {mode} {why}"
    assert concern(None, mode_machine=mode) == expected


@pytest.mark.parametrize("sign", [1, -1])
def test_one_joint_astray(sign):
    assert lasting(one(18, sign * 0.8)) == ""
    assert lasting(one(18, sign * 0.81)) == (
        "tracking error: left_elbow_joint is off by 0.81 rad, limit 0.8 rad"
    )


def test_all_joints_astray():
    assert lasting(one(15, 0.6), following=range(15, 17)) == ""
    assert lasting(np.full(29, 0.31)) == (
        "tracking error: joints are off by 0.31 rad on average, limit 0.3 rad"
    )


def test_the_error_is_from_the_reference_and_only_while_armed():
    assert lasting(3 * STAND, reference=np.r_[REFERENCE[:7], 3 * STAND]) == ""
    assert lasting(3 * STAND, reference=None) == ""


def test_joints_that_the_controller_keeps_are_not_judged():
    assert lasting(one(3, 2.0), following=range(12, 29)) == ""
    assert "left_elbow_joint" in lasting(one(18, 2.0), following=range(12, 29))


def test_an_error_has_to_last_without_a_break():
    assert lasting(one(0, 1.0), seconds=0.399) == ""
    assert lasting(one(0, 1.0), seconds=0.4) != ""
    watch = Watch()
    said = [
        watch.concern(replace(HEALTHY, time_s=time_s, joints=one(0, error)), time_s, REFERENCE)
        for time_s, error in [(1.0, 1), (1.3, 1), (1.35, 0), (1.5, 1), (1.7, 1), (1.95, 1)]
    ]
    assert [bool(words) for words in said] == [False] * 5 + [True]


def asked(*moves, since_s=0.0, **changes):
    """The last word, after the elbow's reference has moved by each (seconds, rad, measured rad)."""
    watch = Watch()
    for seconds, rad, measured in [(0.0, 0.0, 0.0), *moves]:
        reference = (
            None if rad is None else np.r_[REFERENCE[:7], one(18, 0.2 * bool(since_s) + rad)]
        )
        state = replace(HEALTHY, time_s=since_s + seconds, joints=one(0, measured), **changes)
        said = watch.concern(state, state.time_s, reference)
    return said


@pytest.mark.parametrize("sign", [1, -1])
def test_readings_that_stay_the_same_while_the_reference_moves_are_frozen(sign):
    assert asked((0.501, sign * 0.101, 0)) == "the joint readings are frozen"
    assert asked((0.5, sign * 0.101, 0)) == ""
    assert asked((0.501, sign * 0.1, 0)) == ""


def test_frozen_is_counted_from_when_the_reading_first_came():
    assert asked((0.4, 0.101, 0), since_s=8.0) == ""
    assert asked((0.6, 0.099, 0), since_s=8.0) == ""
    assert asked((0.3, 0.0, 1e-9), (0.7, 0.2, 1e-9)) == ""
    assert asked((0.3, 0.0, 1e-9), (0.9, 0.2, 1e-9)) != ""


def test_readings_are_not_frozen_by_what_the_controller_was_never_asked():
    assert asked((0.3, None, 0), (0.6, 0.2, 0)) == ""  # disarmed in between
    assert asked((0.6, 0.2, 0), following=range(12)) == ""


@pytest.mark.parametrize("lean", [None, 0.4])
def test_it_has_fallen_a_radian_beyond_the_references_tilt(lean):
    reference = lean and np.r_[0, 0, 0.7, euler_to_quat(0, lean, 1), np.zeros(29)]
    limit = 1.0 + (lean or 0)
    assert not has_fallen(euler_to_quat(limit - 0.001, 0, 2), 0.75, reference)
    assert has_fallen(euler_to_quat(limit + 0.001, 0, 2), 0.75, reference)


@pytest.mark.parametrize(("wanted_m", "least_m"), [(None, 0.4), (0.5, 0.15), (1.1, 0.4)])
def test_or_far_below_a_stand_or_a_crouch_that_was_asked_for(wanted_m, least_m):
    reference = wanted_m and np.r_[0, 0, wanted_m, LEVEL, np.zeros(29)]
    assert not has_fallen(LEVEL, least_m + 0.001, reference)
    assert has_fallen(LEVEL, least_m - 0.001, reference)


@pytest.mark.parametrize(
    ("name", "allowed", "beyond"),
    [
        ("stale_s", 1, 1.01),
        ("stale_s", 0.01, 0),
        ("tilt", 1, 1.01),
        ("tilt", 0.01, 0),
        ("joint_error", 0.01, 0),
        ("mean_error", 0.01, 0),
        ("error_s", 0, -0.01),
        ("casing_c", 85, 85.1),
        ("winding_c", 120, 120.1),
        ("battery_percent", 20, 19.9),
    ],
)
def test_settings_stay_within_unitrees_cut_outs(name, allowed, beyond):
    assert getattr(WatchSettings(**{name: allowed}), name) == allowed
    with pytest.raises(ValidationError):
        WatchSettings(**{name: beyond})
