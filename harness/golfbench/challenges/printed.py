"""Reading the text that a solution printed as a value."""

import ast
import json
import re
import warnings
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from ..errors import InputError
from .values import MAX_DEPTH, as_dict, as_set, brief, depth

_COLLECTIONS = (list, tuple, set, frozenset)
STRING = r""""(?:\\.|[^"\\])*+"|'(?:\\.|[^'\\])*+'"""
_NUMBER = r"[\d.]++(?:[eE][-+]?\d++)?"
# Python would also read `0xc`, `+12`, `12 # junk` and `'a' 'b'`, which no language prints for a value.
_PRINTED = re.compile(
    rf"""(?:[\s,:\[\](){{}}]|[bu]?(?:{STRING})(?!\s*[bu]?["'])|-?{_NUMBER}j?(?!\w)|(?<=\d)\+{_NUMBER}j"""
    r"|[Tt]rue|[Ff]alse|null|None|-?(?i:nan|infinity|inf)|frozenset|[Ss]et)++"
)
_WORDS = {"true": True, "false": False, "null": None}


class Notation:
    """How a language prints its values. This one knows JSON and Python."""

    wraps_lines = False  # Whether a long list may be printed on several lines.

    def undecorated(self, text: str) -> str:
        """All that was printed, less what the language adds when it shows a value."""
        return text

    def respell(self, text: str) -> str:
        """The same value in JSON or Python, if the text is a value at all."""
        return text

    def is_true(self, value: Any) -> bool:
        return bool(value)

    def read(self, text: str) -> Any:
        """The value that the text spells, or else the text."""
        spelled = self.respell(text)
        if _PRINTED.fullmatch(spelled):
            with suppress(ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
                value = _parse(spelled)
                if not isinstance(value, (*_COLLECTIONS, dict, complex)):
                    return text if text.startswith("(") else value
                if depth(value) <= MAX_DEPTH:
                    return value
        return text


def respell(
    text: str, rules: Mapping[str, str | Callable[[re.Match[str]], str]], respell_string: Callable[[str], str] = str
) -> str:
    """Each rule is a pattern and its replacement, as for `re.sub`. The rules leave quoted strings alone."""
    pieces = re.split(f"({STRING})", text)
    for pattern, replacement in rules.items():
        pieces[::2] = [re.sub(pattern, replacement, piece) for piece in pieces[::2]]
    pieces[1::2] = map(respell_string, pieces[1::2])
    return "".join(pieces)


def read_truth(text: str, notation: Notation) -> Any:
    """A value that is true if the language takes the printed one as true. Printing nothing is false."""
    if not (text := text.strip()):
        return False
    value = notation.read(text)
    return value if bool(value) == notation.is_true(value) else not value


def read_answer(text: str, expected: Any, notation: Notation, *, exact_spelling: bool) -> Any:
    """A value of the expected kind. `exact_spelling` keeps `12.0` and `True` from passing as ints."""
    text = text.rstrip()
    if isinstance(expected, str):
        return expected if text == expected.rstrip() else text
    if isinstance(expected, bytes) and not text.startswith(("b'", 'b"')):
        data = text.encode(errors="surrogateescape")
        return expected if data == expected.rstrip() else data
    if text[:1].isspace():
        raise InputError("the output starts with whitespace")
    value = notation.read(text)
    if exact_spelling:
        if "\n" in text and not (notation.wraps_lines and _is_wrapped(text, value)):
            raise InputError(f"expected one line, got {brief(text)}")
        if not _spelled_alike(expected, value):
            raise InputError(f"expected {brief(expected)}, got {brief(text)}")
    elif isinstance(expected, _COLLECTIONS) and not isinstance(value, _COLLECTIONS):
        return _read_items(text, expected, notation)
    return value


def _is_wrapped(text: str, value: Any) -> bool:
    """Whatever wraps a collection indents its later lines, but for a closing bracket."""
    return isinstance(value, (*_COLLECTIONS, dict)) and not re.search(r"\n[^\s\]}]", text)


def _read_items(text: str, expected: Any, notation: Notation) -> list[Any]:
    """One item on each line, or all on one line with spaces between them."""
    are_texts = bool(expected) and all(isinstance(item, str) for item in expected)
    items_hold_spaces = are_texts and any(" " in item for item in expected)
    parts = text.split("\n") if "\n" in text or items_hold_spaces else text.split()
    values = [notation.read(part) for part in parts]
    return [part if are_texts and not isinstance(value, str) else value for part, value in zip(parts, values)]


def _spelled_alike(expected: Any, got: Any) -> bool:
    if isinstance(expected, list | tuple) and isinstance(got, list | tuple):
        return all(map(_spelled_alike, expected, got))
    return type(expected) not in (int, bool) or type(got) is type(expected) or got != expected


def _parse(text: str) -> Any:
    with suppress(ValueError):
        return json.loads(text)  # Most output is JSON, and this is much quicker.
    with warnings.catch_warnings(action="ignore"):
        return _value_of(ast.parse(text.strip(), mode="eval").body)


def _value_of(node: ast.expr | None) -> Any:
    """Like `ast.literal_eval`, with the words and the sets that it lacks."""
    match node:
        case ast.Name(word):
            return _WORDS[word] if word in _WORDS else float(word)
        case ast.UnaryOp(ast.USub(), ast.Name(word)):
            return -float(word)
        case ast.List(items):
            return [*map(_value_of, items)]
        case ast.Tuple(items):
            return (*map(_value_of, items),)
        case ast.Set(items):
            return as_set([*map(_value_of, items)])
        case ast.Dict(keys, values):
            return as_dict([*zip(map(_value_of, keys), map(_value_of, values))])
        case ast.Call(ast.Name("set" | "frozenset"), [], []):
            return set()
        case ast.Call(ast.Name("set" | "frozenset"), [ast.Set(items) | ast.List(items)], []):
            return as_set([*map(_value_of, items)])
        case ast.Subscript(ast.Name("Set"), members):  # Ruby's, since 4.0.
            return as_set([*map(_value_of, members.elts if isinstance(members, ast.Tuple) else [members])])
        case ast.Constant(value) if value is not ...:
            return value
        case ast.UnaryOp() | ast.BinOp():
            return ast.literal_eval(node)
    raise ValueError("no value")
