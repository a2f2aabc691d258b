"""A challenge's files in the order of the scoreboard, with their ranks."""

from collections.abc import Sequence
from typing import NamedTuple

from ..challenges.loaded import LoadedChallenge
from ..judging.verdict import Result
from .records import ChallengeRecords, LostRecord


class Row(NamedTuple):
    result: Result
    ranks: dict[str, int]  # By metric, within the language. Only a file that passes has them.
    gap: int | None  # Bytes behind the best in the language.
    exhaustive: int  # The size of the domain, if this code has ever passed all of it.

    @property
    def checked(self) -> str:
        if not self.result.passed:
            return str(self.result.verdict)
        return str(self.result.counts._replace(remembered=0, exhaustive=self.exhaustive))


class Standing(NamedTuple):
    """All that the scoreboard says about one challenge."""

    challenge: LoadedChallenge
    rows: list[Row]
    baselines: dict[str, int | None]
    records: ChallengeRecords
    lost: list[LostRecord]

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
        return min((row.result.solution.score() for row in self.rows if row.ranks), default=None)

    @property
    def worst_score(self) -> int:
        return max((row.result.solution.score() for row in self.rows), default=0)

    @property
    def points(self) -> int | None:
        return None if self.best_score is None else self.challenge.venue.points(self.best_score)


def rank(results: Sequence[Result], records: ChallengeRecords) -> list[Row]:
    rows = []
    for result in results:
        own = result.solution
        rivals = [other.solution for other in results if other.passed and other.solution.language == own.language]
        metrics = own.challenge.venue.metrics if result.passed else ()
        ranks = {metric: 1 + sum(rival.score(metric) < own.score(metric) for rival in rivals) for metric in metrics}
        gap = own.score() - min(rival.score() for rival in rivals) if result.passed else None
        rows.append(Row(result, ranks, gap, records.exhaustive.get(own.fingerprint, 0)))

    def order(row: Row) -> tuple[object, ...]:
        own = row.result.solution
        return own.language.name != "python", own.language.name, not row.ranks, own.score(), own.name

    return sorted(rows, key=order)
