"""Safe, validated whole-body motion for the Unitree G1."""
