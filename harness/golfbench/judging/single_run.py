"""Running a solution on one input that has no expected answer, under the convention that `check` would use."""

from contextlib import suppress
from typing import Any, NamedTuple

from ..challenges.comparisons import Args
from ..challenges.declaration import Case
from ..challenges.values import plain, sendable
from ..errors import BrokenChallenge, InputError
from ..running import runner
from ..running.executable import Executable
from ..running.outcome import Ending, Outcome
from ..running.pool import WorkerPool
from ..running.runner import RunOptions
from ..running.stack import ran_out_of_stack
from ..solutions.choices.answers import AS_STATUS, ON_STDERR
from ..solutions.choices.decisions import ERROR_FOR
from ..solutions.solution import Solution
from .answers import given_in, read_answer
from .batch import BatchResult, run_batch
from .choosing import choose
from .scheduler import BATCH_SIZE
from .settling import has_alternatives, improve, may_have_choices, settle
from .verdict import Failure, Verdict

SETTLING_TIMEOUT = 1.0  # The golfer is waiting for another input, so a slow stored case is given up.


class SingleRun(NamedTuple):
    solution: Solution
    args: Args
    outcome: Outcome

    @property
    def printed(self) -> str:
        return self.outcome.printed.decode(errors="backslashreplace")

    @property
    def has_answer(self) -> bool:
        """A program's output counts even if it crashes afterwards."""
        convention = self.solution.convention
        if self.outcome.ending is Ending.CRASHED:
            is_the_answer = any(phrase in (*ERROR_FOR, ON_STDERR, AS_STATUS) for phrase in convention.choices)
            return is_the_answer or (convention.may_end_in_error and bool(self.outcome.printed))
        return self.outcome.ending is Ending.RETURNED

    @property
    def answer(self) -> Any:
        """In the challenge's own form, or as it was given if it cannot be read so."""
        is_printed = self.solution.convention.answer_is_printed
        outcome = self.outcome._replace(printed=self.printed.encode())
        try:
            value = read_answer(self.solution, Case(self.args, _model(self.solution)), outcome)
        except InputError:
            return given_in(self.solution, outcome)
        return value.removesuffix("\n") if is_printed and isinstance(value, str) else value


class _Tried(NamedTuple):
    passed: int
    failure: Failure | None
    outcome: Outcome | None = None  # On the given input, if it came to that.


def run_once(pool: WorkerPool, executable: Executable, args: Args) -> SingleRun:
    def run_input(solution: Solution) -> Outcome:
        return pool.call(_run_fresh, executable.with_solution(solution), plain(args))

    def try_on_cases(solution: Solution) -> _Tried:
        stored = _run_stored(pool, executable.with_solution(solution))
        # A crash or a timeout says nothing about the convention, so the given input still can.
        if stored.failure and stored.failure.verdict is Verdict.WRONG:
            return _Tried(stored.passed, stored.failure)
        outcome = run_input(solution)
        return _Tried(stored.passed, _missing_answer(solution, args, outcome), outcome)

    if executable.solution.challenge.is_flexible:
        solution, tried = improve(_chosen(pool, executable), try_on_cases)
    else:
        solution, tried = settle(executable.solution, try_on_cases)
    return SingleRun(solution, args, tried.outcome or run_input(solution))


def _chosen(pool: WorkerPool, executable: Executable) -> Solution:
    """The solution under the convention that the stored cases of a flexible challenge settle."""

    def try_on_cases(solution: Solution) -> BatchResult:
        return _run_stored(pool, executable.with_solution(solution))

    solution, tried = settle(executable.solution, try_on_cases)
    if not may_have_choices(solution, tried.failure):
        return solution
    return choose(pool, executable.with_solution(solution), tried, _stored(solution), try_on_cases).solution


def _stored(solution: Solution) -> list[Case]:
    stored = solution.challenge.stored
    return (stored.regressions() + stored.examples())[:BATCH_SIZE]


def _run_stored(pool: WorkerPool, executable: Executable) -> BatchResult:
    """A fault in the challenge must not keep the golfer from running a file."""
    solution = executable.solution
    with suppress(BrokenChallenge, InputError):
        if (has_alternatives(solution) or solution.challenge.is_flexible) and (cases := _stored(solution)):
            options = RunOptions(batch_seconds=SETTLING_TIMEOUT)
            return pool.call(run_batch, executable.with_timeout(SETTLING_TIMEOUT), cases, options)
    return BatchResult(0, None, 0)


def _missing_answer(solution: Solution, args: Args, outcome: Outcome) -> Failure | None:
    """With no expected answer, all that can be told is that it ran out of stack, or returned none."""
    convention = solution.convention
    if outcome.ending is Ending.CRASHED and ran_out_of_stack(outcome.value):
        return Failure(Verdict.ERROR, outcome.value, Case(args, None), ending=outcome.ending)
    only_prints = outcome.printed and not outcome.has_value and not (convention.answer_is_printed or convention.choices)
    if outcome.ending is not Ending.CURRIED and not only_prints:
        return None
    printed = outcome.printed.decode(errors="backslashreplace")
    return Failure(Verdict.WRONG, "it returns no answer", Case(args, None), printed=printed, ending=outcome.ending)


def _run_fresh(executable: Executable, args: Args) -> Outcome:
    [outcome] = runner.run(executable, [args], RunOptions(fresh=True, explain=True))
    solution = executable.solution
    return outcome._replace(value=solution.codec.fit(sendable(outcome.value), _model(solution)))


def _model(solution: Solution) -> Any:
    """An answer that shows the expected types, if the challenge has one that can be read."""
    with suppress(BrokenChallenge, InputError):
        if (example := solution.challenge.stored.first_example) and not solution.hides_length:
            return example.expected
    return None
