"""The text of `ledger.json`.

Git merges by lines. So a history entry has one line, and a challenge's version shares one with all that is tied to it:
no merge can then mix two of them up, and each line says by itself where it belongs.
"""

import base64
import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from operator import index
from typing import Any

from ..challenges.casefile import parse_json
from ..challenges.conflicts import has_conflict, sides, with_commas_mended
from ..errors import InputError
from ..files import is_utf8
from ..judging.coverage import Coverage
from ..settings import FORMAT, Table, check_format, checked
from ..solutions.solution import SolutionSettings
from .causes import Cause
from .history import HistoryEntry, challenge_in, tidied
from .records import ChallengeRecords, Passes

NAME = "ledger.json"
ENTRY_START = '   {"file"'


@dataclass
class Contents:
    scored_with: dict[str, str] = field(default_factory=dict)
    """The versions of Python and Hypothesis with which the scoreboard was written, where they are known."""
    challenges: dict[str, ChallengeRecords] = field(default_factory=dict)
    gone: dict[str, str | None] = field(default_factory=dict)
    """Challenges and files that are no longer there, each with its new name, or None if it was deleted."""
    is_joined: bool = False
    """The text was what git made of two ledgers, and needs to be written anew."""

    def add(self, name: str, records: ChallengeRecords) -> None:
        if name in self.challenges:
            self.challenges[name].join(records)
        else:
            self.challenges[name] = records


def write_ledger(contents: Contents) -> str:
    challenges = sorted(contents.challenges.items())
    parts = [f' "version": {FORMAT}']
    if contents.scored_with:
        parts.append(f' "scored_with": {json.dumps(contents.scored_with)}')
    if contents.gone:
        parts.append(f' "gone": {json.dumps(contents.gone, sort_keys=True)}')
    if earlier := {name: [*map(_write_passes, own.earlier)] for name, own in challenges if own.earlier}:
        parts.append(f' "earlier": {json.dumps(earlier)}')
    parts.append(' "challenges": {\n' + _lines(_write_challenge(*pair) for pair in challenges) + " }")
    return "{\n" + _lines(parts) + "}\n"


def _lines(items: Iterable[str]) -> str:
    text = ",\n".join(items)
    return f"{text}\n" if text else ""


def _write_challenge(name: str, records: ChallengeRecords) -> str:
    head = json.dumps({**_write_passes(records.passes), "minified": records.minified, "history": []})
    entries = _lines(f"   {json.dumps(_write_entry(entry))}" for entry in records.history)
    return f"  {json.dumps(name)}: {head.removesuffix(']}')}\n{entries}  ]}}"


def _write_passes(passes: Passes) -> Table:
    table: Table = {"version": passes.version, "exhaustive": passes.exhaustive, "verified": passes.verified}
    if passes.partial:
        table["partial"] = {key: coverage._asdict() for key, coverage in sorted(passes.partial.items())}
    return table


def _write_entry(entry: HistoryEntry) -> Table:
    table: Table = {"file": entry.file, "date": entry.date, "bytes": entry.stored_score or entry.score()}
    if entry.revoked:
        table["revoked"] = entry.revoked
    if entry.retired:
        table["retired"] = True
    if is_utf8(entry.code):
        table["code"] = entry.code.decode()
    else:
        table["base64"] = base64.b64encode(entry.code).decode()
    table |= entry.settings.given()
    if entry.cause:
        table["cause"] = entry.cause._asdict()
    return table


def read_ledger(text: str) -> Contents:
    """All that is in the text, also if it holds the two sides of a merge."""
    contents = Contents(is_joined=has_conflict(text))
    try:
        for side in sides(text):
            _read_document(_parse(side, contents), contents)
        # A second merge can put a new entry into the base of a committed conflict, which is on neither side.
        lines = [line for line in text.split("\n") if line.startswith(ENTRY_START)] if has_conflict(text) else []
        entries = [parse_json(line.rstrip().removesuffix(","), NAME) for line in lines]
        for owner, records in _read_challenge("", {"history": entries}):
            contents.add(owner, records)
    except InputError:
        raise
    except (LookupError, TypeError, AttributeError, ValueError) as error:
        raise InputError(f"{NAME} is damaged ({error!r}); restore it from version control") from None
    for records in contents.challenges.values() if contents.is_joined else ():
        records.history = tidied(records.history)
    return contents


