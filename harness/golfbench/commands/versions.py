from pathlib import Path

import click

from ..errors import InputError
from ..files import write
from ..reports import terminal
from ..reports.visible import visible
from ..scoring.ledger import Ledger
from ..scoring.versions import Version, Versions
from ..workspace import Overrides, Workspace
from . import Command, options

SOUND = ("passed", "scored")


@click.command(cls=Command)
@options.golfed_file
@click.option("--restore", metavar="WHICH", help="Put a version back: its id, its byte count, or `best`.")
@options.as_json
@options.overrides
def versions(file: Path, restore: str | None, as_json: bool, overrides: Overrides) -> None:
    """List the versions of a file that have passed, or restore one."""
    workspace = Workspace.find()
    solution = workspace.open(file, overrides, None if file.exists() else b"")
    store = Versions(workspace.root, solution)
    history = [best for best in Ledger(workspace.root).page(solution.challenge).history if best.file == solution.name]
    found = [Version(best.code, best.date, "failed" if best.revoked else "scored") for best in history] + store.all()
    found = sorted({version.id: version for version in found}.values(), key=lambda version: version.when)
    if restore:
        chosen = _choose(found, restore, solution.name)
        if solution.code and all(version.code != solution.code for version in found):
            store.keep(solution.code, "replaced")
        write(file, chosen.code)
        terminal.say(visible(f"restored {solution.name} to {chosen.id}, {len(chosen.code)} bytes"))
    elif as_json:
        records = [{"id": v.id, "bytes": len(v.code), "when": v.when, "state": v.state} for v in found]
        terminal.say_json({"versions": records})
    elif not found:
        terminal.say(visible(f"no version of {solution.name} has passed yet"))
    for version in found if not restore and not as_json else []:
        state = "current" if version.code == solution.code and version.state in SOUND else version.state
        line = f"{version.id} {len(version.code):>5} bytes  {version.when:<16}  {state:<8}  "
        terminal.say((line + visible(version.code[:200].decode(errors="replace")))[: terminal.columns() - 1])


def _choose(found: list[Version], which: str, name: str) -> Version:
    sound = [version for version in reversed(found) if version.state in SOUND]
    if which == "best":
        matches = sorted(sound, key=lambda version: len(version.code))
    else:
        matches = [version for version in found if version.id == which] + [
            v for v in sound if str(len(v.code)) == which
        ]
    if not matches:
        raise InputError(f"{name} has no version {which!r}; `golfbench versions` lists them")
    return matches[0]
