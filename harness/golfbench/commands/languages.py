import click

from ..judging.plan import JudgeOptions
from ..judging.self_test import SelfTest, self_test
from ..judging.verdict import Verdict
from ..languages.table import FIRST_BUILT_IN
from ..reports import terminal
from ..reports.results import verdict_word
from ..reports.visible import visible
from ..workspace import MARKER, Workspace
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
    remembers = judge_options.cache and not names and (workspace.root / MARKER).exists()
    tests = []
    for test in self_test(workspace, judge_options._replace(cache=remembers), chosen):
        tests.append(test)
        if not as_json:
            terminal.say(_line(test))
    if as_json:
        terminal.say_json({"languages": [_as_json(test) for test in tests]})
    # No machine has every language, so with no names only the common ones and the workspace's own must be there.
    needed = (
        {language.name for language in chosen} if names else {*FIRST_BUILT_IN, *(workspace.settings.languages or {})}
    )
    is_missing = any(test.verdict is Verdict.SKIPPED and test.language.name in needed for test in tests)
    return max(int(no_skips and is_missing), *(test.verdict.exit_status if test.verdict else 0 for test in tests))


def _as_json(test: SelfTest) -> dict[str, str]:
    return {
        "name": test.language.name,
        "verdict": test.verdict or "untested",
        "reason": test.reason,
        "version": test.interpreter.version if test.interpreter else "",
        "path": test.interpreter.path if test.interpreter else "",
    }


def _line(test: SelfTest) -> str:
    untested = "counted" if test.language.is_only_counted else "found  "
    word = verdict_word(test.verdict, 7) if test.verdict else untested
    found = f"{test.interpreter.version:<8} {test.interpreter.path}" if test.interpreter else ""
    return f"{word} " + visible(f"{test.language.name:<11} {found}  {test.reason}".strip())
