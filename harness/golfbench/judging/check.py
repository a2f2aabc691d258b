"""One solution's way through the cases, from the likeliest to fail to the least."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from ..challenges.declaration import Case
from ..running.executable import Executable
from ..running.pool import WorkerPool
from ..running.runner import RunOptions
from ..workspace import Settings
from .batch import run_batch, run_inputs
from .cases import CaseSource, Origins, whole_domain
from .confirmation import diagnose
from .generation import shrink
from .sample import SAMPLES, second_look
from .scheduler import BatchScheduler, Tally
from .verdict import CaseCounts, Failure, Result

Progress = Callable[[str, str, int, int], None]  # The solution, the stage, cases done, cases in all.


class Plan(NamedTuple):
    """How deeply to check."""

    cases: int = 1000
    seed: int = 0
    budget: float | None = None
    """Seconds of the solution's own time, after which no more generated cases start."""
    exhaustive: bool = False
    strict: bool = False
    save: bool = False
    is_fixed: bool = False
    """Whether a slow file's own `cases` lowers the count."""
    shrink: float = 5
    """Seconds that shrinking may take; three times as long for a case that will be kept."""

    @classmethod
    def asked(
        cls, settings: Settings, cases: int | None = None, budget: float | None = None, seed: int | None = None
    ) -> Plan:
        """A count that is asked for runs in full, unless a budget is asked for too."""
        return cls(
            cases=settings.cases if cases is None else cases,
            seed=settings.seed if seed is None else seed,
            budget=budget or (settings.budget if cases is None else None),
        )


