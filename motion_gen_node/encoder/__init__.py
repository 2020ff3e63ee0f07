"""The text encoder as a ROS service, and its client."""
