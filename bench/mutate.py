"""Breaks `safety` in many small ways, one at a time, and checks that its tests notice each.

Run it from a checkout. A mutant that survives must be explained in test/safety/survivors.yaml.
"""

from __future__ import annotations

import ast
import copy
import importlib
import multiprocessing
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest
import typer
import yaml

_TESTS = {"gate": "gate", "guard": "guard", "fence": "guard", "watch": "watch"}
_SURVIVORS = Path("test/safety/survivors.yaml")
_SWAPS: dict[type, type] = {
    ast.Add: ast.Sub, ast.Sub: ast.Add, ast.Mult: ast.Div, ast.Div: ast.Mult,
    ast.And: ast.Or, ast.Or: ast.And, ast.BitAnd: ast.BitOr,
    ast.Lt: ast.LtE, ast.LtE: ast.Lt, ast.Gt: ast.GtE, ast.GtE: ast.Gt,
    ast.Eq: ast.NotEq, ast.NotEq: ast.Eq, ast.Is: ast.IsNot, ast.IsNot: ast.Is,
    ast.In: ast.NotIn, ast.NotIn: ast.In,
}  # fmt: skip
_NAMES = {"min": "max", "max": "min", "any": "all", "all": "any", "minimum": "maximum"}
_NAMES["maximum"] = "minimum"


def _variants(node: ast.AST) -> Iterator[ast.AST]:
    """What could stand in the node's place."""

    def changed(**fields: Any) -> ast.AST:
        other = copy.copy(node)
        vars(other).update(fields)
        return other

    match node:
        case ast.BinOp(op=op) | ast.BoolOp(op=op) | ast.AugAssign(op=op) if type(op) in _SWAPS:
            yield changed(op=_SWAPS[type(op)]())
        case ast.Compare(ops=[op]):
            yield changed(ops=[_SWAPS[type(op)]()])
        case ast.UnaryOp(operand=operand):
            yield operand
        case ast.Constant(value=bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(value=int(value) | float(value)):
            yield ast.Constant(value + 1 if isinstance(value, int) or not value else value * 1.2)
        case ast.Name(id=name) if name in _NAMES:
            yield changed(id=_NAMES[name])
        case ast.Attribute(attr=name) if name in _NAMES:
            yield changed(attr=_NAMES[name])
        case ast.Expr(value=ast.Call() | ast.Yield() | ast.YieldFrom()) | ast.Raise():
            yield ast.Pass()
        case ast.Assign(targets=[ast.Attribute() | ast.Tuple(elts=[ast.Attribute(), *_])]):
            yield ast.Pass()


def mutants(module: str) -> Iterator[tuple[str, str]]:
    """A name for each, which does not change when other lines do, and its source."""
    source = Path("safety", f"{module}.py").read_text()
    tree, lines = ast.parse(source), source.splitlines()
    for parent in list(ast.walk(tree)):
        for field, value in ast.iter_fields(parent):
            children = value if isinstance(value, list) else [value]
            for index, node in enumerate(list(children)):
                for variant in _variants(node) if field not in ("annotation", "returns") else ():
                    _put(parent, field, index, variant)
                    mutated = ast.unparse(tree)
                    _put(parent, field, index, node)
                    line = lines[node.lineno - 1].encode()
                    before = line[: node.col_offset].decode().strip()[-24:]
                    change = f"{ast.unparse(node)[:48]} => {ast.unparse(variant)[:48]}"
                    yield f"{module}: {before} | {change}", mutated


def _put(parent: ast.AST, field: str, index: int, node: ast.AST) -> None:
    if isinstance(children := getattr(parent, field), list):
        children[index] = node
    else:
        setattr(parent, field, node)


def _survives(job: tuple[str, str]) -> bool:
    """In a process of its own, as the module is replaced for good."""
    module, source = job
    sys.stdout = sys.stderr = Path(os.devnull).open("w")  # noqa: SIM115 (the process ends)
    try:
        exec(source, vars(importlib.import_module(f"motion_gen.safety.{module}")))
    except Exception:
        return False
    test = f"test/safety/test_{_TESTS[module]}.py"
    return pytest.main([test, "-xq", "--tb=no", "-p", "no:cacheprovider"]) == 0


def main(modules: list[str] = typer.Argument(None), jobs: int = os.cpu_count() or 1) -> None:  # noqa: B008
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    explained = {
        name for entry in yaml.safe_load(_SURVIVORS.read_text()) for name in entry["mutants"]
    }
    unexplained = []
    importlib.import_module("motion_gen.core.settings")  # once, instead of in every process
    with multiprocessing.get_context("fork").Pool(jobs, maxtasksperchild=1) as pool:
        for module in modules or _TESTS:
            if not pool.apply(_survives, [(module, Path("safety", f"{module}.py").read_text())]):
                raise SystemExit(f"the tests of {module} fail before any mutation")
            names, sources = zip(*mutants(module), strict=True)
            verdicts = pool.map(_survives, [(module, source) for source in sources], chunksize=1)
            survivors = [name for name, alive in zip(names, verdicts, strict=True) if alive]
            unexplained += [name for name in survivors if name not in explained]
            print(f"{module}: {len(names)} mutants, {len(survivors)} survive", flush=True)
    print(*(f"unexplained: {name}" for name in unexplained), sep="\n")
    raise typer.Exit(1 if unexplained else 0)


if __name__ == "__main__":
    typer.run(main)
