# Something to pass through during a Perform step, in the step's frame.

string WAYPOINT=waypoint
string LEFT_HAND=left_hand
string RIGHT_HAND=right_hand
string LEFT_FOOT=left_foot
string RIGHT_FOOT=right_foot
string KEYFRAME=keyframe

string kind
float64 time              # after the step starts (s)
geometry_msgs/Pose pose   # of the pelvis, wrist or ankle; a waypoint uses x, y and the heading
bool use_orientation      # a keyframe always does
float64[] joints          # keyframe: 29 angles (rad)
string[] limbs            # keyframe: hold only the pelvis and these; empty for the whole body
bool may_slow             # if the robot cannot keep the times, and all say so, stretch them
