"""The planning cycle and goal seeking, with no ROS in it."""
