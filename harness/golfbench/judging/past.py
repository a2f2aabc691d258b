"""What the cache holds about a solution's past checks."""

from typing import Any, NamedTuple

from ..challenges.declaration import Case
from ..challenges.values import plain
from ..files import digest
from ..running.executable import Executable
from .cache import Cache
from .plan import Plan
from .verdict import CaseCounts, Result


class _Pass(NamedTuple):
    settled: dict[str, Any]
    counts: tuple[int, ...]
    seconds: float
    out_of_time: bool
    warnings: tuple[str, ...]


class PastChecks:
    """Only a pass is kept whole. A failure is quick to find again, and may have been the machine's fault."""

    def __init__(self, cache: Cache, executable: Executable, plan: Plan, challenge_key: str) -> None:
        solution, challenge = executable.solution, executable.solution.challenge
        self._cache, self._solution = cache, solution
        self._regressions = [case.args for case in challenge.stored.regressions()]
        self._failure_key = digest(solution.name, challenge.name, challenge.version, challenge.stored.declared_key)
        failed = cache.get("failures", self._failure_key) if solution.path else None
        self.failed_case = self._unless_removed(*failed) if failed else None
        """The case on which this file failed last, whatever its code was then."""

        thoroughness = [plan.cases, plan.seed, plan.strict]
        self._complete_key = digest(verdict_key(executable, challenge_key), self.failed_case, thoroughness)
        self._out_of_time_key = digest(self._complete_key, plan.budget)

    def cached_pass(self) -> Result | None:
        found = self._cache.get("passes", self._complete_key) or self._cache.get("passes", self._out_of_time_key)
        if not found:
            return None
        kept = _Pass(*found)
        convention = self._solution.convention.with_settled(kept.settled)
        solution = self._solution.with_convention(convention)
        counts = CaseCounts(*kept.counts)
        return Result(solution, counts, None, kept.seconds, kept.out_of_time, cached=True, warnings=kept.warnings)

    def add(self, result: Result) -> None:
        if result.failure is None:
            settled = result.solution.convention.settled
            kept = _Pass(settled, (*result.counts,), result.seconds, result.out_of_time, result.warnings)
            self._cache.put("passes", self._out_of_time_key if result.out_of_time else self._complete_key, (*kept,))
        elif self._solution.path and result.failure.case and result.failure.depends_on_input:
            is_regression = result.saved or result.failure.case.args in self._regressions
            self._cache.put("failures", self._failure_key, (plain(result.failure.case), is_regression))

    def _unless_removed(self, fields: tuple[Any, ...], was_regression: bool) -> Case | None:
        """A regression that the golfer has removed was probably mistyped, and must not come back."""
        case = Case(*fields)
        return None if was_regression and case.args not in self._regressions else case


def verdict_key(executable: Executable, challenge_key: str) -> str:
    """Changes with the code, the cases and the way that they run."""
    solution, challenge = executable.solution, executable.solution.challenge
    how_it_runs = [solution.language, executable.interpreter.identity, executable.limits, bool(executable.sandbox)]
    cases = [challenge_key, challenge.stored.declared_key, challenge.stored.regressions()]
    return digest(solution.fingerprint, how_it_runs, cases)
