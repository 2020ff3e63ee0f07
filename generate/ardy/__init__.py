"""The ARDY engine: NVIDIA's G1-RP checkpoints, and any other in their format."""
