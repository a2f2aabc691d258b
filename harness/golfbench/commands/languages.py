from pathlib import Path

import click

from ..challenges.declaration import Case, Challenge
from ..challenges.loaded import LoadedChallenge
from ..judging.check import Plan
from ..judging.judge import Conditions, Judge
from ..judging.verdict import Result, Verdict
from ..reports import terminal
from ..reports.results import verdict_word
from ..reports.visible import visible
from ..running.interpreters import find_interpreter
from ..workspace import Workspace
from . import Command, options
from .check import exit_status, no_skips

SELF_TEST = Challenge(name="self-test", examples=[Case((21,), 42), Case((50,), 100)])


@click.command(cls=Command)
@click.argument("names", nargs=-1)
@no_skips
@options.as_json
@options.conditions
def languages(names: tuple[str, ...], no_skips: bool, as_json: bool, conditions: Conditions) -> int:
    """List the languages, and run a self-test of each."""
    workspace = Workspace.around(Path.cwd()) or Workspace(Path.cwd())
    challenge = LoadedChallenge(SELF_TEST, None, "se")
    chosen = [workspace.languages.named(name) for name in names] or workspace.languages.all()
    tests = [
        workspace.assemble(each.name, each.hello.encode(), challenge, {"language": each.name, "form": "program"})
        for each in chosen
    ]
    with Judge(workspace, conditions._replace(cache=False)) as judge:
        results = list(judge.judge_all(tests, Plan()))
    records = [_record(result) for result in results]
    if as_json:
        terminal.say_json({"languages": records})
    else:
        for record in records:
            found = f"{record['version']:<8} {record['path']}" if record["path"] else ""
            word = "found  " if record["verdict"] == "untested" else verdict_word(Verdict(record["verdict"]), 7)
            terminal.say(f"{word} " + visible(f"{record['name']:<11} {found}  {record['reason']}".strip()))
    return exit_status(
        [result for result in results if result.solution.code or result.verdict is Verdict.SKIPPED], no_skips
    )


def _record(result: Result) -> dict[str, str]:
    language = result.solution.language
    interpreter = find_interpreter(language)
    record = {
        "name": language.name,
        "verdict": result.verdict,
        "reason": result.failure.reason if result.failure else "",
    }
    if interpreter and not language.hello:
        record |= {"verdict": "untested", "reason": "it has no `hello` program to test it with"}
    return record | {
        "version": interpreter.version if interpreter else "",
        "path": interpreter.path if interpreter else "",
    }
