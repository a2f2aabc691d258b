"""`ledger.json`: what a fresh clone needs, beside the files, to write the same scoreboard."""

import base64
import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Self

from ..challenges.casefile import parse_json
from ..challenges.loaded import LoadedChallenge
from ..errors import InputError
from ..files import digest, is_utf8, locked, read_text, write
from ..judging.verdict import Result
from ..settings import FORMAT, Table, check_format, checked
from ..solutions.solution import SolutionSettings
from .records import ChallengeRecords, HistoryEntry

NAME = "ledger.json"


class Ledger:
    def __init__(self, root: Path) -> None:
        self.path = root / NAME
        self.scored_with: dict[str, str] = {}
        """The versions of Python and Hypothesis with which the scoreboard was written, where they are known."""
        self._challenges: dict[str, ChallengeRecords] = {}
        if self.path.exists():
            document = parse_json(read_text(self.path), NAME)
            try:
                check_format(document["version"], NAME)
                self.scored_with = dict(document.get("scored_with", {}))
                for name, table in document["challenges"].items():
                    history = [_read_entry(entry) for entry in table["history"]]
                    self._challenges[name] = ChallengeRecords(**{**table, "history": history})
            except InputError:
                raise
            except (LookupError, TypeError, AttributeError, ValueError) as error:
                raise InputError(f"{NAME} is damaged ({error!r}); restore it from version control") from None

    def records_of(self, challenge: LoadedChallenge) -> ChallengeRecords:
        """If the challenge has changed, only its history is left."""
        assert challenge.sources
        version = digest(challenge.version, challenge.venue.name)
        records = self._challenges.setdefault(challenge.name, ChallengeRecords(version))
        # The first release left files outside the topic out of the version. What it stored still holds.
        if records.version == digest(challenge.sources.topic_version, challenge.venue.name):
            records.version = version
        if records.version != version:
            records = self._challenges[challenge.name] = ChallengeRecords(version, records.history)
        return records

    def text(self) -> str:
        document: Table = {"version": FORMAT}
        if self.scored_with:
            document["scored_with"] = self.scored_with
        document["challenges"] = {
            name: {**vars(records), "history": [_write_entry(entry) for entry in records.history]}
            for name, records in sorted(self._challenges.items())
        }
        return json.dumps(document, indent=1) + "\n"

    @classmethod
    @contextmanager
    def editing(cls, root: Path) -> Iterator[Self]:
        """Read, change and write as one step, whatever other runs do."""
        with locked(root):
            ledger = cls(root)
            before = ledger.text()
            yield ledger
            if (after := ledger.text()) != before:
                write(ledger.path, after)


def enter_exhaustive_result(root: Path, result: Result) -> bool:
    """False if the challenge has no finite domain. Only a file in `solutions/` belongs in the ledger."""
    challenge = result.solution.challenge
    if challenge.declaration.domain and result.solution.name.startswith("solutions/"):
        with Ledger.editing(root) as ledger:
            ledger.records_of(challenge).note_exhaustive(result)
    return challenge.declaration.domain is not None


def _read_entry(table: Table) -> HistoryEntry:
    code = table["code"].encode() if "code" in table else base64.b64decode(table["base64"])
    keys = table.keys() & SolutionSettings._fields | {"language"}
    settings = SolutionSettings(**checked({key: table[key] for key in keys}, SolutionSettings, NAME))
    return HistoryEntry(table["file"], table["date"], code, settings, table.get("revoked", ""), "retired" in table)


def _write_entry(entry: HistoryEntry) -> Table:
    table: Table = {"file": entry.file, "date": entry.date, "bytes": entry.score()}
    if entry.revoked:
        table["revoked"] = entry.revoked
    if entry.retired:
        table["retired"] = True
    if is_utf8(entry.code):
        table["code"] = entry.code.decode()
    else:
        table["base64"] = base64.b64encode(entry.code).decode()
    return table | entry.settings.given()
