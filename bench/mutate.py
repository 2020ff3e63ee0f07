"""Breaks each module of `safety` in many small ways, and checks that its own tests notice each.

Run it from a checkout. A mutant that survives must be explained in test/safety/survivors.yaml.

pytest collects a module's tests once. Each mutant then runs in a fork of that process, with the
module's code replaced, and first meets the tests that killed its neighbours in the source.
"""

from __future__ import annotations

import gc
import importlib
import os
import resource
import sys
import types
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import Value, get_context
from pathlib import Path
from typing import Annotated, Literal

import pytest
import typer
import yaml
from _pytest.runner import runtestprotocol

from .mutants import Mutant, mutants

_SURVIVORS = Path("test/safety/survivors.yaml")
_WITHOUT_CODE = ("__init__", "bridge")
_UNUSED_PLUGINS = ("cacheprovider", "terminal", "logging", "faulthandler", "warnings", "tmpdir")
_CPU_LIMIT_S = 5  # for one mutant; one that loops for ever counts as killed
_MEMORY_LIMIT_BYTES = 4 << 30


class _Trial:
    """A pytest plugin that runs the collected tests against each mutant, instead of once."""

    def __init__(self, module: str) -> None:
        self._module = importlib.import_module(f"motion_gen.safety.{module}")
        self.mutants = list(mutants(Path("safety", f"{module}.py")))
        self.survivors: list[str] = []
        self._running = Value("i", 0, lock=False)  # the test that a fork has reached

    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        tests = list(session.items)
        # This run also fills the caches and finishes the imports that every fork would repeat.
        if session.testsfailed or not tests or not self._passes(tests):
            pytest.exit("its tests fail before any mutation")
        gc.freeze()
        if not self._survives(Mutant.unchanged(Path(str(self._module.__file__))), tests):
            pytest.exit("its tests fail once it is reloaded")
        for mutant in self.mutants:
            if self._survives(mutant, tests):
                self.survivors.append(mutant.name)
            else:
                tests.insert(0, tests.pop(self._running.value))
        return True

    def _survives(self, mutant: Mutant, tests: list[pytest.Item]) -> bool:
        self._running.value = 0
        if pid := os.fork():
            return os.waitpid(pid, 0)[1] == 0
        passed = False
        try:
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_CPU, (_CPU_LIMIT_S, _CPU_LIMIT_S))
            resource.setrlimit(resource.RLIMIT_DATA, (_MEMORY_LIMIT_BYTES, _MEMORY_LIMIT_BYTES))
            _replace(self._module, mutant.code)
            passed = self._passes(tests)
        finally:
            os._exit(0 if passed else 1)

    def _passes(self, tests: list[pytest.Item]) -> bool:
        for index, (test, following) in enumerate(zip(tests, [*tests[1:], None], strict=True)):
            self._running.value = index
            if any(report.failed for report in runtestprotocol(test, False, following)):
                return False
        return True

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_makereport(self, call: pytest.CallInfo[None]) -> pytest.TestReport:
        """Only the verdict: explaining a failure takes longer than finding it."""
        outcome: Literal["passed", "failed"] = "failed" if call.excinfo else "passed"
        return pytest.TestReport("", ("", 0, ""), {}, outcome, None, "call")


def _replace(module: types.ModuleType, code: types.CodeType) -> None:
    """Run `code` as the module, and rebind what other modules have imported from it."""
    before = dict(vars(module))
    exec(code, vars(module))
    for other in _importers():
        for name in before.keys() & vars(other).keys():
            if not name.startswith("_") and vars(other)[name] is before[name]:
                vars(other)[name] = vars(module)[name]


def _importers() -> Iterator[types.ModuleType]:
    tests = str(Path("test").resolve())
    for name, module in sys.modules.items():
        is_test = str(getattr(module, "__dict__", {}).get("__file__")).startswith(tests)
        if is_test or name.startswith("motion_gen."):
            yield module


def _mutate(module: str) -> tuple[int, list[str]]:
    """The number of mutants, and the names of those that survive."""
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    trial = _Trial(module)
    options = ["-o", "addopts=", "--import-mode=importlib", "--assert=plain", "--capture=sys"]
    options += [f"-pno:{plugin}" for plugin in _UNUSED_PLUGINS]
    if pytest.main([f"test/safety/test_{module}.py", *options], [trial]) != pytest.ExitCode.OK:
        raise SystemExit(f"test/safety/test_{module}.py fails before any mutation")
    return len(trial.mutants), trial.survivors


def main(
    modules: Annotated[list[str] | None, typer.Argument()] = None, jobs: int = os.cpu_count() or 1
) -> None:
    """Fails if a survivor is not explained, or if an explanation has no survivor."""
    entries = yaml.safe_load(_SURVIVORS.read_text())
    explained = {name for entry in entries for name in entry["mutants"]}
    if modules:
        explained = {name for name in explained if name.partition(":")[0] in modules}
    else:
        files = sorted(Path("safety").glob("*.py"), key=lambda file: -file.stat().st_size)
        modules = [file.stem for file in files if file.stem not in _WITHOUT_CODE]
    total, survivors = 0, list[str]()
    with ProcessPoolExecutor(jobs, get_context("fork")) as pool:
        for module, (count, alive) in zip(modules, pool.map(_mutate, modules), strict=True):
            print(f"{module}: {count} mutants, {len(alive)} survive", flush=True)
            total, survivors = total + count, survivors + alive
    faults = [f"unexplained: {name}" for name in survivors if name not in explained]
    faults += [f"explained, but no survivor: {name}" for name in sorted(explained - {*survivors})]
    cpu_s = sum(os.times()[:4])
    print(*faults, f"{len(survivors)} of {total} survive; {cpu_s:.0f} s of CPU", sep="\n")
    raise typer.Exit(1 if faults else 0)


if __name__ == "__main__":
    typer.run(main)
