"""Recognising stateless code, which can leave nothing behind for the next case."""

import ast
import re
import sys
from collections.abc import Iterator
from functools import lru_cache

from ..languages.syntax import parse
from ..solutions.solution import Solution

_MODULES = {"bisect", "cmath", "collections", "fractions", "functools", "heapq", "itertools", "json", "math"}
_MODULES |= {"re", "string", "sys", "textwrap"}
_UNSAFE_BUILTINS = {"breakpoint", "compile", "delattr", "dir", "getattr", "globals", "help", "id"}
_UNSAFE_BUILTINS |= {"license", "locals", "open", "setattr", "type", "vars"}
_STREAM_CONTROL = {"close", "detach", "reconfigure", "seek", "tell", "truncate", "sys", "gi_frame", "fileno"}
_DECODERS = {"bytes", "bytearray", "chr", "decode", "translate"}
_STATEMENTS = {"import", "class", "with", "yield"}
_SYS_STATE = set(dir(sys)) - {"argv", "exit", "maxsize", "stdin", "stdout", "__name__"}
_WORDS_WITH_STATE = {"cache", "lru_cache", "singledispatch", "exec", "input"}
_CHANGING_WORDS = {"add", "append", "clear", "discard", "extend", "insert", "remove", "reverse", "setdefault", "sort"}
_CHANGING_WORDS |= {"eval", "pop", "popitem", "update", "difference_update", "intersection_update"}
_CHANGING_WORDS |= {"symmetric_difference_update", "insort", "insort_left", "insort_right", "__init__"}
_CHANGING_WORDS |= {"heapify", "heappop", "heappush", "heappushpop", "heapreplace"}
_MUTABLE = (ast.List, ast.Dict, ast.Set, ast.ListComp, ast.DictComp, ast.SetComp)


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


def may_keep_state(solution: Solution) -> bool:
    """Whether a function's answer could depend on earlier calls. In doubt, it could."""
    functions = solution.language.functions
    if functions and solution.language.driver != "python":
        return functions.may_keep_state(solution.source)
    modules, tree = stateless_imports(solution.source), parse(solution.source)
    if modules is None or tree is None or "sys" in modules:
        return True
    nodes = list(ast.walk(tree))
    words = {getattr(node, field, None) for node in nodes for field in ("id", "attr", "name")}
    if words & _WORDS_WITH_STATE or any(isinstance(node, ast.Global | ast.Nonlocal) for node in nodes):
        return True
    loaded = list(_run_by_loading(tree))
    if any(map(_may_make_state, loaded)):
        return True
    changes_something = bool(words & _CHANGING_WORDS) or any(map(_changes_in_place, nodes))
    return changes_something and any(isinstance(node, _MUTABLE) for node in loaded)


def _run_by_loading(tree: ast.Module) -> Iterator[ast.AST]:
    """All but the bodies of functions. What these nodes make is shared by all calls."""
    pending: list[ast.AST] = [tree]
    while pending:
        yield (node := pending.pop())
        pending += [node.args] if isinstance(node, ast.Lambda | ast.FunctionDef) else ast.iter_child_nodes(node)


def _may_make_state(node: ast.AST) -> bool:
    """Such as an iterator, a closure, or the list of a starred name."""
    match node:
        case ast.Call(ast.Name("range")):
            return False
        case ast.FunctionDef(decorator_list=decorators):
            return bool(decorators)
    return isinstance(node, ast.Call | ast.GeneratorExp | ast.ClassDef | ast.Starred)


def _changes_in_place(node: ast.AST) -> bool:
    return isinstance(node, ast.AugAssign) or (isinstance(node, ast.Subscript) and not isinstance(node.ctx, ast.Load))
