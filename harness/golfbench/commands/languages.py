import click

from ..judging.plan import JudgeOptions
from ..judging.self_test import SelfTest, self_test
from ..judging.verdict import exit_status
from ..reports import terminal
from ..reports.results import verdict_word
from ..reports.visible import visible
from ..workspace import Workspace
from . import Command, options


@click.command(cls=Command)
@click.argument("names", nargs=-1)
@options.no_skips
@options.as_json
@options.judge_options
def languages(names: tuple[str, ...], no_skips: bool, as_json: bool, judge_options: JudgeOptions) -> int:
    """List the languages, and run a self-test of each."""
    workspace = Workspace.find_or_default()
    chosen = [workspace.languages.named(name) for name in names] or workspace.languages.all()
    tests = self_test(workspace, judge_options, chosen)
    if as_json:
        terminal.say_json({"languages": [_as_json(test) for test in tests]})
    else:
        terminal.say(*map(_line, tests))
    return exit_status([test.result for test in tests if test.result], no_skips)


def _reason(test: SelfTest) -> str:
    if test.result is None:
        return "it has no `hello` program to test it with"
    return test.result.failure.reason if test.result.failure else ""


def _as_json(test: SelfTest) -> dict[str, str]:
    return {
        "name": test.language.name,
        "verdict": test.result.verdict if test.result else "untested",
        "reason": _reason(test),
        "version": test.interpreter.version if test.interpreter else "",
        "path": test.interpreter.path if test.interpreter else "",
    }


def _line(test: SelfTest) -> str:
    word = verdict_word(test.result.verdict, 7) if test.result else "found  "
    found = f"{test.interpreter.version:<8} {test.interpreter.path}" if test.interpreter else ""
    return f"{word} " + visible(f"{test.language.name:<11} {found}  {_reason(test)}".strip())
