from collections.abc import Iterator, Sequence

import click

from ..errors import InputError
from ..judging.judge import Judge
from ..judging.plan import DomainPlan, JudgeOptions, Plan
from ..judging.verdict import Result, exit_status
from ..reports import terminal
from ..reports.as_json import results_json
from ..reports.results import packed_line, summary
from ..scoring.packed import packed_forms
from ..scoring.versions import update_kept_versions
from ..solutions.solution import Solution
from ..workspace import Overrides, Workspace
from . import Command, options


@click.command(cls=Command)
@click.argument("targets", nargs=-1, shell_complete=options.complete_target)
@options.case_options
@click.option("--exhaustive", is_flag=True, help="Also run the finite domain, from where it stopped, until --budget.")
@options.shard("With --exhaustive, run only the I-th of N parts of the domain.")
@click.option("--save", is_flag=True, help="Keep a failure that the stored cases missed as a regression case.")
@click.option("--watch", is_flag=True, help="Check each file again when it is saved.")
@options.no_skips
@options.as_json
@options.overrides
@options.judge_options
def check(
    targets: Sequence[str],
    case_options: options.CaseOptions,
    exhaustive: bool,
    shard: tuple[int, int] | None,
    save: bool,
    watch: bool,
    no_skips: bool,
    as_json: bool,
    overrides: Overrides,
    judge_options: JudgeOptions,
) -> int:
    """Judge everything, or the named challenges and files."""
    workspace = Workspace.find()
    plan = case_options.plan(workspace)._replace(save=save)
    if shard and not exhaustive:
        raise InputError("--shard divides the finite domain, so it needs --exhaustive")
    if watch:
        from .watch import Watch

        if save or exhaustive:
            raise InputError("--watch takes neither --save nor --exhaustive: a half-typed file must leave no trace")
        return Watch(workspace.root, targets, overrides, judge_options, plan, as_json).run()

    solutions = workspace.select(targets, overrides)
    print_result = options.result_printer(solutions, overrides, silent=as_json)
    results = []
    with Judge(workspace, judge_options, terminal.Progress()) as judge:
        if exhaustive:
            judged = _judge_exhaustively(judge, solutions, plan, shard or (1, 1), case_options.budget)
        else:
            judged = judge.judge_all(solutions, plan)
        for result in judged:
            print_result(result)
            results.append(result)
            if judge_options.cache:
                update_kept_versions(workspace, result)
        packed = packed_forms(judge, solutions)  # Only now, so that no verdict waits for it.
    if as_json:
        terminal.say_json({"results": results_json(results, packed)})
    else:
        width = options.name_width(solutions)
        for solution, form in zip(solutions, packed):
            if form:
                terminal.say(packed_line(solution, form, width))
        if len(results) != 1 or results[0].cached:
            terminal.say(summary(results))
    return exit_status(results, no_skips)


def _judge_exhaustively(
    judge: Judge, solutions: Sequence[Solution], plan: Plan, shard: tuple[int, int], budget: float | None
) -> Iterator[Result]:
    """One file at a time, so that its budget and its time left are for all the cores."""
    from ..scoring.coverage_store import KeptCoverage

    store = KeptCoverage(judge.workspace.root, judge.cache, plan.strict)
    for challenge in dict.fromkeys(solution.challenge for solution in solutions):
        if not challenge.declaration.domain:
            terminal.warn(f"{challenge.name} declares no finite domain, so --exhaustive adds nothing")
    for solution in solutions:
        result = judge.judge(solution, plan._replace(exhaustive=DomainPlan(store, shard, budget)))
        if result.failure and solution.challenge.declaration.domain:
            store.note_failure(result)
        yield result
