"""Waiting for the saves that could change a verdict."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

import watchfiles

from .challenges.loaded import LoadedChallenge
from .challenges.sources import is_source
from .files import digest
from .judging.cache import FOLDER, Cache
from .solutions.solution import Solution
from .workspace import MARKER, SOLUTION_SETTINGS, may_be_golfed


class Saves:
    def __init__(self, root: Path, targets: Sequence[str], challenge_name: str | None) -> None:
        self._root = root
        self._files = {Path(target).resolve() for target in targets if os.path.isfile(target)}
        self._folders = {Path(target).resolve() for target in targets if os.path.isdir(target)}
        self._has_only_files = bool(targets) and len(self._files) == len(targets)
        self._challenge_files: set[Path] = set()
        self._cache, self._key = Cache(root / FOLDER), digest(os.getcwd(), list(targets), challenge_name)

    def note_challenges(self, challenges: Iterable[LoadedChallenge]) -> None:
        """Their files may lie anywhere. Only a forked run loads challenges, so the list goes through the cache."""
        # A run that writes a log would otherwise restart itself.
        paths = [path for challenge in challenges for path in challenge.files if path.suffix != ".log"]
        self._cache.put("watched", self._key, [str(path.resolve()) for path in paths])

    def __iter__(self) -> Iterator[set[Path]]:
        """The files of each save. It starts with golfbench.toml, so that everything is checked once."""
        # Folders are watched one by one, which keeps out `.venv` and the cache. So a new folder needs a new watcher.
        while True:
            folders = self._folders_to_watch()
            with suppress(FileNotFoundError):
                changes = watchfiles.watch(
                    *folders,
                    watch_filter=lambda change, path: self._matters(Path(path)),
                    recursive=False,
                    step=15,
                    debounce=300,
                    rust_timeout=50,
                    yield_on_timeout=True,
                )
                for number, events in enumerate(changes):
                    if not number:  # Only now is the watcher running, so that no save is missed.
                        yield {self._root / MARKER}
                    elif events:
                        yield {Path(path) for _, path in events}
                    elif number % 10 == 0 and self._folders_to_watch() != folders:
                        break

    def affects(self, solution: Solution, saved: set[Path]) -> bool:
        return any(map(self.affects_all, saved)) or bool(solution.path and solution.path.resolve() in saved)

    def affects_all(self, path: Path) -> bool:
        """Whether a file is part of a challenge or of the settings."""
        # A challenge that cannot be loaded has no list of files, so any of these may be the one that mends it.
        may_be_source = path.is_relative_to(self._root / "reference") and path.suffix in (".py", ".json")
        is_hidden = path.name.startswith((".", "#"))
        return (
            path.name in (MARKER, SOLUTION_SETTINGS)
            or path in self._challenge_files
            or (may_be_source and not is_hidden)
        )

    def _matters(self, path: Path) -> bool:
        if path in self._files or self.affects_all(path):
            return True
        is_nearby = path.parent in self._folders or path.parent.parent == self._root / "solutions"
        return is_nearby and bool(path.suffix) and may_be_golfed(path) and not self._has_only_files

    def _folders_to_watch(self) -> dict[Path, int]:
        """Each with its inode, which tells it from another that has taken its place."""
        self._challenge_files = set(map(Path, self._cache.get("watched", self._key) or self._challenge_files))
        folders = {self._root, *self._root.glob("solutions/*/"), *self._folders}
        folders |= {file.parent for file in self._files | self._challenge_files}
        for folder, subfolders, _ in os.walk(self._root / "reference"):
            subfolders[:] = [name for name in subfolders if is_source(Path(name))]
            folders.add(Path(folder))
        inodes = {}
        for path in folders:
            with suppress(OSError):
                inodes[path] = path.stat().st_ino
        return inodes
