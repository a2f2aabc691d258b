import click

from ..judging.judge import Judge
from ..judging.plan import JudgeOptions
from ..judging.verdict import exit_status
from ..reports import terminal
from ..reports.as_json import result_json
from ..reports.results import summary
from ..reports.scoreboard import NAME, scoreboard, total_points
from ..reports.visible import visible
from ..scoring.score_run import ScoreResult, ScoreRun
from ..workspace import NO_OVERRIDES, Workspace
from . import Command, options


@click.command(cls=Command)
@click.option("--check", "only_check", is_flag=True, help="Write nothing; fail if it is stale or a record was lost.")
@click.option("--retire", is_flag=True, help="Give up the records that no file holds any more.")
@options.no_skips
@options.as_json
@options.judge_options
def score(only_check: bool, retire: bool, no_skips: bool, as_json: bool, judge_options: JudgeOptions) -> int:
    """Judge everything, then write scoreboard.md."""
    workspace = Workspace.find()
    solutions, path = workspace.everything(), workspace.root / NAME
    with Judge(workspace, judge_options, terminal.Progress()) as judge:
        run = ScoreRun(judge, solutions, options.result_printer(solutions, NO_OVERRIDES, silent=as_json))
        scored = run.check(path, scoreboard) if only_check else run.write(path, scoreboard, retire)

    revoked = [f"revoked: {entry.file} at {entry.score()} bytes ({entry.revoked})" for entry in scored.revoked]
    lost = [
        f"lost record: {record.file} had {record.score(metric)} {metric}; "
        "`golfbench versions` can restore it, and `golfbench score --retire` gives it up"
        for standing in scored.standings
        for record, metric in standing.lost
    ]
    notes = [
        f"{NAME} was written with {name} {then}, and this is {now}: cases and verdicts may differ"
        for name, then, now in scored.changed_tools
    ]
    if as_json:
        results = [result_json(result) for result in scored.results]
        terminal.say_json(
            {"results": results, "stale": scored.is_stale, "lost": lost, "revoked": revoked, "notes": notes}
        )
    else:
        lines = [summary(scored.results), *revoked, *lost, total_points(scored.standings), *notes]
        terminal.say(*map(visible, filter(None, lines)), _closing_line(scored, only_check))
    status = exit_status(scored.results, no_skips)
    return max(status, 1) if only_check and scored.fails_check else status


def _closing_line(scored: ScoreResult, only_check: bool) -> str:
    if scored.is_broken:
        return f"{NAME} is left as it was, because a challenge is broken"
    if not only_check:
        return f"wrote {NAME}"
    return f"{NAME} is stale: run `golfbench score`" if scored.is_stale else f"{NAME} is up to date"
