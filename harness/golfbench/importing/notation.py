"""Reading values as people write them in posts: literals, unquoted words, and strings in curly quotes."""

import re
from itertools import pairwise
from typing import Any, NamedTuple

from ..challenges.values import MAX_DEPTH, brief, literal
from ..errors import InputError

ARROW = r"<?-{1,9}>|<?={1,9}>|[→⇒⟶↦➞]"
DECISIONS = {"truthy": True, "true": True, "falsy": False, "falsey": False, "false": False}
_STRING = r""""(?:\\.|[^"\\])*+"|'(?:\\.|[^'\\])*+'|[“„”][^“”]*+[“”]|[‘’][^‘’]*+[‘’]"""
_TOKEN = re.compile(rf"(?<!\w)(?:{_STRING})|{ARROW}|[−–](?=\d)|\w+|.")


class Value(NamedTuple):
    value: Any
    is_bare: bool  # It was no literal, so it was read as unquoted text.


def split(text: str, separator: str) -> list[str]:
    """Split the text at each separator that is outside quotes and brackets."""
    parts, depth = [""], 0
    for token in _TOKEN.findall(text):
        if token in ("(", "[", "{"):
            depth += 1
        elif token in (")", "]", "}"):
            depth -= 1
        if depth > MAX_DEPTH:
            raise InputError(f"a value is nested more than {MAX_DEPTH} deep")
        if depth == 0 and re.fullmatch(separator, token):
            parts.append("")
        else:
            parts[-1] += token
    if depth:
        raise InputError("its brackets do not match; put quotes around text that holds them")
    return [part.strip() for part in parts]


def read_arguments(text: str) -> list[Value]:
    text = _without_backticks(text)
    if number := re.search(r"\d,0\d\d\b", re.sub(_STRING, "", text)):
        raise InputError(f"…{number[0]} could be one number or two; write it without the comma")
    return [_value(part) for part in split(text, ",")]


def read_answer(text: str) -> Value:
    text = _without_backticks(text)
    uncommented = split(text, r"#")[0] if " #" in text else text.partition(" //")[0]
    if uncommented.lower() in DECISIONS:
        return Value(DECISIONS[uncommented.lower()], False)
    for candidate in dict.fromkeys([uncommented, text]):
        values = [_value(part) for part in split(candidate, ",")]
        if not any(value.is_bare for value in values):
            if len(values) > 1 and re.fullmatch(r"-?\d{1,3}(,\d{3})+", candidate):
                raise InputError(f"{candidate} could be one number or a list; write it without commas, or in brackets")
            return values[0] if len(values) == 1 else Value([value.value for value in values], False)
    return Value(text, True)


def _without_backticks(text: str) -> str:
    return text[1:-1].strip() if re.fullmatch(r"`[^`]+`", text) else text


def _as_python_token(token: str) -> str:
    if len(token) > 1 and token[0] in "“„”‘’":
        return repr(token[1:-1])
    return "-" if token in "−–" else token


def _value(text: str) -> Value:
    if not (text := _without_backticks(text)):
        raise InputError('a value is missing; write "" for an empty string')
    tokens = [_as_python_token(token) for token in _TOKEN.findall(text)]
    is_string = [len(token) > 1 and token[0] in "\"'" for token in tokens if token.strip()]
    if any(map(all, pairwise(is_string))):  # Python would join them.
        raise InputError(f"{brief(text)} has two strings with no comma between them")
    try:
        return Value(literal("".join(tokens)), False)
    except InputError:
        if text[0] + text[-1] in ("[]", "()"):  # Bare words, or JSON's and Python's words mixed.
            items = [_value(item) for item in split(text[1:-1], ",")]
            if all(not item.is_bare or item.value.isalnum() for item in items):
                return Value([item.value for item in items], False)
        if text[0] in "[({\"'“„‘":
            raise InputError(f"{brief(text)} is not a whole JSON or Python value") from None
    if re.fullmatch(r"[-\d.]+(?:[\s;]+[-\d.]+)+", text):
        raise InputError(f"{brief(text)} could be text or several numbers; put it in quotes, or use commas")
    return Value(text, True)
