"""The planner, with no ROS in it: from a command to a stream of validated plans."""
