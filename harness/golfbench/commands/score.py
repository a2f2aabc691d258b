from collections.abc import Sequence

import click

from ..files import read_text, write
from ..judging.judge import Conditions, Judge
from ..judging.verdict import Verdict
from ..reports import scoreboard, terminal
from ..reports.as_json import result_json
from ..reports.results import summary
from ..reports.visible import visible
from ..scoring.ledger import ChallengeRecords, Ledger
from ..scoring.score_run import ScoreRun
from ..scoring.standings import Standing
from ..workspace import Overrides, Workspace
from . import Command, options
from .check import announcer, exit_status, no_skips


@click.command(cls=Command)
@click.option("--check", "only_check", is_flag=True, help="Write nothing; fail if it is stale or a record was lost.")
@click.option("--retire", is_flag=True, help="Give up the records that no file holds any more.")
@no_skips
@options.as_json
@options.conditions
def score(only_check: bool, retire: bool, no_skips: bool, as_json: bool, conditions: Conditions) -> int:
    """Judge everything, then write scoreboard.md."""
    workspace = Workspace.find()
    solutions = workspace.everything()
    ledger = Ledger(workspace.root)
    revoked_before = _revocations([ledger.page(challenge) for challenge in workspace.challenges()])
    path = workspace.root / scoreboard.NAME
    standings: list[Standing] = []
    is_stale = False
    with Judge(workspace, conditions, terminal.Progress()) as judge:
        score_run = ScoreRun(judge, save=not only_check)
        results = score_run.play(solutions, announcer(solutions, Overrides(), as_json))
        if any(result.verdict is Verdict.BROKEN for result in results):
            outcome = f"{scoreboard.NAME} is left as it was, because a challenge is broken"
        elif only_check:
            standings = score_run.standings(results, ledger)
            is_stale = not path.exists() or read_text(path) != scoreboard.scoreboard(standings)
            outcome = f"{scoreboard.NAME} is {'stale: run `golfbench score`' if is_stale else 'up to date'}"
        else:
            with Ledger.editing(workspace.root) as ledger:
                standings = score_run.standings(results, ledger, retire)
                write(path, scoreboard.scoreboard(standings))
            outcome = f"wrote {scoreboard.NAME}"

    lost = _losses(standings)
    revoked = [line for line in _revocations([s.page for s in standings]) if line not in revoked_before]
    if as_json:
        terminal.say_json(
            {"results": [*map(result_json, results)], "stale": is_stale, "lost": lost, "revoked": revoked}
        )
    else:
        lines = [summary(results), *revoked, *lost, scoreboard.total_points(standings), outcome]
        terminal.say(*map(visible, filter(None, lines)))
    return max(exit_status(results, no_skips), int(only_check and (is_stale or bool(lost))))


def _revocations(pages: Sequence[ChallengeRecords]) -> list[str]:
    bests = (best for page in pages for best in page.history if best.revoked)
    return [f"revoked: {best.file} at {len(best.code)} bytes ({best.revoked})" for best in bests]


def _losses(standings: Sequence[Standing]) -> list[str]:
    return [
        f"lost record: {best.file} had {best.score(metric)} {metric}; "
        "`golfbench versions` can restore it, and `golfbench score --retire` gives it up"
        for standing in standings
        for best, metric in standing.lost
    ]
