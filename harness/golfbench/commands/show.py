import click

from ..errors import InputError
from ..reports import terminal
from ..workspace import Workspace
from . import Command, options
from .verify import judge_typed


@click.command(cls=Command, context_settings=options.TAKES_TEXT)
@click.argument("challenge", shell_complete=options.complete_challenge)
@click.argument("given", metavar="INPUT", type=click.Path())
@click.argument("answer", metavar="[OUTPUT]", type=click.Path(), required=False)
@click.option("--format", "kind", type=click.Choice(["text", "svg", "dot"]), default="text", show_default=True)
def show(challenge: str, given: str, answer: str | None, kind: str) -> None:
    """Draw an input with an answer, by default the reference's."""
    hole = Workspace.find().hole(challenge)
    case = options.read_case(hole, given)
    picture = hole.draw(case, case.expected if answer is None else judge_typed(hole, case, answer)[0])
    if picture is None:
        raise InputError(f"{hole.name} declares no drawing, and its answer is no grid of ints from 0 to 9")
    drawn = {"text": terminal.painted(picture.text), "svg": picture.canvas and picture.canvas.svg(), "dot": picture.dot}
    if not (chosen := drawn[kind]):
        raise InputError(f"{hole.name} has no {kind} picture; it has {' and '.join(filter(drawn.get, drawn))}")
    terminal.say(chosen.rstrip("\n"))
