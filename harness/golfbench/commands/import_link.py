from pathlib import Path

import click

from ..errors import InputError
from ..files import write
from ..reports import terminal
from ..reports.fields import field, wrapped
from ..reports.visible import clipped, visible, visible_lines
from ..sharing.imported import Imported, with_table
from ..sharing.links import read_link
from ..wording import plural
from ..workspace import SOLUTION_SETTINGS, Workspace
from . import Command, options


@click.command("import", cls=Command)
@click.argument("link")
@options.output
@click.option("--force", is_flag=True, help="Replace the output file if it exists.")
@options.as_json
def import_link(link: str, output: Path, force: bool, as_json: bool) -> None:
    """Save the code of a link to TIO, ATO, Vyxal or Thunno 2. Nothing is run or fetched.

    LINK is the link, a file that holds it, or -. In solutions/, the language, flags, header and footer are kept too.
    """
    snippet = options.read_typed(link, read_link)
    if output.is_file() and not force and output.read_bytes() not in (snippet.code, b""):
        raise InputError(f"{output} exists and holds other code; --force replaces it")
    workspace = Workspace.around(output.parent)
    imported = Imported.of(snippet, (workspace or Workspace.find_or_default()).languages)
    notes, settings_file, settings = imported.notes, output.with_name(SOLUTION_SETTINGS), ""
    if workspace and output.parent.resolve().parent == workspace.root / "solutions":
        settings = with_table(settings_file, output.name, imported.settings())
        if snippet.footer:
            notes.append("the footer now runs with the file; if it only holds tests, take it and the header out")
        if not workspace.has_challenge(output.parent.resolve().name):
            notes.append(f"there is no challenge {output.parent.resolve().name} yet; `golfbench new` makes one")
        if imported.language is None:
            notes.append(f"golfbench knows no language {snippet.language!r}, so none is named in {SOLUTION_SETTINGS}")
    options.write_output(output, snippet.code, code_page=imported.code_page)
    if settings:
        write(settings_file, settings)
    if as_json:
        terminal.say_json(_as_json(imported, notes))
        return
    also = f", and its settings to {settings_file}" if settings else ""
    terminal.say(visible(f"wrote {output}: {plural(imported.score, 'byte')}{also}"), *_lines(imported, notes))


def _texts(imported: Imported) -> dict[str, str]:
    keys = ("header", "footer", "input")
    return {key: getattr(imported.snippet, key).decode(errors="backslashreplace") for key in keys}


def _as_json(imported: Imported, notes: list[str]) -> dict[str, object]:
    snippet = imported.snippet
    return {
        "language": snippet.language,
        "known_as": imported.language.name if imported.language else None,
        "bytes": imported.score,
        "site_bytes": snippet.size_on_site,
        **_texts(imported),
        "args": snippet.args,
        "options": snippet.options,
        "notes": notes,
    }


def _lines(imported: Imported, notes: list[str]) -> list[str]:
    snippet = imported.snippet
    lists = {"args": snippet.args, "options": snippet.options}
    lines = field("language", [visible(snippet.language)])
    for label, text in (_texts(imported) | {key: repr(list(words)) for key, words in lists.items() if words}).items():
        lines += field(label, clipped(visible_lines(text.removesuffix("\n") or "(none)"), 20, 200))
    return lines + [line for note in notes for line in wrapped(f"note: {note}")]
