"""The planner's process, in which SIGUSR1 makes the next step NaN and SIGUSR2 jumps its clock."""

import signal
import time
from dataclasses import replace
from types import SimpleNamespace

from motion_gen.generate.gait.source import GaitRollout
from motion_gen.node.planner import node as planner

spoilt, jumps = [], []
extend = GaitRollout.extend


def faulty_extend(*arguments):
    poses = extend(*arguments)
    return replace(poses, positions=poses.positions * spoilt.pop()) if spoilt and poses else poses


if __name__ == "__main__":
    GaitRollout.extend = faulty_extend
    planner.time = SimpleNamespace(**vars(time))
    planner.time.monotonic = lambda: time.monotonic() + sum(jumps)
    signal.signal(signal.SIGUSR1, lambda *_: spoilt.append(float("nan")))
    signal.signal(signal.SIGUSR2, lambda *_: jumps.append(3600.0))
    planner.main()