class _Object(dict[str, Any]):
    """A JSON object that keeps every value of a key that a merge has repeated."""

    def __init__(self, pairs: list[tuple[str, Any]]) -> None:
        super().__init__(pairs)
        self.pairs = pairs

    def all(self, key: str) -> list[Any]:
        return [value for name, value in self.pairs if name == key]


def _parse(text: str, contents: Contents) -> Any:
    place = f"{NAME}, one side of its merge conflict" if contents.is_joined else NAME
    try:
        return parse_json(text, place, objects=_Object)
    except InputError:
        for mend in with_commas_mended, _rebuilt:
            try:
                document = parse_json(mend(text), place, objects=_Object)
            except InputError:
                continue
            contents.is_joined = True
            return document
        raise


def _rebuilt(text: str) -> str:
    """The lines that hold something, inside new brackets. A text that is cut short is not accepted."""
    lines = [line.rstrip().removesuffix(",") for line in text.split("\n")]
    if "}" not in lines:
        return text
    parts, entries = [], []
    for line in lines:
        if line.startswith(ENTRY_START):
            entries.append(line)
        elif line.endswith('"history": ['):
            parts.append(f'"challenges": {{{line}]}}}}')
        elif not re.fullmatch(r'[\s{}\]]*| "challenges": {', line):
            parts.append(line)
    # Each entry is then moved to the challenge that its file names.
    parts.append(f'"challenges": {{"": {{"version": "", "history": [{",".join(entries)}]}}}}')
    return f"{{{','.join(parts)}}}"


def _read_document(document: _Object, contents: Contents) -> None:
    for version in document.all("version") or [document["version"]]:
        check_format(version, NAME)
    contents.scored_with = contents.scored_with or dict(document.get("scored_with", {}))
    for gone in document.all("gone"):
        for old, new in gone.items():
            contents.gone[old] = contents.gone.get(old) or (None if new is None else str(new))
    for challenges in document.all("challenges") or [document["challenges"]]:
        contents.is_joined |= len(challenges) < len(challenges.pairs)
        for name, table in challenges.pairs:
            for owner, records in _read_challenge(name, table):
                contents.is_joined |= owner != name
                contents.add(owner, records)
    for earlier in document.all("earlier"):
        for name, tables in earlier.items():
            contents.add(name, ChallengeRecords("", earlier=[Passes(**_with_partial(table)) for table in tables]))


def _read_challenge(name: str, table: Table) -> Iterator[tuple[str, ChallengeRecords]]:
    """A merge can put an entry under another challenge than that of its file."""
    histories: dict[str, list[HistoryEntry]] = {}
    for entry in map(_read_entry, table["history"]):
        histories.setdefault(challenge_in(entry.file) or name, []).append(entry)
    if name:
        yield name, ChallengeRecords(**{**_with_partial(table), "history": histories.pop(name, [])})
    for owner, history in histories.items():
        yield owner, ChallengeRecords("", history)


def _with_partial(table: Table) -> Table:
    return {**table, "partial": {key: _read_coverage(each) for key, each in table.get("partial", {}).items()}}


def _read_coverage(table: Table) -> Coverage:
    size, spans = index(table["size"]), [(index(start), index(stop)) for start, stop in table["spans"]]
    if not all(0 <= start < stop <= size for start, stop in spans):
        raise ValueError(f"the spans {spans} do not fit a domain of {size}")
    return Coverage(size, (), str(table["listing"])).with_spans(spans)


def _read_entry(table: Table) -> HistoryEntry:
    code = table["code"].encode() if "code" in table else base64.b64decode(table["base64"])
    keys = table.keys() & SolutionSettings._fields | {"language"}
    settings = SolutionSettings(**checked({key: table[key] for key in keys}, SolutionSettings, NAME))
    revoked = table.get("revoked", "")
    cause = Cause.read(table["cause"], f"{NAME}, the cause for {table['file']}") if "cause" in table else None
    cause = cause if revoked else None
    stored = table["bytes"] if type(table.get("bytes")) is int else None
    return HistoryEntry(table["file"], table["date"], code, settings, revoked, "retired" in table, cause, stored)
