# Guard to planner: the trajectory it holds, its clock, and its answer to the last plan.

builtin_interfaces/Time stamp  # the present, on the guard's ROS clock
float64 now                    # the present, in frames
int64 epoch                    # changes at arming, stops and resets; plans of another are refused
float64 epoch_began            # the frame at which it last changed; older commands are void
string state                   # as in Status
bool armed
bool latched                   # the emergency stop, until reset
string concern                 # what keeps the robot from moving now; empty if nothing does
string reason                  # why the guard last stopped or refused to arm
string planner                 # whose plan this is
int64 sequence                 # of the last plan accepted
int64 refused_sequence         # of the last plan refused
string refused_planner
string refused_check           # the check that it failed
string refusal                 # why, in words
int32 look_ahead               # frames that the controller reads ahead
string profile                 # full or gentle
int32 mode_machine             # Unitree's hardware variant; 0 if unknown
float64[] fence                # x and y of its four corners in odom (m); empty without one
Localization localization
Trajectory trajectory          # from a little before the present
float64[] posture              # the measured pelvis orientation (wxyz) and 29 joints (rad); or empty
float64 posture_frame          # when that was measured, in frames
Limits limits                  # those that were tightened while it ran
