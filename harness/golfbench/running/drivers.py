"""The function drivers of `inside/`: their source, the job that they read and the records that they write."""

import ast
import json
import marshal
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from ..challenges.values import jsonable, plain

FILES = {"python": "function.py", "javascript": "function.js", "ruby": "function.rb"}


@cache
def driver_source(driver: str, is_own_python: bool) -> bytes:
    source = (Path(__file__).with_name("inside") / FILES[driver]).read_bytes()
    return source if driver != "python" or is_own_python else ast.unparse(_Untyped().visit(ast.parse(source))).encode()


class _Untyped(ast.NodeTransformer):
    """Python 2 has no annotations."""

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        node.returns = None
        for argument in node.args.args:
            argument.annotation = None
        return self.generic_visit(node)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST | None:
        return node.value and ast.Assign([node.target], node.value, lineno=0)

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.AST | None:
        return None if node.module == "__future__" else node


def write_inputs(driver: str, inputs: Sequence[Any]) -> Any:
    if driver != "python":
        return jsonable(inputs)
    # Every Python reads version 2, and it has no shared references: each call's arguments are its own.
    try:
        return marshal.dumps(list(inputs), 2)
    except ValueError:
        return marshal.dumps(plain(inputs), 2)


def write_job(driver: str, job: dict[str, Any]) -> bytes:
    return marshal.dumps(job, 2) if driver == "python" else json.dumps(job).encode()


def read_records(driver: str, records: bytes) -> Iterator[Any]:
    """The records, up to the first that is cut off or garbled."""
    try:
        if driver != "python":
            yield from map(json.loads, records.split(b"\n")[:-1])
            return
        view, start = memoryview(records), 0
        while start < len(records):
            end = start + 4 + int.from_bytes(view[start : start + 4], "little")
            yield marshal.loads(view[start + 4 : end])
            start = end
    except (ValueError, EOFError, TypeError, RecursionError):
        return
