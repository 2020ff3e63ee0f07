import numpy as np

from motion_gen.core.joints import ARMS
from motion_gen.core.markers import MarkerKind, body_markers
from motion_gen.core.motion import Motion


def test_a_peak_is_where_the_hand_arrives_however_long_it_creeps_on(robot):
    qpos = np.tile(robot.stand(), (60, 1))
    qpos[:, 7 + ARMS[0].start] -= np.interp(np.arange(60), [5, 20, 50], [0, 1.5, 1.8])
    (peak,) = body_markers(Motion(qpos, np.ones((60, 2), bool)), robot)
    assert peak == (20, MarkerKind.PEAK, "left")
