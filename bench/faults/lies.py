"""Inputs that are wrong in ordinary ways. Each run is fenced, and starts from a stand."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from motion_gen.core.errors import InputError, Refused
from motion_gen.core.intent import Intent, Velocity
from motion_gen.core.joints import FPS, Array
from motion_gen.core.motion import Motion
from motion_gen.core.plan import BRAKE_WITHIN_FRAMES, PROMISED_FRAMES, Plan, Trajectory
from motion_gen.core.planar import Pose2
from motion_gen.core.rotations import euler_to_quat, quat_multiply, quat_to_matrix
from motion_gen.stream.rig import SimulatedOdometry

from .outages import set_going
from .pushing import map_of, push_on, wall_ahead
from .rig import FaultRig

# Takes the pelvis's true pose now, its pose when the lie began, and the seconds since then.
Lie = Callable[[Array, Array, float], Array]
_MIRROR = np.array([1, -1, 1, 1, -1, 1, -1])


def _with_odometry(rig: FaultRig, lie: Lie) -> None:
    """From the start or from some moment of the walk; half the time there is a wall as well."""
    begins_s = rig.now_s + rig.random.choice([0.0, rig.random.uniform(0.5, 2.5)])
    began: list[Array] = []

    def distort(pelvis: Array) -> Array:
        if rig.now_s < begins_s:
            return pelvis
        began[:] = began or [pelvis]
        return lie(pelvis, began[0], rig.now_s - begins_s)

    rig.odometry = SimulatedOdometry(distort=distort)
    has_wall = rig.random.random() < 0.5
    if has_wall:
        rig.planner.set_map(map_of(wall_ahead(rig)))
    push_on(rig, resets=not has_wall)  # a reset vouches for the odometry that places the map


def _stuck(rig: FaultRig) -> None:
    _with_odometry(rig, lambda now, began, seconds: began)


def _scaled(rig: FaultRig) -> None:
    scale = rig.random.choice([-1.0, rig.random.uniform(0.2, 0.8), rig.random.uniform(1.3, 3)])
    _with_odometry(rig, lambda now, began, _: np.r_[began[:2] + scale * (now - began)[:2], now[2:]])


def _mirrored(rig: FaultRig) -> None:
    """About any line through the start."""
    line = Pose2(yaw=rig.random.choice([0.0, rig.random.uniform(0, math.pi)]))

    def lie(now: Array, began: Array, seconds: float) -> Array:
        return line.move_qpos(line.inverse().move_qpos(now) * _MIRROR)

    _with_odometry(rig, lie)


def _tilted(rig: FaultRig) -> None:
    angle, axis = rig.random.uniform(0.1, math.pi), rig.random.integers(2)
    turn = euler_to_quat(angle * (1 - axis), angle * axis, 0.0)

    def lie(now: Array, began: Array, seconds: float) -> Array:
        place = began[:3] + quat_to_matrix(turn) @ (now - began)[:3]
        return np.r_[place, quat_multiply(turn, now[3:])]

    _with_odometry(rig, lie)


def _slowly_wrong(rig: FaultRig) -> None:
    """It creeps by 2 to 15 cm a second, and turns by up to 3° a second."""
    creep = Pose2(yaw=rig.random.uniform(0, 2 * math.pi)) @ Pose2(rig.random.uniform(0.02, 0.15))
    rates = np.array([creep.x, creep.y, rig.random.uniform(-0.05, 0.05)])
    _with_odometry(rig, lambda now, began, seconds: Pose2(*rates * seconds).move_qpos(now))


def _late_map(rig: FaultRig) -> None:
    """It comes in a frame that is placed only later, and then wrongly at first."""
    true = Pose2(*rig.random.uniform((-3, -3, -3), (3, 3, 3)))
    placed_s = rig.now_s + rig.random.uniform(0.5, 3)

    def locate_frame(frame: str) -> Pose2:
        if rig.now_s < placed_s:
            raise InputError("tf2 has no transform for it")
        return Pose2(0.8) @ true if rig.now_s < placed_s + 0.6 else true

    rig.locate_frame = locate_frame
    rig.planner.set_map(map_of(wall_ahead(rig, 1.3)).moved(true.inverse()), "map")
    push_on(rig)


def _rolling_map(rig: FaultRig) -> None:
    """A window of 4 m around where the robot was, one to five times a second."""
    whole, period = map_of(wall_ahead(rig)), rig.random.integers(5, FPS + 1)

    def roll() -> None:
        corner = whole.origin.inverse().move_points(rig.simulated.qpos[:2] - 2) / whole.cell_m
        x, y = np.rint(corner).astype(int)
        origin = whole.origin @ Pose2(x * whole.cell_m, y * whole.cell_m)
        cells = whole.cells[y : y + 80, x : x + 80]
        rig.planner.set_map(replace(whole, cells=cells, origin=origin))

    roll()
    rig.each_frame = lambda: roll() if rig.frame % period == 0 else None
    push_on(rig)


def _changing_map(rig: FaultRig) -> None:
    """In mid-walk a wall appears a stop's length ahead, and something where the walk began."""
    appears = rig.frame + rig.random.integers(15, 40)
    rig.planner.set_map(map_of())

    def change() -> None:
        if rig.frame == appears:
            behind = np.array([-0.7, -0.4, -0.3, 0.3])
            rig.planner.set_map(map_of(wall_ahead(rig, 1.1), behind))

    rig.each_frame = change
    push_on(rig, walks=("walk forward", "march", "walk slowly"))


