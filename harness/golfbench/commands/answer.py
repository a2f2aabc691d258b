from dataclasses import replace
from pathlib import Path

import click

from ..errors import InputError
from ..judging.check import Plan
from ..judging.judge import Conditions, Judge
from ..judging.verdict import Verdict
from ..reports import terminal
from ..scoring.ledger import Ledger
from ..sharing.demo import MOST_EXAMPLES, demo
from ..sharing.links import ato_link, tio_link
from ..sharing.post import SITES, post
from ..solutions.solution import Solution
from ..workspace import Overrides, Workspace
from . import Command, options

TIO_PYTHONS = {"python3.7": "python3", "python3.8": "python38pr"}


@click.command(cls=Command)
@options.golfed_file
@click.option("--site", type=click.Choice(list(SITES)), help="Where the link leads; ATO if it has the language.")
@options.overrides
@options.conditions
def answer(file: Path, site: str | None, overrides: Overrides, conditions: Conditions) -> int:
    """Print a Stack Exchange post for a file that passes."""
    workspace = Workspace.find()
    solution = workspace.open(file, overrides)
    challenge, language = solution.challenge, solution.language
    with Judge(workspace, conditions, terminal.Progress()) as judge:
        result = options.passing(judge, solution, overrides, "posted")
        examples = challenge.examples() or list(
            judge.case_source.generated(challenge, MOST_EXAMPLES, workspace.settings.seed)
        )
        chosen = site or ("ato" if language.ato else "tio")
        name = language.ato if chosen == "ato" else language.tio or (site and _tio_python(judge, solution))
    if site and not name:
        raise InputError(f"golfbench knows no {language.title} on {site.upper()} that is sure to run this file")
    link = name and (ato_link if chosen == "ato" else tio_link)(demo(result.solution, examples, name))

    page = Ledger(workspace.root).page(challenge)
    earlier = [best for best in page.history if best.file == solution.name and not best.revoked]
    records = page.records(language.name, "bytes")
    if records and solution.size <= len(records[-1].code):  # The record holder inherits the line of records.
        earlier += records
    terminal.say(post(solution, [len(best.code) for best in earlier], chosen, link))
    return 0


def _tio_python(judge: Judge, solution: Solution) -> str | None:
    """TIO's Pythons are old, so the file must first pass on one as old."""
    if not solution.language.is_python3:
        return None
    verdicts = []
    for version, name in TIO_PYTHONS.items():
        old = replace(solution, language=judge.workspace.languages.named(version), path=None)
        verdicts.append(judge.judge(old, Plan.asked(judge.workspace.settings)._replace(cases=20, shrink=0)).verdict)
        if verdicts[-1] is Verdict.PASS:
            return name
    why = (
        "neither is installed here to try it" if set(verdicts) == {Verdict.SKIPPED} else "the file does not pass there"
    )
    raise InputError(f"TIO has only Python 3.7 and 3.8, and {why}; --site ato has a current Python")
