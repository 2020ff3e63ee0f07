"""Sources of motion: the ARDY engine, the gait and clips."""
