from pathlib import Path

import click

from ..challenges.declaration import check_name
from ..challenges.values import brief
from ..challenges.venues import VENUES
from ..errors import BrokenChallenge, InputError
from ..files import write
from ..importing.scaffold import COMPARISONS, scaffold
from ..importing.sources import Source, read_source, read_source_text, task_files
from ..reports import terminal
from ..reports.results import plural
from ..reports.visible import clipped, visible
from ..workspace import NOTES, Workspace
from . import Command, options

SHOWN = 3
EMPTY_NOTES = '# Optional notes on the files beside this one: ["short.py"], and under it idea = "…".\nversion = 1\n'


@click.command(cls=Command)
@click.argument("name")
@click.option(
    "--from", "origin", type=click.Path(), help="Cases: JSON, a pasted list, .in/.out files, ARC tasks; or -."
)
@click.option("--venue", type=click.Choice(list(VENUES)), help="Whose rules apply.")
@click.option("--compare", type=click.Choice(list(COMPARISONS)), help="When an answer is right.")
def new(name: str, origin: str | None, venue: str | None, compare: str | None) -> None:
    """Make a challenge, from cases alone or as a scaffold.

    A folder of ARC tasks makes one challenge for each file, named NAME-FILE, or FILE if that starts with NAME.
    """
    workspace = Workspace.find()
    check_name(name)
    tasks = task_files(Path(origin)) if origin and origin != "-" else []
    paths = {file.stem if file.stem.startswith(name) else f"{name}-{file.stem}": file for file in tasks}
    _refuse_taken(workspace, list(paths or [name]))

    # Everything is read before anything is written.
    made: dict[str, dict[str, str]] = {}
    lines, total = list[str](), 0
    for each in paths or [name]:
        source = _read(str(paths.get(each, origin))) if origin else None
        made[each] = scaffold(each, source, venue, compare)
        if source:
            lines = lines or _preview(source, venue, compare)
            total += len(source.cases)
    for each, files in made.items():
        if not (notes := workspace.root / "solutions" / each / NOTES).exists():
            write(notes, EMPTY_NOTES, durable=False)
        for file, text in files.items():
            write(workspace.root / "reference" / each / file, text, durable=not tasks)

    first, last = next(iter(made)), next(reversed(made))
    what = f"reference/{first}/" if first == last else f"{len(made)} challenges, {first} to {last},"
    lines.append(
        f"wrote {what}" + (f" with {plural(total, 'case')}" if origin else "; it adds two numbers until you edit it")
    )
    terminal.say(*lines, f"next: save a solution in solutions/{first}/, and run `golfbench check {first}`")


def _read(origin: str) -> Source:
    if origin == "-":
        return read_source_text(options.read_typed(origin, str), "standard input")
    return read_source(Path(origin))


def _refuse_taken(workspace: Workspace, names: list[str]) -> None:
    try:
        taken = {challenge.name for challenge in workspace.challenges()}
    except BrokenChallenge:
        taken = set()
    for name in names:
        check_name(name)
        if name in taken or any((workspace.root / "reference" / name).glob("*")):
            raise InputError(f"there is already a challenge {name}; nothing was written")


def _preview(source: Source, venue: str | None, compare: str | None) -> list[str]:
    rules = f", under the rules of {source.venue}" * bool(source.venue and not venue)
    comparison = f", compared as {source.compare}" * (source.compare != "exact" and not compare)
    lines = [f"read as {source.kind}{rules}{comparison}:"]
    for case in source.cases[:SHOWN]:
        lines.append(visible(f"  f({', '.join(map(brief, case.args))}) → {brief(case.expected)}"))
    return clipped(lines, len(lines), max(terminal.columns(), 160))
