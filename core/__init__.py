"""The G1, and the values that every stage exchanges."""
