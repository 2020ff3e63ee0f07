"""`shapes_fit.fit_parts` on the stock URDF's links, so that no mesh is read at start-up.

Rows are start, end and radius, m, in the named link's frame. Links left out lie within their
neighbours' capsules.
"""

STOCK: dict[str, list[list[float]]] = {
    "pelvis_contour_link": [[0.002, 0.001, -0.077, 0.002, 0.001, -0.077, 0.076]],
    "torso_link": [[0.004, -0.002, 0.093, 0.002, -0.001, 0.213, 0.11]],
    "head_link": [[-0.006, -0.001, 0.371, 0.005, 0.001, 0.463, 0.075]],
    "left_hip_pitch_link": [[0.001, 0.053, -0.032, 0.001, 0.042, -0.02, 0.054]],
    "left_hip_roll_link": [[0.026, 0.0, -0.098, 0.044, 0.0, -0.016, 0.054]],
    "left_hip_yaw_link": [[-0.075, -0.009, -0.171, -0.004, -0.001, -0.039, 0.058]],
    "left_knee_link": [[0.01, -0.001, -0.236, 0.011, 0.005, -0.008, 0.053]],
    "left_ankle_roll_link": [[-0.031, 0.0, -0.01, 0.107, 0.0, -0.021, 0.037]],
    "left_shoulder_roll_link": [[-0.001, 0.007, -0.067, 0.0, 0.001, 0.007, 0.043]],
    "left_shoulder_yaw_link": [[0.014, -0.007, -0.083, -0.001, 0.001, 0.008, 0.04]],
    "left_elbow_link": [[0.021, 0.014, -0.004, 0.075, 0.002, -0.012, 0.036]],
    "left_wrist_roll_link": [[0.025, -0.006, 0.0, 0.023, 0.005, 0.0, 0.033]],
    "left_wrist_pitch_link": [[0.004, -0.001, 0.0, 0.047, 0.0, -0.001, 0.033]],
    "left_rubber_hand": [[0.042, -0.005, 0.004, 0.094, -0.02, 0.004, 0.046]],
    "right_hip_pitch_link": [[0.001, -0.053, -0.035, 0.0, -0.041, -0.017, 0.052]],
    "right_hip_roll_link": [[0.025, -0.001, -0.099, 0.045, 0.0, -0.012, 0.054]],
    "right_hip_yaw_link": [[-0.074, 0.009, -0.172, -0.004, 0.001, -0.039, 0.058]],
    "right_knee_link": [[0.009, 0.002, -0.243, 0.012, -0.006, -0.007, 0.052]],
    "right_ankle_roll_link": [[-0.027, 0.0, -0.011, 0.107, 0.0, -0.021, 0.038]],
    "right_shoulder_roll_link": [[0.0, -0.007, -0.067, 0.0, -0.001, 0.007, 0.043]],
    "right_shoulder_yaw_link": [[0.015, 0.006, -0.084, 0.0, 0.0, 0.007, 0.04]],
    "right_elbow_link": [[0.021, -0.014, -0.004, 0.075, -0.001, -0.011, 0.036]],
    "right_wrist_roll_link": [[0.024, -0.004, 0.0, 0.023, 0.004, 0.0, 0.034]],
    "right_wrist_pitch_link": [[0.0, 0.001, 0.0, 0.043, 0.0, -0.001, 0.033]],
    "right_rubber_hand": [[0.04, 0.005, 0.004, 0.094, 0.021, 0.005, 0.045]],
}
