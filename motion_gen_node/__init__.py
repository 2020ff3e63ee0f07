"""ROS nodes and a client: conversions and wiring only."""
