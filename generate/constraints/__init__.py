"""Meeting waypoints, limb targets and keyframes exactly, whatever the source.

A network takes constraints only as hints, and the gait takes none. So `rollout` does this:

 1. `goals` groups the constraints by frame.
 2. `stances` chooses where the robot stands for each, and steers the source there.
 3. `coarse` collects that motion, and adds steps for the feet's targets.
 4. `warp` bends it through the constraints, with the poses that `reach` solves.
"""

from .goals import Miss, largest_miss, misses
from .rollout import begin_constrained

__all__ = ["Miss", "begin_constrained", "largest_miss", "misses"]