class SolutionCheck:
    def __init__(
        self,
        pool: WorkerPool,
        case_source: CaseSource,
        executable: Executable,
        plan: Plan,
        last_failure: Case | None,
        progress: Progress,
    ) -> None:
        self.pool, self.case_source, self.executable, self.plan = pool, case_source, executable, plan
        self.last_failure, self.progress = last_failure, progress
        self.challenge = executable.solution.challenge
        self.origins = Origins(plan.seed)
        self.stage = ""

    def run(self) -> Result:
        result, tally = self._screen(self.plan.strict)
        while tally.failure and tally.failure.restyle:
            before = (self.executable, self.stage, result, tally)
            style: dict[str, Any] = {tally.failure.restyle: True}
            self.executable = self.executable._replace(solution=replace(self.executable.solution, **style))
            is_likely = tally.failure.got is None or bool(tally.failure.printed)
            result, tally = self._screen(self.plan.strict)
            if tally.failure and result.cases < before[2].cases + (not is_likely):  # The first guess got further.
                self.executable, self.stage, result, tally = before
                break
        failure = self._confirm(tally)
        if tally.failure and not failure:
            result, tally = self._screen(fresh=True)
            failure = self._confirm(tally)
        if not failure:
            return result
        missed_by_stored = self.stage != "stored" and result.cases > 1
        failure = self._shrunk(failure, tally)
        keeps = self.plan.save and self.challenge.topic and missed_by_stored and failure.verdict.is_repeatable
        return replace(
            result, failure=failure, saved=bool(keeps and failure.case and self.challenge.add_regression(failure.case))
        )

    def _screen(self, fresh: bool) -> tuple[Result, Tally]:
        solution = self.executable.solution
        stages = list(self._stages())
        is_function = solution.form == "function"
        # With so few cases, the sample would run them all fresh anyway.
        few = not is_function and sum(total for _, _, total in stages) <= SAMPLES
        scheduler = BatchScheduler(self.pool, self.executable, fresh or few)
        counts = dict.fromkeys(CaseCounts._fields, 0)
        passed: list[Case] = []
        tally, out_of_time = Tally(), False
        for self.stage, cases, total in stages:
            options: dict[str, Any] = {
                "budget": self.plan.budget if self.stage == "generated" else None,
                "task": run_inputs if self.stage == "exhaustive" else run_batch,
                "progress": lambda done, total=total: self.progress(solution.name, self.stage, done, total),
            }
            tally = scheduler.run(cases() if self.stage == "exhaustive" else _noting(cases(), passed), **options)
            counts[self.stage] += tally.ran
            out_of_time |= tally.out_of_time
            if self.stage == "exhaustive" and tally.failure:
                tally.history = [self.pool.call(self.challenge.solve, args) for args in tally.history]
            if self.plan.strict and is_function and not tally.failure and not self.challenge.venue.loads_once:
                again = (case for case, _ in zip(cases(), range(tally.ran)))
                tally = BatchScheduler(self.pool, self.executable, True, alone=True).run(again, task=options["task"])
            if tally.failure:
                break
        else:
            tally = self._sample(scheduler, passed[: sum(counts.values())])
        return Result(solution, CaseCounts(**counts), seconds=scheduler.seconds, out_of_time=out_of_time), tally

    def _stages(self) -> Iterator[tuple[str, Callable[[], Iterable[Any]], int]]:
        regressions, examples = self.case_source.stored(self.challenge)
        last = self.last_failure
        is_stored = bool(last) and any(last and case.args == last.args for case in regressions + examples)
        remembered = [last] if last and not is_stored else []
        if last and is_stored and not self.challenge.venue.loads_once:
            examples = sorted(examples, key=lambda case: case.args != last.args)
        # To save a failure we must know that the stored cases failure it, so then they go first.
        if remembered and not self.plan.save:
            yield "remembered", lambda: remembered, 1
        yield "stored", lambda: regressions + examples, len(regressions) + len(examples)
        if remembered and self.plan.save:
            yield "remembered", lambda: remembered, 1
        if self.challenge.declaration.strategy is not None:
            yield "generated", self._generated, self.plan.cases
        if self.plan.exhaustive and self.challenge.declaration.domain:
            yield "exhaustive", lambda: whole_domain(self.challenge), self.challenge.declaration.domain.size

    def _generated(self) -> Iterator[Case]:
        self.origins = Origins(self.plan.seed)
        return self.case_source.generated(self.challenge, self.plan.cases, self.plan.seed, self.origins)

    def _sample(self, scheduler: BatchScheduler, passed: list[Case]) -> Tally:
        tally = second_look(scheduler, passed, self.plan.seed)
        if tally.failure:
            is_stored = any(tally.failure.case in part for part in self.case_source.stored(self.challenge))
            self.stage = "stored" if is_stored else "sample"
        return tally

    def _confirm(self, tally: Tally) -> Failure | None:
        return tally.failure and diagnose(self.pool, self.executable, tally.failure, tally.history, tally.was_fresh)

    def _shrunk(self, failure: Failure, tally: Tally) -> Failure:
        assert failure.case
        is_known = self.last_failure and failure.case.args == self.last_failure.args
        if (
            self.challenge.declaration.strategy is None
            or is_known
            or not self.plan.shrink
            or not failure.depends_on_input
        ):
            return failure
        self.progress(self.executable.solution.name, f"{failure.verdict}, shrinking", 0, 0)
        seed = self.origins.seed_at(tally.position if self.stage == "generated" else 0)
        smaller = self.pool.call(
            shrink,
            self.executable,
            failure,
            RunOptions(tally.was_fresh),
            seed,
            self.plan.shrink * (3 if self.plan.save else 1),
        )
        if smaller.case and smaller.case.args != failure.case.args:
            confirmed = self.pool.call(
                run_batch, self.executable, [smaller.case], RunOptions(True, failure.seed, explain=True)
            ).failure
            if confirmed and confirmed.verdict is failure.verdict:
                return confirmed
        return failure


def _noting(cases: Iterable[Case], first: list[Case]) -> Iterator[Case]:
    """Pass the cases on, and keep the first few hundred of each stage for the sample."""
    source = iter(cases)
    for _, case in zip(range(200), source):
        first.append(case)
        yield case
    yield from source
