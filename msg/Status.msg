# What the robot is doing, and why it last said no.

string DISARMED=disarmed
string STANDING=standing
string MOVING=moving
string STOPPING=stopping
string ESTOP=estop
string FALLEN=fallen        # by the robot's own IMU and joints
string UNWATCHED=unwatched  # armed, but the robot's state does not reach the guard
string NO_GUARD=no_guard    # the planner does not hear the guard

builtin_interfaces/Time stamp
string state
bool armed
bool latched           # the emergency stop, until reset
string concern         # what keeps the robot from moving now; empty if nothing does
string action          # what is being done, and by which source; empty when idle
string outcome         # how the last command ended: done, arrived, stopped or refused (even part way)
string reason          # why, in words
uint64 commands        # commands heard so far
uint64 refusals        # commands refused or cut short so far
string refusal         # the reason for the last of those
string model           # the source of motion and its back end
string[] actions       # example prompts that it knows
bool dead_reckoning    # there is no odometry, so positions are the plan's own
float64[3] reference   # x, y (m) and yaw (rad) in odom of the frame that plans are made in
float64 goal_distance  # to the goal (m); NaN without one
float64 goal_angle     # to the goal's heading (rad); NaN without one
float64 latency        # from the last command to the guard's acceptance of its first plan (s)
float64 cycle_time     # that validating a plan has lately taken (s)
float64 tracking_error # mean joint error in the last validation (rad)
uint64 plans_accepted
uint64 plans_rejected  # by the planner's own checks or by the guard
string understood      # the whole of the running command, as it was read
string[] steps         # the name of each of its steps
int32 step -1          # which of them is playing, from 0; -1 if none
string next_cue        # the next step that waits for a time or a trigger, in words
string trigger         # what to publish on the topic trigger for that step, if anything
float64 time_left      # of the command (s), an estimate; NaN if unknown
string layer           # what the arms are doing or holding, whatever the legs do
string[] notes         # what has been adapted in the running command
string[] action_kinds  # a heading for each of actions
