"""Reading the structure of source code, without running it."""

import ast
import re
import warnings
from functools import lru_cache
from typing import Any

MOST_BRACKETS = 5  # Around one function.


@lru_cache(maxsize=64)
def parse(source: bytes) -> ast.Module | None:
    """The Python syntax tree, or None if this Python cannot read the source. Callers must not change it."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def outline(text: str, lexer: str, function_pattern: str) -> str:
    """The code with no comments, with `0` for each string, and with nothing between its brackets.

    Brackets that only stand around a function are left out.
    """
    from pygments.lexers import get_lexer_by_name
    from pygments.token import Comment, String

    tokens: Any = get_lexer_by_name(lexer).get_tokens(text)
    # The code inside a template string must stay in brackets. Python's marks do not come in pairs.
    marks = {} if lexer == "python" else {"${": "[", "#{": "[", "{": "[", "}": "]"}
    kept = []
    for kind, part in tokens:
        if kind in String:
            kept.append(marks.get(part, "0") if kind in String.Interpol else "0")
        elif kind not in Comment:
            kept.append(part)
    return with_empty_brackets("".join(kept), function_pattern)


def with_empty_brackets(text: str, function_pattern: str) -> str:
    """The outline of code that has no strings or comments left."""
    return _emptied(text.replace("\\\n", ""), re.compile(rf"(?:[\w$]+\s*=\s*)*(?:{function_pattern})"), MOST_BRACKETS)


def _emptied(text: str, function: re.Pattern[str], most_brackets: int) -> str:
    kept: list[str] = []
    level = opened = 0
    for at, char in enumerate(text):
        if char in ")]}" and level:
            level -= 1
            if level == 0 and char == ")" and most_brackets and _stands_alone(text, opened, at):
                inside = _emptied(text[opened + 1 : at].strip(), function, most_brackets - 1)
                if function.match(inside):
                    kept[-1] = inside
                    continue
        if level == 0:
            kept.append(char)
            opened = at
        if char in "([{":
            level += 1
    return "".join(kept)


def _stands_alone(text: str, opened: int, closed: int) -> bool:
    """Whether the brackets hold a whole statement, or the whole value of an assignment."""
    before, after = text[max(0, opened - 80) : opened].rstrip(" \t"), text[closed + 1 : closed + 80].lstrip(" \t\r")
    return before[-1:] in ";,\n=" and after[:1] in ";,\n"
