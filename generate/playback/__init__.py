"""Playing a clip, changed as little as the limits, the controller and the robot's balance allow.

`fitting` changes the whole clip to suit a level of `caution` for each frame. `ClipRollout` plays
the result from any history: through an `entry`, on the clip's own legs or on `plain_steps`. Where
a check fails, `ClipRollout.ease` raises the caution, and that passage is played again.
"""

from .excerpt import Excerpt
from .rollout import ClipRollout

__all__ = ["ClipRollout", "Excerpt"]
