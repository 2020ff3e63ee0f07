# G1 frames at 25 fps on the guard's timeline. The last frame is a stand that lasts for ever.

int64 start            # number of the first frame
float64[] qpos         # 36 a frame: pelvis xyz (m), pelvis quaternion wxyz, 29 joint angles (rad)
float64[] velocities   # 29 a frame (rad/s)
uint8[] contacts       # 2 a frame: 1 while the left or right foot is planted
