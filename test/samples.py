"""Small motions and files made on the spot, whose right values are known."""

import numpy as np

from motion_gen.core.joints import JOINTS
from motion_gen.core.motion import Motion
from motion_gen.core.planar import Pose2


def waving(robot, frames=26, at=Pose2(0.5, -0.25, 1.0)):  # noqa: B008
    """A robot that stands and moves each arm joint in its own way."""
    qpos = np.tile(robot.stand(at), (frames, 1))
    swell = np.sin(np.linspace(0, np.pi, frames))[:, None] ** 2
    qpos[:, 7 + JOINTS.index("left_shoulder_pitch_joint") :] += swell * np.linspace(0.2, -0.2, 14)
    return Motion.from_qpos(qpos, robot)


# In centimetres with y up: the hips, a spine, a left arm and a leg.
BVH = """HIERARCHY
ROOT Hips
{
  OFFSET 5 90 5
  CHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Yrotation
  JOINT Spine
  {
    OFFSET 0 50 0
    CHANNELS 3 Zrotation Xrotation Yrotation
    JOINT Left Arm
    {
      OFFSET 20 0 0
      CHANNELS 3 Zrotation Xrotation Yrotation
      End Site
      {
        OFFSET 70 0 0
      }
    }
  }
  JOINT RightLeg
  {
    OFFSET -10 0 0
    CHANNELS 3 Zrotation Xrotation Yrotation
    End Site
    {
      OFFSET 0 -90 0
    }
  }
}
MOTION
Frames: 2
Frame Time: 0.0333333
0 90 0 0 0 0 0 0 0 0 0 0 0 0 0
0 90 10 0 0 0 0 0 0 0 90 90 0 0 0
"""
