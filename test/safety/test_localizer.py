"""Odometry is believed only while it agrees with the legs, the IMU and the commanded travel."""

import math

import numpy as np
import pytest
from pydantic import ValidationError
from pytest import approx

from motion_gen.core.localization import Localization
from motion_gen.core.planar import ORIGIN, Pose2
from motion_gen.core.rotations import euler_to_quat
from motion_gen.core.state import OdometryReading
from motion_gen.safety import dead_reckoning
from motion_gen.safety.localizer import Localizer, OdometryCheckSettings

START = Pose2(5.0, -3.0, 2.0)  # where the robot is armed, in odometry's frame
TICK_S = 1 / 16  # exact in binary


@pytest.fixture(autouse=True)
def no_slip(monkeypatch):
    """These legs jump from pose to pose, which would count as slipping."""
    monkeypatch.setattr(dead_reckoning, "_SLIP_S", 0.0)


def reading(pose, pitch=0.0, **others):
    return OdometryReading(np.r_[pose[:2], 0.75, euler_to_quat(0, pitch, pose.yaw)], **others)


def near(pose, within=1e-6):
    return approx(tuple(pose), abs=within)


class Rig:
    """Armed at time zero. Every pose that it takes and gives is as seen from `START`."""

    def __init__(self, has_odometry=True, has_imu=True, **settings):
        self.localizer = Localizer(OdometryCheckSettings(**settings))
        self.now_s, self.has_imu, self.reference = 0.0, has_imu, ORIGIN
        if has_odometry:
            self.localizer.reanchor(reading(START), ORIGIN, 0.0)
        self.localizer.restart(ORIGIN, 0.0)
        self.legs(ORIGIN, after_s=0.0)
        if has_odometry:
            self.odometry(ORIGIN)

    def legs(self, pose, commanded=None, pitch=0.0, after_s=TICK_S, imu_zero=0.0):
        self.now_s, self.reference = self.now_s + after_s, commanded or pose
        soles = np.tile([*-Pose2(yaw=imu_zero).move_points(np.array(pose[:2])), -0.75], (2, 1))
        quat = euler_to_quat(0, pitch, pose.yaw + imu_zero)
        self.localizer.follow_legs(self.now_s, soles, quat, self.reference, self.has_imu)

    def odometry(self, pose, times=1, **others):
        for _ in range(times):
            self.localizer.follow_odometry(
                reading(START @ pose, **others), self.reference, self.now_s
            )
        return self.localizer.fault

    def stand(self, pose, seconds, odometry=None):
        for _ in range(round(seconds / TICK_S)):
            self.legs(pose, self.reference)
            if odometry:
                self.odometry(odometry)

    def walk(self, metres, odometry):
        """Straight ahead at 1 m/s, until a fault. Returns how far it got."""
        for x in np.arange(1, metres / TICK_S + 1) * TICK_S:
            self.legs(Pose2(x))
            if self.odometry(odometry(x)):
                break
        return x

    @property
    def found(self):
        return self.localizer.localization(self.now_s)

    def places(self):
        """Of the robot: by odometry, and by the legs."""
        offsets = (self.found.offset, self.found.leg_offset)
        return [self.localizer.start.to(offset @ self.reference) for offset in offsets]


@pytest.fixture
def localizer():
    return Localizer(OdometryCheckSettings())


def test_it_starts_at_the_origin_without_odometry(localizer):
    assert localizer.localization(0.0) == Localization()
    assert (localizer.start, localizer.fault, localizer.dead_reckoned_m) == (ORIGIN, "", 0)


def test_while_disarmed_the_start_follows_the_robot_unless_a_plan_is_being_shown(localizer):
    localizer.reanchor(reading(START, frame_id="world"), Pose2(1, 0, 1), 3.0)
    localizer.reanchor(reading(ORIGIN, frame_id="world"), None, 4.0)
    found = localizer.localization(5.0)
    assert (localizer.start, found.offset @ Pose2(1, 0, 1)) == (near(START), near(START))
    assert (found.leg_offset, found.frame_id, found.has_odometry) == (found.offset, "world", True)
    assert not localizer.has_odometry(5.001)


