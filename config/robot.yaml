# A real robot: disarmed at the start, with gentle limits, inside a fence.
# Every parameter is described in docs/ros-interface.md.
/**:
  ros__parameters:
    controller: sonic
    profile: gentle
    fence:  # metres from where the robot stands when it is armed
      front: 2.0
      back: 2.0
      left: 2.0
      right: 2.0
