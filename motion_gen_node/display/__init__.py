"""The display, which draws the robot, its plan and its fence as markers."""
