"""What the cache holds about a solution's past checks."""

from typing import NamedTuple

from ..challenges.declaration import Case
from ..challenges.values import jsonable, plain
from ..files import digest
from ..running.executable import Executable
from .cache import Cache
from .plan import Plan
from .verdict import CaseCounts, Result


class _Pass(NamedTuple):
    curried: bool
    prints: bool
    counts: tuple[int, ...]
    seconds: float
    out_of_time: bool


class PastChecks:
    """Only a pass is kept whole. A failure is quick to find again, and may have been the machine's fault."""

    def __init__(self, cache: Cache, executable: Executable, plan: Plan, challenge_key: str) -> None:
        solution, challenge = executable.solution, executable.solution.challenge
        self._cache, self._solution = cache, solution
        self._failure_key = digest(solution.name, challenge.name, challenge.version)
        failed = cache.get("failures", self._failure_key) if solution.path else None
        self.failed_case = Case(*failed) if failed else None
        """The case on which this file failed last, whatever its code was then."""

        how_it_runs = [solution.language, executable.interpreter.identity, executable.limits, bool(executable.sandbox)]
        # The declaration may have read its examples from a file that is no part of the challenge's version.
        cases = [challenge_key, jsonable(list(challenge.declaration.examples)), challenge.stored.regressions(), failed]
        thoroughness = [plan.cases, plan.seed, plan.exhaustive, plan.strict]
        self._complete_key = digest(solution.fingerprint, how_it_runs, cases, thoroughness)
        self._out_of_time_key = digest(self._complete_key, plan.budget)

    def cached_pass(self) -> Result | None:
        found = self._cache.get("passes", self._complete_key) or self._cache.get("passes", self._out_of_time_key)
        if not found:
            return None
        kept = _Pass(*found)
        convention = self._solution.convention._replace(curried=kept.curried, prints=kept.prints)
        solution = self._solution.with_convention(convention)
        return Result(solution, CaseCounts(*kept.counts), None, kept.seconds, kept.out_of_time, cached=True)

    def add(self, result: Result) -> None:
        if result.failure is None:
            convention = result.solution.convention
            kept = _Pass(convention.curried, convention.prints, (*result.counts,), result.seconds, result.out_of_time)
            self._cache.put("passes", self._out_of_time_key if result.out_of_time else self._complete_key, (*kept,))
        elif self._solution.path and result.failure.case and result.failure.depends_on_input:
            self._cache.put("failures", self._failure_key, plain(result.failure.case))
