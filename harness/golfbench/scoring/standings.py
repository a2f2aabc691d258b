"""Ranks, records and history, from verified results."""

import datetime
from collections.abc import Callable, Sequence
from typing import NamedTuple

from ..challenges.loaded import LoadedChallenge
from ..judging.verdict import Result, Verdict
from .ledger import ChallengeRecords, HistoryEntry


class Row(NamedTuple):
    result: Result
    ranks: dict[str, int]
    """By metric, within the language. Only a file that passes has them."""
    gap: int | None
    exhaustive: int

    @property
    def checked(self) -> str:
        if not self.result.passed:
            return str(self.result.verdict)
        return str(self.result.counts._replace(remembered=0, exhaustive=self.exhaustive))


class Standing(NamedTuple):
    challenge: LoadedChallenge
    rows: list[Row]
    baselines: dict[str, int | None]
    """The sizes of the reference and of what tools make of it; None where that fails."""
    page: ChallengeRecords
    lost: list[tuple[HistoryEntry, str]]
    """Records, with their metrics, that still pass but that no file holds any more."""

    def leaders(self, metric: str) -> list[Row]:
        """The first of each language."""
        firsts = (row for row in reversed(self.rows) if row.ranks.get(metric) == 1)
        return list({row.result.solution.language.name: row for row in firsts}.values())[::-1]

    @property
    def points(self) -> int | None:
        sizes = [row.result.solution.size for row in self.rows if row.ranks]
        return self.challenge.venue.points(min(sizes)) if sizes else None


def rank(challenge: LoadedChallenge, results: Sequence[Result], page: ChallengeRecords) -> list[Row]:
    rows = []
    for result in results:
        own = result.solution
        rivals = [other.solution for other in results if other.passed and other.solution.language == own.language]
        metrics = challenge.venue.metrics if result.passed else ()
        ranks = {metric: 1 + sum(rival.score(metric) < own.score(metric) for rival in rivals) for metric in metrics}
        gap = own.size - min(rival.size for rival in rivals) if result.passed else None
        rows.append(Row(result, ranks, gap, page.exhaustive.get(own.fingerprint, 0)))

    def order(row: Row) -> tuple[object, ...]:
        own = row.result.solution
        return own.language.name != "python", own.language.name, not row.ranks, own.size, own.name

    return sorted(rows, key=order)


def enter(challenge: LoadedChallenge, results: Sequence[Result], page: ChallengeRecords) -> None:
    """Add each file's new best to the history, and revoke what a failure disproves."""
    # Shortest first: of the files that arrive together, only that one ever held the record.
    for result in sorted(results, key=lambda result: result.solution.size):
        own = result.solution
        standing = [best for best in page.history if best.stands]
        if result.passed:
            earlier = [best for best in standing if (best.file, best.language) == (own.name, own.language.name)]
            if any(all(own.score(m) < best.score(m) for best in earlier) for m in challenge.venue.metrics):
                limits = {key: value for key in ("cases", "timeout") if (value := getattr(own, key)) is not None}
                page.history.append(
                    HistoryEntry(own.name, datetime.date.today().isoformat(), own.code, own.calling | limits)
                )
        for best in standing:
            if best.is_of(own):
                _revoke(best, result)


def lost_records(
    challenge: LoadedChallenge,
    results: Sequence[Result],
    page: ChallengeRecords,
    judge_again: Callable[[HistoryEntry], Result],
) -> list[tuple[HistoryEntry, str]]:
    """A record that no file holds is judged again: a golfer who mended a wrong one has lost nothing."""
    lost = []
    for language in sorted({best.language for best in page.history}):
        own = [result for result in results if result.solution.language.name == language]
        held = [result.solution for result in own if result.verdict in (Verdict.PASS, Verdict.SKIPPED)]
        for metric in challenge.venue.metrics:
            while chain := page.records(language, metric):
                record = chain[-1]
                if any(solution.score(metric) <= record.score(metric) for solution in held):
                    break
                if not any(record.is_of(result.solution) for result in own):
                    _revoke(record, judge_again(record))
                if record.stands:
                    lost.append((record, metric))
                    break
    return lost


def _revoke(best: HistoryEntry, result: Result) -> None:
    if result.failure and result.verdict.disproves:
        best.revoked = f"{result.verdict}: {result.failure.reason}"[:200]