@pytest.mark.parametrize(("armed_s", "start"), [(1.0, START), (1.1, Pose2(0, 0, 1))])
def test_it_is_armed_where_odometry_has_just_shown_it(localizer, armed_s, start):
    localizer.reanchor(reading(START), ORIGIN, 0.0)
    localizer.restart(Pose2(0, 0, 1), armed_s)
    found = localizer.localization(armed_s)
    assert (localizer.start, found.offset @ Pose2(0, 0, 1)) == (near(start), near(start))
    assert found.leg_offset == found.offset


def test_arming_again_forgets_the_last_walk_and_its_fault():
    rig = Rig()
    rig.walk(2, lambda x: ORIGIN)
    rig.localizer.restart(ORIGIN, rig.now_s)
    assert (rig.localizer.fault, rig.localizer.dead_reckoned_m) == ("", 0)
    rig.legs(ORIGIN)
    assert rig.odometry(Pose2(7), times=3) == ""
    assert rig.places() == [near(ORIGIN)] * 2


@pytest.mark.parametrize("has_odometry", [True, False])
def test_a_tracker_that_covers_half_the_ground_is_found_where_it_is(has_odometry):
    rig = Rig(has_odometry)
    for x in np.arange(1, 25) / 8:
        rig.legs(there := Pose2(x / 2, 0, x / 10), commanded=Pose2(x))
        if has_odometry:
            rig.odometry(there)
    rig.stand(there, 2.5, has_odometry and there)
    assert rig.places() == [near(there, 1e-3)] * 2
    assert (rig.found.has_odometry, rig.found.problem, rig.found.jumps) == (has_odometry, "", 0)


def test_both_estimates_are_smoothed_over_three_tenths_of_a_second():
    rig, share = Rig(), 1 - math.exp(-TICK_S / 0.3)
    rig.stand(ORIGIN, 0.5, ORIGIN)
    rig.legs(Pose2(0.01, 0.02, 0.03), commanded=ORIGIN)
    rig.odometry(Pose2(0.1, -0.2, 0.3))
    expected = share * np.array([(0.1, -0.2, 0.3), (0.01, 0.02, 0.03)])
    assert rig.places() == [near(each) for each in expected]


def test_without_odometry_the_uncertainty_grows_until_a_reset():
    rig = Rig()
    rig.legs(Pose2(2.0))
    assert (rig.localizer.dead_reckoned_m, rig.found.uncertainty_m) == (approx(2), 0)
    rig.stand(Pose2(2.0), 1.0)
    assert rig.found.uncertainty_m == approx(0.1)
    rig.localizer.reset()
    assert (rig.localizer.dead_reckoned_m, rig.found.uncertainty_m) == (0, 0)


@pytest.mark.parametrize(
    ("lie", "within_m"),
    [
        pytest.param(lambda x: ORIGIN, 0.9, id="stuck"),
        pytest.param(lambda x: Pose2(x / 3), 1.3, id="a third"),
        pytest.param(lambda x: Pose2(2 * x), 0.9, id="twice"),
        pytest.param(lambda x: Pose2(-x), 0.55, id="reversed"),
        pytest.param(lambda x: Pose2(0, x), 0.7, id="sideways"),
        pytest.param(lambda x: Pose2(x, 0, 0.5 * x), 1.0, id="turning"),
    ],
)
def test_odometry_that_lies_is_a_fault_and_the_legs_take_over(lie, within_m):
    rig = Rig()
    gone_m = rig.walk(3, lie)
    assert gone_m < within_m
    assert rig.localizer.fault.endswith("mend it, then call reset")
    assert not rig.found.has_odometry
    rig.stand(Pose2(gone_m), 1.0, odometry=Pose2(gone_m))  # mended, but not yet vouched for
    assert (rig.found.has_odometry, rig.found.problem) == (False, rig.localizer.fault)
    assert rig.places() == [near(Pose2(gone_m), 0.05)] * 2


@pytest.mark.parametrize("seed", range(2))
def test_honest_odometry_that_is_late_noisy_and_drifting_is_believed(seed):
    noise = np.random.default_rng(seed).normal

    def poor(x):
        return Pose2(1.04 * max(x - 0.2, 0) + noise(0, 0.03), noise(0, 0.03), noise(0, 0.03))

    rig = Rig()
    assert (rig.walk(8, poor), rig.localizer.fault) == (8, "")


