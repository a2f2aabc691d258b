"""One solution's way through the cases, from the likeliest to fail to the least."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from ..challenges.declaration import Case
from ..running.crew import Crew
from ..running.launch import Launch
from ..running.runner import Way
from ..workspace import Settings
from .attempt import attempt, attempt_inputs
from .diagnosis import diagnose
from .generation import shrink
from .sample import SAMPLES, second_look
from .supply import Origins, Supply, whole_domain
from .sweep import Sweeper, Tally
from .verdict import Depth, Miss, Result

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


class Trial:
    def __init__(
        self, crew: Crew, supply: Supply, launch: Launch, plan: Plan, last_failure: Case | None, progress: Progress
    ) -> None:
        self.crew, self.supply, self.launch, self.plan = crew, supply, launch, plan
        self.last_failure, self.progress = last_failure, progress
        self.hole = launch.solution.hole
        self.origins = Origins(plan.seed)
        self.stage = ""

    def run(self) -> Result:
        result, tally = self._screen(self.plan.strict)
        while tally.miss and tally.miss.restyle:
            before = (self.launch, self.stage, result, tally)
            style: dict[str, Any] = {tally.miss.restyle: True}
            self.launch = self.launch._replace(solution=replace(self.launch.solution, **style))
            is_likely = tally.miss.got is None or bool(tally.miss.printed)
            result, tally = self._screen(self.plan.strict)
            if tally.miss and result.cases < before[2].cases + (not is_likely):  # The first guess got further.
                self.launch, self.stage, result, tally = before
                break
        miss = self._confirm(tally)
        if tally.miss and not miss:
            result, tally = self._screen(fresh=True)
            miss = self._confirm(tally)
        if not miss:
            return result
        missed_by_stored = self.stage != "stored" and result.cases > 1
        miss = self._shrunk(miss, tally)
        keeps = self.plan.save and self.hole.topic and missed_by_stored and miss.verdict.is_repeatable
        return replace(result, miss=miss, saved=bool(keeps and miss.case and self.hole.add_regression(miss.case)))

    def _screen(self, fresh: bool) -> tuple[Result, Tally]:
        solution = self.launch.solution
        stages = list(self._stages())
        is_function = solution.form == "function"
        # With so few cases, the sample would run them all fresh anyway.
        few = not is_function and sum(total for _, _, total in stages) <= SAMPLES
        sweeper = Sweeper(self.crew, self.launch, fresh or few)
        counts = dict.fromkeys(Depth._fields, 0)
        passed: list[Case] = []
        tally, out_of_time = Tally(), False
        for self.stage, cases, total in stages:
            options: dict[str, Any] = {
                "budget": self.plan.budget if self.stage == "generated" else None,
                "task": attempt_inputs if self.stage == "exhaustive" else attempt,
                "progress": lambda done, total=total: self.progress(solution.name, self.stage, done, total),
            }
            tally = sweeper.sweep(cases() if self.stage == "exhaustive" else _noting(cases(), passed), **options)
            counts[self.stage] += tally.ran
            out_of_time |= tally.out_of_time
            if self.stage == "exhaustive" and tally.miss:
                tally.history = [self.crew.call(self.hole.solve, args) for args in tally.history]
            if self.plan.strict and is_function and not tally.miss and not self.hole.venue.imported:
                again = (case for case, _ in zip(cases(), range(tally.ran)))
                tally = Sweeper(self.crew, self.launch, True, alone=True).sweep(again, task=options["task"])
            if tally.miss:
                break
        else:
            tally = self._sample(sweeper, passed[: sum(counts.values())])
        return Result(solution, Depth(**counts), seconds=sweeper.seconds, out_of_time=out_of_time), tally

    def _stages(self) -> Iterator[tuple[str, Callable[[], Iterable[Any]], int]]:
        regressions, examples = self.supply.stored(self.hole)
        last = self.last_failure
        is_stored = bool(last) and any(last and case.args == last.args for case in regressions + examples)
        remembered = [last] if last and not is_stored else []
        if last and is_stored and not self.hole.venue.imported:
            examples = sorted(examples, key=lambda case: case.args != last.args)
        # To save a failure we must know that the stored cases miss it, so then they go first.
        if remembered and not self.plan.save:
            yield "remembered", lambda: remembered, 1
        yield "stored", lambda: regressions + examples, len(regressions) + len(examples)
        if remembered and self.plan.save:
            yield "remembered", lambda: remembered, 1
        if self.hole.challenge.strategy is not None:
            yield "generated", self._generated, self.plan.cases
        if self.plan.exhaustive and self.hole.challenge.domain:
            yield "exhaustive", lambda: whole_domain(self.hole), self.hole.challenge.domain.size

    def _generated(self) -> Iterator[Case]:
        self.origins = Origins(self.plan.seed)
        return self.supply.generated(self.hole, self.plan.cases, self.plan.seed, self.origins)

    def _sample(self, sweeper: Sweeper, passed: list[Case]) -> Tally:
        tally = second_look(sweeper, passed, self.plan.seed)
        if tally.miss:
            is_stored = any(tally.miss.case in part for part in self.supply.stored(self.hole))
            self.stage = "stored" if is_stored else "sample"
        return tally

    def _confirm(self, tally: Tally) -> Miss | None:
        return tally.miss and diagnose(self.crew, self.launch, tally.miss, tally.history, tally.was_fresh)

    def _shrunk(self, miss: Miss, tally: Tally) -> Miss:
        assert miss.case
        is_known = self.last_failure and miss.case.args == self.last_failure.args
        if self.hole.challenge.strategy is None or is_known or not self.plan.shrink or not miss.depends_on_input:
            return miss
        self.progress(self.launch.solution.name, f"{miss.verdict}, shrinking", 0, 0)
        seed = self.origins.seed_at(tally.position if self.stage == "generated" else 0)
        smaller = self.crew.call(
            shrink, self.launch, miss, Way(tally.was_fresh), seed, self.plan.shrink * (3 if self.plan.save else 1)
        )
        if smaller.case and smaller.case.args != miss.case.args:
            confirmed = self.crew.call(attempt, self.launch, [smaller.case], Way(True, miss.seed, explain=True)).miss
            if confirmed and confirmed.verdict is miss.verdict:
                return confirmed
        return miss


def _noting(cases: Iterable[Case], first: list[Case]) -> Iterator[Case]:
    """Pass the cases on, and keep the first few hundred of each stage for the sample."""
    source = iter(cases)
    for _, case in zip(range(200), source):
        first.append(case)
        yield case
    yield from source
