"""A real robot: everything on board, or only:=guard there and only:=planner on a workstation."""

from motion_gen.node.launching import launch_description


def generate_launch_description():
    return launch_description(
        {"default_controller": "sonic"}, "controller", "model", "config", "only", "namespace"
    )
