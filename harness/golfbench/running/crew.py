"""The crew: one forked worker for each core.

Comparing answers takes as long as running most golfed code, so workers are processes rather than threads.
"""

import gc
import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from queue import LifoQueue
from typing import Any, NoReturn, ParamSpec, TypeVar

from ..errors import BrokenChallenge, InputError
from . import runner, wardens
from .inside import pipes

P = ParamSpec("P")
T = TypeVar("T")
MOST = 256


def count_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Dismissed(BaseException):
    """The crew was closed while this task was under way."""


class _Worker:
    def __init__(self, number: int, others: list["_Worker"]) -> None:
        self.number = number
        hears, self.tasks = os.pipe()
        self.results, answers = os.pipe()
        lifeline, self.lifeline = os.pipe()
        self.pid = os.fork()
        if not self.pid:
            try:
                for worker in {self, *others}:
                    worker.hang_up()
                _work(number, hears, answers, lifeline)
            finally:
                os._exit(1)
        for descriptor in hears, answers, lifeline:
            os.close(descriptor)

    def hang_up(self) -> None:
        for descriptor in self.tasks, self.results, self.lifeline:
            os.close(descriptor)


def _work(number: int, hears: int, answers: int, lifeline: int) -> NoReturn:
    def leave(*_: object) -> NoReturn:
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        try:
            wardens.dismiss_all()
        finally:
            os._exit(0)

    def outlive_nobody() -> None:
        os.read(lifeline, 1)  # Returns when the harness is gone, even by SIGKILL.
        signal.pthread_kill(main, signal.SIGTERM)

    main = threading.get_ident()
    signal.signal(signal.SIGINT, lambda *_: None)  # Not SIG_IGN, which solutions would inherit.
    signal.signal(signal.SIGTERM, leave)
    # The new thread inherits the mask. A signal that landed on it would leave this one asleep in a read.
    signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals())
    threading.Thread(target=outlive_nobody, daemon=True).start()
    signal.pthread_sigmask(signal.SIG_SETMASK, [])
    os.dup2(2, 1)  # A print in a reference must not land in the results.
    sys.stdout = sys.stderr
    gc.freeze()
    runner.worker_seed = number
    wardens.adopt_orphans()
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


class Crew:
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
        self._threads = ThreadPoolExecutor(size)

    def submit(self, function: Callable[P, T], *args: P.args, **keywords: P.kwargs) -> Future[T]:
        if self._closed:
            raise Dismissed
        return self._threads.submit(self._delegate, pickle.dumps((function, args, keywords)))

    def call(self, function: Callable[P, T], *args: P.args, **keywords: P.kwargs) -> T:
        return self.submit(function, *args, **keywords).result()

    def close(self) -> None:
        with self._hiring:
            self._closed = True
        for worker in self._workers:
            os.kill(worker.pid, signal.SIGTERM)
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
