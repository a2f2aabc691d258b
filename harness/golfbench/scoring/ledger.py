"""`ledger.json`: what a fresh clone needs, beside the files, to write the same scoreboard."""

import base64
import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Self

from ..challenges.casefile import parse_json
from ..challenges.loaded import LoadedChallenge
from ..errors import InputError
from ..files import digest, is_utf8, locked, read_text, write
from ..judging.verdict import CaseCounts, Result, Verdict
from ..settings import FORMAT, Table, check_format, checked
from ..solutions.solution import SCHEMA, Solution, count_chars

NAME = "ledger.json"


@dataclass
class HistoryEntry:
    """A file at a size that it had not reached before. The code is kept, so that it can be judged again."""

    file: str
    date: str
    code: bytes
    settings: Table
    revoked: str = ""
    """Why it turned out to be wrong."""
    retired: bool = False
    """It was given up, though it still passed."""

    @property
    def language(self) -> str:
        return str(self.settings["language"])

    @property
    def stands(self) -> bool:
        return not self.revoked and not self.retired

    def score(self, metric: str) -> int:
        return count_chars(self.code) if metric == "chars" else len(self.code)

    def is_of(self, solution: Solution) -> bool:
        calling = {key: value for key, value in self.settings.items() if key not in ("cases", "timeout")}
        return self.code == solution.code and calling == solution.calling

    def written(self) -> Table:
        code = {"code": self.code.decode()} if is_utf8(self.code) else {"base64": base64.b64encode(self.code).decode()}
        state = {key: value for key in ("revoked", "retired") if (value := getattr(self, key))}
        return {"file": self.file, "date": self.date, "bytes": len(self.code), **state, **code, **self.settings}

    @classmethod
    def read(cls, entry: Table) -> Self:
        code = entry["code"].encode() if "code" in entry else base64.b64decode(entry["base64"])
        settings = checked({key: entry[key] for key in SCHEMA if key in entry}, SCHEMA, NAME)
        settings["language"] = entry["language"]
        return cls(entry["file"], entry["date"], code, settings, entry.get("revoked", ""), "retired" in entry)


@dataclass
class ChallengeRecords:
    """One challenge's part. All but the history holds only for one version of the challenge."""

    version: str
    history: list[HistoryEntry] = field(default_factory=list)
    exhaustive: dict[str, int] = field(default_factory=dict)
    verified: dict[str, Table] = field(default_factory=dict)
    """Passes in languages that another machine may lack."""
    minified: dict[str, int | None] = field(default_factory=dict)
    """None where the minifier's output fails."""

    def note(self, result: Result) -> None:
        key = result.solution.fingerprint
        if result.passed and result.counts.exhaustive:
            self.exhaustive[key] = result.counts.exhaustive
        elif result.verdict.disproves:
            self.exhaustive.pop(key, None)
            self.verified.pop(key, None)

    def keep_verified(self, result: Result) -> None:
        counts = {"stored": result.counts.stored, "generated": result.counts.generated}
        style = {"curried": result.solution.curried, "prints": result.solution.prints}
        self.verified[result.solution.fingerprint] = counts | style

    def as_verified(self, result: Result) -> Result:
        """A skipped file's earlier pass, if its bytes are unchanged."""
        earlier = self.verified.get(result.solution.fingerprint)
        if result.verdict is not Verdict.SKIPPED or not earlier:
            return result
        solution = replace(result.solution, curried=earlier["curried"], prints=earlier["prints"])
        return Result(solution, CaseCounts(stored=earlier["stored"], generated=earlier["generated"]))

    def records(self, language: str, metric: str) -> list[HistoryEntry]:
        """Each best that beat all those before it that still stand."""
        chain: list[HistoryEntry] = []
        for best in self.history:
            if (
                best.language == language
                and best.stands
                and (not chain or best.score(metric) < chain[-1].score(metric))
            ):
                chain.append(best)
        return chain


class Ledger:
    def __init__(self, root: Path) -> None:
        self.path = root / NAME
        self._pages: dict[str, ChallengeRecords] = {}
        if self.path.exists():
            document = parse_json(read_text(self.path), NAME)
            try:
                check_format(document["version"], NAME)
                for name, page in document["challenges"].items():
                    self._pages[name] = ChallengeRecords(
                        **{**page, "history": [HistoryEntry.read(best) for best in page["history"]]}
                    )
            except InputError:
                raise
            except (LookupError, TypeError, AttributeError, ValueError) as error:
                raise InputError(f"{NAME} is damaged ({error!r}); restore it from version control") from None

    def page(self, challenge: LoadedChallenge) -> ChallengeRecords:
        version = digest(challenge.version, challenge.venue.name)
        page = self._pages.setdefault(challenge.name, ChallengeRecords(version))
        if page.version != version:
            page = self._pages[challenge.name] = ChallengeRecords(version, page.history)
        return page

    def text(self) -> str:
        pages: dict[str, Any] = {
            name: {**vars(page), "history": [best.written() for best in page.history]}
            for name, page in sorted(self._pages.items())
        }
        return json.dumps({"version": FORMAT, "challenges": pages}, indent=1) + "\n"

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