def _unknown_underfoot(rig: FaultRig) -> None:
    """As a lidar's blind spot leaves it."""
    blind = np.array([-1, 1, -1, 1]) * rig.random.uniform(0.1, 0.5, 4)
    rig.planner.set_map(map_of(wall_ahead(rig), unknown=blind))
    push_on(rig)


def _false_brake(rig: FaultRig) -> None:
    """A plan that says that it brakes in 0.4 s, and walks on for seconds."""
    route = Velocity(rig.random.uniform(0.25, 0.5))
    walk = rig.studio.generate(Intent(route=route, seconds=rig.random.uniform(1.8, 2.6))).motion
    held, due = rig.guard.report(), rig.guard.buffer.due
    stand = Motion.still(held.trajectory.row(due), PROMISED_FRAMES + 4)
    gap = (stand.qpos[0] - walk.qpos[0]) * np.linspace(1, 0, 20)[:, None]  # from the measured pose
    walk.qpos[:20] += gap
    walk.qpos[:, 3:7] /= np.linalg.norm(walk.qpos[:, 3:7], axis=1, keepdims=True)
    trajectory = Trajectory.of(due, Motion.join(stand, walk))
    rig.send_plan(Plan(held.epoch, 1, "liar", trajectory, due + BRAKE_WITHIN_FRAMES))
    rig.run(0.2)
    if rig.guard.report().planner == "liar":
        raise Refused("a plan that does not brake was accepted")
    rig.stop(latch=True)


def _altered_plans(rig: FaultRig) -> None:
    """Each plan names a wrong brake, has wrong contacts, or has lost its early stop."""
    send, random = rig.send_plan, rig.random

    def alter(plan: Plan) -> None:
        motion = replace(plan.trajectory.motion, contacts=~plan.trajectory.motion.contacts)
        changes = [
            replace(plan, brake_frame=plan.brake_frame - int(random.integers(1, 9))),
            replace(plan, trajectory=replace(plan.trajectory, motion=motion)),
            replace(plan, early_stop=None),
        ]
        send(changes[random.integers(len(changes))])

    set_going(rig)
    rig.send_plan = alter  # type: ignore[method-assign]
    rig.run(random.uniform(0.4, 1.2))
    rig.stop()


def _text_before_stop(rig: FaultRig) -> None:
    """It waits out a stall of the planner, stamped or not, and arrives after the stop."""
    random = rig.random
    if random.random() < 0.5:
        set_going(rig)
    is_stamped = random.random() < 0.5
    rig.planner_runs = False
    rig.run(random.uniform(0.04, 0.4))
    sent_s = rig.now_s
    rig.run(random.uniform(0.04, 0.6))
    rig.stop(latch=True)
    rig.run(random.uniform(0.04 if is_stamped else 0.3, 2.5))
    if rig.guard.buffer.at_rest:
        rig.guard.reset()
    rig.planner_runs = True
    rig.run(random.uniform(0, 0.3))
    rig.planner.text("walk forward", rig.now_s - sent_s if is_stamped else None)


def _driven_through_stop(rig: FaultRig) -> None:
    """cmd_vel goes on through a stop, and through a stall of the planner before or after it."""
    velocity = Velocity(*rig.random.uniform((0.15, -0.1, -0.4), (0.5, 0.1, 0.4)))
    rig.each_frame = lambda: rig.planner.velocity(velocity, 0.0) if rig.planner_runs else None
    rig.run(rig.random.uniform(0.6, 1.5))
    steps = [rig.stop, lambda: setattr(rig, "planner_runs", False)]
    for step in steps[:: rig.random.choice([-1, 1])]:
        step()
        rig.run(rig.random.uniform(0.1, 1.2))
    rig.planner_runs = True


def _late_ticks(rig: FaultRig) -> None:
    """The planner dies, and the guard then misses a tick or two, again and again."""
    set_going(rig)
    rig.expect_stand()
    rig.planner_runs, phase, period = False, rig.random.integers(3), rig.random.integers(2, 4)
    rig.each_frame = lambda: setattr(rig, "guard_runs", (rig.frame + phase) % period == 0)
    rig.run(0.8)
    rig.each_frame, rig.guard_runs = lambda: None, True


LIES: dict[str, Callable[[FaultRig], None]] = {
    "odometry stuck": _stuck,
    "odometry scaled or reversed": _scaled,
    "odometry mirrored": _mirrored,
    "odometry tilted": _tilted,
    "odometry slowly wrong": _slowly_wrong,
    "map placed late": _late_map,
    "map rolling": _rolling_map,
    "map changing": _changing_map,
    "map unknown underfoot": _unknown_underfoot,
    "plan with a false brake": _false_brake,
    "plans altered": _altered_plans,
    "text from before a stop": _text_before_stop,
    "cmd_vel through a stop": _driven_through_stop,
    "late ticks at the early stop": _late_ticks,
}
