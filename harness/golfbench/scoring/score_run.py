"""Judging a whole workspace for the scoreboard, with a fixed seed and fixed counts."""

import shlex
import sys
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from ..challenges.loaded import LoadedChallenge
from ..errors import InputError
from ..files import read_text, write
from ..judging.judge import Judge
from ..judging.plan import Plan
from ..judging.verdict import Result, Verdict
from ..solutions.solution import Solution
from .baselines import baselines
from .best_scores import read_best_scores
from .descriptions import describe
from .history import HistoryEntry, challenge_in
from .ledger import Ledger
from .packed import shorter_packed_forms
from .records import ChallengeRecords
from .rejudging import Revocations, judge_entry
from .renames import Doubt, Rename, Renames
from .standings import Standing, rank
from .versions import VersionFolder

Render = Callable[[Sequence[Standing]], str]


@dataclass
class ScoreResult:
    results: list[Result]
    standings: list[Standing] = field(default_factory=list)
    revoked: list[HistoryEntry] = field(default_factory=list)  # By this run.
    restored: list[HistoryEntry] = field(default_factory=list)  # By this run.
    joined: list[str] = field(default_factory=list)  # The files that held two sides of a merge.
    renamed: list[Rename] = field(default_factory=list)
    deleted: list[str] = field(default_factory=list)  # Challenges and files that this run found gone.
    failing_packed: list[Result] = field(default_factory=list)  # Packed forms of files that pass.
    is_stale: bool = False
    changed_tools: list[tuple[str, str, str]] = field(default_factory=list)
    """Each tool whose version is not the one that wrote the scoreboard: its name, that version, and this one."""

    @property
    def fails_check(self) -> bool:
        """What `score --check` fails on, beside a failing file."""
        return self.is_stale or any(standing.lost for standing in self.standings)

    @property
    def passing_but_revoked(self) -> list[HistoryEntry]:
        """Their causes hold, though today's cases miss them."""
        return [
            entry
            for standing in self.standings
            for entry in standing.records.history
            if entry.revoked and any(row.result.passed and entry.is_of(row.result.solution) for row in standing.rows)
        ]

    @property
    def is_broken(self) -> bool:
        return any(result.verdict is Verdict.BROKEN for result in self.results)


