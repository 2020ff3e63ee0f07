"""A process that runs like the guard, starts quickly, and prints what happens to it.

Its arguments name the hooks that raise: `tick`, `recover`, `wind_down`. With `hasty` it does
not first listen for another guard.
"""

import sys

from nav_msgs.msg import OccupancyGrid
from std_srvs.srv import Trigger

from motion_gen.bridge.guard_settings import GuardSettings
from motion_gen.node import sole
from motion_gen.node.running import LATCHED, ConfiguredNode, run


def happen(event):
    print(event, flush=True)
    if event in sys.argv:
        raise ValueError(f"{event} failed")


class Toy(ConfiguredNode):
    def __init__(self):
        super().__init__("guard")
        settings = self.configure(GuardSettings)
        for name in ("estop", "reset"):
            self.create_service(Trigger, name, lambda *_, name=name: self._serve(name))
        self.create_subscription(OccupancyGrid, "map", lambda m: happen(len(m.data)), LATCHED)
        if "tick" in sys.argv:
            self.create_timer(0.02, lambda: happen("tick"))
        happen(f"ready {settings.controller} {settings.fence.front}")

    def _serve(self, name):
        happen(name)
        return Trigger.Response(success=True)

    def recover(self, error):
        happen("recover")
        super().recover(error)

    def wind_down(self):
        happen("wind_down")
        return True

    def close(self):
        happen("close")


if __name__ == "__main__":
    if "hasty" in sys.argv:
        sole._LISTEN_S = sole._LISTEN_FAST_DDS_S = 0
    run(Toy)
