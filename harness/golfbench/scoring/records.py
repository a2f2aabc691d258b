"""One challenge's records, and the rules by which they are set, revoked, restored and lost."""

import datetime
import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Self

from ..judging.coverage import Coverage
from ..judging.verdict import CaseCounts, Result, Verdict
from ..settings import Table
from ..solutions.solution import Solution
from .causes import Cause, disproves, lacks_library
from .history import HistoryEntry, joined

EARLIER_VERSIONS_KEPT = 4

LostRecord = tuple[HistoryEntry, str]  # A record that still passes but that no file holds, and its metric.


class Passes(NamedTuple):
    """The passes under one version of a challenge, which are slow or impossible to repeat here."""

    version: str
    exhaustive: dict[str, int]
    verified: dict[str, Table]
    partial: dict[str, Coverage]

    def add_coverage(self, fingerprint: str, coverage: Coverage) -> None:
        if earlier := self.partial.pop(fingerprint, None):
            coverage = coverage.joined(earlier)
        if coverage.is_whole:
            self.exhaustive[fingerprint] = coverage.size
        elif fingerprint not in self.exhaustive:
            self.partial[fingerprint] = coverage

    def add(self, other: Self) -> None:
        self.verified.update(other.verified)
        wholes = {fingerprint: Coverage.whole(size) for fingerprint, size in other.exhaustive.items()}
        for fingerprint, coverage in (other.partial | wholes).items():
            self.add_coverage(fingerprint, coverage)


