"""Text for ARDY: the prompt bank, and the encoder that fills it."""
