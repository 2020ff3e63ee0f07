"""Whether the right packages are installed, and are the ones that Python finds."""

from __future__ import annotations

import importlib
import importlib.util
import sysconfig
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement
from packaging.version import Version

from . import Finding

# Those that ROS, JetPack or a user's own folder often brings in another version.
MODULES = {
    "numpy": "numpy",
    "scipy": "scipy",
    "pinocchio": "pin",
    "mujoco": "mujoco",
    "onnxruntime": "onnxruntime",
    "pydantic": "pydantic",
    "zmq": "pyzmq",
}
_ALTERNATIVES = {"onnxruntime": "onnxruntime-gpu"}


def findings() -> Iterator[Finding]:
    faults = [*_versions(), *_shadows(), *_clashes()]
    yield from faults or [Finding("every package is present, recent enough and not shadowed")]


def _version(name: str) -> Version | None:
    found = next(iter(metadata.distributions(name=name)), None)
    return Version(found.version) if found else None


def _versions() -> Iterator[Finding]:
    installed = next(iter(metadata.distributions(name="motion_gen")), None)  # colcon leaves none
    for wanted in map(Requirement, (installed and installed.requires) or []):
        if wanted.marker and not wanted.marker.evaluate({"extra": ""}):
            continue
        version = _version(wanted.name) or _version(_ALTERNATIVES.get(wanted.name, wanted.name))
        if version is None or not wanted.specifier.contains(version, prereleases=True):
            fix = f"pip install '{wanted.name}{wanted.specifier}'"
            yield Finding(f"{wanted.name} is {version or 'missing'}", fix)


def _shadows() -> Iterator[Finding]:
    home = Path(sysconfig.get_path("platlib"))
    for module, package in MODULES.items():
        spec = importlib.util.find_spec(module)
        origin = spec and spec.origin
        is_ours = any(metadata.distributions(name=package, path=[str(home)]))
        if origin and is_ours and not Path(origin).is_relative_to(home):
            yield Finding(
                f"{module} comes from {origin}, which shadows the one in {home}",
                "remove that copy, or take its folder out of PYTHONPATH",
            )
            continue
        try:
            importlib.import_module(module)
        except Exception as error:  # a binary mismatch may raise anything
            fix = f"pip install --force-reinstall {package}"
            yield Finding(f"{module} does not import: {error}", fix)


def _clashes() -> Iterator[Finding]:
    for one, other in _ALTERNATIVES.items():
        if _version(one) and _version(other):
            fix = f"pip uninstall both, then install only {other}"
            yield Finding(f"{one} and {other} have overwritten each other's files", fix, False)
    if _version("pinocchio"):
        fix = "pip uninstall pinocchio, then pip install --force-reinstall pin"
        yield Finding("PyPI's `pinocchio` is an unrelated package that hides `pin`", fix)
    if (cyclone := _version("cyclonedds")) and cyclone.major >= 11:
        text = f"cyclonedds {cyclone} can crash the robot's 0.10.2 processes that discover it"
        yield Finding(text, "pip install cyclonedds==0.10.2, or uninstall it", False)
