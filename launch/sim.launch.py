"""The planner, the guard and the simulated robot, on loopback."""

from motion_gen.node.launching import launch_description


def generate_launch_description():
    return launch_description({"controller": "sim"}, "model", "config", "namespace")