class ScoreRun:
    def __init__(
        self, judge: Judge, solutions: list[Solution], announce: Callable[[Result], None] = lambda result: None
    ) -> None:
        self._judge, self._workspace, self._solutions, self._announce = judge, judge.workspace, solutions, announce
        self._plan = Plan.for_score(self._workspace.settings)
        # Read now, so that a damaged one is refused before any work.
        self._ledger = Ledger(self._workspace.root, self._workspace.languages)
        self._public_best = read_best_scores(self._workspace)
        self._files: dict[str, list[Solution]] = {challenge.name: [] for challenge in self._workspace.challenges()}
        for solution in solutions:
            self._files[solution.challenge.name].append(solution)

    def preview(self) -> ScoreResult:
        """Writes nothing."""
        self._follow_renames(self._ledger)
        return self._rank(self._judge_all(save=False), self._ledger)

    def check(self, scoreboard: Path, is_up_to_date: Callable[[str, Sequence[Standing]], bool]) -> ScoreResult:
        """Writes nothing, and says whether the scoreboard is stale."""
        renames = self._follow_renames(self._ledger)
        judged = self._judge_all(save=False)
        if judged.is_broken:
            return judged
        ranked = self._rank(judged, self._ledger)
        then = self._ledger.contents.scored_with
        changed = [(name, then[name], now) for name, now in self._tools().items() if then.get(name, now) != now]
        joined = self._conflicts(self._ledger)
        is_stale = bool(joined) or not scoreboard.exists() or not is_up_to_date(read_text(scoreboard), ranked.standings)
        return replace(ranked, is_stale=is_stale, changed_tools=changed, joined=joined, renamed=renames.done)

    def write(
        self, scoreboard: Path, render: Render, retire: bool, renamed: Sequence[Rename], deleted: Sequence[str]
    ) -> ScoreResult:
        """A broken challenge leaves the scoreboard and the ledger as they were. So does a doubt about a rename."""
        joined = self._conflicts(self._ledger)
        renames = self._follow_renames(self._ledger, renamed, deleted)
        doubts = renames.doubts(lambda solution: self._judge.judge(solution, self._plan.verdict_only()).passed)
        if doubts and not retire:
            raise InputError(_question(doubts, renamed, deleted))
        self._carry_over_regressions(renames.done)
        judged = self._judge_all(save=True)
        if judged.is_broken:
            return judged
        with Ledger.editing(self._workspace.root, self._workspace.languages) as ledger:
            renames = self._follow_renames(ledger, renamed, deleted)
            ranked = self._rank(judged, ledger, retire)
            ranked = replace(ranked, joined=joined, renamed=renames.done, deleted=renames.note_deleted())
            ledger.contents.scored_with = self._tools()
            write(scoreboard, render(ranked.standings))
        for challenge in self._workspace.challenges():
            if challenge.stored.has_conflict():
                challenge.stored.resolve_conflict()
        renames.move_kept_versions()
        for entry in ranked.restored:
            VersionFolder.of_judged(self._workspace.root, entry.file, challenge_in(entry.file)).clear_failure(
                entry.code
            )
        return ranked

    def _conflicts(self, ledger: Ledger) -> list[str]:
        stored = [challenge.stored for challenge in self._workspace.challenges()]
        paths = [ledger.path] if ledger.contents.is_joined else []
        paths += [each.regressions_file for each in stored if each.has_conflict()]
        return [self._workspace.name_of(path) for path in paths]

    def _follow_renames(self, ledger: Ledger, told: Sequence[Rename] = (), deleted: Sequence[str] = ()) -> Renames:
        renames = Renames(self._workspace.root, ledger.contents, self._files, self._files)
        renames.follow(told, deleted)
        return renames

    def _carry_over_regressions(self, renames: Sequence[Rename]) -> None:
        for old, new in renames:
            if new in self._files and old not in self._files:
                self._workspace.challenge(new).stored.take_regressions_of(old)

    def _judge_all(self, save: bool) -> ScoreResult:
        """A new regression binds every variant, so its challenge is judged again until none is added."""
        results: dict[str, Result] = {}
        solutions = self._solutions
        while solutions:
            changed = set()
            for result in self._judge.judge_all(solutions, self._plan._replace(save=save)):
                earlier = results.get(result.solution.name)
                if not earlier or earlier.verdict is not result.verdict:
                    self._announce(result)
                results[result.solution.name] = result._replace(saved=True) if earlier and earlier.saved else result
                if result.saved:
                    changed.add(result.solution.challenge)
            solutions = [solution for solution in solutions if solution.challenge in changed]
        return ScoreResult(list(results.values()))

    def _rank(self, judged: ScoreResult, ledger: Ledger, retire: bool = False) -> ScoreResult:
        """This brings the ledger up to date, in memory."""
        packed = self._judge_packed(judged.results)
        by_challenge, packed_by_challenge = _by_challenge(judged.results), _by_challenge(packed)
        ranked = ScoreResult(judged.results, failing_packed=[each for each in packed if each.verdict.exit_status])
        for challenge in self._workspace.challenges():
            records = ledger.records_of(challenge)
            results, own_packed = by_challenge[challenge], packed_by_challenge[challenge]
            before = [(entry, bool(entry.revoked), entry.stands) for entry in records.history]
            revocations = Revocations(self._judge, self._plan.verdict_only(), challenge, records)
            revocations.review(results + own_packed, ledger.has_changed(challenge))
            ranked.standings.append(self._standing(challenge, results, own_packed, records, retire))
            ranked.revoked += [entry for entry, was_revoked, _ in before if entry.revoked and not was_revoked]
            ranked.restored += [entry for entry, _, stood in before if entry.stands and not stood]
        return ranked

    def _judge_packed(self, results: Sequence[Result]) -> list[Result]:
        """The ledger may know that a skipped file passes."""
        sources = [result.solution for result in results if result.verdict in (Verdict.PASS, Verdict.SKIPPED)]
        return list(self._judge.judge_all(shorter_packed_forms(self._judge, sources), self._plan.verdict_only()))

    def _standing(
        self,
        challenge: LoadedChallenge,
        results: list[Result],
        packed: list[Result],
        records: ChallengeRecords,
        retire: bool,
    ) -> Standing:
        """A packed form sets and holds records under its file's name."""
        plan = self._plan.verdict_only()
        judge_again = partial(judge_entry, self._judge, plan, challenge)
        counted = records.update(results + packed)
        # Retiring a record uncovers the one before it, which may be lost too.
        while (lost := records.find_lost(counted, challenge.venue.metrics, judge_again)) and retire:
            for record, _ in lost:
                record.retired = True
        scores = baselines(self._judge, plan, challenge, records)
        rows = rank(counted[: len(results)], counted[len(results) :], records)
        public_best = self._public_best.get(challenge.name)
        return Standing(challenge, rows, scores, records, lost, public_best, describe(self._judge, challenge))

    def _tools(self) -> dict[str, str]:
        """The versions that decide which cases are generated, how Python solutions run, and what they pack to."""
        from importlib.metadata import version

        tools = {"Python": f"{sys.version_info.major}.{sys.version_info.minor}"}
        if any(challenge.has_strategy for challenge in self._workspace.challenges()):
            tools["Hypothesis"] = version("hypothesis")
        if any(challenge.venue.scores_packed for challenge in self._workspace.challenges()):
            from ..packing.libraries import versions

            tools |= versions()
        return tools


def _by_challenge(results: Sequence[Result]) -> dict[LoadedChallenge, list[Result]]:
    grouped = defaultdict(list)
    for result in results:
        grouped[result.solution.challenge].append(result)
    return grouped


def _question(doubts: Sequence[Doubt], renamed: Sequence[Rename], deleted: Sequence[str]) -> str:
    """The commands that it gives repeat the flags of this run, since nothing was written."""
    given = [word for rename in renamed for word in ("--renamed", *rename)]
    given += [word for name in deleted for word in ("--deleted", name)]
    old, candidates = doubts[0]
    more = f" ({len(doubts) - 1} more will be asked about)" if len(doubts) > 1 else ""
    if_renamed = shlex.join(["golfbench", "score", *given, "--renamed", old, candidates[0]])
    if_deleted = shlex.join(["golfbench", "score", *given, "--deleted", old])
    new = " or ".join(candidates[:3]) + (" or another" if len(candidates) > 3 else "")
    return (
        f"{old} is gone, and may have become {new}{more}; nothing was written. "
        f"`{if_renamed}` carries its history over, and `{if_deleted}` says that it was deleted"
    )
