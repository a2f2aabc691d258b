"""Judging a whole workspace for the scoreboard, with a fixed seed and fixed counts."""

from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from ..challenges.loaded import LoadedChallenge
from ..errors import BrokenChallenge
from ..judging.check import Plan
from ..judging.judge import Judge
from ..judging.verdict import Result, Verdict
from ..solutions.solution import Solution
from . import standings
from .ledger import ChallengeRecords, HistoryEntry, Ledger
from .standings import Standing


class ScoreRun:
    def __init__(self, judge: Judge, save: bool) -> None:
        self.judge, self.workspace = judge, judge.workspace
        settings = self.workspace.settings
        self.plan = Plan(settings.cases, settings.seed, save=save, is_fixed=True)
        self._quick = self.plan._replace(save=False, shrink=0)

    def play(self, solutions: list[Solution], announce: Callable[[Result], None]) -> list[Result]:
        """A new regression binds every variant, so its challenge is judged again until none is added."""
        results: dict[str, Result] = {}
        while solutions:
            changed = set()
            for result in self.judge.judge_all(solutions, self.plan):
                earlier = results.get(result.solution.name)
                if not earlier or earlier.verdict is not result.verdict:
                    announce(result)
                results[result.solution.name] = replace(result, saved=True) if earlier and earlier.saved else result
                if result.saved:
                    changed.add(result.solution.challenge)
            solutions = [solution for solution in solutions if solution.challenge in changed]
        return list(results.values())

    def standings(self, results: list[Result], ledger: Ledger, retire: bool = False) -> list[Standing]:
        """Brings the ledger up to date, in memory."""
        by_challenge = defaultdict(list)
        for result in results:
            by_challenge[result.solution.challenge].append(result)
        return [
            self._standing(challenge, by_challenge[challenge], ledger.page(challenge), retire)
            for challenge in self.workspace.challenges()
        ]

    def _standing(
        self, challenge: LoadedChallenge, results: list[Result], page: ChallengeRecords, retire: bool
    ) -> Standing:
        def judge_again(best: HistoryEntry) -> Result:
            return self.judge.judge(
                self.workspace.assemble(best.file, best.code, challenge, best.settings), self._quick
            )

        for result in results:
            page.note(result)
            if result.passed and result.solution.language.commands:
                page.keep_verified(result)
        results = [page.as_verified(result) for result in results]
        present = {result.solution.fingerprint for result in results}
        page.verified = {key: entry for key, entry in sorted(page.verified.items()) if key in present}
        standings.enter(challenge, results, page)
        while (lost := standings.lost_records(challenge, results, page, judge_again)) and retire:
            for record, _ in lost:
                record.retired = True
        return Standing(
            challenge, standings.rank(challenge, results, page), self._baselines(challenge, page), page, lost
        )

    def _baselines(self, challenge: LoadedChallenge, page: ChallengeRecords) -> dict[str, int | None]:
        sizes: dict[str, int | None] = {}
        if challenge.reference_file:
            reference = self.workspace.load(challenge.reference_file, challenge)
            if len(page.minified) < 2:
                self._minify(reference, page)
            sizes = {"reference": len(reference.code.replace(b"\r\n", b"\n")), **page.minified}
        if (shortened := self.workspace.root / "generated" / f"{challenge.name}.py").exists():
            solution = self.workspace.load(shortened, challenge)
            sizes["shorten"] = solution.size if self.judge.judge(solution, self._quick).passed else None
        return sizes

    def _minify(self, reference: Solution, page: ChallengeRecords) -> None:
        from .minifiers import MINIFIERS, NotInstalled

        for name, minify in MINIFIERS.items():
            with suppress(NotInstalled):
                if name not in page.minified:
                    page.minified[name] = self._shortest(reference, minify)

    def _shortest(self, reference: Solution, minify: Callable[[bytes, str | None], bytes | None]) -> int | None:
        """A minifier may rename the function too, where it is still found as the last one."""
        for kept in None, reference.entry:
            if code := minify(reference.code, kept):
                result = self.judge.judge(replace(reference, code=code, path=None), self._quick)
                if result.passed:
                    return len(code)
                if result.verdict is Verdict.BROKEN and result.failure:
                    raise BrokenChallenge(result.failure.reason)
        return None
