"""ROS nodes and a client: conversions and wiring only."""

import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # our matrices are too small to share out
