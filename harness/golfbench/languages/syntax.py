"""Reading the structure of source code, without running it."""

import ast
import warnings
from functools import lru_cache
from typing import Any


@lru_cache(maxsize=64)
def parse(source: bytes) -> ast.Module | None:
    """The Python syntax tree, or None if this Python cannot read the source. Callers must not change it."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def outline(text: str, lexer: str) -> str:
    """The code with no comments, with `0` for each string, and with nothing between its brackets."""
    from pygments.lexers import get_lexer_by_name
    from pygments.token import Comment, String

    tokens: Any = get_lexer_by_name(lexer).get_tokens(text)
    text = "".join("0" if kind in String else part for kind, part in tokens if kind not in Comment)
    kept, level = [], 0
    for char in text.replace("\\\n", ""):
        if char in ")]}":
            level = max(0, level - 1)
        if level == 0:
            kept.append(char)
        if char in "([{":
            level += 1
    return "".join(kept)
