"""Files of human motion."""
