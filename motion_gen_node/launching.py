"""A `System` as launch_ros actions."""

from __future__ import annotations

from typing import Any

from launch.actions import DeclareLaunchArgument, OpaqueFunction
from launch_ros.actions import Node

from launch import LaunchDescription

from .system import describe

_ARGUMENTS = {
    "controller": "sonic, unitree, or external for your own on joint_trajectory",
    "model": "builtin, gait, a Hugging Face id or a folder",
    "config": "A parameter file of your own, read after the package's",
    "only": "guard or planner, to run them on two machines",
}


def launch_description(fixed: dict[str, str], **arguments: str) -> LaunchDescription:
    """`arguments` are those of `describe` that the user may give, with their defaults."""

    def nodes(context: Any) -> list[Node]:
        chosen: dict[str, Any] = {name: context.launch_configurations[name] for name in arguments}
        system = describe(**fixed | chosen)
        return [
            Node(
                package="motion_gen",
                executable=executable,
                parameters=[*map(str, system.files), system.overrides],
                additional_env=system.environment,
                output="screen",
                sigterm_timeout="12",  # the guard first brings the robot to a stand
            )
            for executable in system.executables
        ]

    declared = [
        DeclareLaunchArgument(name, default_value=default, description=_ARGUMENTS[name])
        for name, default in arguments.items()
    ]
    return LaunchDescription([*declared, OpaqueFunction(function=nodes)])
