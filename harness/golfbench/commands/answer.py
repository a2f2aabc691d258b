from pathlib import Path

import click

from ..judging.judge import Judge
from ..judging.plan import JudgeOptions
from ..reports import terminal
from ..sharing.answer import answer_post
from ..sharing.needless_name import needless_name
from ..sharing.post import SITES
from ..wording import plural
from ..workspace import Overrides, Workspace
from . import Command, options


@click.command(cls=Command)
@options.golfed_file
@click.option("--site", type=click.Choice(list(SITES)), help="Where the link leads; ATO if it has the language.")
@options.overrides
@options.judge_options
def answer(file: Path, site: str | None, overrides: Overrides, judge_options: JudgeOptions) -> None:
    """Print a Stack Exchange post for a file that passes."""
    workspace = Workspace.find()
    solution = workspace.open(file, overrides)
    with Judge(workspace, judge_options, terminal.Progress()) as judge:
        passed = options.require_pass(judge, solution, overrides, "posted")
        terminal.say(answer_post(judge, passed.solution, site, overrides))
        if site == "tio" and passed.solution.language.ato and passed.solution.language.driver != "python":
            terminal.warn(f"note: TIO's {passed.solution.language.title} dates from 2019, so try the link there")
        if naming := needless_name(judge, passed.solution):
            saving = plural(len(naming), "byte")
            terminal.warn(
                f"note: `{naming.decode()}` wastes {saving}: nothing uses the name, and a function needs none"
            )
