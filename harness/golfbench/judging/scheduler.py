"""Spreading one solution's cases over the pool."""

import math
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from dataclasses import dataclass, field
from itertools import count, islice
from typing import Any, NamedTuple

from ..running.executable import Executable
from ..running.interrupts import first_done
from ..running.pool import WorkerPool
from ..running.runner import RunOptions
from .batch import BatchResult, Task, run_batch
from .verdict import Failure

BATCH = 500
SLOW = 0.1  # Seconds for a case, above which the fast path gains nothing.
FRESH_SEEDS = 1000  # Above those of the workers.


class _Batch(NamedTuple):
    start: int
    cases: list[Any]
    options: RunOptions = RunOptions()


@dataclass(kw_only=True)
class Tally:
    ran: int = 0
    failure: Failure | None = None
    history: list[Any] = field(default_factory=list)
    """The cases that the same process ran before the failure."""
    position: int = 0
    """How many cases come before the failure."""
    was_fresh: bool = False
    out_of_time: bool = False


class BatchScheduler:
    """A batch that outlasts its slice of time comes back, and its rest is halved: so slow code fills every core."""

    def __init__(self, pool: WorkerPool, executable: Executable, fresh: bool, alone: bool = False) -> None:
        self.pool, self.executable = pool, executable
        self.fresh = fresh or not executable.has_fast_path
        self.alone = alone
        """Whether each case gets a process of its own."""
        self.seconds = 0.0
        self.ran_fresh = self.ran_fast = 0
        self._seeds = count(FRESH_SEEDS, BATCH + 1)

    def run(
        self,
        cases: Iterable[Any],
        budget: float | None = None,
        task: Task = run_batch,
        progress: Callable[[int], None] = lambda done: None,
    ) -> Tally:
        """The failure is the first in the order of the cases, however the workers race."""
        source, tally = iter(cases), Tally()
        loaded_once = self.executable.solution.challenge.venue.loads_once and not self.alone
        size = 1 if self.alone else None if loaded_once else BATCH
        waiting: list[_Batch] = []
        pending: dict[Future[BatchResult], _Batch] = {}
        taken, first_failure = 0, math.inf
        deadline = self.seconds + (math.inf if budget is None else budget)
        while True:
            while len(pending) <= self.pool.size:  # One more than the workers, so that none waits for this thread.
                if not waiting and not tally.failure and (more := list(islice(source, size))):
                    waiting.append(_Batch(taken, more))
                    taken += len(more)
                tally.out_of_time |= bool(waiting) and self.seconds > deadline
                if not waiting or tally.out_of_time:
                    break
                options = RunOptions(self.fresh, next(self._seeds) if self.fresh else None)
                batch = waiting.pop(0)._replace(options=options._replace(slice=1e9) if loaded_once else options)
                pending[self.pool.submit(task, self.executable, batch.cases, batch.options)] = batch
            if not pending:
                return tally
            for done in first_done(pending):
                batch, report = pending.pop(done), done.result()
                tally.ran += self._account(batch, report)
                reached, rest = batch.start + report.passed, batch.cases[report.passed :]
                if report.failure and reached < first_failure:
                    first_failure, tally.failure, tally.was_fresh = reached, report.failure, batch.options.fresh
                    tally.position, tally.history = reached, batch.cases[: report.passed]
                elif rest and not report.failure:
                    half = len(rest) if loaded_once else (len(rest) + 1) // 2
                    waiting += [_Batch(reached, rest[:half]), _Batch(reached + half, rest[half:])]
            waiting = sorted((b for b in waiting if b.cases and b.start < first_failure), key=lambda b: b.start)
            for later in [future for future, batch in pending.items() if batch.start > first_failure]:
                later.cancel()
                del pending[later]
            progress(tally.ran)

    def _account(self, batch: _Batch, report: BatchResult) -> int:
        ran = report.passed + bool(report.failure)
        self.seconds += report.seconds
        if batch.options.fresh:
            self.ran_fresh += ran
        else:
            self.ran_fast += ran
            self.fresh |= report.seconds > SLOW * ran
        return ran
