# Where the guard finds the robot to be. Poses are x, y (m) and yaw (rad) in odometry's frame.

string frame_id          # odometry's frame
bool has_odometry        # it is fresh, and agrees with the legs and the IMU
string problem           # why odometry that arrives is not used; empty if it is
float64[3] offset        # of the frame that plans are made in
float64[3] leg_offset    # the same by leg odometry, which the fence and the map must also allow
float64 uncertainty      # how far both may be wrong, which grows while there is no odometry (m)
int64 jumps              # how often odometry's frame has jumped
