"""Holding two solutions against each other: where they differ, and how fast each is."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from itertools import chain, islice
from typing import Any, NamedTuple

from ..challenges.declaration import Case
from ..challenges.values import frozen, sendable
from ..errors import BrokenChallenge
from ..running import runner
from ..running.executable import Executable
from ..running.outcome import Ending, Outcome
from ..running.runner import RunOptions
from .batch import BatchResult, assess
from .cases import Origins
from .check import Plan
from .generation import shrink
from .judge import Judge
from .scheduler import BatchScheduler
from .verdict import Failure, Result, Verdict

TIMED_CASES, TIMED_SECONDS = 200, 1.0


class Side(NamedTuple):
    output: Any
    failure: Failure | None


class Difference(NamedTuple):
    case: Case
    a: Side
    b: Side

    @property
    def right(self) -> str | None:
        return "a" if not self.a.failure else "b" if not self.b.failure else None


def find_difference(judge: Judge, a: Result, b: Result, plan: Plan) -> tuple[Difference | None, int]:
    """A smallest input on which the two part, and how many inputs both were given."""
    # No one input shows that a file is flaky or not reusable.
    is_steady = not {a.verdict, b.verdict} & {Verdict.FLAKY, Verdict.NOT_REUSABLE}
    if (a.passed and b.passed) or not (a.cases and b.cases and is_steady):
        return None, min(a.cases, b.cases)
    challenge = a.solution.challenge
    first, task = judge.prepare(a.solution), partial(_contrast, judge.prepare(b.solution))
    origins, stored = Origins(plan.seed), [*chain(*judge.case_source.stored(challenge))]
    shrunk = [result.failure.case for result in (a, b) if result.failure and result.failure.case]
    others = chain(stored, judge.case_source.generated(challenge, plan.cases, plan.seed, origins))
    scheduler = BatchScheduler(judge.pool, first, fresh=plan.strict)
    tally = BatchScheduler(judge.pool, first, fresh=True, alone=True).run(shrunk, task=task)
    if not tally.failure:
        tally = scheduler.run(others, plan.budget, task)
        if tally.failure and tally.failure.case and challenge.declaration.strategy is not None:
            seed = origins.seed_at(tally.position - len(stored))
            tally.failure = judge.pool.call(shrink, first, tally.failure, RunOptions(), seed, plan.shrink, task)
    return tally.failure and tally.failure.got, tally.ran


def _contrast(second: Executable, first: Executable, cases: list[Case], options: RunOptions) -> BatchResult:
    """A task for the scheduler, whose failure holds a Difference."""
    inputs = [case.args for case in cases]
    outcomes = runner.run(first, inputs, options)
    pairs = list(zip(outcomes, runner.run(second, inputs[: len(outcomes)], options)))
    seconds = sum(outcome.seconds for pair in pairs for outcome in pair)
    for number, (case, (one, other)) in enumerate(zip(cases, pairs)):
        a, b = _side(first, case, one), _side(second, case, other)
        if _part(first, case, a, b):
            return BatchResult(number, Failure(Verdict.WRONG, "they differ", case, Difference(case, a, b)), seconds)
    # Two that crash alike need a new process for every case, which is time spent too.
    return BatchResult(len(pairs), None, seconds + 0.01)


def _side(executable: Executable, case: Case, outcome: Outcome) -> Side:
    solution = executable.solution
    failure = assess(solution, case, outcome)
    if solution.is_printer:
        return Side(outcome.printed.decode(errors="backslashreplace"), failure)
    return Side(failure.got if failure else sendable(outcome.value), failure)


def _part(executable: Executable, case: Case, a: Side, b: Side) -> bool:
    """Two right answers never part. Two wrong ones do, unless the comparison takes them for the same."""
    if not (a.failure and b.failure):
        return bool(a.failure or b.failure)
    if a.failure.verdict is not b.failure.verdict:
        return True
    if a.failure.verdict is not Verdict.WRONG or frozen(a.failure.got) == frozen(b.failure.got):
        return False
    with suppress(BrokenChallenge):  # A checker need not cope with a wrong answer as the expected one.
        return bool(executable.solution.challenge.why_wrong(Case(case.args, a.failure.got), b.failure.got))
    return True


def relative_times(judge: Judge, results: Sequence[Result], plan: Plan) -> list[float | None]:
    """Each one's time on the same cases, as a multiple of the quickest's; None for one that cannot finish them."""
    timed = [result for result in results if result.verdict in (Verdict.PASS, Verdict.WRONG)]
    if not timed:
        return [None] * len(results)
    challenge = timed[0].solution.challenge
    slowest = max(result.seconds / max(1, result.cases) for result in timed)
    cases = chain(judge.case_source.generated(challenge, plan.cases, plan.seed), *judge.case_source.stored(challenge))
    inputs = [case.args for case in islice(cases, min(TIMED_CASES, 2 + int(TIMED_SECONDS / (slowest + 1e-9))))]
    times = [judge.pool.call(_time, judge.prepare(r.solution), inputs) if r in timed else None for r in results]
    quickest = min(filter(None, times), default=1)
    return [time and time / quickest for time in times]


def _time(executable: Executable, inputs: list[Any]) -> float | None:
    """The best of a few runs, if they are short."""
    totals: list[float] = []
    while len(totals) < 5 and sum(totals) < TIMED_SECONDS / 4:
        outcomes = runner.run(executable, inputs, RunOptions(slice=10 * TIMED_SECONDS))
        if len(outcomes) < len(inputs) or outcomes[-1].ending not in (Ending.RETURNED, Ending.CRASHED):
            return None
        totals.append(sum(outcome.seconds for outcome in outcomes))
    return min(totals)
