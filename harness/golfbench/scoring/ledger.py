"""`ledger.json`: what a fresh clone needs, beside the files, to write the same scoreboard."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Self

from ..challenges.loaded import LoadedChallenge
from ..files import digest, locked, read_text, write
from ..languages.table import Languages
from .ledger_text import NAME, Contents, read_ledger, write_ledger
from .records import ChallengeRecords


class Ledger:
    def __init__(self, root: Path, languages: Languages | None = None) -> None:
        """Only with `languages` are its entries counted in their code pages."""
        self.path, self._languages = root / NAME, languages
        self.contents = read_ledger(read_text(self.path)) if self.path.exists() else Contents()
        self._changed: set[str] = set()

    def records_of(self, challenge: LoadedChallenge) -> ChallengeRecords:
        """With the passes that hold for today's version of the challenge."""
        assert challenge.sources
        version = digest(challenge.version, challenge.venue.name)
        records = self.contents.challenges.setdefault(challenge.name, ChallengeRecords(version))
        # The first release left files outside the topic out of the version. What it stored still holds.
        if records.version == digest(challenge.sources.topic_version, challenge.venue.name):
            records.version = version
        if records.version != version:
            records.change_version(version)
            self._changed.add(challenge.name)
        if self._languages and not challenge.venue.text_only:
            for entry in records.history:
                entry.code_page = self._languages.code_page_of(entry.language)
        return records

    def has_changed(self, challenge: LoadedChallenge) -> bool:
        """Whether the ledger was written for another version of the challenge."""
        self.records_of(challenge)
        return challenge.name in self._changed

    @classmethod
    @contextmanager
    def editing(cls, root: Path, languages: Languages | None = None) -> Iterator[Self]:
        """Read, change and write as one step, whatever other runs do."""
        with locked(root):
            ledger = cls(root, languages)
            before = write_ledger(ledger.contents)
            yield ledger
            if (after := write_ledger(ledger.contents)) != before or ledger.contents.is_joined:
                write(ledger.path, after)
