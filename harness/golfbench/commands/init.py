from pathlib import Path

import click

from ..files import write
from ..reports import terminal
from ..reports.visible import visible
from ..workspace import MARKER
from . import Command

STARTER = Path(__file__).parent.parent / "starter"
ATTRIBUTES = b"# Golfed files are exact bytes: git must not convert their line ends.\n/solutions/** -text\n"


@click.command(cls=Command)
@click.argument("folder", metavar="[DIR]", default=".", type=click.Path(file_okay=False, path_type=Path))
@click.option("--empty", is_flag=True, help="Leave out the starter challenge.")
def init(folder: Path, empty: bool) -> None:
    """Start a workspace, with a small challenge as a model. Nothing is overwritten."""
    sources = [STARTER / MARKER] if empty else sorted(STARTER.rglob("*.*"))
    files = {path.relative_to(STARTER): path.read_bytes() for path in sources if "__pycache__" not in path.parts}
    for name, content in (files | {Path(".gitattributes"): ATTRIBUTES}).items():
        path = folder / name
        is_there = path.exists() or path.is_symlink()
        if not is_there:
            write(path, content)
        terminal.say(visible(f"{'kept ' if is_there else 'wrote'} {path}"))
    terminal.say("next: golfbench new NAME" if empty else "next: golfbench check")
