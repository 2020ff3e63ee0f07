"""Files of G1 motion, and how their layout is established."""
