from pathlib import Path

import click

from ..reports import terminal
from ..reports.visible import visible
from ..scoring.versions import KeptVersion, KeptVersions
from ..workspace import Overrides, Workspace
from . import Command, options


@click.command(cls=Command)
@options.golfed_file
@click.option("--restore", metavar="WHICH", help="Put a version back: its id, its byte count, or `best`.")
@options.as_json
@options.overrides
def versions(file: Path, restore: str | None, as_json: bool, overrides: Overrides) -> None:
    """List the versions of a file that have passed, or restore one."""
    workspace = Workspace.find()
    solution = workspace.open(file, overrides, None if file.exists() else b"")
    kept = KeptVersions(workspace, file, solution.challenge)
    if restore:
        restored = kept.restore(restore)
        terminal.say(visible(f"restored {solution.name} to {restored.id}, {restored.score} bytes"))
    elif as_json:
        listed = [{"id": v.id, "bytes": v.score, "when": v.when, "state": v.state} for v in kept.all()]
        terminal.say_json({"versions": listed})
    else:
        lines = [_line(version, solution.code) for version in kept.all()]
        terminal.say(*lines or [visible(f"no version of {solution.name} has passed yet")])


def _line(version: KeptVersion, present_code: bytes) -> str:
    state = "current" if version.code == present_code and version.passes else version.state
    line = f"{version.id} {version.score:>5} bytes  {version.when:<16}  {state:<8}  "
    return (line + visible(version.code[:200].decode(errors="replace")))[: terminal.columns() - 1]
