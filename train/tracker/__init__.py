"""Makes the built-in tracker: distilled from TWIST2, then refined by reinforcement learning."""
