"""One attempt: a solution goes through stages of cases, under one convention, until its first failure."""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import islice
from typing import Any, NamedTuple, Self

from ..challenges.declaration import Case
from ..running.executable import Executable
from ..running.pool import WorkerPool
from ..running.runner import RunOptions
from ..running.stateless import may_keep_state
from .batch import BatchFunction, BatchResult, run_batch, run_inputs
from .plan import Plan, Progress
from .sample import run_sample
from .scheduler import BatchScheduler, Tally
from .verdict import CaseCounts, Failure, Result, Verdict

SAMPLED_FROM = 200  # The sample is taken from this many cases at the start of each stage.


class Stage(NamedTuple):
    kind: str  # One of "remembered", "stored", "generated" and "exhaustive".
    make_cases: Callable[[], Iterable[Any]]  # The exhaustive stage has only inputs, without their answers.
    total: int
    done_before: int = 0  # If the stage is one step of a longer run, whose `total` it has.


class Attempt:
    def __init__(self, pool: WorkerPool, executable: Executable, plan: Plan, progress: Progress, fresh: bool) -> None:
        self.executable, self.solution = executable, executable.solution
        self.stage = ""  # The kind of the stage that ran last, or "sample".
        self.tally = Tally()  # Of that stage.
        self.passed = 0  # How many cases.
        self._pool, self._plan, self._progress = pool, plan, progress
        self._scheduler = BatchScheduler(pool, executable, fresh=fresh)
        self._counts = dict.fromkeys(CaseCounts._fields, 0)
        self._out_of_time = False
        self.first_cases: list[Case] = []

    @property
    def failure(self) -> Failure | None:
        return self.tally.failure

    @property
    def has_printed(self) -> bool:
        return self._scheduler.has_printed

    def run(self, stages: Iterable[Stage], timeout: float = math.inf) -> Self:
        """Go on with more stages, unless a case has failed. `timeout` may shorten the time limit for these."""
        for stage in stages:
            if not self.failure:
                self._run_stage(stage, timeout)
        return self

    def run_sample(self) -> Self:
        """Run a few of the cases again in fresh processes, unless a case has failed."""
        if not self.failure:
            self.stage = "sample"
            self.tally = run_sample(self._scheduler, self.first_cases[: self.passed], self._plan.seed)
        return self

    def result(self) -> Result:
        counts = CaseCounts(**self._counts)
        return Result(self.solution, counts, self.failure, self._scheduler.seconds, self._out_of_time)

    def _run_stage(self, stage: Stage, timeout: float) -> None:
        solution = self.solution
        is_exhaustive = stage.kind == "exhaustive"
        batch_function: BatchFunction = run_inputs if is_exhaustive else run_batch
        tally = self._scheduler.run(
            stage.make_cases() if is_exhaustive else self._keeping_first(stage.make_cases()),
            self._plan.budget if stage.kind == "generated" else None,
            batch_function,
            lambda done: self._progress(solution.name, stage.kind, stage.done_before + done, stage.total),
            timeout,
            are_stored=stage.kind in ("stored", "remembered"),
        )
        self._counts[stage.kind] += tally.ran
        self._out_of_time |= tally.out_of_time
        self.passed += tally.position if tally.failure else tally.ran

        shares_process = solution.convention.is_function and not solution.challenge.venue.one_process_for_all_cases
        if shares_process and not tally.failure:
            if self._plan.strict:
                tally = self._run_fresh_alone(islice(stage.make_cases(), tally.ran), batch_function)
            elif stage.kind in ("stored", "remembered") and may_keep_state(solution):
                tally = self._run_as_first_calls(list(stage.make_cases()))
        if is_exhaustive:
            tally.preceding = [self._pool.call(solution.challenge.solve, args) for args in tally.preceding]
        self.stage, self.tally = stage.kind, tally

    def _run_as_first_calls(self, cases: list[Case]) -> Tally:
        """The driver resets the function's state, which is quick. If a case then fails, fresh processes decide."""
        scheduler = BatchScheduler(self._pool, self.executable, fresh=self._scheduler.fresh)
        tally = scheduler.run(cases, batch_function=_run_as_first_calls)
        if tally.failure and tally.failure.verdict is not Verdict.TIMEOUT:
            return self._run_fresh_alone(cases[tally.position :], run_batch)
        return replace(tally, preceding=[])

    def _run_fresh_alone(self, cases: Iterable[Any], batch_function: BatchFunction) -> Tally:
        return BatchScheduler(self._pool, self.executable, fresh=True, alone=True).run(cases, None, batch_function)

    def _keeping_first(self, cases: Iterable[Case]) -> Iterator[Case]:
        source = iter(cases)
        for case in islice(source, SAMPLED_FROM):
            self.first_cases.append(case)
            yield case
        yield from source


def _run_as_first_calls(executable: Executable, cases: list[Case], options: RunOptions) -> BatchResult:
    return run_batch(executable, cases, options._replace(resets_state=True))
