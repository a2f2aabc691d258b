"""Arguments and answers as text, for a challenge that declares no forms of its own."""

import json
import re
from typing import Any

from ..errors import InputError
from .comparisons import Args
from .values import brief, jsonable, literal

_to_json = json.JSONEncoder(ensure_ascii=False).encode  # `json.dumps` would build an encoder at each call.
_COLLECTIONS = (list, tuple, set, frozenset)
_PRINTED = re.compile(
    r"""(?:[\s,:\[\](){}]|"(?:\\.|[^"\\])*+"|'(?:\\.|[^'\\])*+'|-?[\d.]++(?:[eE][-+]?\d++)?(?!\w)"""
    r"|[Tt]rue|[Ff]alse|null|None|NaN|-?Infinity|set)++"
)


def write_value(value: Any) -> str:
    if isinstance(value, str):
        return value
    try:
        return _to_json(value)
    except (TypeError, ValueError, RecursionError):
        return _to_json(jsonable(value))


def write_input(*args: Any) -> str:
    """One line for each argument: a string as it is, anything else as JSON."""
    lines = "".join(write_value(arg) + "\n" for arg in args)
    is_whole_file = len(args) == 1 and isinstance(args[0], str) and args[0].endswith("\n")
    return args[0] if is_whole_file else lines


def read_input(text: str, example: Args | None) -> Args:
    """The inverse of `write_input`. An example says how many arguments there are, and which are strings."""
    body = text.strip("\n")
    if example is None:
        return tuple(read_loosely(line.strip()) for line in body.split("\n"))
    if len(example) == 1 and isinstance(example[0], str):
        return (body + "\n" if example[0].endswith("\n") else body,)
    lines = [body] if len(example) == 1 else text.removesuffix("\n").split("\n")
    if len(lines) != len(example):
        lines = [line for line in lines if line.strip()]
    if len(lines) == 1 < len(example):
        listed = read_loosely(body.strip())  # `3, 4` and `[3, 4]` are natural for two arguments.
        if isinstance(listed, list | tuple) and len(listed) == len(example):
            return tuple(listed)
    if len(lines) != len(example):
        raise InputError(f"expected {len(example)} arguments, one on each line, got {len(lines)}")
    return tuple(line if isinstance(like, str) else literal(line) for line, like in zip(lines, example))


def read_output(text: str, expected: Any, *, exact_spelling: bool) -> Any:
    """Printed text as a value of the expected kind. `exact_spelling` keeps `12.0` and `True` from passing as ints."""
    text = text.rstrip()
    if isinstance(expected, str):
        return expected if text == expected.rstrip() else text
    if text[:1].isspace():
        raise InputError("the output starts with whitespace")
    if exact_spelling and "\n" in text:
        raise InputError(f"expected one line, got {brief(text)}")
    value = _read_printed(text)
    if exact_spelling and not _spelled_alike(expected, value):
        raise InputError(f"expected {brief(expected)}, got {brief(text)}")
    if not exact_spelling and isinstance(expected, _COLLECTIONS) and not isinstance(value, _COLLECTIONS):
        return [_read_printed(item) for item in (text.split("\n") if "\n" in text else text.split())]
    return value


def _read_printed(text: str) -> Any:
    """Accepts only what a language would print for a value. Python would also read `0xc`, `(+12)` and `12 # junk`."""
    value = read_loosely(text) if _PRINTED.fullmatch(text) else text
    return text if text.startswith("(") and not isinstance(value, _COLLECTIONS) else value


def read_loosely(text: str) -> Any:
    try:
        return literal(text)
    except InputError:
        return text


def _spelled_alike(expected: Any, got: Any) -> bool:
    if isinstance(expected, list | tuple) and isinstance(got, list | tuple):
        return all(map(_spelled_alike, expected, got))
    return type(expected) not in (int, bool) or type(got) is type(expected) or got != expected
