from typing import Any

import click

from ..challenges.declaration import Case
from ..challenges.loaded import LoadedChallenge
from ..errors import InputError
from ..judging.verdict import Failure, Verdict
from ..reports import terminal
from ..reports.as_json import failure_json
from ..reports.results import verdict_word
from ..reports.visible import visible
from ..workspace import Workspace
from . import Command, options


@click.command(cls=Command, context_settings=options.TAKES_TEXT)
@click.argument("name", metavar="CHALLENGE", shell_complete=options.complete_challenge)
@click.argument("given", metavar="INPUT", type=click.Path())
@click.argument("answer", metavar="OUTPUT", type=click.Path())
@options.as_json
def verify(name: str, given: str, answer: str, as_json: bool) -> int:
    """Judge one given answer, and name the rule that it breaks."""
    challenge = Workspace.find().challenge(name)
    case = options.read_case(challenge, given)
    got, reason = judge_typed(challenge, case, answer)
    verdict = Verdict.WRONG if reason else Verdict.PASS
    if as_json:
        failure = failure_json(Failure(verdict, reason, case, got)) if reason else None
        terminal.say_json({"challenge": challenge.name, "verdict": verdict, "failure": failure})
    else:
        terminal.say(verdict_word(verdict) + f": {visible(reason or '')}" * bool(reason))
    return verdict.exit_status


def judge_typed(challenge: LoadedChallenge, case: Case, word: str) -> tuple[Any, str | None]:
    """An answer as a program would print it, and what is wrong with it."""
    text = options.read_typed(word, str)
    try:
        got = challenge.read_output(text, case.expected)
    except InputError as error:
        return text, str(error)
    return got, challenge.why_wrong(case, got)