@pytest.mark.parametrize("sign", [1, -1])
@pytest.mark.parametrize(
    ("pose", "pitch", "has_imu", "why"),
    [
        ((0.24, -0.32, 0), 0, True, "is 0.40 m from where the legs have carried the robot"),
        ((0, 0, 0.35), 0, True, "is turned 20° from the IMU's heading"),
        ((0, 0, 0.35), 0, False, "is turned 20° from the commanded heading"),
        ((0, 0, 0), 0.35, True, "is tilted 20° from the IMU"),
    ],
)
def test_each_tolerance_from_both_sides(sign, pose, pitch, has_imu, why):
    for scale, fault in ((0.999, ""), (1.001, f"odometry {why}: mend it, then call reset")):
        off = Pose2(*sign * scale * np.array(pose))
        assert Rig(has_imu=has_imu).odometry(off, 3, pitch=sign * scale * pitch) == fault


def test_level_odometry_of_a_leaning_robot_is_a_fault_only_by_a_real_imu():
    for has_imu in (True, False):
        rig = Rig(has_imu=has_imu)
        for _ in range(4):
            rig.legs(ORIGIN, pitch=0.4)
        assert rig.odometry(ORIGIN, 3, pitch=0.4) == ""
        assert ("tilted 23°" in rig.odometry(ORIGIN, 3)) == has_imu


def test_two_wild_readings_in_a_row_are_ignored_and_a_third_is_a_fault():
    rig = Rig()
    for _ in range(2):
        rig.legs(ORIGIN)
        assert rig.odometry(Pose2(9), times=2) == ""
        assert rig.places() == [near(ORIGIN)] * 2
        rig.odometry(ORIGIN)
    assert rig.odometry(Pose2(9), times=3)


def test_unreadable_odometry_is_reported_from_the_third_time_until_it_mends(localizer):
    problems = []
    for _ in range(3):
        localizer.reject("upside down")
        problems.append(localizer.localization(0.0).problem)
    localizer.reanchor(reading(START), ORIGIN, 0.0)
    assert problems == ["", "", "odom is not used: upside down"]
    assert localizer.localization(0.0).problem == localizer.fault == ""


def moved(pose, pitch=0.0, ticks_ago=4, **settings):
    """A rig whose robot has been at `pose` for some ticks, and at the start in the one before."""
    rig = Rig(**settings)
    rig.stand(ORIGIN, 0.5)
    for _ in range(ticks_ago):
        rig.legs(pose, pitch=pitch)
    return rig


@pytest.mark.parametrize(("pose", "pitch"), [(Pose2(0.9), 0), (Pose2(yaw=-0.9), 0), (ORIGIN, 0.9)])
def test_a_reading_is_compared_with_its_own_moment_and_may_be_a_little_older(pose, pitch):
    assert moved(pose, pitch, ticks_ago=3).odometry(ORIGIN, 3) == ""
    assert moved(pose, pitch, ticks_ago=4).odometry(ORIGIN, 3) != ""
    assert moved(pose, pitch, ticks_ago=7).odometry(ORIGIN, 3, age_s=4 * TICK_S) == ""
    assert moved(pose, pitch, ticks_ago=4).odometry(ORIGIN, 3, age_s=5 * TICK_S) == ""


def test_the_miss_of_a_late_reading_is_from_where_the_robot_was_then():
    assert (
        moved(Pose2(0.9)).odometry(Pose2(2.0), 3, age_s=5 * TICK_S).startswith("odometry is 2.00")
    )


def test_so_may_a_reading_of_a_robot_that_has_straightened_up():
    rig = moved(ORIGIN, pitch=0.9)
    rig.legs(ORIGIN)
    assert rig.odometry(ORIGIN, 3, pitch=0.9) == ""


def test_a_late_reading_does_not_pull_the_legs_back():
    rig = moved(Pose2(0.9))
    rig.odometry(ORIGIN, age_s=5 * TICK_S)
    rig.stand(Pose2(0.9), 2.0)
    assert rig.places()[1] == near(Pose2(0.9), 1e-3)


