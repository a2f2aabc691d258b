import os
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import click

from ..challenges.comparisons import Args
from ..challenges.declaration import Case
from ..challenges.loaded import LoadedChallenge
from ..challenges.textforms import write_value
from ..challenges.values import jsonable, literal, plain, sendable
from ..errors import BrokenChallenge, InputError
from ..judging.batch import is_nothing
from ..judging.judge import CannotRun, Conditions, Judge
from ..reports import terminal
from ..reports.visible import error_lines, visible
from ..running import runner
from ..running.executable import Executable
from ..running.outcome import Ending, Outcome
from ..solutions.solution import Solution
from ..workspace import Overrides, Workspace
from . import Command, options


@click.command(cls=Command, context_settings=options.TAKES_TEXT)
@click.argument("target", shell_complete=options.complete_target)
@click.argument("given", metavar="INPUT", type=click.Path())
@click.option("--args", "is_literal", is_flag=True, help="INPUT is the list of arguments, in JSON or Python.")
@click.option("--json", "as_json", is_flag=True, help="Print the bare value as JSON.")
@options.overrides
@options.conditions
def run(target: str, given: str, is_literal: bool, as_json: bool, overrides: Overrides, conditions: Conditions) -> int:
    """Run a solution, or a reference, on one input.

    TARGET is a file or a challenge. INPUT is text, a file or -.
    """
    workspace = Workspace.find()
    is_file = os.path.isfile(target) or "/" in target or target.endswith(".py")
    solution = workspace.open(Path(target), overrides) if is_file else None
    challenge = solution.challenge if solution else workspace.challenge(target)
    read = options.read_typed(given, _read_args if is_literal else challenge.read_input)
    args = tuple(read.args if isinstance(read, Case) else read)
    if solution is None:
        if is_literal and challenge.declaration.read_input:
            _refuse_outside_domain(challenge, args)
        value = (read if isinstance(read, Case) else challenge.solve(args)).expected
        if as_json:
            terminal.say_json(jsonable(value))
        else:
            _say(challenge.write_output(value))
        return 0
    with Judge(workspace, conditions._replace(jobs=1)) as judge:
        try:
            outcome = _run_once(judge, solution, plain(args))
        except CannotRun as refusal:
            _pass_on(refusal.failure.stderr)
            terminal.warn(f"{refusal.failure.verdict}: {refusal.failure.reason}")
            return refusal.failure.verdict.exit_status
    return _present(solution, outcome, as_json)


def _read_args(text: str) -> Args:
    if not isinstance(args := literal(text), list | tuple):
        raise InputError("--args takes a list, with one item for each argument")
    return tuple(args)


def _refuse_outside_domain(challenge: LoadedChallenge, args: Args) -> None:
    """The challenge's reader knows what it takes. A reference that fails on anything else is not broken."""
    try:
        challenge.read_input(challenge.write_input(args))
    except BrokenChallenge:
        raise InputError(f"these are not the arguments that {challenge.name} takes") from None


def _run_fresh(executable: Executable, args: Args) -> Outcome:
    [outcome] = runner.run(executable, [args], runner.RunOptions(fresh=True, explain=True))
    return outcome._replace(value=sendable(outcome.value))


def _run_once(judge: Judge, solution: Solution, args: Args) -> Outcome:
    outcome = judge.pool.call(_run_fresh, judge.prepare(solution), args)
    if outcome.ending is Ending.CURRIED and not solution.curried:
        return _run_once(judge, replace(solution, curried=True), args)
    return outcome


def _present(solution: Solution, outcome: Outcome, as_json: bool) -> int:
    printed = outcome.printed.decode(errors="backslashreplace")
    has_returned = outcome.ending is Ending.RETURNED
    is_printer = solution.form == "program" or (has_returned and bool(printed) and is_nothing(outcome.value))
    succeeded = has_returned or (is_printer and bool(printed) and outcome.ending is Ending.CRASHED)
    _pass_on(outcome.stderr if is_printer else printed[:10_000] + outcome.stderr)
    if not succeeded:
        terminal.warn(f"{outcome.ending}: {outcome.value or 'it returns a function'}")
    elif as_json:
        terminal.say_json(jsonable(_as_value(solution.challenge, printed) if is_printer else outcome.value))
    else:
        _say(printed if is_printer else write_value(outcome.value))
    return int(not succeeded)


def _as_value(challenge: LoadedChallenge, printed: str) -> object:
    with suppress(InputError):
        value = challenge.read_output(printed, challenge.model and challenge.model.expected)
        return value.removesuffix("\n") if isinstance(value, str) else value
    return printed


def _say(text: str) -> None:
    terminal.say(visible(text.removesuffix("\n"), keep="\n\t"))


def _pass_on(stderr: str) -> None:
    for line in error_lines(stderr, terminal.columns()) if stderr.strip() else []:
        terminal.warn(line)
