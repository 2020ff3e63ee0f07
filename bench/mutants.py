"""Small changes to a Python file, one at a time, such as a slip of the hand might make."""

from __future__ import annotations

import ast
import copy
from collections import Counter
from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path
from types import CodeType
from typing import Any, NamedTuple

_SWAPS: dict[type, type] = {
    ast.Add: ast.Sub, ast.Sub: ast.Add, ast.Mult: ast.Div, ast.Div: ast.Mult,
    ast.And: ast.Or, ast.Or: ast.And, ast.BitAnd: ast.BitOr, ast.BitOr: ast.BitAnd,
    ast.Lt: ast.LtE, ast.LtE: ast.Lt, ast.Gt: ast.GtE, ast.GtE: ast.Gt,
    ast.Eq: ast.NotEq, ast.NotEq: ast.Eq, ast.Is: ast.IsNot, ast.IsNot: ast.Is,
    ast.In: ast.NotIn, ast.NotIn: ast.In,
}  # fmt: skip
_DECLARATIONS = ("annotation", "returns", "decorator_list")  # which mypy checks
_NAMES = {"min": "max", "max": "min", "any": "all", "all": "any", "minimum": "maximum"}
_NAMES["maximum"] = "minimum"


class Mutant(NamedTuple):
    """Its name, `module: the text before | old => new`, does not change when other lines do."""

    name: str
    code: CodeType

    @classmethod
    def unchanged(cls, file: Path) -> Mutant:
        return cls(file.stem, compile(file.read_text(), file, "exec"))


def mutants(file: Path) -> Iterator[Mutant]:
    """In the order of the source. Those that would share a name are numbered."""
    source = file.read_text()
    tree, lines, seen = ast.parse(source), source.splitlines(), Counter[str]()
    for parent, field, index, node in list(_places(tree)):
        for variant in _variants(node):
            _put(parent, field, index, ast.copy_location(variant, node))
            code = compile(tree, file, "exec")
            _put(parent, field, index, node)
            before = lines[node.lineno - 1].encode()[: node.col_offset].decode().strip()[-24:]
            name = f"{file.stem}: {before} | {_change(ast.unparse(node), ast.unparse(variant))}"
            seen[name] += 1
            yield Mutant(name if seen[name] == 1 else f"{name} #{seen[name]}", code)


def _change(old: str, new: str) -> str:
    """Both, cut short around where they begin to differ."""
    same = next((i for i, (a, b) in enumerate(zip_longest(old, new)) if a != b), 0)
    first = max(same - 36, 0)
    return f"{old[first : first + 48]} => {new[first : first + 48]}"


def _places(parent: ast.AST) -> Iterator[tuple[ast.AST, str, int, Any]]:
    """Every node but the declarations, with its parent, and its field and index in that."""
    for field, value in ast.iter_fields(parent):
        for index, node in enumerate(value if isinstance(value, list) else [value]):
            if isinstance(node, ast.AST) and field not in _DECLARATIONS:
                yield parent, field, index, node
                yield from _places(node)


def _variants(node: ast.AST) -> Iterator[ast.AST]:
    """What could stand in the node's place."""

    def changed(**fields: Any) -> ast.AST:
        other = copy.copy(node)
        vars(other).update(fields)
        return other

    match node:
        case ast.BinOp(op=op) | ast.BoolOp(op=op) | ast.AugAssign(op=op) if type(op) in _SWAPS:
            yield changed(op=_SWAPS[type(op)]())
        case ast.Compare(ops=ops):
            for index, sign in enumerate(ops):
                yield changed(ops=[*ops[:index], _SWAPS[type(sign)](), *ops[index + 1 :]])
        case ast.UnaryOp(operand=operand) | ast.Call(func=ast.Name(id="abs"), args=[operand]):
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
    if isinstance(node, ast.BoolOp):  # each condition left out in turn
        for index in range(len(node.values)):
            rest = [*node.values[:index], *node.values[index + 1 :]]
            yield rest[0] if len(rest) == 1 else changed(values=rest)


def _put(parent: ast.AST, field: str, index: int, node: ast.AST) -> None:
    if isinstance(children := getattr(parent, field), list):
        children[index] = node
    else:
        setattr(parent, field, node)
