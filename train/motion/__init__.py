"""Trains the built-in motion model: `python -m motion_gen.train.motion --help`."""
