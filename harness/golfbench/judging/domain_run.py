"""One run of a solution through a finite domain. It goes in steps, so that each step that passes can be kept."""

import math
import time
from collections.abc import Iterator

from ..files import digest
from ..solutions.solution import Solution
from .attempt import Attempt, Stage
from .coverage import Coverage, DomainReport, Span
from .listing import Listing, Unlisted
from .plan import DomainPlan

STEP_SECONDS = 5.0
FIRST_STEP, LARGEST_STEP = 8, 10_000  # In inputs.
GROWTH = 8
SAVE_SECONDS = 2.0


def shard_span(size: int, shard: tuple[int, int]) -> Span:
    number, shards = shard
    return size * (number - 1) // shards, size * number // shards


class DomainRun:
    def __init__(self, listing: Listing | Unlisted, size: int, plan: DomainPlan, earlier: Coverage | None) -> None:
        self._listing, self._plan, self._earlier = listing, plan, earlier
        self._shard = shard_span(size, plan.shard)
        self._coverage = Coverage(size)
        self._ran, self._seconds = 0, 0.0

    @property
    def report(self) -> DomainReport:
        left = self._inputs_left()
        seconds_left = left * self._seconds / self._ran if left and self._ran else None
        return DomainReport(self._coverage, self._ran, seconds_left, self._listing.is_scattered)

    def run(self, attempt: Attempt) -> Attempt:
        """Until a case fails, the shard ends or the budget is spent."""
        if attempt.failure:
            return attempt
        self._resume(attempt.solution)
        saved_at, total = time.monotonic(), self._shard[1] - self._shard[0]
        try:
            for span in self._steps():
                inputs = self._listing.inputs(span)
                began = time.monotonic()
                if attempt.run([Stage("exhaustive", inputs.copy, total, total - self._inputs_left())]).failure:
                    break
                self._seconds += time.monotonic() - began
                self._ran += len(inputs)
                self._coverage = self._coverage.with_spans([span])
                if time.monotonic() - saved_at > SAVE_SECONDS:
                    self._plan.store.save(attempt.solution, self._coverage)
                    saved_at = time.monotonic()
        finally:  # Also after Ctrl-C.
            if self._ran:
                self._plan.store.save(attempt.solution, self._coverage)
        return attempt

    def _resume(self, solution: Solution) -> None:
        """What passed under one convention says nothing about another."""
        listing = digest(self._listing.digest, solution.convention.phrases(solution.challenge))
        known = (each for each in (self._coverage, self._earlier) if each and each.listing == listing)
        self._coverage = next(known, Coverage(self._coverage.size, (), listing))

    def _inputs_left(self) -> int:
        return sum(stop - start for start, stop in self._coverage.gaps(self._shard))

    def _steps(self) -> Iterator[Span]:
        """Each has as many inputs as the speed so far allows."""
        budget, count = self._plan.budget or math.inf, FIRST_STEP
        while count and (gaps := self._coverage.gaps(self._shard)):
            start, stop = gaps[0]
            yield start, min(stop, start + count)
            in_time = min(STEP_SECONDS, budget - self._seconds) * self._ran / self._seconds
            count = min(math.ceil(in_time), GROWTH * count, LARGEST_STEP) if self._seconds < budget else 0
