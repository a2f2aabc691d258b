"""Holding two solutions against each other: where they part, and how fast each is."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from itertools import chain, islice
from typing import Any, NamedTuple

from ..challenges.declaration import Case
from ..challenges.values import frozen, sendable
from ..errors import BrokenChallenge
from ..running import runner
from ..running.launch import Launch
from ..running.outcome import Ending, Outcome
from ..running.runner import Way
from .attempt import Report, assess
from .generation import shrink
from .judge import Judge
from .supply import Origins
from .sweep import Sweeper
from .trial import Plan
from .verdict import Miss, Result, Verdict

TIMED_CASES, TIMED_SECONDS = 200, 1.0


class Side(NamedTuple):
    output: Any
    miss: Miss | None


class Difference(NamedTuple):
    case: Case
    a: Side
    b: Side

    @property
    def right(self) -> str | None:
        return "a" if not self.a.miss else "b" if not self.b.miss else None


def find_difference(judge: Judge, a: Result, b: Result, plan: Plan) -> tuple[Difference | None, int]:
    """A smallest input on which the two part, and how many inputs both were given."""
    # No one input shows that a file is flaky or not reusable.
    is_steady = not {a.verdict, b.verdict} & {Verdict.FLAKY, Verdict.NOT_REUSABLE}
    if (a.passed and b.passed) or not (a.cases and b.cases and is_steady):
        return None, min(a.cases, b.cases)
    hole = a.solution.hole
    first, task = judge.launch(a.solution), partial(_contrast, judge.launch(b.solution))
    origins, stored = Origins(plan.seed), [*chain(*judge.supply.stored(hole))]
    shrunk = [result.miss.case for result in (a, b) if result.miss and result.miss.case]
    others = chain(stored, judge.supply.generated(hole, plan.cases, plan.seed, origins))
    sweeper = Sweeper(judge.crew, first, fresh=plan.strict)
    tally = Sweeper(judge.crew, first, fresh=True, alone=True).sweep(shrunk, task=task)
    if not tally.miss:
        tally = sweeper.sweep(others, plan.budget, task)
        if tally.miss and tally.miss.case and hole.challenge.strategy is not None:
            seed = origins.seed_at(tally.position - len(stored))
            tally.miss = judge.crew.call(shrink, first, tally.miss, Way(), seed, plan.shrink, task)
    return tally.miss and tally.miss.got, tally.ran


def _contrast(second: Launch, first: Launch, cases: list[Case], way: Way) -> Report:
    """A task for the sweeper, whose miss holds a Difference."""
    inputs = [case.args for case in cases]
    outcomes = runner.run(first, inputs, way)
    pairs = list(zip(outcomes, runner.run(second, inputs[: len(outcomes)], way)))
    seconds = sum(outcome.seconds for pair in pairs for outcome in pair)
    for number, (case, (one, other)) in enumerate(zip(cases, pairs)):
        a, b = _side(first, case, one), _side(second, case, other)
        if _part(first, case, a, b):
            return Report(number, Miss(Verdict.WRONG, "they part", case, Difference(case, a, b)), seconds)
    # Two that crash alike need a new process for every case, which is time spent too.
    return Report(len(pairs), None, seconds + 0.01)


def _side(launch: Launch, case: Case, outcome: Outcome) -> Side:
    solution = launch.solution
    miss = assess(solution, case, outcome)
    if solution.is_printer:
        return Side(outcome.printed.decode(errors="backslashreplace"), miss)
    return Side(miss.got if miss else sendable(outcome.value), miss)


def _part(launch: Launch, case: Case, a: Side, b: Side) -> bool:
    """Two right answers never part. Two wrong ones do, unless the comparison takes them for the same."""
    if not (a.miss and b.miss):
        return bool(a.miss or b.miss)
    if a.miss.verdict is not b.miss.verdict:
        return True
    if a.miss.verdict is not Verdict.WRONG or frozen(a.miss.got) == frozen(b.miss.got):
        return False
    with suppress(BrokenChallenge):  # A checker need not cope with a wrong answer as the expected one.
        return bool(launch.solution.hole.fault(Case(case.args, a.miss.got), b.miss.got))
    return True


def relative_times(judge: Judge, results: Sequence[Result], plan: Plan) -> list[float | None]:
    """Each one's time on the same cases, as a multiple of the quickest's; None for one that cannot finish them."""
    timed = [result for result in results if result.verdict in (Verdict.PASS, Verdict.WRONG)]
    if not timed:
        return [None] * len(results)
    hole = timed[0].solution.hole
    slowest = max(result.seconds / max(1, result.cases) for result in timed)
    cases = chain(judge.supply.generated(hole, plan.cases, plan.seed), *judge.supply.stored(hole))
    inputs = [case.args for case in islice(cases, min(TIMED_CASES, 2 + int(TIMED_SECONDS / (slowest + 1e-9))))]
    times = [judge.crew.call(_time, judge.launch(r.solution), inputs) if r in timed else None for r in results]
    quickest = min(filter(None, times), default=1)
    return [time and time / quickest for time in times]


def _time(launch: Launch, inputs: list[Any]) -> float | None:
    """The best of a few runs, if they are short."""
    totals: list[float] = []
    while len(totals) < 5 and sum(totals) < TIMED_SECONDS / 4:
        outcomes = runner.run(launch, inputs, Way(slice=10 * TIMED_SECONDS))
        if len(outcomes) < len(inputs) or outcomes[-1].ending not in (Ending.RETURNED, Ending.CRASHED):
            return None
        totals.append(sum(outcome.seconds for outcome in outcomes))
    return min(totals)
