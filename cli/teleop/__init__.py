"""Directing the robot by hand: the operator's seat, and a terminal to sit at."""
