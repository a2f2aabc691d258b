"""The two fast ways to run a Python program, both inside a fork of the server."""

from __future__ import annotations

import atexit
import builtins
import gc
import os
import sys

from .function import allow_for_own_frames, crash, read_source, record_each

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

EXEC_DEPTH = int(sys.version_info < (3, 12))  # Until then, the call of `exec` counted as a level of recursion.


def refill(descriptor: int, content: bytes) -> None:
    os.ftruncate(descriptor, 0)
    if content:
        os.pwrite(descriptor, content, 0)
    os.lseek(descriptor, 0, 0)


def _new_main(path: str, arguments: list[bytes]) -> dict[str, Any]:
    sys.argv[:] = [path, *map(os.fsdecode, arguments)]
    module = sys.modules["__main__"] = type(sys)("__main__")
    vars(module).update(__annotations__={}, __builtins__=builtins, __file__=path, __cached__=None)
    return vars(module)


def prepare(job: dict[str, Any]) -> None:
    """In the server: compile once for all the forks. Each reports for itself if that fails."""
    try:
        if os.path.getsize(job["path"]) < 4096:  # So small that compiling needs no limits.
            job["code"] = _compiled(job["path"])
    except Exception:
        return


def _compiled(path: str) -> Any:
    return compile(read_source(path), path, "exec", 0, True)


def run_as_main(job: dict[str, Any], arguments: list[bytes]) -> NoReturn:
    """One case of any program."""
    allow_for_own_frames(EXEC_DEPTH)
    status: Any = 0
    try:
        exec(job.get("code") or _compiled(job["path"]), _new_main(job["path"], arguments))
    except SystemExit as leaving:
        status = leaving.code
    except BaseException as error:
        os.write(2, crash(job, error)[1].encode(errors="replace"))
        status = 1
    # Shutting down costs more than all the rest, and is skipped when no object could notice.
    has_finalizers = any(hasattr(kind, "__del__") for kind in set(map(type, gc.get_objects())))
    if has_finalizers or atexit._ncallbacks() or "threading" in sys.modules or "weakref" in sys.modules:
        sys.exit(status)
    try:
        sys.stdout.flush()
    finally:
        os._exit(1 if status else 0)


def serve_stateless(job: dict[str, Any]) -> None:
    """Many cases of a program that can leave no state behind, all in this process."""
    path = job["path"]
    stdin = os.dup(0)

    def play(given: tuple[bytes, list[bytes]]) -> tuple[str, Any]:
        os.dup2(stdin, 0)
        refill(0, given[0])
        sys.stdin = open(0, encoding="utf-8", errors="surrogateescape", newline="\n", closefd=False)  # noqa: SIM115
        names = _new_main(path, given[1])
        try:
            exec(code, names)
        except SystemExit as leaving:
            return "crashed" if leaving.code else "returned", "SystemExit"
        except BaseException as error:
            return crash(job, error)
        finally:
            names.clear()
            gc.collect()  # A file that `open(0)` made must close now, and not during the next case.
        return "returned", None

    code = _compiled(path)
    for module in job["modules"]:
        __import__(module)
    gc.freeze()
    allow_for_own_frames(2 + EXEC_DEPTH)
    record_each(job, play, False)
