"""The guard's node, which owns the robot. It imports nothing of generation."""
