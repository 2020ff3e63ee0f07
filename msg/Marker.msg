# Something that is about to happen in the motion, to time speech, lights or fingers by.

string STEP_START=step_start  # name: the step's
string STEP_END=step_end
string FOOTFALL=footfall      # name: left or right
string PEAK=peak              # a hand is at the far end of a gesture; name: left or right
string USER=user              # name: as the step gave it
string GRASP=grasp            # close the fingers on the box
string RELEASE=release        # open them

builtin_interfaces/Time stamp  # when it happens; in a preview, from the motion's first frame
string kind
string name
bool cancelled                 # it was announced with this stamp, and will not happen after all
