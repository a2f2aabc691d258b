"""Judging a whole workspace for the scoreboard, with a fixed seed and fixed counts."""

import sys
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from ..challenges.loaded import LoadedChallenge
from ..files import read_text, write
from ..judging.judge import Judge
from ..judging.plan import Plan
from ..judging.verdict import Result, Verdict
from ..solutions.solution import Solution
from .baselines import baselines
from .ledger import Ledger
from .records import ChallengeRecords, HistoryEntry
from .standings import Standing, rank

Render = Callable[[Sequence[Standing]], str]


@dataclass
class ScoreResult:
    results: list[Result]
    standings: list[Standing] = field(default_factory=list)
    revoked: list[HistoryEntry] = field(default_factory=list)  # By this run.
    is_stale: bool = False
    changed_tools: list[tuple[str, str, str]] = field(default_factory=list)
    """Each tool whose version is not the one that wrote the scoreboard: its name, that version, and this one."""

    @property
    def fails_check(self) -> bool:
        """What `score --check` fails on, beside a failing file."""
        return self.is_stale or any(standing.lost for standing in self.standings)

    @property
    def is_broken(self) -> bool:
        return any(result.verdict is Verdict.BROKEN for result in self.results)


class ScoreRun:
    def __init__(
        self, judge: Judge, solutions: list[Solution], announce: Callable[[Result], None] = lambda result: None
    ) -> None:
        self._judge, self._workspace, self._solutions, self._announce = judge, judge.workspace, solutions, announce
        self._plan = Plan(self._workspace.settings.cases, self._workspace.settings.seed, for_scoreboard=True)
        self._ledger = Ledger(self._workspace.root)  # Read now, so that a damaged one is refused before any work.

    def preview(self) -> ScoreResult:
        """Writes nothing."""
        return self._rank(self._judge_all(save=False), self._ledger)

    def check(self, scoreboard: Path, render: Render) -> ScoreResult:
        """Writes nothing, and says whether the scoreboard is stale."""
        judged = self._judge_all(save=False)
        if judged.is_broken:
            return judged
        ranked = self._rank(judged, self._ledger)
        then = self._ledger.scored_with
        changed = [(name, then[name], now) for name, now in self._tools().items() if then.get(name, now) != now]
        is_stale = not scoreboard.exists() or read_text(scoreboard) != render(ranked.standings)
        return replace(ranked, is_stale=is_stale, changed_tools=changed)

    def write(self, scoreboard: Path, render: Render, retire: bool) -> ScoreResult:
        """A broken challenge leaves the scoreboard and the ledger as they were."""
        judged = self._judge_all(save=True)
        if judged.is_broken:
            return judged
        with Ledger.editing(self._workspace.root) as ledger:
            ranked = self._rank(judged, ledger, retire)
            ledger.scored_with = self._tools()
            write(scoreboard, render(ranked.standings))
        return ranked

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
        by_challenge = defaultdict(list)
        for result in judged.results:
            by_challenge[result.solution.challenge].append(result)
        ranked = ScoreResult(judged.results)
        for challenge in self._workspace.challenges():
            records = ledger.records_of(challenge)
            not_revoked = [entry for entry in records.history if not entry.revoked]
            ranked.standings.append(self._standing(challenge, by_challenge[challenge], records, retire))
            ranked.revoked += [entry for entry in not_revoked if entry.revoked]
        return ranked

    def _standing(
        self, challenge: LoadedChallenge, results: list[Result], records: ChallengeRecords, retire: bool
    ) -> Standing:
        plan = self._plan.verdict_only()

        def judge_again(entry: HistoryEntry) -> Result:
            solution = Solution.assemble(entry.file, entry.code, challenge, entry.settings, self._workspace.languages)
            return self._judge.judge(solution, plan)

        results = records.update(results)
        # Retiring a record uncovers the one before it, which may be lost too.
        while (lost := records.find_lost(results, challenge.venue.metrics, judge_again)) and retire:
            for record, _ in lost:
                record.retired = True
        scores = baselines(self._judge, plan, challenge, records)
        return Standing(challenge, rank(results, records), scores, records, lost)

    def _tools(self) -> dict[str, str]:
        """The versions that decide which cases are generated, and how Python solutions run."""
        from importlib.metadata import version

        tools = {"Python": f"{sys.version_info.major}.{sys.version_info.minor}"}
        if any(challenge.has_strategy for challenge in self._workspace.challenges()):
            tools["Hypothesis"] = version("hypothesis")
        return tools
