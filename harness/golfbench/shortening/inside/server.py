"""The screen's process, and the parent that replaces it when a candidate has ended it, hung it or spoiled it."""

import fcntl
import gc
import marshal
import os
import resource
import sys
import warnings
from contextlib import suppress
from functools import partial
from typing import Any

from ...running.inside import cleanup, pipes
from .messages import (
    DONE,
    LOST,
    QUESTION,
    SCREEN,
    SPOILED,
    TABULATE,
    ScreenCase,
    ScreenJob,
    Setup,
    SynthesisJob,
    TableJob,
)
from .screening import Screening
from .synthesis import synthesise
from .tabulating import tabulate
from .watchdog import Watchdog

HIGH_DESCRIPTOR = 200  # Out of the way of a candidate with another digit in `os.write(1,…)`.


def main() -> None:
    root, *descriptors = sys.argv[1:]
    requests, replies = (fcntl.fcntl(int(number), fcntl.F_DUPFD, HIGH_DESCRIPTOR) for number in descriptors[:2])
    os.closerange(3, HIGH_DESCRIPTOR)
    null = os.open(os.devnull, os.O_RDWR)
    for standard in range(3):
        os.dup2(null, standard)
    warnings.resetwarnings()
    warnings.simplefilter("ignore")
    gc.freeze()
    gc.set_threshold(20_000)
    watchdog = Watchdog()
    try:
        os.makedirs(root, 0o700)
        pipes.send(replies, b"")
        while True:
            cleanup.renew(f"{root}/work")
            os.chdir(f"{root}/work")
            status = watchdog.run_child(partial(_serve, watchdog, requests, replies), requests)
            if watchdog.is_exchanging[0]:  # A part of a message may be left in a pipe, so the worker needs new ones.
                break
            pipes.send_data(replies, (LOST, watchdog.fates_so_far()) if status else (SPOILED, None))
    except (EOFError, BrokenPipeError):
        pass
    finally:
        cleanup.remove(root)
    os._exit(0)


def _serve(watchdog: Watchdog, requests: int, replies: int) -> None:
    """Return only when the process is spoiled."""

    def exchange(reply: tuple[str, Any] | None) -> Any:
        watchdog.stop()
        watchdog.is_exchanging[0] = True
        if reply:
            pipes.send_data(replies, reply)
        request = marshal.loads(pipes.receive(requests))
        watchdog.is_exchanging[0] = False
        return request

    def ask(case: int, outcome: bytes) -> bool:
        return bool(exchange((QUESTION, (case, outcome))))

    reply = None
    while True:
        kind, setup, cases, job = exchange(reply)
        if setup:
            screening = Screening(Setup(*setup), watchdog, ask)
            _limit_memory(screening.setup.memory)
        screening.cases.update((number, ScreenCase(*case)) for number, case in cases.items())
        if setup:
            screening.warm_up()
        result: Any
        if kind == SCREEN:
            job = ScreenJob(*job)
            result = tuple(screening.screen(job))
            if screening.is_spoiled(job):
                return
        elif kind == TABULATE:
            result = tabulate(screening, TableJob(*job))
        else:
            result = synthesise(screening, SynthesisJob(*job))
        reply = DONE, result


def _limit_memory(size: int) -> None:
    with suppress(ValueError, OSError):  # macOS refuses some limits.
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_FSIZE, (1 << 24, 1 << 24))
        resource.setrlimit(resource.RLIMIT_DATA, (size, resource.getrlimit(resource.RLIMIT_DATA)[1]))
