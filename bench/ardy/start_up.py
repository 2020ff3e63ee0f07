"""In a fresh process: how long the planner's model and pipeline take to load, and their memory."""

import json
import sys
import time

from .checkpoints import gpu_mb, peak_mb


def main(model: str, device: str, precision: str, steps: str, threads: str) -> None:
    used_mb, began = gpu_mb(), time.perf_counter()
    from motion_gen.core.settings import parse
    from motion_gen.generate.catalog import Catalog
    from motion_gen.stream.pipeline import Pipeline
    from motion_gen.stream.settings import PlannerSettings

    ardy = {"device": device, "precision": precision, "steps": steps, "threads": threads}
    settings = parse(PlannerSettings, {"model": model, "ardy": ardy})
    robot, limits = settings.robot(), settings.limits_of("full")
    catalog = Catalog(settings, robot, limits)
    catalog.time_model()
    both = Pipeline(robot, limits), Pipeline(robot, limits)  # the planner's and its worker's
    for pipeline in both:
        pipeline.validator.standing(robot.stand())
    times = {"wall_s": time.perf_counter() - began, "cpu_s": time.process_time()}
    print(json.dumps({**times, "mb": peak_mb(), "gpu_mb": gpu_mb() - used_mb}))


if __name__ == "__main__":
    main(*sys.argv[1:])
