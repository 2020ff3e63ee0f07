"""Directing the robot by hand: `motion-gen teleop`, and the parts that the console shares."""