@pytest.mark.parametrize(("has_imu", "drift"), [(True, 0.05), (False, 0.2)])
def test_the_tolerance_grows_by_what_the_legs_may_have_drifted(has_imu, drift):
    for beyond in (-0.005, 0.005):
        for off in (Pose2(2.4 + 2 * drift + beyond), Pose2(2, 0, 0.352 + 2 * drift + beyond)):
            assert bool(moved(Pose2(2), has_imu=has_imu).odometry(off, 3)) == (beyond > 0)


@pytest.mark.parametrize("sign", [1, -1])
@pytest.mark.parametrize(
    ("off", "pulled"), [((0.03, 0.04, 0.05),) * 2, ((0.18, 0.24, 0.3), (0.06, 0.08, 0.102))]
)
def test_the_legs_are_pulled_towards_odometry_by_that_much_once(sign, off, pulled):
    rig = moved(Pose2(2))
    rig.odometry(Pose2(2) @ Pose2(*sign * np.array(off)), times=3)
    assert rig.localizer.dead_reckoned_m == 0
    rig.stand(Pose2(2), 2.0)
    assert rig.places()[1] == near(Pose2(2) @ Pose2(*sign * np.array(pulled)), 1e-3)


def test_rare_joint_states_excuse_no_lie():
    rig = Rig()
    for x in np.arange(1, 12) / 8:
        rig.legs(Pose2(x), after_s=0.25)
        rig.odometry(Pose2(x / 3))
    assert "from where the legs" in rig.localizer.fault


@pytest.mark.parametrize(("silent_s", "is_used"), [(0.2, True), (0.201, False)])
def test_odometry_is_not_used_while_there_are_no_legs_to_check_it_against(silent_s, is_used):
    rig = Rig()
    rig.now_s = silent_s
    rig.odometry(ORIGIN, frame_id="world")
    assert (rig.found.frame_id == "world") == is_used


def test_nor_before_the_first_state_of_the_robot(localizer):
    localizer.follow_odometry(reading(START), ORIGIN, 0.0)
    assert not localizer.has_odometry(0.0)


@pytest.mark.parametrize(
    ("jump", "jumps"),
    [(Pose2(0.399), 0), (Pose2(0.401), 1), (Pose2(yaw=-0.349), 0), (Pose2(yaw=-0.351), 1)],
)
def test_after_a_fault_and_a_reset_the_fence_moves_with_odometrys_frame(jump, jumps):
    rig = moved(Pose2(1), drift=0)
    rig.odometry(Pose2(9), times=3)
    rig.localizer.reset()
    assert rig.odometry(Pose2(1) @ jump, times=3) == ""
    assert rig.localizer.start @ Pose2(1) == near(START @ Pose2(1) @ jump)
    assert (rig.places(), rig.found.jumps) == ([near(Pose2(1))] * 2, jumps)
    rig.stand(Pose2(1), 0.25)
    assert rig.places() == [near(Pose2(1))] * 2
    assert rig.odometry(Pose2(9), times=3)


def test_odometry_that_starts_after_arming_leaves_the_fence_on_the_floor():
    rig = Rig(has_odometry=False)
    rig.legs(Pose2(0.5))
    rig.odometry(Pose2(0.5))
    assert (rig.localizer.start, rig.found.has_odometry) == (near(START), True)


def test_a_reset_without_a_fault_does_not_move_the_fence():
    rig = Rig()
    rig.odometry(Pose2(0.35))  # pushed, which the legs do not see
    rig.localizer.reset()
    rig.odometry(Pose2(0.35))
    assert rig.localizer.start == near(START)


def test_nothing_that_odometry_says_after_a_fault_is_used():
    rig = Rig()
    fault = rig.odometry(Pose2(9), times=3)
    rig.legs(ORIGIN)
    assert rig.odometry(Pose2(0.3)) == rig.odometry(Pose2(5), times=3) == fault
    assert rig.places() == [near(ORIGIN)] * 2


def test_a_fault_ends_with_the_first_reading_after_disarming():
    rig = Rig()
    rig.odometry(Pose2(9), times=3)
    rig.localizer.reanchor(reading(START), ORIGIN, rig.now_s)
    assert rig.found.has_odometry


