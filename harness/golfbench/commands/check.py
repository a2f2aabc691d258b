from collections.abc import Callable, Sequence
from functools import partial

import click

from ..errors import InputError
from ..judging.judge import Conditions, Judge
from ..judging.verdict import Result, Verdict
from ..reports import terminal
from ..reports.as_json import result_json
from ..reports.results import result_lines, summary
from ..scoring.versions import Versions
from ..solutions.solution import Solution
from ..workspace import Overrides, Workspace
from . import Command, options

no_skips = click.option("--no-skips", is_flag=True, help="Fail if a file is skipped for want of an interpreter.")


@click.command(cls=Command)
@click.argument("targets", nargs=-1, shell_complete=options.complete_target)
@options.depth
@click.option("--exhaustive", is_flag=True, help="Also run the challenge's whole finite domain.")
@click.option("--save", is_flag=True, help="Keep a failure that the stored cases missed as a regression case.")
@click.option("--watch", is_flag=True, help="Check each file again when it is saved.")
@no_skips
@options.as_json
@options.overrides
@options.conditions
def check(
    targets: Sequence[str],
    depth: options.CheckOptions,
    exhaustive: bool,
    save: bool,
    watch: bool,
    no_skips: bool,
    as_json: bool,
    overrides: Overrides,
    conditions: Conditions,
) -> int:
    """Judge everything, or the named challenges and files."""
    workspace = Workspace.find()
    plan = depth.plan(workspace)._replace(exhaustive=exhaustive, save=save)
    if watch:
        from .watch import Watch

        if save or exhaustive:
            raise InputError("--watch takes neither --save nor --exhaustive: a half-typed file must leave no trace")
        return Watch(targets, overrides, conditions, plan, as_json).keep()

    solutions = workspace.select(targets, overrides)
    announce = announcer(solutions, overrides, as_json)
    results = []
    with Judge(workspace, conditions, terminal.Progress()) as judge:
        for result in judge.judge_all(solutions, plan):
            announce(result)
            results.append(result)
            if conditions.cache:
                Versions(workspace.root, result.solution).note(result)
            if exhaustive:
                _enter_exhaustive(workspace, result)
    if as_json:
        terminal.say_json({"results": [result_json(result) for result in results]})
    elif len(results) != 1 or results[0].cached:
        terminal.say(summary(results))
    return exit_status(results, no_skips)


def announcer(solutions: Sequence[Solution], overrides: Overrides, silent: bool) -> Callable[[Result], None]:
    width = min(44, max((len(solution.name) for solution in solutions), default=0))
    lines = partial(result_lines, name_width=width, options=options.override_words(overrides))
    return lambda result: None if silent else terminal.say(*lines(result))


def exit_status(results: Sequence[Result], no_skips: bool) -> int:
    skipped = no_skips and any(result.verdict is Verdict.SKIPPED for result in results)
    return max([int(skipped), *(result.verdict.exit_status for result in results)])


def _enter_exhaustive(workspace: Workspace, result: Result) -> None:
    from ..scoring.ledger import Ledger

    challenge = result.solution.challenge
    if not challenge.declaration.domain:
        terminal.warn(f"{challenge.name} declares no finite domain, so --exhaustive adds nothing")
    elif result.solution.name.startswith("solutions/"):
        with Ledger.editing(workspace.root) as ledger:
            ledger.page(challenge).note(result)
