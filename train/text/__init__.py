"""Trains the head that reads prompts for the built-in model: `python -m motion_gen.train.text`."""
