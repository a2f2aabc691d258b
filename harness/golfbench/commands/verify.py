from typing import Any

import click

from ..challenges.declaration import Case
from ..challenges.hole import Hole
from ..errors import InputError
from ..judging.verdict import Miss, Verdict
from ..reports import terminal
from ..reports.records import miss_record
from ..reports.results import verdict_word
from ..reports.visible import visible
from ..workspace import Workspace
from . import Command, options


@click.command(cls=Command, context_settings=options.TAKES_TEXT)
@click.argument("challenge", shell_complete=options.complete_challenge)
@click.argument("given", metavar="INPUT", type=click.Path())
@click.argument("answer", metavar="OUTPUT", type=click.Path())
@options.as_json
def verify(challenge: str, given: str, answer: str, as_json: bool) -> int:
    """Judge one given answer, and name the rule that it breaks."""
    hole = Workspace.find().hole(challenge)
    case = options.read_case(hole, given)
    got, reason = judge_typed(hole, case, answer)
    verdict = Verdict.WRONG if reason else Verdict.PASS
    if as_json:
        failure = miss_record(Miss(verdict, reason, case, got)) if reason else None
        terminal.say_json({"challenge": hole.name, "verdict": verdict, "failure": failure})
    else:
        terminal.say(verdict_word(verdict) + f": {visible(reason or '')}" * bool(reason))
    return verdict.exit_status


def judge_typed(hole: Hole, case: Case, word: str) -> tuple[Any, str | None]:
    """An answer as a program would print it, and what is wrong with it."""
    text = options.read_typed(word, str)
    try:
        got = hole.read_output(text, case.expected)
    except InputError as error:
        return text, str(error)
    return got, hole.fault(case, got)
