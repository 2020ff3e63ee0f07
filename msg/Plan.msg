# Planner to guard: a validated proposal that starts at the present and ends in a stand.

int64 epoch            # the guard's, as last heard
int64 sequence         # increases with every plan
string planner         # the guard listens to one planner at a time
Trajectory trajectory
int64 brake_frame      # where the earliest stop begins
Trajectory early_stop  # empty unless the controller reads ahead; the same before brake_frame
