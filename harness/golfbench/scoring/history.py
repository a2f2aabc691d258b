"""A history entry, and the rule by which two histories are joined."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from ..errors import InputError
from ..judging.verdict import Result
from ..languages.unpacking import unpack
from ..solutions.score import score
from ..solutions.solution import Solution, SolutionSettings
from .causes import Cause, disproves


@dataclass
class HistoryEntry:
    """A file at a score that it had not reached before. The code is kept, so that it can be judged again."""

    file: str
    date: str
    code: bytes
    settings: SolutionSettings
    revoked: str = ""  # Why it turned out to be wrong.
    retired: bool = False  # It was given up, though it still passed.
    cause: Cause | None = None  # Of the revocation. The first release stored none.
    # As the ledger has it. It stays, though the language may have got a code page since.
    stored_score: int | None = field(default=None, compare=False)
    code_page: str = ""  # The one in which its language is counted today, so that old and new entries compare.

    @property
    def language(self) -> str:
        return self.settings.language

    @property
    def stands(self) -> bool:
        return not self.revoked and not self.retired

    @property
    def fingerprint(self) -> str:
        return self.settings.fingerprint(self.code)

    @property
    def source(self) -> bytes:
        """What its file held, if a packed form was entered for that."""
        with suppress(InputError):
            return unpack(self.code) or self.code
        return self.code

    def score(self, metric: str = "bytes") -> int:
        return score(self.code, metric, self.code_page)

    def is_of(self, solution: Solution) -> bool:
        return self.code == solution.code and self.fingerprint == solution.fingerprint

    def revoke_if_disproved(self, result: Result) -> None:
        if result.failure and disproves(result):
            self.revoked = f"{result.verdict}: {result.failure.reason}"[:200]
            self.cause = Cause.of(result)


def challenge_in(file: str) -> str:
    """The challenge that a name such as `solutions/NAME/a.py` implies, or nothing."""
    parts = file.split("/")
    return parts[1] if len(parts) == 3 and parts[0] == "solutions" else ""


def joined(one: Sequence[HistoryEntry], other: Sequence[HistoryEntry]) -> list[HistoryEntry]:
    """Each keeps its order. Between the two, the earlier entry comes first, and within a day the longer one.

    An entry that both have takes the earlier date, and is revoked or retired if it is so in either.
    """
    queues = _by_identity(one), _by_identity(other)
    history = []
    while heads := [next(iter(queue.items())) for queue in queues if queue]:
        identity, entry = min(heads, key=lambda head: (head[1].date, -head[1].score()))
        for same in [queue.pop(identity) for queue in queues if identity in queue]:
            _absorb(entry, same)
        history.append(entry)
    return history


def tidied(history: Sequence[HistoryEntry]) -> list[HistoryEntry]:
    """By date, and without the repeats that a merge left. Code that was entered anew on a later day is no repeat."""
    kept: list[HistoryEntry] = []
    latest: dict[tuple[str, str], HistoryEntry] = {}
    for entry in sorted(history, key=lambda entry: entry.date):
        same = latest.get((entry.file, entry.fingerprint))
        if same and not (same.revoked and not same.cause and entry.stands and entry.date > same.date):
            _absorb(same, entry)
        else:
            kept.append(entry)
            latest[entry.file, entry.fingerprint] = entry
    return kept


def _absorb(entry: HistoryEntry, same: HistoryEntry) -> None:
    entry.date, entry.retired = min(entry.date, same.date), entry.retired or same.retired
    if same.revoked and not entry.cause:
        entry.revoked, entry.cause = same.revoked, same.cause


def _by_identity(history: Sequence[HistoryEntry]) -> dict[tuple[str, str, int], HistoryEntry]:
    """The first release entered revoked code anew if it passed later, so repeats are numbered."""
    repeats: Counter[tuple[str, str]] = Counter()
    entries = {}
    for entry in history:
        key = entry.file, entry.fingerprint
        repeats[key] += 1
        entries[*key, repeats[key]] = entry
    return entries
