"""Runs a system's nodes as child processes, where launch_ros is absent."""

from __future__ import annotations

import importlib.util
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import IO, Any

from motion_gen.core.errors import InputError
from motion_gen.node.log_folder import require_log_folder
from motion_gen.node.system import EXECUTABLES, System

_EXIT_S = 15.0


def require_ros() -> None:
    if not (importlib.util.find_spec("rclpy") and importlib.util.find_spec("motion_gen.msg")):
        raise InputError("this needs ROS 2: source it and build motion_gen, or run make setup")
    require_log_folder()


class Processes:
    """Use it in a `with` block, which ends with the robot standing and every node gone."""

    def __init__(self, system: System, output: IO[Any] | None = None) -> None:
        from motion_gen.bridge.guard_settings import GuardSettings
        from motion_gen.node.config import Parameters

        require_ros()
        self._parameters = Parameters(system)
        guard = self._parameters.settings(GuardSettings)
        if "guard_node" in system.executables and guard.reads_lowstate:
            from motion_gen.node.unitree import unitree_types

            unitree_types()  # a lack of them is said here once, rather than by each node
        self._system, self._output = system, output
        self._folder = tempfile.TemporaryDirectory(prefix="motion_gen-")
        self.children: dict[str, subprocess.Popen[bytes]] = {}

    def __enter__(self) -> Processes:
        for executable in self._system.executables:
            self.start(executable)
        return self

    def __exit__(self, *_: object) -> None:
        for child in (self.children[name] for name in EXECUTABLES if name in self.children):
            child.terminate()  # SIGINT would get a traceback from one that is still loading
            try:
                child.wait(_EXIT_S)
            except subprocess.TimeoutExpired:
                child.kill()
                child.wait()
        self._folder.cleanup()

    def start(self, executable: str) -> None:
        node, module = EXECUTABLES[executable]
        arguments = ["--ros-args", "-r", f"__ns:={self._system.namespace}"]
        if values := self._parameters.by_node[node]:
            file = Path(self._folder.name, f"{node}.yaml")
            # As JSON, whose quotes keep ROS from reading a text such as Y as true.
            section = {"/**": {"ros__parameters": values}}
            file.write_text(json.dumps(section, ensure_ascii=False, indent=1), "utf-8")
            arguments += ["--params-file", str(file)]
        self.children[executable] = subprocess.Popen(
            [sys.executable, "-m", module, *arguments],
            env=os.environ | self._system.child_environment(executable),
            stdin=subprocess.DEVNULL,
            stdout=self._output,
            stderr=self._output,
        )

    def ended(self) -> dict[str, int]:
        """The exit status of each node that is no longer running."""
        statuses = {name: child.poll() for name, child in self.children.items()}
        return {name: status for name, status in statuses.items() if status is not None}
