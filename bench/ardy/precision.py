"""What fewer bits cost the built-in model: the same steps in float32, int8 and fp16."""

from __future__ import annotations

import numpy as np

from motion_gen.core.intent import Velocity
from motion_gen.core.limits import Limits
from motion_gen.core.motion import Motion
from motion_gen.core.robot import Robot
from motion_gen.generate import Ardy
from motion_gen.generate.builtin.actions import GAITS
from motion_gen.generate.builtin.move_codes import Manner
from motion_gen.generate.builtin.network import MotionNetwork
from motion_gen.generate.builtin.source import SHIPPED
from motion_gen.retarget import Retargeter

_STEPS = 6  # of each move


def main() -> None:
    robot, folder = Robot.load(), SHIPPED / "model"
    retargeter, network = Retargeter(robot, Limits.of(robot)), MotionNetwork(folder)
    models = {precision: Ardy.load(folder, precision) for precision in ("int8", "fp16", "float32")}
    errors: dict[str, list[tuple[np.ndarray, np.ndarray]]] = {"int8": [], "fp16": []}
    for move in network.move_codes.moves:
        history, route = Motion.still(robot.stand(), 32), Velocity(0.5) if move in GAITS else None
        for step in range(_STEPS):
            made = {}
            for precision, network.model in models.items():
                rng = np.random.default_rng(step)
                made[precision] = network.step(history, move, 8.0 * step, Manner(), route, rng)
            exact = made["float32"]
            for precision, found in errors.items():
                gaps = np.linalg.norm(made[precision].positions - exact.positions, axis=-1)
                found.append((np.abs(made[precision].joints - exact.joints), 100 * gaps))
            history = Motion.join(history, retargeter.extend(history, exact))
    for precision, found in errors.items():
        cells = [
            f"{np.mean(each):.2g} {unit} (99th percentile {np.percentile(each, 99):.2g}, "
            f"worst {np.max(each):.2g})"
            for each, unit in zip(zip(*found, strict=True), ("rad", "cm"), strict=True)
        ]
        print(f"{precision}, {len(found)} steps: joints {cells[0]}; links {cells[1]}")


if __name__ == "__main__":
    main()
