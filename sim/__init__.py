"""Free-base physics: the world, the trackers that balance in it, and the validator."""
