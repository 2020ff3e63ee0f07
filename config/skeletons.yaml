# Which joint of a human skeleton plays which part. The first entry whose names are all in the
# file is used. Letter case and a prefix that ends in a colon, such as "mixamorig:", do not matter.
# A skeleton that fits no entry is recognised by its shape. `motion-gen retarget --skeleton FILE`
# takes a file of your own in this form.
#
#   sides      what * stands for on the left and on the right
#   hip, knee, ankle, shoulder, elbow, wrist
#              the joints at those places: the thigh turns at "hip", the upper arm at "shoulder"
#   toe        the ball of the foot, if that is not the joint after "ankle"
#   hand       the joint that turns the hand, if that is not "wrist"
#
# The pelvis and the chest are the joints where the two legs, and the two arms, meet.

cmu:
  sides: [Left, Right]
  joints: {hip: "*UpLeg", knee: "*Leg", ankle: "*Foot", toe: "*ToeBase",
           shoulder: "*Arm", elbow: "*ForeArm", wrist: "*Hand", hand: "*FingerBase"}

mixamo:  # also ACCAD and ARDY Core
  sides: [Left, Right]
  joints: {hip: "*UpLeg", knee: "*Leg", ankle: "*Foot", toe: "*ToeBase",
           shoulder: "*Arm", elbow: "*ForeArm", wrist: "*Hand"}

lafan:
  sides: [Left, Right]
  joints: {hip: "*UpLeg", knee: "*Leg", ankle: "*Foot", toe: "*Toe",
           shoulder: "*Arm", elbow: "*ForeArm", wrist: "*Hand"}

soma:  # Kimodo
  sides: [Left, Right]
  joints: {hip: "*Leg", knee: "*Shin", ankle: "*Foot", toe: "*ToeBase",
           shoulder: "*Arm", elbow: "*ForeArm", wrist: "*Hand"}

daz:
  sides: [l, r]
  joints: {hip: "*Thigh", knee: "*Shin", ankle: "*Foot", toe: "*Foot_end",
           shoulder: "*Shldr", elbow: "*ForeArm", wrist: "*Hand"}

xsens:  # also 100STYLE
  sides: [Left, Right]
  joints: {hip: "*Hip", knee: "*Knee", ankle: "*Ankle", toe: "*Toe",
           shoulder: "*Shoulder", elbow: "*Elbow", wrist: "*Wrist"}

unreal:
  sides: [l, r]
  joints: {hip: "thigh_*", knee: "calf_*", ankle: "foot_*", toe: "ball_*",
           shoulder: "upperarm_*", elbow: "lowerarm_*", wrist: "hand_*"}

rigify:
  sides: [L, R]
  joints: {hip: "DEF-thigh.*", knee: "DEF-shin.*", ankle: "DEF-foot.*", toe: "DEF-toe.*",
           shoulder: "DEF-upper_arm.*", elbow: "DEF-forearm.*", wrist: "DEF-hand.*"}

smpl:
  sides: [left, right]
  joints: {hip: "*_hip", knee: "*_knee", ankle: "*_ankle", toe: "*_foot",
           shoulder: "*_shoulder", elbow: "*_elbow", wrist: "*_wrist"}

makehuman:
  sides: [L, R]
  joints: {hip: "upperleg01.*", knee: "lowerleg01.*", ankle: "foot.*",
           shoulder: "upperarm01.*", elbow: "lowerarm01.*", wrist: "wrist.*"}
