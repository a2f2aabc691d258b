"""Kept versions: the code of a file each time that it passed or was replaced, as plain files in the cache."""

import datetime
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ..challenges.loaded import LoadedChallenge
from ..errors import InputError
from ..files import digest, read_bytes, write
from ..judging.cache import FOLDER
from ..judging.verdict import Result
from ..solutions.score import score
from ..solutions.solution import MAX_BYTES
from ..workspace import Workspace


class KeptVersion(NamedTuple):
    code: bytes
    when: str
    state: str  # `passed`; `scored` if it is from the ledger; `failed` if a later case broke it; or `replaced`.

    @property
    def id(self) -> str:
        return digest(self.code)[:7]

    @property
    def score(self) -> int:
        return score(self.code)

    @property
    def passes(self) -> bool:
        return self.state in ("passed", "scored")


class KeptVersions:
    """Those of one file."""

    def __init__(self, workspace: Workspace, path: Path, challenge: LoadedChallenge) -> None:
        self._root, self._path, self._challenge = workspace.root, path, challenge
        self._name = workspace.name_of(path)
        self._folder = workspace.root / FOLDER / "versions-1" / digest(self._name, challenge.name)

    def note(self, result: Result) -> None:
        with suppress(InputError, OSError):  # A read-only workspace still gets its verdict.
            if result.passed:
                self._keep(result.solution.code, "passed")
            elif result.verdict.disproves:
                passed = self._folder / f"{digest(result.solution.code)}.passed"
                passed.rename(passed.with_suffix(".failed"))

    def keep_before_replacing(self) -> bytes:
        """Returns the file's present code, which is empty if there is no file."""
        code = read_bytes(self._path, MAX_BYTES) if self._path.is_file() else b""
        if code and all(version.code != code for version in self.in_cache()):
            self._keep(code, "replaced")
        return code

    def in_cache(self) -> list[KeptVersion]:
        """Oldest first."""
        files = sorted((path.stat().st_mtime, path) for path in self._folder.glob("[!.]*"))
        return [
            KeptVersion(path.read_bytes(), f"{datetime.datetime.fromtimestamp(time):%Y-%m-%d %H:%M}", path.suffix[1:])
            for time, path in files
        ]

    def all(self) -> list[KeptVersion]:
        """Those in the cache, and those in the ledger's history. Oldest first."""
        from .ledger import Ledger  # `check` keeps versions, and should not wait for this import.

        scored = [
            KeptVersion(entry.code, entry.date, "failed" if entry.revoked else "scored")
            for entry in Ledger(self._root).records_of(self._challenge).history
            if entry.file == self._name
        ]
        # Of the same code, the last one here is listed. "Replaced" says least about it, so that comes first.
        versions = sorted(scored + self.in_cache(), key=lambda version: version.state != "replaced")
        by_id = {version.id: version for version in versions}
        return sorted(by_id.values(), key=lambda version: version.when)

    def restore(self, which: str) -> KeptVersion:
        """`which` is an id, a byte count or `best`. Of several that fit, the newest is taken."""
        versions = self.all()
        passing = [version for version in reversed(versions) if version.passes]
        if which == "best":
            matches = sorted(passing, key=lambda version: version.score)
        else:
            matches = [v for v in versions if v.id == which] + [v for v in passing if str(v.score) == which]
        if not matches:
            raise InputError(f"{self._name} has no version {which!r}; `golfbench versions` lists them")
        self.keep_before_replacing()
        write(self._path, matches[0].code)
        return matches[0]

    def _keep(self, code: bytes, state: str) -> None:
        path = self._folder / f"{digest(code)}.{state}"
        if not path.exists():
            write(path, code, durable=False)


def update_kept_versions(workspace: Workspace, result: Result) -> None:
    if result.solution.path:
        KeptVersions(workspace, result.solution.path, result.solution.challenge).note(result)
