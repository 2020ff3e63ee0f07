"""ARDY in torch, for training a checkpoint. `generate.ardy` runs one without it."""
