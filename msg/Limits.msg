# What has been set of the guard's limits.* parameters since it started; 0 is as configured.

float64 joint_speed
float64 joint_acceleration
float64 min_height
float64 tilt
float64 speed
float64 turn_rate
float64 hand_speed
float64 foot_speed
