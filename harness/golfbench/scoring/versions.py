"""Every version of a file that passed, as plain files in the cache."""

import datetime
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ..errors import InputError
from ..files import digest, write
from ..judging.cache import FOLDER
from ..judging.verdict import Result
from ..solutions.solution import Solution


class Version(NamedTuple):
    code: bytes
    when: str
    state: str
    """`passed`; `failed` if a later case broke it; `replaced` if a restore took its place; or `scored`."""

    @property
    def id(self) -> str:
        return digest(self.code)[:7]


class Versions:
    def __init__(self, root: Path, solution: Solution) -> None:
        self.folder = root / FOLDER / "versions-1" / digest(solution.name, solution.challenge.name)

    def note(self, result: Result) -> None:
        path = self.folder / digest(result.solution.code)
        with suppress(InputError, OSError):  # A read-only workspace still gets its verdict.
            if result.passed:
                self.keep(result.solution.code, "passed")
            elif result.verdict.disproves:
                path.with_suffix(".passed").rename(path.with_suffix(".failed"))

    def keep(self, code: bytes, state: str) -> None:
        path = self.folder / f"{digest(code)}.{state}"
        if not path.exists():
            write(path, code, durable=False)

    def all(self) -> list[Version]:
        """Oldest first."""
        files = sorted((path.stat().st_mtime, path) for path in self.folder.glob("[!.]*"))
        return [
            Version(path.read_bytes(), f"{datetime.datetime.fromtimestamp(time):%Y-%m-%d %H:%M}", path.suffix[1:])
            for time, path in files
        ]
