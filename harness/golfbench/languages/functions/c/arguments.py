"""From a case's arguments to a value for each parameter of a C function."""

import struct
from collections.abc import Sequence
from typing import Any, NamedTuple

from ....challenges.comparisons import Args
from ....challenges.values import brief
from ....errors import InputError
from .signature import Parameter, Signature

# For a parameter that is only a local variable. A function that needs it to be 0 is wrong.
UNSET = 0x5A5A5A5
ROOM, OUTPUT_ROOM = 1 << 12, 1 << 18  # Zero bytes after an array's items.


class Array(NamedTuple):
    item: str  # A format of `struct`.
    items: Sequence[Any]
    role: str  # "text", "list" or "output".

    @property
    def room(self) -> int:
        return OUTPUT_ROOM if self.role == "output" else ROOM

    def packed(self) -> bytes:
        if self.item in "fd":
            return struct.pack(f"={len(self.items)}{self.item}", *self.items)
        mask = (1 << 8 * struct.calcsize(f"={self.item}")) - 1
        return struct.pack(f"={len(self.items)}{self.item.upper()}", *(int(each) & mask for each in self.items))


Value = int | float | Array | list[Any]  # A list is an array of pointers.


class Style(NamedTuple):
    lengths_last: bool = False  # Otherwise each stands beside its array.
    width_first: bool = False
    character_codes: bool = False  # An `int` gets a text of one character as its code, and not as an address.


def values_for(signature: Signature, args: Args, style: Style) -> list[Value]:
    """An array's length goes to an integer parameter that no argument needs."""
    parameters = signature.parameters
    values: list[Value] = []
    spare, waiting = len(parameters) - len(args), list[int]()

    def integers_next() -> int:
        rest = [each.is_integer for each in parameters[len(values) :]]
        return [*rest, False].index(False)

    for arg in args[: len(parameters)]:
        arg = sorted(arg, key=repr) if isinstance(arg, set | frozenset) else arg
        sizes, count = _sizes(arg, style), integers_next()
        has_pointer_next = len(values) + count < len(parameters) and parameters[len(values) + count].depth
        if has_pointer_next and 0 < count <= min(spare, len(sizes)):
            values += sizes[:count]
            spare, sizes = spare - count, []
        values.append(value := _value(arg, parameters[len(values)], style))
        if isinstance(arg, list | tuple) and not style.lengths_last:
            count = max(0, min(spare, len(sizes), integers_next()))
            values += sizes[:count]
            spare -= count
        elif not isinstance(value, int):
            waiting += sizes

    has_output = False
    for parameter in parameters[len(values) :]:
        if waiting and parameter.is_integer:
            values.append(waiting.pop(0))
        elif parameter.may_be_output and not (has_output or parameter.is_real):
            values.append(Array(parameter.item if parameter.depth else "b", [], "output"))
            has_output = True
        else:
            values.append(UNSET)
    return values


def place_of_answer(values: Sequence[Value]) -> int | None:
    """Where an answer is left: in the array that is only for that, or else in the first."""
    arrays = [place for place, value in enumerate(values) if isinstance(value, Array | list)]
    outputs = [place for place, value in enumerate(values) if isinstance(value, Array) and value.role == "output"]
    return next(iter(outputs + arrays), None)


def _sizes(arg: Any, style: Style) -> list[int]:
    if isinstance(arg, str):
        return [len(arg.encode(errors="surrogatepass"))]
    if not isinstance(arg, bytes | list | tuple):
        return []
    if widths := [len(row) for row in arg if isinstance(row, list | tuple)]:
        sizes = [len(arg), max(widths)]
        return sizes[::-1] if style.width_first else sizes
    return [len(arg)]


def _value(arg: Any, parameter: Parameter, style: Style) -> Value:
    item, depth = parameter.item, parameter.depth
    if isinstance(arg, str) and len(arg) == 1 and not depth and (item in "bB" or style.character_codes):
        return ord(arg)
    if isinstance(arg, str | bytes):
        return _text(arg, item if depth else "b")
    if isinstance(arg, list | tuple):
        if depth > 1 or (not depth and any(isinstance(row, list | tuple | str) for row in arg)):
            return [_value(row, parameter._replace(depth=max(0, depth - 1)), Style()) for row in arg]
        return Array(item if depth else "i", _flat(arg), "list")
    number = _number(arg)
    return Array(item, [number], "list") if depth else number


def _text(text: str | bytes, item: str) -> Array:
    """An `int*` gets code points, as `L"…"` gives them. Any other pointer gets bytes."""
    if item in "iI":
        return Array(item, [*map(ord, text)] if isinstance(text, str) else [*text], "text")
    data = text.encode(errors="surrogatepass") if isinstance(text, str) else text
    return Array("B" if item == "B" else "b", data, "text")


def _flat(value: Any) -> list[int | float]:
    if isinstance(value, str):
        return [*map(ord, value)]
    return [each for part in value for each in _flat(part)] if isinstance(value, list | tuple) else [_number(value)]


def _number(value: Any) -> int | float:
    if value is None:
        return 0
    if not isinstance(value, int | float):
        raise InputError(f"C has no value to stand for {brief(value)}; give it a `shape`")
    return +value  # A bool becomes an int.
