"""A box in the simulated scene, with the fingers and the table that a user would provide."""

from __future__ import annotations

import mujoco
import numpy as np

from motion_gen.core.hold import PALM_AT
from motion_gen.core.joints import HANDS, LINKS, Array
from motion_gen.core.rotations import euler_to_quat
from motion_gen.core.step import Box, BoxPlace

_GRIP_M = 0.06  # fingers close on the box from this far off the middle of its side
_WELD_RELATIVE_POSE = slice(3, 10)  # of a weld's data


def add_box(spec: mujoco.MjSpec, box: Box) -> None:
    """A free body, after the robot's. It touches only a table top as wide as the floor."""
    kind, named_only = mujoco.mjtGeom, {"contype": 0, "conaffinity": 0}
    body = spec.worldbody.add_body(name="box")
    body.add_freejoint(name="box")
    half, mass = np.array(box.size) / 2, max(box.mass_kg, 0.01)
    body.add_geom(name="box", type=kind.mjGEOM_BOX, size=half, mass=mass, **named_only)
    table = spec.worldbody.add_body(name="table", mocap=True)
    table.add_geom(name="table", type=kind.mjGEOM_PLANE, size=(0, 0, 1), **named_only)
    spec.add_pair(geomname1="table", geomname2="box")
    for hand in HANDS:
        grip = spec.add_equality(type=mujoco.mjtEq.mjEQ_WELD, active=False)
        grip.objtype, grip.name1, grip.name2 = mujoco.mjtObj.mjOBJ_BODY, LINKS[hand], "box"


class SimulatedBox:
    """Of a model that `add_box` was used on. The table is there only while the box is let go."""

    def __init__(
        self, model: mujoco.MjModel, data: mujoco.MjData, box: Box, place: BoxPlace
    ) -> None:
        self._model, self._data, self._size = model, data, box.size
        x, y, yaw = place.pose
        data.joint("box").qpos = np.r_[x, y, place.height, euler_to_quat(0, 0, yaw)]
        self.release(place.height)

    @property
    def pose(self) -> Array:
        """(7,): its middle, m, and its orientation, wxyz."""
        return np.array(self._data.joint("box").qpos)

    def grasp(self) -> bool:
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
        self._data.eq_active[:], self._data.mocap_pos[0, 2] = True, 0.0
        return True

    def release(self, height: float | None = None) -> None:
        """Onto a table on which its middle is at `height`, m; by default, one right under it."""
        self._data.eq_active[:] = False
        self._data.mocap_pos[0, 2] = (height or self.pose[2]) - self._size[2] / 2
