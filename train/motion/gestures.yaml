# Authored gestures, for the left side. Angles are radians.
#
# A gesture is a list of [seconds, key]. Whatever a key leaves out is as in the standing pose.
#   arm, other, arms   the left arm, the right arm or both: a name from `arm_poses`
#   waist              yaw, roll, pitch
#   legs               hip pitch, knee and ankle pitch, added to both legs
#   leg                the same, added to the left leg alone, which leaves the floor
#   sway               hip roll, which moves the weight to the right

# Shoulder pitch, roll and yaw, elbow, and wrist roll.
arm_poses:
  wave_in: [-0.73, 1.22, 0.63, -0.3, 0]
  wave_out: [-0.8, 1.28, 0.91, 0.45, 0]
  half_up: [-1.14, 0.51, 0.1, 0.06, 0]
  up: [-2.7, 0.85, -0.7, 1.3, 0]
  vee: [-2.6, 1.25, -0.7, 1.3, 0]
  pump: [-1.5, 1.1, 0.2, -0.1, 0]
  ahead: [-1.53, 0.35, -0.22, 1.38, 0]
  out: [-0.17, 1.55, 0.28, 1.42, 0]
  bent: [-0.35, 0.25, 0.0, -0.1, 0]
  clap_open: [-0.5, 0.24, 0.17, 0.03, 0]
  clap_shut: [-0.61, 0.16, -0.17, 0.07, 0]
  salute: [-1.6, 1.2, -0.25, -0.42, 0]
  shrug: [0.0, 0.38, 0.92, -0.25, -1.0]
  beckon_out: [-0.78, 0.2, 0.12, 0.6, -1.0]
  beckon_in: [-0.78, 0.22, 0.1, -0.6, -1.0]
  shake_high: [-0.62, 0.16, -0.11, 0.33, 0]
  shake_low: [-0.56, 0.16, -0.11, 0.68, 0]
  five_ready: [-1.6, 0.65, 0.1, -0.1, 0]
  five: [-1.95, 0.6, -0.05, 0.85, 0]
  flex_open: [-0.4, 1.45, 0.95, 0.45, 0]
  flex: [-0.5, 1.5, 0.95, -0.45, 0]
  chin: [-0.72, 0.2, -0.25, -0.58, 0]
  guard: [-0.48, 0.26, 0.02, -0.6, 0]
  jab: [-1.5, 0.35, -0.15, 1.25, 0]
  down: [-1.15, 0.32, -0.2, 1.35, 0]
  aside: [0.1, 0.55, 0.0, 1.1, 0]
  by_side: [-0.15, 0.27, 0.0, 1.15, 0]
  over: [-2.6, 0.9, -0.9, 0.85, 0]

# These leave the legs free to stop or to walk.
upper_body:
  wave:
    - [0.3, {arm: bent}]
    - [0.8, {arm: wave_in}]
    - [1.15, {arm: wave_out}]
    - [1.5, {arm: wave_in}]
    - [1.85, {arm: wave_out}]
    - [2.2, {arm: wave_in}]
    - [2.55, {arm: wave_out}]
    - [3.5, {}]
  wave_both:
    - [0.3, {arms: bent}]
    - [0.8, {arms: wave_in}]
    - [1.15, {arms: wave_out}]
    - [1.5, {arms: wave_in}]
    - [1.85, {arms: wave_out}]
    - [2.2, {arms: wave_in}]
    - [2.55, {arms: wave_out}]
    - [3.5, {}]
  raise: [[0.55, {arm: half_up}], [1.2, {arm: up}], [2.3, {arm: up}], [3.0, {arm: half_up}], [3.7, {}]]
  raise_both:
    [[0.55, {arms: half_up}], [1.2, {arms: up}], [2.3, {arms: up}], [3.0, {arms: half_up}], [3.7, {}]]
  point_ahead: [[0.35, {arm: bent}], [0.95, {arm: ahead}], [2.2, {arm: ahead}], [3.1, {}]]
  point_aside:
    [[0.85, {arm: out, waist: [0.2, 0, 0]}], [2.1, {arm: out, waist: [0.2, 0, 0]}], [3.0, {}]]
  clap:
    - [0.55, {arms: clap_open}]
    - [0.83, {arms: clap_shut}]
    - [1.11, {arms: clap_open}]
    - [1.39, {arms: clap_shut}]
    - [1.67, {arms: clap_open}]
    - [1.95, {arms: clap_shut}]
    - [2.23, {arms: clap_open}]
    - [2.51, {arms: clap_shut}]
    - [2.79, {arms: clap_open}]
    - [3.4, {}]
  salute: [[0.9, {arm: salute}], [2.0, {arm: salute}], [3.0, {}]]
  shrug: [[0.65, {arms: shrug, waist: [0, 0.08, 0]}], [1.3, {arms: shrug, waist: [0, 0.08, 0]}], [2.1, {}]]
  beckon:
    - [0.65, {arm: beckon_out}]
    - [1.1, {arm: beckon_in}]
    - [1.55, {arm: beckon_out}]
    - [2.0, {arm: beckon_in}]
    - [2.45, {arm: beckon_out}]
    - [3.1, {}]
  shake_hands:
    - [0.7, {arm: shake_low, waist: [-0.1, 0, 0.08]}]
    - [1.2, {arm: shake_low, waist: [-0.1, 0, 0.08]}]
    - [1.48, {arm: shake_high, waist: [-0.1, 0, 0.08]}]
    - [1.76, {arm: shake_low, waist: [-0.1, 0, 0.08]}]
    - [2.04, {arm: shake_high, waist: [-0.1, 0, 0.08]}]
    - [2.32, {arm: shake_low, waist: [-0.1, 0, 0.08]}]
    - [3.1, {}]
  high_five:
    [[0.85, {arm: five_ready}], [1.25, {arm: five}], [1.7, {arm: five}], [2.2, {arm: half_up}], [2.9, {}]]
  cheer:
    - [0.7, {arms: pump}]
    - [1.2, {arms: vee}]
    - [1.7, {arms: pump}]
    - [2.2, {arms: vee}]
    - [2.75, {arms: pump}]
    - [3.6, {}]
  spread_arms: [[0.9, {arms: out}], [2.2, {arms: out}], [3.1, {}]]
  flex: [[0.85, {arms: flex_open}], [1.35, {arms: flex}], [2.3, {arms: flex}], [3.3, {}]]
  think: [[0.85, {arm: chin, waist: [0, 0.06, 0.08]}], [2.4, {arm: chin, waist: [0.12, 0.06, 0.08]}], [3.3, {}]]
  look_around:
    - [0.8, {waist: [0.7, 0, 0]}]
    - [1.2, {waist: [0.7, 0, 0]}]
    - [2.5, {waist: [-0.7, 0, 0]}]
    - [2.9, {waist: [-0.7, 0, 0]}]
    - [3.7, {}]
  twist:
    - [0.7, {arms: shrug, waist: [0.65, 0, 0]}]
    - [1.5, {arms: shrug, waist: [-0.65, 0, 0]}]
    - [2.3, {arms: shrug, waist: [0.65, 0, 0]}]
    - [3.1, {arms: shrug, waist: [-0.65, 0, 0]}]
    - [3.8, {}]
  punch:
    - [0.6, {arms: guard, waist: [0.12, 0, 0]}]
    - [0.98, {arm: jab, other: guard, waist: [-0.3, 0, 0.04]}]
    - [1.06, {arm: jab, other: guard, waist: [-0.3, 0, 0.04]}]
    - [1.5, {arms: guard}]
    - [2.2, {}]
  box:  # starts and ends on guard, so that it can repeat
    - [0.0, {arms: guard}]
    - [0.5, {arms: guard}]
    - [0.88, {arm: jab, other: guard, waist: [-0.28, 0, 0.04]}]
    - [1.3, {arms: guard}]
    - [1.68, {arm: guard, other: jab, waist: [0.28, 0, 0.04]}]
    - [2.1, {arms: guard}]
    - [2.5, {arms: guard, waist: [0, 0.14, 0.1]}]
    - [2.9, {arms: guard}]

