from pathlib import Path

import click

from ..importing.creating import create_workspace
from ..reports import terminal
from ..reports.visible import visible
from . import Command


@click.command(cls=Command)
@click.argument("folder", metavar="[DIR]", default=".", type=click.Path(file_okay=False, path_type=Path))
@click.option("--empty", is_flag=True, help="Leave out the starter challenge.")
def init(folder: Path, empty: bool) -> None:
    """Start a workspace, with a small challenge as a model. Nothing is overwritten."""
    for path, is_new in create_workspace(folder, with_starter=not empty):
        terminal.say(visible(f"{'wrote' if is_new else 'kept '} {path}"))
    terminal.say("next: golfbench new NAME" if empty else "next: golfbench check")
