"""Kept versions: the content of a file each time that it passed or was replaced, as plain files in the cache."""

import datetime
import json
import os
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, Self

from ..errors import InputError
from ..files import digest, read_bytes, write
from ..judging.cache import FOLDER, hide_from_git
from ..judging.verdict import Result
from ..solutions.score import score
from ..workspace import MARKER, Workspace

VERSIONS = Path(FOLDER, "versions-1")


class KeptVersion(NamedTuple):
    code: bytes
    when: str
    state: str  # `passed`; `scored` if it is from the ledger; `failed` if a later case broke it; or `replaced`.
    code_page: str = ""

    @property
    def id(self) -> str:
        return digest(self.code)[:7]

    @property
    def score(self) -> int:
        return score(self.code, "bytes", self.code_page)

    @property
    def passes(self) -> bool:
        """When it was last judged."""
        return self.state in ("passed", "scored")


class VersionFolder(NamedTuple):
    """A file has one for each challenge that it was judged for, and one for what was replaced."""

    path: Path
    file: str = ""  # From the folder that holds the cache.

    @classmethod
    def of_judged(cls, root: Path, file: str, challenge_name: str) -> Self:
        return cls(root / VERSIONS / digest(file, challenge_name), file)

    @classmethod
    def of_replaced(cls, root: Path, file: str) -> Self:
        return cls(root / VERSIONS / digest(file), file)

    @classmethod
    def at(cls, path: Path) -> Self:
        """The first release did not note whose folder it is."""
        owner = path / ".file"
        return cls(path, os.fsdecode(owner.read_bytes()) if owner.exists() else "")

    def versions(self, code_page: str = "") -> list[KeptVersion]:
        """Oldest first."""
        files = sorted((path.stat().st_mtime, path) for path in self.path.glob("[!.]*"))
        return [KeptVersion(path.read_bytes(), _minute(time), path.suffix[1:], code_page) for time, path in files]

    def digests(self) -> set[str]:
        """Those of its versions' code. No file is read."""
        return {path.stem for path in self.path.glob("[!.]*")}

    def keep(self, code: bytes, state: str, durable: bool = False) -> None:
        path = self._place(code, state)
        if not path.exists() or path.read_bytes() != code:
            self._create()
            write(path, code, durable=durable)

    def note(self, result: Result) -> None:
        with suppress(InputError, OSError):  # A read-only workspace still gets its verdict.
            if result.passed:
                self.clear_failure(result.solution.code)
                self.keep(result.solution.code, "passed")
            elif self._place(result.solution.code, "passed").exists():
                self._note_failure(result)

    def clear_failure(self, code: bytes) -> None:
        with suppress(OSError):
            self._place(code, "failed").replace(self._place(code, "passed"))

    def cause_file(self, code: bytes) -> Path:
        """It outlasts a later pass, which may only have missed the case."""
        return self.path / f".{digest(code)}.cause"

    def move_to(self, other: Self) -> None:
        with suppress(InputError, OSError):
            paths = list(self.path.iterdir())
            other._create()
            for path in paths:
                if path.name == ".file":
                    path.unlink()
                else:
                    path.replace(other.path / path.name)
            self.path.rmdir()

    def _note_failure(self, result: Result) -> None:
        from .causes import Cause, disproves  # `check` keeps versions, and should not wait for this import.

        code = result.solution.code
        if disproves(result):
            self._place(code, "passed").replace(self._place(code, "failed"))
            if cause := Cause.of(result):
                write(self.cause_file(code), json.dumps(cause._asdict()), durable=False)

    def _place(self, code: bytes, state: str) -> Path:
        return self.path / f"{digest(code)}.{state}"

    def _create(self) -> None:
        hide_from_git(self.path.parent.parent)
        if not (self.path / ".file").exists():
            write(self.path / ".file", os.fsencode(self.file), durable=False)


def _minute(time: float) -> str:
    return f"{datetime.datetime.fromtimestamp(time):%Y-%m-%d %H:%M}"


def update_kept_versions(workspace: Workspace, result: Result) -> None:
    if path := result.solution.path:
        VersionFolder.of_judged(workspace.root, workspace.name_of(path), result.solution.challenge.name).note(result)


def replaced_folders(path: Path) -> list[VersionFolder]:
    """Where the file's replaced content may be, whatever the current folder is. New content goes to the first."""
    path = path.resolve()
    roots = sorted(path.parents, key=lambda folder: not os.path.isfile(folder / MARKER))
    return [VersionFolder.of_replaced(root, path.relative_to(root).as_posix()) for root in roots]


def replace_file(path: Path, content: bytes, disposable: Collection[bytes] = ()) -> KeptVersion | None:
    """Write the file, and return what had to be kept of it. If that cannot be kept, nothing is written."""
    kept = None
    try:
        before = read_bytes(path) if path.is_file() else b""
        if before not in (b"", content, *disposable):
            replaced_folders(path)[0].keep(before, "replaced", durable=True)
            kept = KeptVersion(before, "", "replaced")
    except (InputError, OSError) as error:
        raise InputError(f"{path} is left as it was, because what it holds cannot be kept: {error}") from None
    write(path, content)
    return kept
