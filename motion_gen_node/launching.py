"""A `System` as launch_ros actions."""

from __future__ import annotations

import posixpath
from typing import Any

from launch.actions import DeclareLaunchArgument, ExecuteProcess, OpaqueFunction, Shutdown
from launch_ros.actions import Node

from launch import LaunchDescription  # type: ignore[attr-defined,unused-ignore]

from .system import describe

_ARGUMENTS = {
    "controller": "sonic, unitree, or external for your own on joint_trajectory; "
    "empty: the config file's, or else sonic",
    "model": "builtin, gait, a Hugging Face id or a folder",
    "config": "A parameter file of your own, read after the package's",
    "only": "guard or planner, to run them on two machines",
    "namespace": "The robot's ROS namespace, such as g1",
}
_SWITCHES = {
    "record": ("true", "Keep the last minutes, and write them on request and after each fault"),
    "display": ("false", "Publish the robot, its plan and its fence as markers, for Foxglove"),
    "rviz": ("false", "The same, and open RViz on them"),
}


def launch_description(fixed: dict[str, str], *arguments: str) -> LaunchDescription:
    """`arguments` are those of `describe` that the user may give."""

    def processes(context: Any) -> list[ExecuteProcess]:
        given = context.launch_configurations
        chosen: dict[str, Any] = fixed | {name: given[name] for name in arguments}
        chosen |= {name: given[name].lower() == "true" for name in _SWITCHES}
        # An including launch file may have pushed a namespace of its own.
        chosen["namespace"] = posixpath.join(given.get("ros_namespace", "/"), given["namespace"])
        system = describe(**chosen)
        nodes = [
            Node(
                package="motion_gen",
                executable=executable,
                namespace=system.namespace,
                on_exit=_end_all_if_refused,
                parameters=[*map(str, system.files), system.overrides],
                sigterm_timeout="12",  # the guard first brings the robot to a stand
                additional_env=system.child_environment(executable),
                output="screen",
            )
            for executable in system.executables
        ]
        if system.viewer:
            environment = system.child_environment()
            nodes.append(
                ExecuteProcess(cmd=system.viewer, additional_env=environment, output="screen")
            )
        return nodes

    declared = [
        DeclareLaunchArgument(name, default_value="", description=_ARGUMENTS[name])
        for name in arguments
    ]
    either = ["true", "false", "True", "False"]
    declared += [
        DeclareLaunchArgument(name, default_value=default, description=about, choices=either)
        for name, (default, about) in _SWITCHES.items()
    ]
    return LaunchDescription([*declared, OpaqueFunction(function=processes)])


def _end_all_if_refused(event: Any, _: Any) -> list[Shutdown]:
    """After a crash the other nodes stay, so that the robot ends standing."""
    return [Shutdown(reason="a node could not start")] if event.returncode == 2 else []
