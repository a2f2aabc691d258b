"""Spreading one solution's cases over the crew."""

import math
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from dataclasses import dataclass, field
from itertools import count, islice
from typing import Any, NamedTuple

from ..running.crew import Crew
from ..running.interrupts import first_done
from ..running.launch import Launch
from ..running.runner import Way
from .attempt import Report, Task, attempt
from .verdict import Miss

BATCH = 500
SLOW = 0.1  # Seconds for a case, above which the fast path gains nothing.
FRESH_SEEDS = 1000  # Above those of the workers.


class _Batch(NamedTuple):
    start: int
    cases: list[Any]
    way: Way = Way()


@dataclass(kw_only=True)
class Tally:
    ran: int = 0
    miss: Miss | None = None
    history: list[Any] = field(default_factory=list)
    """The cases that the same process ran before the miss."""
    position: int = 0
    """How many cases come before the miss."""
    was_fresh: bool = False
    out_of_time: bool = False


class Sweeper:
    """A batch that outlasts its slice of time comes back, and its rest is halved: so slow code fills every core."""

    def __init__(self, crew: Crew, launch: Launch, fresh: bool, alone: bool = False) -> None:
        self.crew, self.launch = crew, launch
        self.fresh = fresh or not launch.has_fast_path
        self.alone = alone
        """Whether each case gets a process of its own."""
        self.seconds = 0.0
        self.ran_fresh = self.ran_fast = 0
        self._seeds = count(FRESH_SEEDS, BATCH + 1)

    def sweep(
        self,
        cases: Iterable[Any],
        budget: float | None = None,
        task: Task = attempt,
        progress: Callable[[int], None] = lambda done: None,
    ) -> Tally:
        """The miss is the first in the order of the cases, however the workers race."""
        source, tally = iter(cases), Tally()
        loaded_once = self.launch.solution.hole.venue.imported and not self.alone
        size = 1 if self.alone else None if loaded_once else BATCH
        waiting: list[_Batch] = []
        pending: dict[Future[Report], _Batch] = {}
        taken, first_miss = 0, math.inf
        deadline = self.seconds + (math.inf if budget is None else budget)
        while True:
            while len(pending) <= self.crew.size:  # One more than the workers, so that none waits for this thread.
                if not waiting and not tally.miss and (more := list(islice(source, size))):
                    waiting.append(_Batch(taken, more))
                    taken += len(more)
                tally.out_of_time |= bool(waiting) and self.seconds > deadline
                if not waiting or tally.out_of_time:
                    break
                way = Way(self.fresh, next(self._seeds) if self.fresh else None)
                batch = waiting.pop(0)._replace(way=way._replace(slice=1e9) if loaded_once else way)
                pending[self.crew.submit(task, self.launch, batch.cases, batch.way)] = batch
            if not pending:
                return tally
            for done in first_done(pending):
                batch, report = pending.pop(done), done.result()
                tally.ran += self._account(batch, report)
                reached, rest = batch.start + report.passed, batch.cases[report.passed :]
                if report.miss and reached < first_miss:
                    first_miss, tally.miss, tally.was_fresh = reached, report.miss, batch.way.fresh
                    tally.position, tally.history = reached, batch.cases[: report.passed]
                elif rest and not report.miss:
                    half = len(rest) if loaded_once else (len(rest) + 1) // 2
                    waiting += [_Batch(reached, rest[:half]), _Batch(reached + half, rest[half:])]
            waiting = sorted((b for b in waiting if b.cases and b.start < first_miss), key=lambda b: b.start)
            for later in [future for future, batch in pending.items() if batch.start > first_miss]:
                later.cancel()
                del pending[later]
            progress(tally.ran)

    def _account(self, batch: _Batch, report: Report) -> int:
        ran = report.passed + bool(report.miss)
        self.seconds += report.seconds
        if batch.way.fresh:
            self.ran_fresh += ran
        else:
            self.ran_fast += ran
            self.fresh |= report.seconds > SLOW * ran
        return ran
