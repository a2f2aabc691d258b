"""A solution's answers to inputs that have no expected one.

The inputs are inferred, so some are outside the challenge. A solution shows that by giving no answer.
"""

import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from ...challenges.comparisons import Args
from ...challenges.declaration import Case
from ...challenges.loaded import LoadedChallenge
from ...challenges.values import brief, parts, sendable
from ...errors import BrokenChallenge
from ...running import runner
from ...running.executable import Executable
from ...running.outcome import Ending, Outcome
from ...running.runner import RunOptions
from ...solutions.solution import Solution
from ..batch import assess
from ..single_run import SingleRun

FAST_TIMEOUT, FRESH_TIMEOUT = 0.25, 1.0  # For one input. An endless loop must not take the usual ten seconds.
MOST_EXAMPLES = 300
EXACT_IN_A_FLOAT = 2**53  # A solution may assume that numbers fit its language's types.
LONG_ANSWER = 10_000
_COLLECTIONS = (list, tuple, set, frozenset)


class NoAnswer(NamedTuple):
    args: Args
    reason: str
    was_slow: bool = False


class AnswerKinds(NamedTuple):
    """What the stored answers look like."""

    models: list[Any]  # One of each type, with text last: any printed output can be read as a text.
    types: frozenset[type]  # Those at any depth.
    most_size: int = LONG_ANSWER
    has_large_integers: bool = False

    @classmethod
    def of(cls, challenge: LoadedChallenge) -> "AnswerKinds":
        answers = [case.expected for case in challenge.stored.examples()[:MOST_EXAMPLES]]
        if challenge.comparison.traits.as_truth:  # Any answer is as good as one of these.
            models = {repr(answer): answer for answer in [*answers, True, False]}
            return cls([*models.values()], frozenset(type(part) for part in parts([*models.values()])))
        by_type = {type(answer): answer for answer in sorted(answers, key=bool)}  # An empty one shows less.
        types = frozenset(type(part) for answer in answers for part in parts(answer))
        most_size = max([LONG_ANSWER, *(10 * _size(answer) for answer in answers)])
        has_large_integers = any(map(_is_large_integer, parts(answers)))
        return cls(
            sorted(by_type.values(), key=lambda model: isinstance(model, str)), types, most_size, has_large_integers
        )

    def restyled(self, value: Any) -> Any:
        """The value in the stored answers' types, so that `True` or `3.0` is not expected where they have ints."""
        if isinstance(value, _COLLECTIONS):
            kind = next((kind for kind in (type(value), *_COLLECTIONS) if kind in self.types), type(value))
            with suppress(TypeError):  # A set cannot hold lists.
                return kind(map(self.restyled, value))
        elif type(value) not in self.types and isinstance(value, int | float):
            if bool in self.types and value in (0, 1):
                return bool(value)
            if int in self.types and value % 1 == 0:
                return int(value)
            if self.types == {str}:  # The comparison `text` takes a number for its text.
                return str(value)
        return value

    def is_enormous(self, value: Any) -> bool:
        has_large_integers = any(map(_is_large_integer, parts(value)))
        return _size(value) > self.most_size or (has_large_integers and not self.has_large_integers)

    def admits(self, value: Any) -> bool:
        """A `None` among numbers, say, shows that the input was not foreseen."""
        known = {*self.types, int} if float in self.types else self.types
        has_only_empty_collections = known <= {*_COLLECTIONS}
        return has_only_empty_collections or all(type(part) in known and part == part for part in parts(value))


def _size(value: Any) -> int:
    return sum(len(part) if isinstance(part, str | bytes) else _digits(part) for part in parts(value))


def _digits(value: Any) -> int:
    return 1 + value.bit_length() // 3 if isinstance(value, int) else 1


def _is_large_integer(value: Any) -> bool:
    return isinstance(value, int) and abs(value) > EXACT_IN_A_FLOAT


def impatient(executable: Executable) -> Executable:
    """With a short time limit. It allows for what any input takes, such as the import of a library."""
    examples = executable.solution.challenge.stored.examples()[:MOST_EXAMPLES]
    smallest = smallest_first([case.args for case in examples])[:1]
    seconds = 0.0
    if smallest:
        runner.run(executable, smallest, RunOptions())  # This may have to start a fork server.
        began = time.monotonic()
        runner.run(executable, smallest, RunOptions())
        seconds = time.monotonic() - began
    return executable.with_timeout(
        round(4 * seconds, 2) + (FAST_TIMEOUT if executable.has_fast_path else FRESH_TIMEOUT)
    )


def smallest_first(inputs: Sequence[Args]) -> list[Args]:
    """In this order, a solution that is slow on large inputs answers the most before its time is up."""
    return sorted(inputs, key=input_size)


def input_size(args: Args) -> tuple[int, str]:
    return len(repr(args)), repr(args)


def outcomes_until(
    executable: Executable, inputs: Sequence[Args], options: RunOptions, deadline: float
) -> Iterator[Outcome]:
    """One for each input, also after a crash, until `time.monotonic()` passes the deadline."""
    done = 0
    while done < len(inputs) and (not done or time.monotonic() < deadline):
        outcomes = runner.run(executable, inputs[done:], options)
        done += len(outcomes)
        yield from outcomes


def answers_until(
    executable: Executable, kinds: AnswerKinds, inputs: Sequence[Args], options: RunOptions, deadline: float
) -> list[Case | NoAnswer]:
    outcomes = outcomes_until(executable, inputs, options, deadline)
    return [_read_answer(executable.solution, kinds, args, outcome) for args, outcome in zip(inputs, outcomes)]


def _read_answer(solution: Solution, kinds: AnswerKinds, args: Args, outcome: Outcome) -> Case | NoAnswer:
    """A case that this outcome passes, with an answer like the stored ones."""
    run = SingleRun(solution, args, outcome)
    if not run.has_answer:
        return NoAnswer(args, str(outcome.value or outcome.ending), was_slow=outcome.ending is Ending.TIMEOUT)
    if solution.hides_length:
        return NoAnswer(args, "its array does not show its length")
    for answer in map(kinds.restyled, _readings(run, kinds)):
        if kinds.is_enormous(answer):
            return NoAnswer(args, "its answer is far larger than the stored ones")
        with suppress(BrokenChallenge):  # The checker rejects this answer, or cannot take the input.
            if kinds.admits(answer) and assess(solution, Case(args, answer), outcome) is None:
                return Case(args, answer)
    return NoAnswer(args, f"{brief(sendable(run.answer))} is unlike the stored answers")


def _readings(run: SingleRun, kinds: AnswerKinds) -> Iterator[Any]:
    """The judge reads an outcome by the answer that it expects, so it is asked to expect each model in turn."""
    for model in kinds.models:
        with suppress(BrokenChallenge):
            failure = assess(run.solution, Case(run.args, model), run.outcome)
            yield failure.got if failure else model
    yield sendable(run.answer)  # For a checker that takes no model for this input.