@dataclass
class ChallengeRecords:
    """One challenge's part of the ledger. All but the history holds only for one version of the challenge."""

    version: str
    history: list[HistoryEntry] = field(default_factory=list)
    exhaustive: dict[str, int] = field(default_factory=dict)
    """By a solution's fingerprint: the size of the domain that it passed."""
    partial: dict[str, Coverage] = field(default_factory=dict)
    """By a solution's fingerprint: the part of the domain that it passed, until that is the whole."""
    verified: dict[str, Table] = field(default_factory=dict)
    """By a solution's fingerprint: its pass, if it is in a language that another machine may lack."""
    minified: dict[str, int | None] = field(default_factory=dict)
    """By minifier: the score of its output, or None if that fails."""
    earlier: list[Passes] = field(default_factory=list)
    """Under other versions, newest first. A challenge that is mistyped and mended has its old version again."""

    @property
    def passes(self) -> Passes:
        return Passes(self.version, self.exhaustive, self.verified, self.partial)

    def change_version(self, version: str) -> None:
        known = [self.passes, *self.earlier]
        self.version, self.earlier = version, []
        self.exhaustive, self.partial, self.verified, self.minified = {}, {}, {}, {}
        self._add_passes(known)

    def join(self, other: Self) -> None:
        """Take in the records of another branch, or of an earlier name."""
        self.history = joined(self.history, other.history)
        self.version = self.version or other.version
        if other.version == self.version:
            self.minified = self.minified or other.minified
        self._add_passes([other.passes, *other.earlier])

    def _add_passes(self, added: Sequence[Passes]) -> None:
        by_version = {passes.version: passes for passes in [self.passes, *self.earlier]}
        for passes in added:
            by_version.setdefault(passes.version, passes).add(passes)
        del by_version[self.version]
        self.earlier = [each for each in by_version.values() if each.exhaustive or each.partial or each.verified]
        del self.earlier[EARLIER_VERSIONS_KEPT:]

    def records(self, language: str, metric: str = "bytes") -> list[HistoryEntry]:
        """The entries that stand and that each beat all those before them. The last is today's record."""
        records: list[HistoryEntry] = []
        for entry in self.history:
            is_better = not records or entry.score(metric) < records[-1].score(metric)
            if entry.language == language and entry.stands and is_better:
                records.append(entry)
        return records

    def earlier_scores(
        self, solution: Solution, counts: Callable[[HistoryEntry], bool] = lambda entry: True
    ) -> list[int]:
        """The higher scores that a post strikes out: the file's own, and the earlier records if it holds the record."""
        entries = [entry for entry in self.history if entry.file == solution.name and not entry.revoked]
        records = self.records(solution.language.name)
        if records and solution.score() <= records[-1].score():
            entries += records
        scores: set[int] = set()
        for entry in entries:
            if entry.score() > solution.score() and entry.score() not in scores and counts(entry):
                scores.add(entry.score())
        return sorted(scores, reverse=True)

    def coverage_of(self, solution: Solution) -> Coverage | None:
        size = self.exhaustive.get(solution.fingerprint)
        return Coverage.whole(size) if size else self.partial.get(solution.fingerprint)

    def drop_passes_if_disproved(self, result: Result) -> None:
        key = result.solution.fingerprint
        if disproves(result):
            self.verified.pop(key, None)
            if (key in self.exhaustive or key in self.partial) and not _fails_stored_case(result):
                self.exhaustive.pop(key, None)
                self.partial.pop(key, None)

    def restore(self, entry: HistoryEntry, metrics: Sequence[str]) -> None:
        """Lift a revocation, and undo what was done because of it."""
        entry.revoked, entry.cause = "", None
        position = next((at for at, other in enumerate(self.history) if other is entry), None)
        if position is None or entry.retired:
            return
        # The first release entered such code anew.
        self.history[position + 1 :] = [
            later
            for later in self.history[position + 1 :]
            if (later.file, later.fingerprint) != (entry.file, entry.fingerprint) or not later.stands
        ]
        # The records before it seemed lost while it was revoked, and `--retire` may have given them up.
        for before in reversed(self.history[:position]):
            if before.language == entry.language and all(before.score(m) > entry.score(m) for m in metrics):
                before.retired = False

    def update(self, results: Sequence[Result]) -> list[Result]:
        """Take in the results of all the challenge's files, and return them as the scoreboard counts them."""
        for result in results:
            self.drop_passes_if_disproved(result)
            if result.passed and result.solution.language.commands:
                self._note_verified(result)
        counted = [self._verified_if_skipped(result) for result in results]
        present = {result.solution.fingerprint for result in counted}
        # A slip in solutions.toml changes a file's fingerprint until it is mended.
        codes = {result.solution.code for result in counted}
        present |= {entry.fingerprint for entry in self.history if entry.code in codes}
        self.verified = {key: entry for key, entry in sorted(self.verified.items()) if key in present}
        # Shortest first: of the files that arrive together, only that one ever held the record.
        for result in sorted(counted, key=lambda result: result.solution.score()):
            self._enter_in_history(result)
        return counted

    def find_lost(
        self, results: Sequence[Result], metrics: Sequence[str], judge_again: Callable[[HistoryEntry], Result | None]
    ) -> list[LostRecord]:
        """A record that no file holds is judged again first: a golfer who mended a wrong one has lost nothing."""
        lost = []
        for language in sorted({entry.language for entry in self.history}):
            own = [result for result in results if result.solution.language.name == language]
            holders = [result.solution for result in own if result.verdict in (Verdict.PASS, Verdict.SKIPPED)]
            unjudged = [result.solution for result in own if lacks_library(result)]
            for metric in metrics:
                while records := self.records(language, metric):
                    record = records[-1]
                    if any(solution.score(metric) <= record.score(metric) for solution in holders):
                        break
                    if any(map(record.is_of, unjudged)):
                        break
                    if not any(record.is_of(result.solution) for result in own) and (again := judge_again(record)):
                        record.revoke_if_disproved(again)
                    if record.stands:
                        lost.append((record, metric))
                        break
        return lost

    def _note_verified(self, result: Result) -> None:
        convention = result.solution.convention
        self.verified[result.solution.fingerprint] = {
            "stored": result.counts.stored,
            "generated": result.counts.generated,
            "curried": convention.curried,  # The first release needs these two, also where they are false.
            "prints": convention.prints,
            **json.loads(json.dumps(convention.settled)),  # As it will be read back.
        }

    def _verified_if_skipped(self, result: Result) -> Result:
        earlier = self.verified.get(result.solution.fingerprint)
        if result.verdict is not Verdict.SKIPPED or not earlier:
            return result
        convention = result.solution.convention.with_settled(earlier)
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
        if not any(all(solution.score(metric) < entry.score(metric) for entry in own) for metric in metrics):
            return
        same = [entry for entry in self.history if entry.is_of(solution)]
        if any(entry.revoked for entry in same):  # Its cause holds, though today's cases miss it.
            return
        if retired := next((entry for entry in same if entry.file == solution.name), None):
            retired.retired = False
        else:
            today = datetime.date.today().isoformat()
            settings, page = solution.full_settings, solution.code_page
            self.history.append(HistoryEntry(solution.name, today, solution.code, settings, code_page=page))


def _fails_stored_case(result: Result) -> bool:
    """Then it fails every check until that case is mended, and nothing shows that it fails the domain."""
    cause = Cause.of(result)
    return cause is not None and cause.stored and cause.is_repeatable and not result.counts.exhaustive
