"""Measurements. Run one with `python -m motion_gen.bench.<name>`."""
