"""The protocols of the controllers that balance a real G1."""
