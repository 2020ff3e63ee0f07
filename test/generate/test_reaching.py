import numpy as np

from motion_gen.core.intent import LimbTarget
from motion_gen.core.planar import ORIGIN
from motion_gen.generate.reaching import joints_for


def test_nearby_high_targets_get_nearby_poses(robot, limits):
    """Or the corrections of a miss would swing the arm between two ways of getting there."""
    points = [(ahead, -0.17, up) for ahead in (0.24, 0.28, 0.32) for up in (1.24, 1.27, 1.3)]
    found = [
        joints_for([LimbTarget(0, "right_hand", np.array(point))], ORIGIN, robot, limits)
        for point in points
    ]
    joints, misses = zip(*found, strict=True)
    assert max(misses) < 0.01
    assert np.ptp(joints, axis=0).max() < 1.2
