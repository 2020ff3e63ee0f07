"""Parses a pickle as data. Nothing that it names is imported, looked up or called.

Dicts, lists, numbers and text come out as themselves. Wherever `pickle.load` would run something,
this keeps a `Call`: a record of the name and the arguments. `pickled_arrays` knows which of those
describe arrays.
"""

from __future__ import annotations

import io
import pickletools
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

MOST_OPCODES = 3_000_000  # an array takes about twenty, and a number in a list one

_CONSTANTS = {"NONE": None, "NEWTRUE": True, "NEWFALSE": False}
_LITERALS = {
    *("INT", "BININT", "BININT1", "BININT2", "LONG", "LONG1", "FLOAT", "BINFLOAT"),
    *("STRING", "BINSTRING", "SHORT_BINSTRING", "UNICODE", "BINUNICODE", "SHORT_BINUNICODE"),
    *("BINUNICODE8", "BINBYTES", "SHORT_BINBYTES", "BINBYTES8", "BYTEARRAY8"),
}
_DICT_CLASSES = ("OrderedDict", "defaultdict")


@dataclass(eq=False, repr=False)
class Call:
    """A function or class that the pickle names, without its module, and what it would be given."""

    name: str
    arguments: Any = ()
    state: Any = None


def parse(data: bytes, after_state: Callable[[Call, io.BytesIO], None]) -> Any:
    """`after_state` may consume bytes that follow an object, where joblib puts an array's."""
    stream, parser = io.BytesIO(data), _Parser()
    try:
        for count, (opcode, argument, _) in enumerate(pickletools.genops(stream)):
            if count > MOST_OPCODES:
                raise ValueError(f"it has over {MOST_OPCODES} items: store arrays, not lists")
            parser.step(opcode.name, argument)
            if opcode.name == "BUILD":
                after_state(parser.stack[-1], stream)
        return parser.stack.pop()
    except (ValueError, LookupError, TypeError, AttributeError, OverflowError) as error:
        raise ValueError(f"it is not a whole pickle of plain data: {error}") from error


class _Parser:
    """The stack machine of the pickle protocols 0 to 5."""

    def __init__(self) -> None:
        self.stack: list[Any] = []
        self._below_marks: list[list[Any]] = []
        self._memo: dict[int, Any] = {}

    def step(self, opcode: str, argument: Any) -> None:
        stack = self.stack
        match opcode:
            case _ if opcode in _LITERALS:
                stack.append(argument)
            case "PROTO" | "FRAME" | "STOP" | "READONLY_BUFFER":
                pass
            case "MARK":
                self._below_marks.append(stack)
                self.stack = []
            case "MEMOIZE":
                self._memo[len(self._memo)] = stack[-1]
            case "PUT" | "BINPUT" | "LONG_BINPUT":
                self._memo[_key(argument)] = stack[-1]
            case "POP":
                stack.pop()
            case "POP_MARK":
                self._since_mark()
            case "APPEND" | "APPENDS" | "ADDITEMS":
                items = [stack.pop()] if opcode == "APPEND" else self._since_mark()
                self.stack[-1].extend(items)
            case "SETITEM" | "SETITEMS":
                items = self._last(2) if opcode == "SETITEM" else self._since_mark()
                self.stack[-1].update(_pairs(items))
            case "BUILD":
                state = stack.pop()
                if isinstance(stack[-1], Call):
                    stack[-1].state = state
            case _:
                value = self._value(opcode, argument)
                self.stack.append(value)

    def _value(self, opcode: str, argument: Any) -> Any:
        match opcode:
            case _ if opcode in _CONSTANTS:
                return _CONSTANTS[opcode]
            case "GET" | "BINGET" | "LONG_BINGET":
                return self._memo[argument]
            case "EMPTY_LIST" | "EMPTY_TUPLE" | "EMPTY_SET":
                return []
            case "TUPLE1" | "TUPLE2" | "TUPLE3":
                return self._last(int(opcode[-1]))
            case "LIST" | "TUPLE" | "FROZENSET":
                return self._since_mark()
            case "EMPTY_DICT":
                return {}
            case "DICT":
                return _pairs(self._since_mark())
            case "GLOBAL":
                return Call(argument.rpartition(" ")[2])
            case "STACK_GLOBAL" if isinstance(self.stack[-1], str):
                return Call(self._last(2)[1])
            case "REDUCE" | "NEWOBJ":
                called, arguments = self._last(2)
                return {} if called.name in _DICT_CLASSES else Call(called.name, arguments)
            case "BINPERSID":
                return Call("persistent_id", self.stack.pop())
        raise ValueError(f"it uses the opcode {opcode}")

    def _last(self, count: int) -> list[Any]:
        return [self.stack.pop() for _ in range(count)][::-1]

    def _since_mark(self) -> list[Any]:
        items, self.stack = self.stack, self._below_marks.pop()
        return items


def _pairs(items: list[Any]) -> dict[Any, Any]:
    return dict(zip(map(_key, items[::2]), items[1::2], strict=True))


def _key(key: Any) -> Any:
    if isinstance(key, int | float) and not abs(key) < 2**60:  # such keys can be made to collide
        raise ValueError("it has a huge number as a key")
    return key if isinstance(key, str | int | Call) else Call("key", key)
