from pathlib import Path

import click

from ..files import write
from ..judging.judge import Conditions, Judge
from ..reports import terminal
from ..reports.results import summary
from ..reports.visible import visible
from ..scoring.ledger import Ledger
from ..scoring.score_run import ScoreRun
from ..workspace import Workspace
from . import Command, options
from .check import exit_status


@click.command(cls=Command)
@options.output
@options.conditions
def report(output: Path, conditions: Conditions) -> int:
    """Judge everything, then write the scoreboard as an HTML page."""
    from ..reports.page import page

    workspace = Workspace.find()
    solutions = workspace.everything()
    with Judge(workspace, conditions, terminal.Progress()) as judge:
        score_run = ScoreRun(judge, save=False)
        results = score_run.play(solutions, lambda result: None)
        standings = score_run.standings(results, Ledger(workspace.root))
    write(output, page(standings))
    terminal.say(summary(results), visible(f"wrote {output}"))
    return exit_status(results, no_skips=False)
