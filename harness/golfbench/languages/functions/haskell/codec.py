"""Values on their way to and from Haskell."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any

from ....challenges.comparisons import Args
from ....challenges.printed import respell
from ....challenges.values import as_dict, brief, parts
from ....errors import InputError
from ...codec import FittingCodec, job_as_lines

_JOB_KEYS = ["batch_seconds", "output_limit", "stops_at_crash", "enough_terms"]
_SHOWN = {r"\((-[\d.]+(?:e-?\d+)?)\)": r"\1", r"\bNothing\b": "null", r"\b(Just|Left|Right|fromList) ": ""}
_CONTROLS = (
    "NUL SOH STX ETX EOT ENQ ACK BEL BS HT LF VT FF CR SO SI DLE DC1 DC2 DC3 DC4 NAK SYN ETB CAN EM SUB ESC FS GS RS US"
)
_ESCAPES = {name: chr(code) for code, name in enumerate(_CONTROLS.split())} | {"DEL": "\x7f", "&": ""}
_ESCAPES |= dict(zip("abfnrtv", "\a\b\f\n\r\t\v"))
_ESCAPE = re.compile(rf"\\(\d+|{'|'.join(sorted(_ESCAPES, key=len, reverse=True))}|.)")


class Char(str):
    """A text of one character that is given as a `Char`."""


class HaskellCodec(FittingCodec):
    def __init__(self, *, tuples: bool = False, chars: bool = False, keeps_tuples: bool = True) -> None:
        """With `tuples`, a short list is a tuple. With `chars`, a text of one character is a `Char`."""
        self._tuples, self._chars, self._keeps_tuples = tuples, chars, keeps_tuples

    def for_source(self, source: bytes) -> "HaskellCodec":
        """A case's tuples are lists for code that shows no sign of taking a tuple apart."""
        has_sign = re.search(rb"\([^(),]*,|\),|fst|snd|curry|unzip|lookup|swap", source)
        return HaskellCodec(tuples=self._tuples, chars=self._chars, keeps_tuples=bool(has_sign))

    def typed(self, values: Sequence[Any]) -> list[Any]:
        """Values that must have one type, with a tuple or a Char where each of them can be one."""
        values = [*map(_as_list, values)]
        if self._chars and values and all(isinstance(each, str) and len(each) == 1 for each in values):
            return [*map(Char, values)]
        if not values or not all(isinstance(each, list | tuple) for each in values):
            return [*values]
        items = [item for each in values for item in each]
        lengths, kinds = {*map(len, values)}, {*map(_kind, items)}
        may_be_tuples = len(lengths) == 1 and lengths <= {2, 3, 4}
        is_mixed = len(kinds) > 1
        are_tuples = self._keeps_tuples and {*map(type, values)} == {tuple}
        if may_be_tuples and (is_mixed or are_tuples or (self._tuples and list not in kinds)):
            return [*zip(*map(self.typed, zip(*values)))]
        rest = iter(self.typed(items))
        return [[next(rest) for _ in each] for each in values]

    def typed_arguments(self, inputs: Sequence[Args]) -> list[Args]:
        return [*zip(*map(self.typed, zip(*inputs)))] or [() for _ in inputs]

    def write_arguments(self, args: Args) -> str:
        return _words([*self.typed_arguments([args])[0]])

    def encode_job(self, job: Mapping[str, Any]) -> bytes:
        return job_as_lines(job, _JOB_KEYS)

    def decode_reports(self, data: bytes) -> Iterator[Any]:
        for line in data.split(b"\n")[:-1]:
            ending, seconds, printed, shown = line.decode().split(" ", 3)
            yield ending, self.read(shown) if shown else None, float(seconds), int(printed)

    def fit(self, answer: Any, expected: Any) -> Any:
        if isinstance(expected, dict) and isinstance(answer, list) and all(type(pair) is tuple for pair in answer):
            answer = as_dict(answer) if all(len(pair) == 2 for pair in answer) else answer
        elif isinstance(expected, list | tuple) and isinstance(answer, str) and {*map(_kind, expected)} <= {str}:
            answer = [*answer]  # A list of characters is a String.
        return super().fit(answer, expected)

    def may_help(self, args: Args, reason: str) -> bool:
        has_char = any(isinstance(part, str) and len(part) == 1 for part in parts(args))
        if self._tuples:
            return "needs a tuple" in reason and (has_char or not self._chars)
        return self._chars and has_char

    def respell(self, text: str) -> str:
        """What `show` gives."""
        text = respell(text, _SHOWN, _respell_string)
        return respell(text, {r"(-?\d+) % (\d+)": _ratio}) if " % " in text else text


def _ratio(match: re.Match[str]) -> str:
    ratio = Fraction(int(match[1]), int(match[2]) or 1)
    return str(ratio.numerator) if ratio.denominator == 1 else repr(float(ratio))


def _respell_string(quoted: str) -> str:
    def unescaped(match: re.Match[str]) -> str:
        return chr(min(int(match[1][:8]), 0x10FFFF)) if match[1].isdigit() else _ESCAPES.get(match[1], match[1])

    return ascii(_ESCAPE.sub(unescaped, quoted[1:-1])) if "\\" in quoted else quoted


def _as_list(value: Any) -> Any:
    if isinstance(value, dict):
        return [*value.items()]
    if isinstance(value, set | frozenset):
        return sorted(value, key=repr)
    return [*value] if isinstance(value, bytes) else value


def _kind(value: Any) -> type:
    return {int: float, tuple: list}.get(type(value), type(value))


def _words(value: Any) -> str:
    """As the driver reads it."""
    match value:
        case bool():
            return f"b {value:d}"
        case int():
            return f"i {value}"
        case float():
            return f"d {_real(value)}"
        case Char():
            return f"c {ord(value)}"
        case str():
            return " ".join([f"s {len(value)}", *(str(ord(char)) for char in value)])
        case list() | tuple():
            return " ".join([f"{'l' if isinstance(value, list) else 't'} {len(value)}", *map(_words, value)])
        case None:
            return "t 0"
    raise InputError(f"Haskell has no value to stand for {brief(value)}; give it a `shape`")


def _real(value: float) -> str:
    return repr(value).replace("inf", "Infinity").replace("nan", "NaN").replace("e+", "e")


def literal(value: Any) -> str:
    """In Haskell's source."""
    match value:
        case float() if not math.isfinite(value):
            return {"inf": "1/0", "-inf": "-1/0"}.get(repr(value), "0/0")
        case Char():
            return f"'{value}'" if re.fullmatch(r"[ -&(-\[\]-~]", value) else f"'\\{ord(value)}'"
        case str():
            return '"' + re.sub(r'[^ -~]|["\\]', _escape, value) + '"'
        case list():
            return f"[{','.join(map(literal, value))}]"
        case tuple():
            return f"({','.join(map(literal, value))})"
    return "()" if value is None else repr(value)


def _escape(char: re.Match[str]) -> str:
    return "\\n" if char[0] == "\n" else f"\\{ord(char[0])}\\&"


def type_example(values: Sequence[Any]) -> str:
    """A literal with the most general type that these values, which are `typed`, can have."""
    kinds = {*map(type, values)}
    if kinds == {list}:
        items = [item for each in values for item in each]
        return f"[{type_example(items) if items else ''}]"
    if kinds == {tuple}:
        return f"({','.join(map(type_example, zip(*values)))})"
    return "0.5" if float in kinds else {int: "0", bool: "True", str: '""'}.get(type(values[0]), "()")
