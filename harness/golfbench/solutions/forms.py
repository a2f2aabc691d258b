"""Telling a function from a program, with no marker in the file."""

import ast
import re
import warnings
from functools import lru_cache
from typing import Any

from .unpacking import unpack

_DEFINITIONS = (ast.FunctionDef, ast.ClassDef, ast.Assign, ast.AnnAssign, ast.Import, ast.ImportFrom)
_KEYWORD = r"(?:(?:var|let|const)\s+|with\(\))?"
_NAMING = rf"(?:def|function)\s+(?P<defined>[\w$]+)|{_KEYWORD}(?P<assigned>[\w$]+)\s*=(?![=>])"
_FUNCTION_TEXT = {
    "python": r"lambda\b|def\s",
    "javascript": r"(?:\(\)|[\w$]+)\s*=>|function\b[\s\w$*]*\(\)\s*\{\}$",
    "ruby": r"(?:->[^{]*|(?:lambda|proc)\s*)\{\}$|->.*\bdo\b|def\s",
}
_FUNCTION_VALUES = (ast.Lambda, ast.Name, ast.Attribute)


@lru_cache(maxsize=64)
def parse(source: bytes) -> ast.Module | None:
    """The syntax tree, or None if this Python cannot read the source. Callers must not change it."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def detect_form(source: bytes, driver: str, entry: str) -> str:
    is_function = {"python": _python, "javascript": _javascript, "ruby": _ruby}.get(driver)
    return "function" if is_function and is_function(source, entry) else "program"


def function_name(source: bytes, driver: str, entry: str) -> str | None:
    """The name that a function solution goes by, or None if it ends in a bare one."""
    statements = top_statements((unpack(source) or source) if driver == "python" else source, driver)
    if driver == "python" and statements and statements[-1].isidentifier():
        return statements[-1]
    definitions = [re.match(_NAMING, statement) for statement in statements]
    names = [match["defined"] or match["assigned"] for match in definitions if match]
    if (
        statements
        and not definitions[-1]
        and re.match(rf"{_FUNCTION_TEXT[driver]}|\(\)$|[\w$.]+\.\w+$", statements[-1])
    ):
        return None
    return entry if entry in names or not names or f",{entry}=" in "".join(statements) else names[-1]


def _python(source: bytes, entry: str) -> bool:
    source = unpack(source) or source
    tree = parse(source)
    if tree is None:  # Another version's syntax, or half typed.
        return _by_outline(source, "python")
    if not tree.body:
        return False
    last = tree.body[-1]
    value = last.value if isinstance(last, ast.Expr) else None
    value = value.value if isinstance(value, ast.NamedExpr) else value
    if isinstance(value, ast.Lambda) or isinstance(last, ast.FunctionDef):
        return True
    if any(map(_talks, tree.body)):
        return False
    if value:
        return isinstance(value, _FUNCTION_VALUES)
    return isinstance(last, _DEFINITIONS) and any(_defines_function(node, entry) for node in tree.body)


def _talks(node: ast.AST, in_call: bool = False) -> bool:
    """Whether it reads or prints as soon as the file runs."""
    if isinstance(node, ast.Lambda | ast.FunctionDef):
        return False
    if isinstance(node, ast.Name):
        return in_call and node.id in ("print", "input", "open")
    return any(_talks(child, in_call or isinstance(node, ast.Call)) for child in ast.iter_child_nodes(node))


def _defines_function(node: ast.stmt, entry: str) -> bool:
    if isinstance(node, ast.Assign):
        names = {part.id for target in node.targets for part in ast.walk(target) if isinstance(part, ast.Name)}
        values = node.value.elts if isinstance(node.value, ast.Tuple) else [node.value]
        return entry in names or any(isinstance(value, _FUNCTION_VALUES) for value in values)
    if isinstance(node, ast.ImportFrom):
        return any(alias.asname == entry for alias in node.names)
    return isinstance(node, ast.FunctionDef)


def _by_outline(source: bytes, driver: str) -> bool:
    """It ends in a function, or has one and ends in assignments that call nothing."""
    function = _FUNCTION_TEXT[driver]
    for statement in reversed(top_statements(source, driver)):
        if re.match(rf"{_KEYWORD}(?:[\w$]+\s*=\s*)*(?:{function})", statement):
            return True
        is_assignment = re.fullmatch(rf"{_KEYWORD}[\w$]+\s*=[^(]*", statement)
        if not is_assignment or re.search(r"\b(gets|puts|p|print|console)\b", statement):
            break
    return False


def _javascript(source: bytes, entry: str) -> bool:
    return _by_outline(source, "javascript") or bool(re.fullmatch(rb"\s*[A-Z]\w*(\.\w+)*\s*", source))


def _ruby(source: bytes, entry: str) -> bool:
    statements = top_statements(source, "ruby")
    has_block = any(re.match(r"def\s|(\w+=)?->.*\bdo\b", statement) for statement in statements)
    # No lexer but Ruby's own gets all golfed Ruby right, so the two ends of the file have a say too.
    start = rb"(\w+=)?->" if len(statements) == 1 else rb"->"
    if re.fullmatch(rb"(?s)\s*%b.*\}\s*" % start, source):
        return True
    return _by_outline(source, "ruby") or (has_block and bool(re.search(r"\bend$", statements[-1])))


def top_statements(source: bytes, driver: str) -> list[str]:
    """The top-level statements, roughly: strings and comments are gone, and brackets are empty."""
    from pygments.lexers import get_lexer_by_name
    from pygments.token import Comment, String

    text = source.decode("utf-8-sig", "replace")
    if driver == "ruby":  # Golfers write `x<?(` without the space that Pygments wants before a character literal.
        text = re.sub(r"(?<![\w)\]}\"'])\?[^\w\s]", "0", text)
    tokens: Any = get_lexer_by_name(driver).get_tokens(text)
    text = "".join("0" if kind in String else "" if kind in Comment else part for kind, part in tokens)
    kept, level = [], 0
    for char in text.replace("\\\n", ""):
        level = max(0, level - (char in ")]}"))
        if level == 0:
            kept.append(char)
        level += char in "([{"
    outline = "".join(kept)
    if driver == "python":
        lines = [line for line in outline.splitlines() if line[:1].strip()]
        blocks = r"(def|class|if|elif|else|for|while|try|except|finally|with)\b"
        parts = [part for line in lines for part in ([line] if re.match(blocks, line) else line.split(";"))]
    else:
        outline = re.sub(r"(?<=[=>,?:&|+*.-])[ \t\r]*\n|\n(?=[ \t]*[.?:&|,{])", "", outline)  # Lines that go on.
        parts = re.split(r"[;,\n]" if driver == "javascript" else r"[;\n]", outline)
    return [part.strip() for part in parts if part.strip()]