# These begin once both feet are planted.
whole_body:
  bow:
    - [1.0, {arms: by_side, legs: [-0.68, -0.08, 0.16], waist: [0, 0, 0.22]}]
    - [1.6, {arms: by_side, legs: [-0.68, -0.08, 0.16], waist: [0, 0, 0.22]}]
    - [2.7, {}]
  squat:
    - [1.15, {arms: ahead, legs: [-1.2, 1.3, -0.42], waist: [0, 0, -0.1]}]
    - [1.5, {arms: ahead, legs: [-1.2, 1.3, -0.42], waist: [0, 0, -0.1]}]
    - [2.8, {}]
  stretch:
    - [0.7, {arms: half_up}]
    - [1.5, {arms: up, waist: [0, 0, -0.18], legs: [0.12, -0.12, 0.04]}]
    - [2.2, {arms: up, waist: [0, 0.22, -0.1], legs: [0.12, -0.12, 0.04]}]
    - [3.1, {arms: up, waist: [0, -0.22, -0.1], legs: [0.12, -0.12, 0.04]}]
    - [3.8, {arms: vee, waist: [0, 0, -0.12]}]
    - [4.5, {arms: out}]
    - [5.3, {}]
  reach_down:
    - [1.4, {arm: down, other: aside, legs: [-1.65, 1.15, -0.3], waist: [-0.2, 0, 0.3]}]
    - [1.9, {arm: down, other: aside, legs: [-1.65, 1.15, -0.3], waist: [-0.2, 0, 0.3]}]
    - [3.4, {}]
  lean:
    - [1.2, {arm: aside, other: over, waist: [0, -0.42, 0], sway: 0.04}]
    - [2.0, {arm: aside, other: over, waist: [0, -0.42, 0], sway: 0.04}]
    - [3.3, {}]
  kick:
    - [0.55, {arms: guard, sway: 0.16}]
    - [0.95, {arms: guard, sway: 0.175, leg: [-0.85, 1.05, -0.1]}]
    - [1.23, {arms: guard, sway: 0.175, leg: [-0.9, 0.0, 0.25], waist: [0, 0, -0.1]}]
    - [1.53, {arms: guard, sway: 0.175, leg: [-0.7, 0.95, -0.15]}]
    - [1.9, {arms: guard, sway: 0.14}]
    - [2.5, {}]
  lift_knee:
    - [0.55, {arms: aside, sway: 0.16}]
    - [1.1, {arms: aside, sway: 0.18, leg: [-1.1, 1.3, -0.2]}]
    - [1.3, {arms: aside, sway: 0.18, leg: [-1.1, 1.3, -0.2]}]
    - [1.85, {arms: aside, sway: 0.14}]
    - [2.4, {}]

# Gestures in which a hand nearly touches something keep their size.
exact: [clap, salute, think]
