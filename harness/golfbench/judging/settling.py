"""Settling a solution's convention: the one place that decides whether a function is curried, or prints."""

from collections.abc import Callable
from typing import Any, Protocol, TypeVar

from ..running.outcome import Ending
from ..solutions.convention import Convention
from ..solutions.solution import Solution
from .verdict import Failure


class Tried(Protocol):
    """What came of running some cases under one convention."""

    @property
    def passed(self) -> int: ...

    @property
    def failure(self) -> Failure | None: ...


T = TypeVar("T", bound=Tried)


def settle(solution: Solution, try_on_cases: Callable[[Solution], T]) -> tuple[Solution, T]:
    """The solution with the convention that does best, and how that did, so that no case need run again.

    The standard convention goes first. Another is tried only if a failure points to it.
    """
    solution = solution.with_convention(solution.convention.unsettled())
    tried = try_on_cases(solution)
    while tried.failure and (convention := alternative(solution, tried.failure)):
        other = solution.with_convention(convention)
        other_tried = try_on_cases(other)
        wins_tie = other_tried.passed == tried.passed and _is_clear_sign(tried.failure)
        if other_tried.failure and other_tried.passed <= tried.passed and not wins_tie:
            break
        solution, tried = other, other_tried
    return solution, tried


def has_alternatives(solution: Solution) -> bool:
    return solution.convention.is_function and not solution.challenge.venue.standard_convention_only


def alternative(solution: Solution, failure: Failure) -> Convention | None:
    """The convention that a failure points to, if any."""
    convention, case = solution.convention, failure.case
    if case is None or not has_alternatives(solution):
        return None
    if failure.ending is Ending.CURRIED and len(case.args) > 1 and not convention.curried:
        return convention._replace(curried=True)
    # Where the right answer is empty, a function that prints it leaves no sign but the value that it returns.
    may_print = failure.printed or is_nothing(failure.got) or type(failure.got) is not type(case.expected)
    if failure.ending is Ending.RETURNED and may_print and not convention.prints:
        return convention._replace(prints=True)
    return None


def _is_clear_sign(failure: Failure) -> bool:
    """Whether the alternative is what the golfer meant, even if the answer is wrong under it too."""
    return failure.ending is Ending.CURRIED or (bool(failure.printed) and is_nothing(failure.got))


def is_nothing(value: Any) -> bool:
    """Whether a function that prints could return this: None, or a list of what `print` returns."""
    return value is None or (isinstance(value, list | tuple) and all(item is None for item in value))
