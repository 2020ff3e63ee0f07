"""The gate, and the guard that owns the robot. Trusts nothing above it."""
