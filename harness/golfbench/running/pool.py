"""The pool: one forked worker for each core.

Comparing answers takes as long as running most golfed code, so workers are processes rather than threads.
"""

import gc
import os
import pickle
import select
import signal
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from queue import LifoQueue
from typing import Any, NoReturn, ParamSpec, TypeVar

from ..errors import BrokenChallenge, InputError
from . import fork_servers, runner
from .inside import pipes
from .interrupts import NAP, ThreadPool, fork, held, release, result_of

P = ParamSpec("P")
T = TypeVar("T")
MOST = 256
GRACE = 2  # Seconds that a worker gets to clean up.


def count_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Dismissed(BaseException):
    """The pool was closed while this task was under way."""


class _Worker:
    def __init__(self, number: int, others: list["_Worker"]) -> None:
        self.number = number
        hears, self.tasks = os.pipe()
        self.results, answers = os.pipe()
        lifeline, self.lifeline = os.pipe()

        def child() -> NoReturn:
            for worker in {self, *others}:
                worker.hang_up()
            _work(number, hears, answers, lifeline)

        self.pid = fork(child)
        for descriptor in hears, answers, lifeline:
            os.close(descriptor)

    def hang_up(self) -> None:
        for descriptor in self.tasks, self.results, self.lifeline:
            os.close(descriptor)


def _stop(workers: list[_Worker]) -> None:
    """Ask until they go, since a signal can be slept through. One that is stuck in C code never hears it."""
    running = {worker.results: worker for worker in workers}
    ends = select.poll()
    for descriptor in running:
        ends.register(descriptor, select.POLLHUP)
    deadline = time.monotonic() + GRACE
    while running and time.monotonic() < deadline:
        for worker in running.values():
            os.kill(worker.pid, signal.SIGTERM)
        for descriptor, _ in ends.poll(NAP * 1000):
            ends.unregister(descriptor)
            del running[descriptor]
    for worker in running.values():
        os.kill(worker.pid, signal.SIGKILL)


def _work(number: int, hears: int, answers: int, lifeline: int) -> NoReturn:
    def leave(*_: object) -> NoReturn:
        try:
            signal.signal(signal.SIGTERM, lambda *_: None)
            fork_servers.dismiss_all()
        finally:
            os._exit(0)

    def outlive_nobody() -> None:
        os.read(lifeline, 1)  # Returns when the harness is gone, even by SIGKILL.
        while True:
            signal.pthread_kill(main, signal.SIGTERM)
            time.sleep(NAP)

    main = threading.get_ident()
    signal.signal(signal.SIGINT, lambda *_: None)  # Not SIG_IGN, which solutions would inherit.
    signal.signal(signal.SIGTERM, leave)
    threading.Thread(target=outlive_nobody, daemon=True).start()
    release()
    os.dup2(2, 1)  # A print in a reference must not land in the results.
    sys.stdout = sys.stderr
    gc.freeze()
    runner.worker_seed = number
    fork_servers.adopt_orphans()
    with suppress(EOFError, BrokenPipeError):
        while True:
            task = pipes.receive(hears)
            try:
                function, args, keywords = pickle.loads(task)
                reply = pickle.dumps((function(*args, **keywords), None))
            except (InputError, BrokenChallenge) as error:
                reply = pickle.dumps((None, error))
            except Exception:
                import traceback

                reply = pickle.dumps((None, RuntimeError(traceback.format_exc())))
            pipes.send(answers, reply)
    leave()


class WorkerPool:
    """Start it after the challenges are loaded: workers know them only by inheritance."""

    def __init__(self, size: int) -> None:
        if size > MOST:
            raise InputError(f"{size} workers are more than the limit of {MOST}")
        self.size = size
        self._closed = False
        self._workers: list[_Worker] = []
        self._idle: LifoQueue[_Worker] = LifoQueue()
        self._hiring = threading.Lock()
        for number in range(size, 0, -1):
            self._idle.put(self._hire(number))
        self._threads = ThreadPool(size)

    def submit(self, function: Callable[P, T], *args: P.args, **keywords: P.kwargs) -> Future[T]:
        if self._closed:
            raise Dismissed
        return self._threads.submit(self._delegate, pickle.dumps((function, args, keywords)))

    def call(self, function: Callable[P, T], *args: P.args, **keywords: P.kwargs) -> T:
        return result_of(self.submit(function, *args, **keywords))

    def close(self) -> None:
        with held():
            with self._hiring:
                self._closed = True
            _stop(self._workers)
        self._threads.shutdown()
        for worker in self._workers:
            worker.hang_up()
            os.waitpid(worker.pid, 0)

    def _hire(self, number: int) -> _Worker:
        self._workers.append(worker := _Worker(number, self._workers))
        return worker

    def _delegate(self, task: bytes) -> Any:
        worker = self._idle.get()
        try:
            pipes.send(worker.tasks, task)
            result, error = pickle.loads(pipes.receive(worker.results))
        except (EOFError, BrokenPipeError):
            with self._hiring:
                if self._closed:
                    raise Dismissed from None
                self._workers.remove(worker)
                worker.hang_up()
                os.waitpid(worker.pid, 0)
                worker = self._hire(worker.number)
            raise BrokenChallenge("the challenge's own code ended the process that ran it") from None
        finally:
            self._idle.put(worker)
        if error:
            raise error
        return result
