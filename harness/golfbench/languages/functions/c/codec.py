"""Values on their way to and from the C driver."""

import json
import math
import struct
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from ....challenges.comparisons import Args
from ....challenges.values import brief, depth, parts
from ...codec import FittingCodec, job_as_lines
from .arguments import Array, Style, Value, place_of_answer, values_for
from .signature import Signature

_JOB_KEYS = ["batch_seconds", "output_limit", "resets_state", "stops_at_crash", "answer_in_argument"]


class _Address(int):
    """A returned int at which a text can be read. Golfers return a pointer without saying so."""

    text: bytes


class _Items(list[Any]):
    """An array's. C does not say where one ends."""

    is_open = False  # Any number of zeros follows them.
    returned: Any = None  # It may be their new number.
    after: Sequence[int] = ()  # Where a pointer was returned: what follows them in memory, from the first 0 on.


class CCodec(FittingCodec):
    def __init__(self, style: Style, signature: Signature | None = None) -> None:
        self.style, self._signature = style, signature or Signature("")

    def values_for(self, args: Args) -> list[Value]:
        return values_for(self._signature, args, self.style)

    def write_arguments(self, args: Args) -> str:
        values = self.values_for(args)
        place = place_of_answer(values)
        return f"{-1 if place is None else place} {_write(values)}"

    def encode_job(self, job: Mapping[str, Any]) -> bytes:
        return job_as_lines(job, _JOB_KEYS)

    def decode_reports(self, data: bytes) -> Iterator[Any]:
        return (json.loads(line, object_hook=_untag) for line in data.split(b"\n")[:-1])

    def fit(self, answer: Any, expected: Any) -> Any:
        if isinstance(answer, _Address):
            answer = answer.text if isinstance(expected, str | bytes) else int(answer)
        elif type(answer) is int and isinstance(expected, str) and len(expected) == 1 and 0 <= answer < 0x110000:
            return chr(answer)
        elif isinstance(answer, _Items):
            answer = _as_expected(answer, expected)
        return super().fit(answer, expected)

    def may_help(self, args: Args, reason: str) -> bool:
        lists = [arg for arg in args if isinstance(arg, list | tuple)]
        if self.style.width_first:
            return any(depth(each) > 1 for each in lists)
        if self.style.lengths_last:
            return bool(lists) and len(args) > 1
        return self.style.character_codes and any(isinstance(arg, str) and len(arg) == 1 for arg in args)

    def loss(self, args: Args) -> str:
        if len(self._signature.parameters) < len(args):
            return f"{self._signature.name} has fewer parameters than the case has arguments"
        items = {each.item for each in self._signature.parameters}
        bits = 63 if items & {"q", "Q"} else 31
        for number in () if items & {"f", "d"} else parts(args):
            if isinstance(number, int | float) and not (number % 1 == 0 and -(2**bits) <= number < 2**bits):
                return f"no parameter of {self._signature.name} has a type that can hold {brief(number)}"
        return ""


def _write(value: Value) -> str:
    if isinstance(value, Array):
        data = value.packed()
        return f"a {value.item} {value.role[0]} {len(data)} {value.room} x{data.hex()}"
    if isinstance(value, list):
        return " ".join([f"p {len(value)}", *map(_write, value)])
    whole = int(value) if isinstance(value, int) or math.isfinite(value) else 0
    real = value if isinstance(value, float) or value.bit_length() < 1024 else math.inf
    return f"n {whole % 2**64} {float(real).hex()}"


def _untag(table: dict[str, Any]) -> Any:
    match table:
        case {"number": [item, digits]}:
            return _unpacked(item, bytes.fromhex(digits))[0]
        case {"address": [number, digits]}:
            address = _Address(number)
            address.text = bytes.fromhex(digits)
            return address
        case {"array": [item, role, digits, returned]}:
            return _array(item, role, bytes.fromhex(digits), returned)
    raise ValueError


def _unpacked(item: str, data: bytes) -> list[Any]:
    numbers = [number for (number,) in struct.iter_unpack(f"={item}", data)]
    return [*map(_shortest_float, numbers)] if item == "f" else numbers


def _shortest_float(number: float) -> float:
    """The decimal that a `float` stands for: 0.1, and not 0.10000000149."""
    for digits in range(1, 9):
        with suppress(OverflowError):
            if struct.pack("f", short := float(f"{number:.{digits}g}")) == struct.pack("f", number):
                return number if number % 1 == 0 else short
    return number


def _array(item: str, role: str, data: bytes, returned: Any) -> Any:
    if item in "bB" and role != "l":
        text = data.partition(b"\0")[0]
        with suppress(UnicodeDecodeError):
            return text.decode()
        return text
    numbers = _unpacked(item, data)
    end = [*numbers, 0].index(0) if role == "r" else len(numbers)
    items = _Items(numbers[:end])
    items.is_open, items.returned, items.after = role in "to", returned, numbers[end:]
    return items


def _as_expected(items: _Items, expected: Any) -> Any:
    if isinstance(expected, str):
        codes = items[: [*items, 0].index(0)]
        are_characters = all(type(code) is int and 0 < code < 0x110000 for code in codes)
        return "".join(map(chr, codes)) if are_characters else [*items]
    if isinstance(expected, int | float):
        return [*items, 0][0] if items.is_open or len(items) <= 1 else [*items]
    if not isinstance(expected, list | tuple | set | frozenset):
        return [*items]
    widths = [len(row) for row in expected if isinstance(row, list | tuple)]
    count = sum(widths) if widths else len(expected)
    cells = [*items]
    if items.after and count > len(cells):  # Up to the first 0 after the expected number of items.
        cells += items.after
        del cells[[*cells, 0].index(0, min(count, len(cells))) :]
    elif items.is_open:
        cells += [0] * (count - len(cells))
    if items.returned == count:
        del cells[count:]
    if widths and len(cells) == count:
        rest = iter(cells)
        return [[next(rest) for _ in range(width)] for width in widths]
    return cells
