"""A challenge's files in the order of the scoreboard, with their ranks."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from ..challenges.loaded import LoadedChallenge
from ..judging.coverage import Coverage
from ..judging.verdict import Result
from ..solutions.solution import Solution
from .descriptions import Description
from .records import ChallengeRecords, LostRecord


class Row(NamedTuple):
    result: Result
    ranks: dict[str, int]  # By metric, within the language. Only a file that passes has them.
    gap: int | None  # Bytes behind the best in the language.
    coverage: Coverage | None  # What this code has ever passed of the domain.
    scored: Solution  # The file itself, or its packed form if that counts instead.

    @property
    def packed_score(self) -> int | None:
        return None if self.scored is self.result.solution else self.scored.score()

    @property
    def checked(self) -> str:
        if not self.result.passed:
            return str(self.result.verdict)
        counts = self.result.counts._replace(remembered=0)
        if not self.coverage:
            return str(counts)
        return f"{counts._replace(exhaustive=self.coverage.passed)} ({self.coverage.share})"


class Standing(NamedTuple):
    """All that the scoreboard says about one challenge."""

    challenge: LoadedChallenge
    rows: list[Row]
    baselines: dict[str, int | None]
    records: ChallengeRecords
    lost: list[LostRecord]
    public_best: int | None
    description: Description

    def leaders(self, metric: str) -> list[Row]:
        """The first of each language."""
        leaders: dict[str, Row] = {}
        for row in self.rows:
            if row.ranks.get(metric) == 1:
                leaders.setdefault(row.result.solution.language.name, row)
        return list(leaders.values())

    @property
    def best_score(self) -> int | None:
        """In bytes, in any language."""
        return min((row.scored.score() for row in self.rows if row.ranks), default=None)

    @property
    def worst_score(self) -> int:
        return max((row.scored.score() for row in self.rows), default=0)

    @property
    def points(self) -> int | None:
        return None if self.best_score is None else self.challenge.venue.points(self.best_score)

    @property
    def public_gap(self) -> int | None:
        return None if self.best_score is None or self.public_best is None else self.best_score - self.public_best


def by_public_gap(standings: Sequence[Standing]) -> list[Standing]:
    """Those with a public best score: the unsolved first, and then the largest gap."""
    known = [standing for standing in standings if standing.public_best is not None]
    return sorted(known, key=lambda standing: -math.inf if standing.public_gap is None else -standing.public_gap)


def rank(results: Sequence[Result], packed: Sequence[Result], records: ChallengeRecords) -> list[Row]:
    """`packed` has the results of the packed forms that are shorter than their files."""
    scored = {result.solution.name: result.solution for result in [*results, *packed] if result.passed}
    rows = []
    for result in results:
        own = scored[result.solution.name] if result.passed else result.solution
        rivals = [other for other in scored.values() if other.language == own.language]
        metrics = own.challenge.venue.metrics if result.passed else ()
        ranks = {metric: 1 + sum(rival.score(metric) < own.score(metric) for rival in rivals) for metric in metrics}
        gap = own.score() - min(rival.score() for rival in rivals) if result.passed else None
        rows.append(Row(result, ranks, gap, records.coverage_of(result.solution), own))

    def order(row: Row) -> tuple[object, ...]:
        own = row.scored
        return own.language.name != "python", own.language.name, not row.ranks, own.score(), own.name

    return sorted(rows, key=order)
