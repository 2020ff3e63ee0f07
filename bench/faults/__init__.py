"""The fault campaign: seeded faults and lying inputs, judged by what the simulated robot does."""
