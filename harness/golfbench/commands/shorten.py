from pathlib import Path

import click

from ..challenges.values import shared_start
from ..errors import InputError
from ..files import write
from ..judging.judge import Conditions, Judge
from ..reports import terminal
from ..reports.diff import step_line
from ..reports.results import plural
from ..reports.visible import visible
from ..workspace import Overrides, Workspace
from . import INTERRUPTED, Command, options

PACKING_SHARE = 0.12


@click.command(cls=Command)
@options.golfed_file
@options.output
@click.option("--budget", type=options.seconds, default=60, show_default=True, metavar="SECONDS")
@click.option("--no-pack", is_flag=True, help="Leave the result as plain source.")
@click.option("--bold", is_flag=True, help="Use every rewrite, even with too few cases to trust the result.")
@click.option("--seed", type=click.IntRange(0), default=0, metavar="N", help="Take another way through the search.")
@options.overrides
@options.conditions
def shorten(
    file: Path,
    output: Path,
    budget: float,
    no_pack: bool,
    bold: bool,
    seed: int,
    overrides: Overrides,
    conditions: Conditions,
) -> int:
    """Search for the shortest Python that still passes."""
    from ..shortening.search import Search
    from ..shortening.walker import Step
    from .pack import packed_for_venue

    workspace = Workspace.find()
    solution = workspace.open(file, overrides)
    options.refuse_overwriting(file, output)
    if not solution.language.is_python3:
        raise InputError(f"{solution.name} is {solution.language.title}, and shorten knows only Python 3")
    shown = [Step("", solution.code)]

    def keep(trail: list[Step]) -> None:
        shared = shared_start(shown, trail)
        write(output, min([solution.code, trail[-1].code], key=len))
        if shared < len(shown):
            terminal.say(f"{len(trail[shared - 1].code):>6}        back to here: a new case broke what followed")
        shown[:] = trail
        for before, step in zip(trail[shared - 1 :], trail[shared:]):
            terminal.say(step_line(step.rewrite, before.code, step.code))

    with Judge(workspace, conditions) as judge:
        first = options.passing(judge, solution, overrides, "shortened")
        share = 1 if no_pack else 1 - PACKING_SHARE
        search = Search(judge, first, budget * share, bold=bold, seed=seed, verified=keep, progress=terminal.status)
        if search.caution:
            terminal.say(f"{search.caution}; --bold uses them all")
        search.open()
        options.keep_replaced(workspace, output, solution)
        keep(shown[:])
        status = 0
        try:
            best = search.run()
            packed = best if no_pack else packed_for_venue(judge, search.solution, best, budget * PACKING_SHARE)
            if packed != best:
                keep([*shown, Step("pack", packed)])
        except KeyboardInterrupt:
            status = INTERRUPTED
    size = min(solution.size, len(shown[-1].code))
    has_evidence = size < solution.size and search.unseen
    evidence = f"; it passed {plural(search.unseen, 'case')} that the search never saw" if has_evidence else ""
    terminal.say(visible(f"{output}: {solution.size} → {size} bytes after {search.tried:,} candidates{evidence}"))
    if shown[-1].rewrite == "pack" and size < solution.size:
        terminal.say(f"it is packed; the source had {len(shown[-2].code)} bytes, which --no-pack would keep")
    if solution.header or solution.footer or solution.shape or solution.flags:
        terminal.say("it needs the same entry in solutions.toml as its source")
    if "chars" in solution.challenge.venue.metrics:
        terminal.say("for the character score, `golfbench pack` puts two characters in one")
    return status
