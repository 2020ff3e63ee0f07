"""Where the robot must stand to meet its constraints, and the velocities that take it there."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from motion_gen.core.errors import Refused
from motion_gen.core.intent import Velocity
from motion_gen.core.joints import FEET, FPS, HANDS, Array
from motion_gen.core.limits import Limits
from motion_gen.core.planar import Pose2
from motion_gen.core.robot import Robot
from motion_gen.core.rotations import wrap

from ..steering import BACK_SPEED, SIDE_SPEED, TURN_RATE
from .goals import ConstrainedFrame, PelvisGoal
from .reach import MET_M, ReachResult, changed, reach

# Where a limb's target lies in the frame of a comfortable stance, for the left side, m.
_HAND_AT, _FOOT_AT = (0.27, 0.17), (0.1, 0.13)
_EASY = 6.0  # of `ReachResult.effort`: anything harder is worth a few steps
_STEP_UP_M = 0.35  # a foot this near its goal gets there by itself
_WALK_M_S = 0.6  # what is counted on in choosing a stance
_STRIDING_M_S = 0.25  # any slower, and a keyframe is stepped into instead of walked through
_SETTLE_FRAMES = 30  # a halt is reached this early, if there is time
_AIM_FRAMES = 15  # the least look-ahead of the steering
_THERE_M, _THERE_RAD = 0.05, 0.1


def choose_stances(
    robot: Robot, limits: Limits, start: Pose2, schedule: Sequence[ConstrainedFrame]
) -> tuple[list[PelvisGoal], dict[int, Array]]:
    """The pelvis goals to pass through, and by frame a qpos row that meets its link goals.

    A hand or foot goal that is not near enough gets a place to walk to. Raises `Refused` if no
    place will do, or if there is no time to get to one.
    """
    places, rows = [PelvisGoal(-1, np.array(start[:2]), start.yaw)], {}
    guess = None
    for index, constrained in enumerate(schedule):
        place = constrained.place
        if constrained.pose is not None:
            rows[constrained.frame] = constrained.pose
        elif constrained.goals:
            later = next((each.place for each in schedule[index:] if each.place), None)
            stance, found = _stance(robot, limits, constrained, places, later, guess)
            guess = found.change
            rows[constrained.frame] = changed(robot.stand(stance), found.change[None])[0]
            place = place or PelvisGoal(constrained.frame, np.array(stance[:2]), stance.yaw)
        if place:
            gap = math.dist(place.position, places[-1].position)
            speed = gap * FPS / (place.frame - places[-1].frame)
            if speed > limits.speed:
                need = f"it takes {speed:.2g} m/s to get there, limit {limits.speed:g} m/s"
                raise Refused(f"{constrained.name} is out of reach: {need}")
            places.append(place)
    return places[1:], rows


def _stance(
    robot: Robot,
    limits: Limits,
    constrained: ConstrainedFrame,
    places: Sequence[PelvisGoal],
    later: PelvisGoal | None,
    guess: Array | None,
) -> tuple[Pose2, ReachResult]:
    """Where to stand for some link goals, and the pose that meets them from there.

    It is where the robot would be anyway, unless the reach is far or hard and it has time to move.
    """
    last, passing = places[-1], _passing(places, later, constrained.frame)
    limbs = [(link, goal) for link, goal in constrained.goals.items() if link in HANDS + FEET]
    middle = np.mean([goal.position[:2] for _, goal in limbs] or [np.array(passing[:2])], axis=0)
    offset = np.mean([_comfortable(link) for link, _ in limbs] or [(0, 0)], axis=0)
    distance = math.dist(middle, passing[:2])
    hands = {link: goal for link, goal in constrained.goals.items() if link not in FEET}

    def attempt(stance: Pose2) -> ReachResult:  # a foot goal takes a step, which `coarse` plans
        return reach(robot, limits, robot.stand(stance), replace(constrained, goals=hands), guess)

    here = attempt(passing)
    steppable = all(
        math.dist(g.position[:2], passing[:2]) < 0.1 + _STEP_UP_M for g in constrained.feet.values()
    )
    met = here.distance < MET_M and steppable
    if constrained.place or (met and here.effort < _EASY):
        if here.distance > 0.1:  # a nearer miss may yet be met in mid-stride
            raise Refused(
                f"{constrained.name} is out of reach by {here.distance:.2f} m from its waypoint"
            )
        return passing, here

    bearing = math.atan2(*(middle - passing[:2])[::-1]) - math.atan2(offset[1], max(distance, 0.3))
    ahead = distance < 1.0 and abs(wrap(bearing - passing.yaw)) < 0.8
    stance = Pose2(middle[0], middle[1], passing.yaw if ahead else bearing) @ Pose2(*-offset)
    there = attempt(stance)
    walk_s = math.dist(stance[:2], last.position) / _WALK_M_S + 1.0
    walk_s += abs(wrap(stance.yaw - passing.yaw)) / TURN_RATE
    if met and (walk_s * FPS > constrained.frame - last.frame or there.effort > 0.6 * here.effort):
        return passing, here
    if there.distance > MET_M:
        if met:
            return passing, here
        raise Refused(
            f"{constrained.name} is out of reach by {there.distance:.2f} m, "
            "wherever the robot stands"
        )
    return stance, there


def _comfortable(link: int) -> tuple[float, float]:
    ends = HANDS if link in HANDS else FEET
    ahead, aside = _HAND_AT if link in HANDS else _FOOT_AT
    return ahead, aside * (1 - 2 * ends.index(link))


def _passing(places: Sequence[PelvisGoal], later: PelvisGoal | None, frame: int) -> Pose2:
    """Where the robot is on a frame, going from the last of `places` to `later`."""
    last, yaw = places[-1], 0.0
    for before, place in zip([places[0], *places], [*places, later or last], strict=True):
        step = place.position - before.position
        if place.yaw is not None and (place is not later or place.frame == frame):
            yaw = place.yaw
        elif np.linalg.norm(step) > 0.5:
            yaw = math.atan2(step[1], step[0])
    share = (frame - last.frame) / (later.frame - last.frame) if later else 0.0
    x, y = last.position + share * ((later or last).position - last.position)
    return Pose2(x, y, yaw)


class WaypointFollower:
    """Gives velocities that pass the pelvis goals on time, and halt where the robot must stand."""

    def __init__(self, start: Pose2, places: Sequence[PelvisGoal], limits: Limits) -> None:
        self._top_speed = 0.8 * limits.speed
        route = [PelvisGoal(-1, np.array(start[:2])), *places]
        self._legs: list[tuple[PelvisGoal, float]] = []  # with the frame to be there by
        for before, place, after in zip(route, places, [*places[1:], None], strict=False):
            frames, way = place.frame - before.frame, place.position - before.position
            speed = float(np.linalg.norm(way)) * FPS / frames
            passes = frames < FPS or (place.striding and speed > _STRIDING_M_S)
            halts = after is None or math.dist(after.position, place.position) < _THERE_M
            early = min(_SETTLE_FRAMES, frames * max((1 - speed / _WALK_M_S) / 2, 1 / 8))
            self._legs.append((place, place.frame - early * (halts and not passes)))
            if passes and after is None:  # it is left at speed, and the stop comes after
                beyond = PelvisGoal(
                    place.frame + FPS, place.position + way * FPS / frames, place.yaw
                )
                self._legs.append((beyond, beyond.frame))

    def velocity(self, at: Pose2, frame: int) -> Velocity:
        """The velocity to walk at from the pose `at`, on the frame `frame`."""
        ahead = [leg for leg in self._legs if leg[0].frame >= frame + _AIM_FRAMES / 2]
        near = [leg for leg in ahead if leg[1] < leg[0].frame or leg[1] >= frame + _AIM_FRAMES]
        place, due = (near or self._legs[-1:])[0]
        seconds = max(due - frame, _AIM_FRAMES) / FPS
        goal = at.to(place.pose(at.yaw))
        overdue = due < frame and goal.distance < 3 * _THERE_M and abs(goal.yaw) < 3 * _THERE_RAD
        if overdue or (goal.distance < _THERE_M and abs(goal.yaw) < _THERE_RAD):
            return Velocity()

        bearing = math.atan2(goal.y, goal.x)
        forward, left, turn = goal.x / seconds, goal.y / seconds, goal.yaw / seconds
        facing = abs(left) > 0.7 * SIDE_SPEED or -forward > 0.7 * BACK_SPEED
        facing |= goal.distance > 0.7 or (place.yaw is None and forward > 0.2)
        turning_s = 0.0 if place.yaw is None else abs(wrap(goal.yaw - bearing)) / (0.8 * TURN_RATE)
        if facing and goal.distance > 0.15 and seconds > turning_s:
            turn = 2.0 * bearing
            pace = goal.distance / max(seconds - 0.7 * turning_s, _AIM_FRAMES / FPS)
            forward, left = pace * max(math.cos(bearing), 0.0) ** 2, 0.3 * pace * math.sin(bearing)
        return Velocity(
            float(np.clip(forward, -BACK_SPEED, self._top_speed)),
            float(np.clip(left, -SIDE_SPEED, SIDE_SPEED)),
            float(np.clip(turn, -TURN_RATE, TURN_RATE)),
        )
