from pathlib import Path

import click

from ..errors import InputError
from ..importing import drafting
from ..judging.judge import Judge
from ..judging.plan import JudgeOptions
from ..reports import terminal
from ..reports.reference import inferred_lines
from ..reports.visible import visible
from ..wording import plural
from ..workspace import Overrides, Workspace
from . import Command, options

PURPOSE = "made the reference"


@click.command(cls=Command)
@options.golfed_file
@click.option("--replace", is_flag=True, help="Take the place of an earlier draft, and keep the strategy as it is.")
@options.overrides
@options.judge_options
def reference(file: Path, replace: bool, overrides: Overrides, judge_options: JudgeOptions) -> None:
    """Make a passing file its challenge's reference.

    It also writes a strategy that is inferred from the stored cases. From then on, check runs generated cases.
    """
    if judge_options.sandbox:
        raise InputError("a reference is part of its challenge, and never runs in the sandbox: take a file you trust")
    workspace = Workspace.find()
    solution = workspace.open(file, overrides)
    challenge = solution.challenge
    drafting.refuse_unless_it_can_take_a_draft(challenge, replace)
    if challenge.draft:
        solution = solution._replace(challenge=drafting.with_examples_only(workspace, challenge))
    with Judge(workspace, judge_options, terminal.Progress()) as judge:
        solution = options.require_pass(judge, solution, overrides, PURPOSE).solution
        if solution.hides_length:
            raise InputError(f"{solution.name} cannot be a reference, since a C array does not show its length")
        sized = None if challenge.draft else judge.infer_inputs(solution, workspace.settings.seed)
    files = drafting.files_for_draft(workspace, challenge, solution, sized.inferred if sized else None)
    with drafting.written_unless_it_fails(files):
        generated = _check_again(Workspace(workspace.root), file, overrides, judge_options)

    draft, _, *strategy, _ = map(workspace.name_of, files)
    terminal.say(f"copied {visible(solution.name)} to {draft}, and made that the reference")
    if sized:
        terminal.say(*inferred_lines(sized), f"wrote that to {strategy[0]}; edit it where the challenge's rules differ")
    elif challenge.draft:
        terminal.say(f"the strategy is as it was, and {challenge.draft.file} is still there")
    terminal.say(f"`golfbench check {challenge.name}` now also runs {plural(generated, 'generated case')}")


def _check_again(workspace: Workspace, file: Path, overrides: Overrides, judge_options: JudgeOptions) -> int:
    """Against the challenge as it is now written. The result is the number of generated cases."""
    solution = workspace.open(file, overrides)
    with Judge(workspace, judge_options, terminal.Progress()) as judge:
        return options.require_pass(judge, solution, overrides, PURPOSE).counts.generated
