"""Recognising stateless programs: those that can leave nothing behind, so that their cases may share one process."""

import ast
import re
import sys
from functools import lru_cache

from ..languages.syntax import parse

_MODULES = {"bisect", "cmath", "collections", "fractions", "functools", "heapq", "itertools", "json", "math"}
_MODULES |= {"re", "string", "sys", "textwrap"}
_UNSAFE_BUILTINS = {"breakpoint", "compile", "delattr", "dir", "getattr", "globals", "help", "id"}
_UNSAFE_BUILTINS |= {"license", "locals", "open", "setattr", "type", "vars"}
_STREAM_CONTROL = {"close", "detach", "reconfigure", "seek", "tell", "truncate", "sys", "gi_frame", "fileno"}
_DECODERS = {"bytes", "bytearray", "chr", "decode", "translate"}
_STATEMENTS = {"import", "class", "with", "yield"}
_SYS_STATE = set(dir(sys)) - {"argv", "exit", "maxsize", "stdin", "stdout", "__name__"}


@lru_cache(maxsize=64)
def stateless_imports(source: bytes) -> list[str] | None:
    """The modules that a stateless program imports, or None if the program may not be stateless."""
    tree = parse(source)
    if tree is None:
        return None
    modules: set[str] = set()
    words: set[str] = set()
    harmless: set[ast.AST] = set()
    kinds = set()
    for node in ast.walk(tree):
        kinds.add(type(node))
        match node:
            case ast.Call(ast.Name("open") as name, [ast.Constant(0)], []):
                harmless.add(name)
            case ast.Name(word) if word in _UNSAFE_BUILTINS and node not in harmless:
                return None
            case ast.Attribute(_, word, context) if word in _STREAM_CONTROL or not isinstance(context, ast.Load):
                return None
            case ast.Name(word) | ast.Attribute(_, word) | ast.FunctionDef(word) | ast.alias(word):
                words.add(word)
            case ast.Import(names):
                modules.update(alias.name for alias in names)
            case ast.ImportFrom(module):
                modules.add(module or ".")
    if words & {"eval", "exec"} and not _has_harmless_strings(tree, words, modules):
        return None
    has_finalizer = bool(kinds & {ast.Yield, ast.YieldFrom}) and ast.Try in kinds
    has_dunder = any(word.startswith("__") for word in words - {"__name__", "__init__"})
    if has_finalizer or has_dunder or ast.With in kinds or modules - _MODULES:
        return None
    return None if "sys" in modules and words & _SYS_STATE else sorted(modules)


def _has_harmless_strings(tree: ast.Module, words: set[str], modules: set[str]) -> bool:
    """`eval` and `exec` can run any of the program's strings, so those must pass the same tests as its code."""
    text = " ".join(str(node.value) for node in ast.walk(tree) if isinstance(node, ast.Constant))
    quoted = set(re.findall(r"[A-Za-z]+", text))
    may_change_module = "sys" in modules or (bool(modules) and "exec" in words | quoted)
    is_hidden = not text.isascii() or "__" in text or "%c" in text or bool((words | quoted) & _DECODERS)
    return not (may_change_module or is_hidden or quoted & (_UNSAFE_BUILTINS | _STREAM_CONTROL | _STATEMENTS))
