"""`shapes_fit.fit_parts` on the stock URDF's links, so that no mesh is read at start-up.

Rows are start, end and radius, m, in the named link's frame. Links left out lie within their
neighbours' capsules.
"""

STOCK: dict[str, list[list[float]]] = {
    "pelvis_contour_link": [[0.001, -0.011, -0.065, 0.0, 0.001, -0.084, 0.07]],
    "torso_link": [[0.0, 0.004, 0.081, 0.002, -0.011, 0.223, 0.105]],
    "head_link": [[-0.003, 0.0, 0.373, 0.005, 0.0, 0.462, 0.075]],
    "left_hip_roll_link": [[0.031, 0.0, -0.095, 0.039, -0.001, -0.011, 0.054]],
    "left_hip_yaw_link": [[-0.072, -0.007, -0.174, -0.01, -0.001, -0.039, 0.057]],
    "left_knee_link": [[0.005, -0.001, -0.223, 0.013, 0.001, -0.007, 0.053]],
    "left_ankle_roll_link": [[-0.026, -0.002, -0.009, 0.107, 0.0, -0.022, 0.037]],
    "left_shoulder_roll_link": [[0.001, 0.007, -0.067, -0.001, 0.003, 0.004, 0.043]],
    "left_shoulder_yaw_link": [[0.014, -0.008, -0.082, 0.0, 0.001, 0.009, 0.039]],
    "left_elbow_link": [[0.024, 0.009, -0.007, 0.077, 0.001, -0.012, 0.036]],
    "left_wrist_pitch_link": [[-0.002, -0.001, 0.001, 0.047, 0.0, 0.001, 0.032]],
    "left_rubber_hand": [[0.037, -0.002, 0.005, 0.1, -0.02, -0.003, 0.042]],
    "right_hip_roll_link": [[0.029, -0.001, -0.095, 0.044, 0.0, -0.014, 0.054]],
    "right_hip_yaw_link": [[-0.073, 0.006, -0.174, -0.008, 0.002, -0.036, 0.057]],
    "right_knee_link": [[0.003, 0.003, -0.233, 0.015, -0.001, -0.008, 0.052]],
    "right_ankle_roll_link": [[-0.027, 0.0, -0.011, 0.107, 0.0, -0.023, 0.037]],
    "right_shoulder_roll_link": [[0.0, -0.006, -0.067, 0.0, -0.004, 0.007, 0.043]],
    "right_shoulder_yaw_link": [[0.013, 0.009, -0.081, 0.001, -0.001, 0.007, 0.04]],
    "right_elbow_link": [[0.025, -0.01, -0.007, 0.078, -0.001, -0.011, 0.036]],
    "right_wrist_pitch_link": [[0.0, 0.003, 0.0, 0.048, 0.001, -0.001, 0.032]],
    "right_rubber_hand": [[0.038, 0.003, 0.005, 0.101, 0.019, -0.002, 0.043]],
}