@pytest.mark.parametrize("has_imu", [True, False])
def test_an_imu_that_starts_or_ends_with_its_own_zero_of_yaw_moves_nothing(has_imu):
    rig = moved(Pose2(0.5), has_imu=not has_imu)
    rig.legs(Pose2(0.5), commanded=Pose2(0.7))
    rig.has_imu = has_imu
    rig.legs(Pose2(0.5), commanded=Pose2(0.7), imu_zero=1.0)
    assert rig.odometry(Pose2(0.5), times=3, age_s=0.1) == ""
    for x in (0.6, *[0.7] * 30):
        rig.legs(Pose2(x), commanded=Pose2(0.7), imu_zero=1.0)
    assert rig.places()[1] == near(Pose2(0.7), 1e-3)
    assert rig.odometry(Pose2(0.7), times=3) == ""


@pytest.mark.parametrize("has_odometry", [True, False])
def test_a_robot_that_seems_to_go_nowhere_is_a_fault_unless_odometry_bears_that_out(has_odometry):
    rig = Rig(has_odometry)
    for commanded in (0.1, 1.2, 1.3, 5.0):
        rig.legs(ORIGIN, Pose2(commanded))
    first_cause = "go 0.00 m of a commanded 1.10 m"
    assert rig.localizer.fault == "" if has_odometry else first_cause in rig.localizer.fault


def test_that_is_judged_anew_after_a_pause():
    rig = Rig(has_odometry=False)
    for commanded in (0.1, 0.9, 0.9, 1.0, 1.8):
        rig.legs(ORIGIN, Pose2(commanded))
    assert rig.localizer.fault == ""


@pytest.mark.parametrize("by_arming", [True, False])
def test_and_when_dead_reckoning_starts_afresh_from_the_reference(by_arming):
    rig = Rig(has_odometry=False)
    rig.legs(Pose2(1.2), commanded=Pose2(0.1))
    if by_arming:
        rig.localizer.restart(Pose2(0.9), rig.now_s)
    else:
        rig.has_imu = False
    rig.legs(Pose2(2.0), commanded=Pose2(0.9))
    rig.legs(Pose2(2.3), commanded=Pose2(1.2))
    assert rig.localizer.fault == ""


def test_a_controllers_overshoot_is_always_part_of_the_uncertainty():
    assert Localizer(OdometryCheckSettings(), 0.25).localization(0.0).uncertainty_m == 0.25


def disputing(apart_m, metres):
    """Odometry has been ahead of the legs, and then gained as much as is forgiven on each metre."""
    rig = Rig()
    rig.stand(ORIGIN, 3.0, odometry=Pose2(apart_m))
    for x in range(1, metres + 1):
        rig.legs(Pose2(x))
        rig.odometry(Pose2(apart_m + 1.05 * x))
    return rig


@pytest.mark.parametrize(
    ("apart_m", "metres", "uncertainty_m"),
    [(0.059, 1, 0.0), (0.061, 1, 0.05), (0.2, 3, 0.15), (0.2, 10, 0.4)],
)
def test_what_is_forgiven_while_the_two_disagree_is_uncertainty(apart_m, metres, uncertainty_m):
    assert disputing(apart_m, metres).found.uncertainty_m == approx(uncertainty_m)


@pytest.mark.parametrize("end", ["agreement", "reset", "arming"])
def test_that_uncertainty_ends_with(end):
    rig = disputing(0.2, 1)
    if end == "agreement":
        rig.stand(Pose2(1), 2.0, odometry=Pose2(1.05))
    elif end == "reset":
        rig.localizer.reset()
    else:
        rig.localizer.restart(ORIGIN, rig.now_s)
    assert rig.found.uncertainty_m == 0


@pytest.mark.parametrize(
    ("name", "allowed", "beyond"),
    [
        ("distance", 1, 1.01),
        ("distance", 0.01, 0),
        ("angle", 0.7, 0.71),
        ("angle", 0.01, 0),
        ("drift", 0.2, 0.21),
        ("drift", 0, -0.01),
    ],
)
def test_no_setting_turns_the_check_off(name, allowed, beyond):
    OdometryCheckSettings(**{name: allowed})
    with pytest.raises(ValidationError):
        OdometryCheckSettings(**{name: beyond})
