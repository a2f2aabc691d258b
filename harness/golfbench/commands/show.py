import click

from ..errors import InputError
from ..reports import terminal
from ..workspace import Workspace
from . import Command, options


@click.command(cls=Command, context_settings=options.TAKES_TEXT)
@click.argument("name", metavar="CHALLENGE", shell_complete=options.complete_challenge)
@click.argument("given", metavar="INPUT", type=click.Path())
@click.argument("answer", metavar="[OUTPUT]", type=click.Path(), required=False)
@click.option("--format", "kind", type=click.Choice(["text", "svg", "dot"]), default="text", show_default=True)
def show(name: str, given: str, answer: str | None, kind: str) -> None:
    """Draw an input with an answer, by default the reference's."""
    challenge = Workspace.find().challenge(name)
    case = options.read_case(challenge, given)
    got = case.expected if answer is None else challenge.check_printed(case, options.read_typed(answer, str))[0]
    picture = challenge.draw(case, got)
    if picture is None:
        raise InputError(f"{challenge.name} declares no drawing, and its answer is no grid of ints from 0 to 9")
    svg = picture.canvas.svg() if picture.canvas else None
    drawn = {"text": terminal.painted(picture.text), "svg": svg, "dot": picture.dot}
    if not (chosen := drawn[kind]):
        raise InputError(f"{challenge.name} has no {kind} picture; it has {' and '.join(filter(drawn.get, drawn))}")
    terminal.say(chosen.rstrip("\n"))
