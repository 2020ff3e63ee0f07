"""A box in the simulated scene, with the fingers and the table that a user would provide."""

from __future__ import annotations

import mujoco
import numpy as np

from motion_gen.core.hold import PALM_AT
from motion_gen.core.joints import HANDS, LINKS, Array
from motion_gen.core.markers import MarkerKind
from motion_gen.core.planar import ORIGIN, Pose2
from motion_gen.core.rotations import euler_to_quat
from motion_gen.core.step import Box, BoxPlace

_GRIP_M = 0.06  # fingers close on the box from this far off the middle of its side
_TABLE_MARGIN_M, _TABLE_THICKNESS_M = 0.03, 0.06
_NOWHERE = BoxPlace(ORIGIN, -1.0)
_WELD_RELATIVE_POSE = slice(3, 10)  # of a weld's data


def add_box(spec: mujoco.MjSpec, box: Box) -> None:
    """A free body, after the robot's. It touches only the floor and a movable table top."""
    kind, named_only = mujoco.mjtGeom, {"contype": 0, "conaffinity": 0}
    body = spec.worldbody.add_body(name="box")
    body.add_freejoint(name="box")
    half, mass = np.array(box.size) / 2, max(box.mass_kg, 0.01)
    body.add_geom(name="box", type=kind.mjGEOM_BOX, size=half, mass=mass, **named_only)
    table = spec.worldbody.add_body(name="table", mocap=True)
    top = (half[0] + _TABLE_MARGIN_M, half[1] + _TABLE_MARGIN_M, _TABLE_THICKNESS_M / 2)
    table.add_geom(name="table", type=kind.mjGEOM_BOX, size=top, **named_only)
    for support in ("table", "floor"):
        spec.add_pair(geomname1=support, geomname2="box")
    for hand in HANDS:
        grip = spec.add_equality(type=mujoco.mjtEq.mjEQ_WELD, active=False)
        grip.objtype, grip.name1, grip.name2 = mujoco.mjtObj.mjOBJ_BODY, LINKS[hand], "box"


class SimulatedBox:
    """Of a model that `add_box` was used on."""

    def __init__(
        self, model: mujoco.MjModel, data: mujoco.MjData, box: Box, place: BoxPlace
    ) -> None:
        self._model, self._data, self._size = model, data, box.size
        x, y, yaw = place.pose
        data.joint("box").qpos = np.r_[x, y, place.height, euler_to_quat(0, 0, yaw)]
        self.set_table(place)

    @property
    def pose(self) -> Array:
        """(7,): its middle, m, and its orientation, wxyz."""
        return np.array(self._data.joint("box").qpos)

    def set_table(self, place: BoxPlace) -> None:
        """Move the one table to where the box would lie at `place` on it."""
        (x, y, yaw), self._table = place.pose, place
        self._data.mocap_pos[0] = x, y, place.height - (self._size[2] + _TABLE_THICKNESS_M) / 2
        self._data.mocap_quat[0] = euler_to_quat(0, 0, yaw)

    def obey(self, marker: MarkerKind) -> bool:
        """Do what a marker that is due calls for. False if the fingers closed on nothing.

        The table that the box was taken from is cleared away at the end of that step. If no other
        has been set by the release, one is put right under the box.
        """
        if marker is MarkerKind.GRASP:
            return self._grasp()
        if marker is MarkerKind.STEP_END and self._data.eq_active.any():
            self.set_table(_NOWHERE)
        if marker is MarkerKind.RELEASE:
            self._data.eq_active[:] = False
            if self._table is _NOWHERE:
                self.set_table(BoxPlace(Pose2.of(self.pose), self.pose[2]))
        return True

    def _grasp(self) -> bool:
        """Whether both palms were at its sides. If so, it is now fixed to them as they lie."""
        box, hands = self._data.body("box"), [self._data.body(LINKS[hand]) for hand in HANDS]
        across = box.xmat.reshape(3, 3)[:, 1] * self._size[1] / 2
        for hand, side in zip(hands, (box.xpos + across, box.xpos - across), strict=True):
            if np.linalg.norm(hand.xpos + hand.xmat.reshape(3, 3) @ PALM_AT - side) > _GRIP_M:
                return False
        for weld, hand in zip(self._model.eq_data, hands, strict=True):
            back, forth, relative = np.empty(3), np.empty(4), weld[_WELD_RELATIVE_POSE]
            mujoco.mju_negPose(back, forth, hand.xpos, hand.xquat)
            mujoco.mju_mulPose(relative[:3], relative[3:], back, forth, box.xpos, box.xquat)
            weld[:3] = 0
        self._data.eq_active[:] = True
        return True
