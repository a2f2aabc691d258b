"""One challenge's records, and the rules by which they are set, revoked and lost."""

import datetime
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from ..judging.verdict import CaseCounts, Result, Verdict
from ..settings import Table
from ..solutions.score import score
from ..solutions.solution import Solution, SolutionSettings


@dataclass
class HistoryEntry:
    """A file at a score that it had not reached before. The code is kept, so that it can be judged again."""

    file: str
    date: str
    code: bytes
    settings: SolutionSettings
    revoked: str = ""  # Why it turned out to be wrong.
    retired: bool = False  # It was given up, though it still passed.

    @property
    def language(self) -> str:
        return self.settings.language

    @property
    def stands(self) -> bool:
        return not self.revoked and not self.retired

    def score(self, metric: str = "bytes") -> int:
        return score(self.code, metric)

    def is_of(self, solution: Solution) -> bool:
        return self.code == solution.code and self.settings.fingerprint(self.code) == solution.fingerprint

    def revoke_if_disproved(self, result: Result) -> None:
        if result.failure and result.verdict.disproves:
            self.revoked = f"{result.verdict}: {result.failure.reason}"[:200]


LostRecord = tuple[HistoryEntry, str]  # A record that still passes but that no file holds, and its metric.


@dataclass
class ChallengeRecords:
    """One challenge's part of the ledger. All but the history holds only for one version of the challenge."""

    version: str
    history: list[HistoryEntry] = field(default_factory=list)
    exhaustive: dict[str, int] = field(default_factory=dict)
    """By a solution's fingerprint: the size of the domain that it passed."""
    verified: dict[str, Table] = field(default_factory=dict)
    """By a solution's fingerprint: its pass, if it is in a language that another machine may lack."""
    minified: dict[str, int | None] = field(default_factory=dict)
    """By minifier: the score of its output, or None if that fails."""

    def records(self, language: str, metric: str = "bytes") -> list[HistoryEntry]:
        """The entries that stand and that each beat all those before them. The last is today's record."""
        records: list[HistoryEntry] = []
        for entry in self.history:
            is_better = not records or entry.score(metric) < records[-1].score(metric)
            if entry.language == language and entry.stands and is_better:
                records.append(entry)
        return records

    def earlier_scores(self, solution: Solution) -> list[int]:
        """The higher scores that a post strikes out: the file's own, and the earlier records if it holds the record."""
        entries = [entry for entry in self.history if entry.file == solution.name and not entry.revoked]
        records = self.records(solution.language.name)
        if records and solution.score() <= records[-1].score():
            entries += records
        return sorted({entry.score() for entry in entries if entry.score() > solution.score()}, reverse=True)

    def note_exhaustive(self, result: Result) -> None:
        """An exhaustive pass is kept until a failure disproves that code."""
        key = result.solution.fingerprint
        if result.passed and result.counts.exhaustive:
            self.exhaustive[key] = result.counts.exhaustive
        elif result.verdict.disproves:
            self.exhaustive.pop(key, None)
            self.verified.pop(key, None)

    def update(self, results: Sequence[Result]) -> list[Result]:
        """Take in the results of all the challenge's files, and return them as the scoreboard counts them."""
        for result in results:
            self.note_exhaustive(result)
            if result.passed and result.solution.language.commands:
                self._note_verified(result)
        counted = [self._verified_if_skipped(result) for result in results]
        present = {result.solution.fingerprint for result in counted}
        self.verified = {key: entry for key, entry in sorted(self.verified.items()) if key in present}
        # Shortest first: of the files that arrive together, only that one ever held the record.
        for result in sorted(counted, key=lambda result: result.solution.score()):
            self._enter_in_history(result)
        return counted

    def find_lost(
        self, results: Sequence[Result], metrics: Sequence[str], judge_again: Callable[[HistoryEntry], Result]
    ) -> list[LostRecord]:
        """A record that no file holds is judged again first: a golfer who mended a wrong one has lost nothing."""
        lost = []
        for language in sorted({entry.language for entry in self.history}):
            own = [result for result in results if result.solution.language.name == language]
            holders = [result.solution for result in own if result.verdict in (Verdict.PASS, Verdict.SKIPPED)]
            for metric in metrics:
                while records := self.records(language, metric):
                    record = records[-1]
                    if any(solution.score(metric) <= record.score(metric) for solution in holders):
                        break
                    if not any(record.is_of(result.solution) for result in own):
                        record.revoke_if_disproved(judge_again(record))
                    if record.stands:
                        lost.append((record, metric))
                        break
        return lost

    def _note_verified(self, result: Result) -> None:
        convention = result.solution.convention
        self.verified[result.solution.fingerprint] = {
            "stored": result.counts.stored,
            "generated": result.counts.generated,
            "curried": convention.curried,
            "prints": convention.prints,
        }

    def _verified_if_skipped(self, result: Result) -> Result:
        earlier = self.verified.get(result.solution.fingerprint)
        if result.verdict is not Verdict.SKIPPED or not earlier:
            return result
        convention = result.solution.convention._replace(curried=earlier["curried"], prints=earlier["prints"])
        counts = CaseCounts(stored=earlier["stored"], generated=earlier["generated"])
        return Result(result.solution.with_convention(convention), counts)

    def _enter_in_history(self, result: Result) -> None:
        """A pass is entered if it beats the file's earlier entries in some metric. A failure may revoke entries."""
        solution = result.solution
        standing = [entry for entry in self.history if entry.stands]
        if not result.passed:
            for entry in standing:
                if entry.is_of(solution):
                    entry.revoke_if_disproved(result)
            return
        own = [entry for entry in standing if (entry.file, entry.language) == (solution.name, solution.language.name)]
        metrics = solution.challenge.venue.metrics
        if any(all(solution.score(metric) < entry.score(metric) for entry in own) for metric in metrics):
            today = datetime.date.today().isoformat()
            self.history.append(HistoryEntry(solution.name, today, solution.code, solution.full_settings))
