# One step of a Perform goal's sequence. docs/scripts.md describes each field's key.

string name
string expect                   # done (the default), arrived, refused or any
bool relative                   # its places are from where the step before it ends

string text
geometry_msgs/Pose[] path       # poses to pass; the last is the goal
geometry_msgs/Twist velocity    # instead of a path; needs a duration
Constraint[] constraints
float64 duration                # s; 0 for as long as the action takes
int64 seed -1                   # negative for a fresh one
uint16 samples
uint16 history_frames
uint16 steps
float64 text_guidance -1.0
float64 constraint_guidance -1.0

float64 speed 1.0               # times the usual
float64 clip_start              # s
float64 clip_end                # s; 0 for the clip's own
float64 repeats 1.0             # of a clip; infinite to loop until the step's time is up
bool in_place                   # play a clip without its travel

float64 at -1.0                 # start this long after the first step did (s); negative for at once
string trigger                  # start when this is published on the topic trigger
string[] marker_names
float64[] marker_times          # after the step starts (s)

string layer                    # an upper-body action or clip to repeat over this and later steps
string hold                     # one whose peak pose is kept over this and later steps
bool release                    # end the layer or the hold

Constraint[] reach              # left_hand and right_hand positions to meet and hold; no times
geometry_msgs/Pose[] pick_up    # none, or the middle of a box, with x away from the robot
geometry_msgs/Pose[] put_down   # none, or where that middle is to be
float64[3] box_size             # depth, width and height (m)
float64 box_mass                # kg
