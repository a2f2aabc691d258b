import os
from dataclasses import replace
from pathlib import Path

import click

from ..errors import InputError
from ..judging.differential import find_difference, relative_times
from ..judging.judge import Conditions, Judge
from ..reports import terminal
from ..reports.as_json import result_json
from ..reports.comparison import Pair, table_lines
from ..solutions.revisions import read_revision
from ..solutions.solution import Solution
from ..workspace import Overrides, Workspace
from . import Command, options
from .check import exit_status


@click.command(cls=Command)
@click.argument("a", metavar="A", shell_complete=options.complete_target)
@click.argument("b", metavar="[B]", required=False, type=click.Path())
@options.depth
@options.as_json
@options.overrides
@options.conditions
def compare(
    a: str, b: str | None, depth: options.CheckOptions, as_json: bool, overrides: Overrides, conditions: Conditions
) -> int:
    """Show what a rewrite did, or all variants side by side.

    A and B are files, or git revisions such as HEAD~1:solutions/NAME/short.py. A alone is a challenge.
    """
    workspace = Workspace.find()
    if b is None and os.path.isfile(a):
        raise InputError(f"compare takes two files, or one challenge; for the last commit, put HEAD:{a} first")
    solutions = workspace.select([a], overrides) if b is None else _sides(workspace, [a, b], overrides)
    if len({solution.challenge for solution in solutions}) > 1:
        raise InputError("these solve different challenges; --challenge names one for all")
    plan = depth.plan(workspace)
    with Judge(workspace, conditions, terminal.Progress()) as judge:
        results = list(judge.judge_all(solutions, plan._replace(shrink=plan.shrink * (b is not None))))
        times = relative_times(judge, results, plan)
        if b is None:
            variants = sorted(zip(results, times), key=lambda each: (not each[0].passed, each[0].solution.size))
            record = {"results": [result_json(result) | {"time": time} for result, time in variants]}
            lines = table_lines(variants)
        else:
            speed = times[0] / times[1] if times[0] and times[1] else None
            pair = Pair(results[0], results[1], speed, *find_difference(judge, results[0], results[1], plan))
            record, lines = pair.record(), pair.lines()
    if as_json:
        terminal.say_json(record)
    else:
        terminal.say(*lines)
    return exit_status(results, no_skips=False)


def _sides(workspace: Workspace, words: list[str], overrides: Overrides) -> list[Solution]:
    """A file outside solutions/ takes its challenge from the other side."""
    sources = [
        (Path(word), None) if os.path.exists(word) or ":" not in word else read_revision(word, workspace.root)
        for word in words
    ]
    known = [
        workspace.challenge_of(path, overrides.challenge).name
        for path, _ in sources
        if workspace.knows(path, overrides.challenge)
    ]
    sides = []
    for word, (path, code) in zip(words, sources):
        given = overrides if workspace.knows(path, None) or not known else overrides._replace(challenge=known[0])
        solution = workspace.open(path, given, code)
        sides.append(solution if code is None else replace(solution, name=word, path=None))
    return sides
