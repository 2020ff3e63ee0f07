# The simulated robot. Every parameter is described in docs/ros-interface.md.
/**:
  ros__parameters:
    controller: sim
