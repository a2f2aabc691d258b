from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path

import click

from ..challenges.venues import VENUES
from ..errors import InputError
from ..files import read_bytes, write
from ..judging.check import Plan
from ..judging.judge import Conditions, Judge
from ..reports import terminal
from ..reports.visible import visible
from ..running.pool import WorkerPool, count_cores
from ..solutions import unpacking
from ..solutions.forms import parse
from ..solutions.solution import MAX_BYTES, Solution, count_chars
from ..workspace import Overrides, Workspace
from . import Command, options


@click.command(cls=Command)
@options.golfed_file
@options.output
@click.option("--budget", type=options.seconds, default=4, show_default=True, metavar="SECONDS")
@click.option("--chars", is_flag=True, help="Fewest characters, not bytes. The default where a venue bans zlib.")
@options.overrides
@options.conditions
def pack(file: Path, output: Path, budget: float, chars: bool, overrides: Overrides, conditions: Conditions) -> int:
    """Compress a Python file, if that makes it shorter."""
    from ..shortening import packer, packing

    code = read_bytes(file, MAX_BYTES)
    options.refuse_overwriting(file, output)
    source = unpacking.unpack(code) or code
    workspace = Workspace.find() if overrides.challenge else Workspace.around(Path.cwd())
    solution = workspace.open(file, overrides) if workspace and workspace.knows(file, overrides.challenge) else None
    if parse(source) is None or (solution and not solution.language.is_python3):
        raise InputError(f"{file} is not Python 3 source, which is all that pack knows")
    venue = solution.challenge.venue if solution else VENUES[workspace.settings.venue if workspace else "se"]
    chars |= "zlib" in venue.banned_modules
    two_in_one = packing.two_in_one(source, solution.entry if solution else venue.entry) if chars else None

    if workspace and solution:
        with Judge(workspace, conditions) as judge:
            first = options.passing(judge, solution, overrides, "packed")
            options.keep_replaced(workspace, output, solution)
            if not chars:
                packed = packed_for_venue(judge, first.solution, source, budget)
            else:
                packed = two_in_one if two_in_one and _passes(judge, solution, two_in_one) else code
    elif chars:
        packed = two_in_one or code
    else:
        with closing(WorkerPool(conditions.jobs or count_cores())) as pool:
            packed = packer.pack(pool, source, venue.entry, frozenset(), budget, None)

    measure, unit = (count_chars, "chars") if chars else (len, "bytes")
    write(output, best := min(code, packed, key=measure))
    if best == code:
        terminal.say(visible(f"{output}: a plain copy, since packing does not beat {measure(code)} {unit}"))
    else:
        doubt = "" if solution else " (not judged: --challenge names its challenge)"
        terminal.say(visible(f"{output}: {measure(code)} → {measure(best)} {unit}{doubt}"))
    return 0


def _passes(judge: Judge, solution: Solution, code: bytes) -> bool:
    plan = Plan.asked(judge.workspace.settings)._replace(shrink=0)
    return judge.judge(replace(solution, code=code, path=None), plan).passed


def packed_for_venue(judge: Judge, solution: Solution, source: bytes, seconds: float) -> bytes:
    """The shortest packed form that passes, or the source if there is none or it is not allowed."""
    from ..shortening import packer
    from ..shortening.opening import context_of

    # The coding line must come first, so a header rules it out.
    if "zlib" in solution.challenge.venue.banned_modules or solution.header:
        return source
    terminal.status("packing")
    return packer.pack(judge.pool, source, *context_of(solution), seconds, partial(_passes, judge, solution))


@click.command(cls=Command)
@options.golfed_file
@click.option("-o", "--output", type=click.Path(path_type=Path), help="Write to a file, not to standard output.")
def unpack(file: Path, output: Path | None) -> None:
    """Recover the source of a packed file, without running it."""
    source = unpacking.unpack(read_bytes(file, MAX_BYTES))
    if source is None:
        raise InputError(f"{file} is not packed: it does not end in exec of a zlib or UTF-16 literal that unpacks")
    if output:
        options.refuse_overwriting(file, output)
        write(output, source)
    else:
        terminal.say_bytes(source)
