"""A folder with `golfbench.toml`: its settings, challenges and solutions."""

import os
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from .challenges.loaded import LoadedChallenge
from .challenges.loading import DECLARATION, declared_in
from .challenges.venues import VENUES
from .errors import BrokenChallenge, InputError, unknown
from .files import read_bytes
from .settings import Schema, Table, checked, read_toml
from .solutions import solution
from .solutions.forms import detect_form
from .solutions.languages import Languages
from .solutions.solution import Solution

MARKER = "golfbench.toml"
NOTES = "solutions.toml"
NOT_SOLUTIONS = (".md", ".toml", ".txt", ".json", "~", ".swp", ".bak", ".orig", ".tmp", ".pyc")
SCHEMA: Schema = {
    "venue": tuple(VENUES),
    **dict.fromkeys(["cases", "seed"], int),
    **dict.fromkeys(["budget", "timeout", "memory_mib", "output_kib"], float),
    "languages": dict,
}


class Settings(NamedTuple):
    venue: str = "se"
    cases: int = 1000
    seed: int = 0
    budget: float = 4
    timeout: float = 10
    memory_mib: float = 1024
    output_kib: float = 8192


class Overrides(NamedTuple):
    """What the command line says about the files that it names."""

    challenge: str | None = None
    language: str | None = None
    form: str | None = None


class Workspace:
    def __init__(self, root: Path) -> None:
        self.root = root
        marker = root / MARKER
        table = checked(read_toml(marker), SCHEMA, MARKER) if marker.exists() else {}
        self.languages = Languages(table.pop("languages", {}), MARKER)
        self.settings = Settings(**table)
        self._topics: dict[Path, list[LoadedChallenge]] = {}
        self._notes: dict[Path, dict[str, Table]] = {}

    @classmethod
    def around(cls, start: Path) -> "Workspace | None":
        start = start.resolve()
        return next((cls(folder) for folder in (start, *start.parents) if (folder / MARKER).is_file()), None)

    @classmethod
    def find(cls) -> "Workspace":
        if workspace := cls.around(Path.cwd()):
            return workspace
        raise InputError(f"no {MARKER} in this folder or above it; `golfbench init` starts a workspace")

    # Challenges

    @cached_property
    def topics(self) -> list[Path]:
        return sorted(path.parent for path in self.root.glob(f"reference/[!.]*/{DECLARATION}"))

    def challenges_in(self, topic: Path) -> list[LoadedChallenge]:
        if topic not in self._topics:
            self._topics[topic] = [
                LoadedChallenge(challenge, topic, self.settings.venue) for challenge in declared_in(topic)
            ]
        return self._topics[topic]

    def challenges(self) -> list[LoadedChallenge]:
        found: dict[str, LoadedChallenge] = {}
        for challenge in (challenge for topic in self.topics for challenge in self.challenges_in(topic)):
            if (first := found.setdefault(challenge.name, challenge)) is not challenge:
                raise BrokenChallenge(f"{first.folder.name} and {challenge.folder.name} both declare {challenge.name}")
        return list(found.values())

    def challenge(self, name: str) -> LoadedChallenge:
        """Topics named like the challenge are tried first, so that a large workspace is not loaded whole."""
        for length in range(len(name), 0, -1):
            topic = self.root / "reference" / name[:length]
            if "/" not in name and os.path.isfile(topic / DECLARATION):
                for challenge in self.challenges_in(topic):
                    if challenge.name == name:
                        return challenge
        challenges = {challenge.name: challenge for challenge in self.challenges()}
        if name not in challenges:
            raise unknown("challenge", name, challenges)
        return challenges[name]

    def challenge_of(self, path: Path, name: str | None = None) -> LoadedChallenge:
        if name:
            return self.challenge(name)
        path = path.parent.resolve() / path.name
        if path.parent.parent == self.root / "solutions":
            return self.challenge(path.parent.name)
        if path.parent == self.root / "generated":
            return self.challenge(path.stem)
        for challenge in self.challenges_in(path.parent) if path.parent in self.topics else []:
            if challenge.reference_file == path:
                return challenge
        raise InputError(f"{self.name_of(path)} is not in solutions/: say what it solves with --challenge NAME")

    def knows(self, path: Path, name: str | None) -> bool:
        """Whether a file has a challenge."""
        try:
            return bool(name or self.challenge_of(path))
        except InputError:
            return False

    # Solutions

    def name_of(self, path: Path) -> str:
        full = path.parent.resolve() / path.name
        return full.relative_to(self.root).as_posix() if full.is_relative_to(self.root) else str(path)

    def folder_of(self, challenge: LoadedChallenge) -> Path:
        return self.root / "solutions" / challenge.name

    def variants(self, challenge: LoadedChallenge) -> list[Solution]:
        return [self.load(path, challenge) for path in _golfed_files(self.folder_of(challenge))]

    def everything(self) -> list[Solution]:
        challenges = {challenge.name: challenge for challenge in self.challenges()}
        for folder in sorted(self.root.glob("solutions/*/")):
            if folder.name not in challenges and _golfed_files(folder):
                raise InputError(f"solutions/{folder.name}: {unknown('challenge', folder.name, challenges)}")
        return [variant for challenge in challenges.values() for variant in self.variants(challenge)]

    def select(self, targets: Sequence[str], overrides: Overrides) -> list[Solution]:
        """The solutions that some challenges, folders and files stand for."""
        found: list[Solution] = []
        for target in targets or [overrides.challenge or str(self.root)]:
            path = Path(target)
            if os.path.isfile(path):
                found.append(self.open(path, overrides))
            elif os.path.isdir(path) and path.resolve() in (self.root, self.root / "solutions"):
                found += self.everything()
            elif os.path.isdir(path) and ("/" in target or target == "."):
                found += [self.open(file, overrides) for file in _golfed_files(path)]
            elif "/" in target or self.languages.of_file(target).commands or target.endswith(".py"):
                raise InputError(f"cannot read {target}: No such file or directory")
            else:
                found += self.variants(self.challenge(target))
        return list({variant.name: variant for variant in found}.values())

    def open(self, path: Path, overrides: Overrides, code: bytes | None = None) -> Solution:
        code = read_bytes(path, solution.MAX_BYTES) if code is None else code
        return self.load(path, self.challenge_of(path, overrides.challenge), overrides, code)

    def load(
        self, path: Path, challenge: LoadedChallenge, overrides: Overrides | None = None, code: bytes | None = None
    ) -> Solution:
        table = dict(self._notes_in(path.parent.resolve()).get(path.name, {}))
        if path.resolve() == challenge.reference_file and not challenge.venue.requires_entry:
            table |= {
                "form": "function",
                "entry": getattr(challenge.declaration.reference, "__name__", challenge.entry),
            }
        for key in ("language", "form") if overrides else ():
            table |= {key: value} if (value := getattr(overrides, key)) else {}
        code = read_bytes(path, solution.MAX_BYTES) if code is None else code
        return replace(self.assemble(self.name_of(path), code, challenge, table), path=path)

    def assemble(self, name: str, code: bytes, challenge: LoadedChallenge, table: Table) -> Solution:
        """A solution from its code and its entry in solutions.toml."""
        table = {"entry": challenge.entry, "input": challenge.venue.input, "form": ""} | table
        try:
            named = table.pop("language", None)
            language = self.languages.named(named) if named else self.languages.of_file(name)
            made = Solution(name, code, challenge, language, **table)
            if made.shape and made.shape not in challenge.declaration.shapes:
                raise unknown("shape", made.shape, challenge.declaration.shapes)
            if made.form == "function" and not language.driver:
                raise InputError(f"{language.title} can only be run as a program; call it from a footer")
            detected = detect_form(made.source, language.driver, made.entry)
        except InputError as error:
            raise InputError(f"{name}: {error}") from None
        forms = challenge.venue.forms
        return replace(made, form=made.form or (detected if detected in forms else forms[0]))

    def _notes_in(self, folder: Path) -> dict[str, Table]:
        if folder not in self._notes:
            path = folder / NOTES
            self._notes[folder] = _read_notes(path, self.name_of(path)) if path.exists() else {}
        return self._notes[folder]


def _golfed_files(folder: Path) -> list[Path]:
    files = (path for path in sorted(folder.glob("[!.#]*")) if path.is_file())
    return [path for path in files if not path.name.lower().endswith(NOT_SOLUTIONS)]


def _read_notes(path: Path, place: str) -> dict[str, Table]:
    import difflib

    notes = {}
    for name, table in read_toml(path).items():
        if not isinstance(table, dict):
            raise InputError(f'{place}: {name} must stand under a file\'s name, such as ["short.py"]')
        # TOML reads an unquoted [short.py] as a table inside a table.
        nested = table and all(isinstance(inner, dict) for inner in table.values())
        for file, inner in ({f"{name}.{end}": table[end] for end in table} if nested else {name: table}).items():
            notes[file] = checked(inner, solution.SCHEMA, f'{place}, ["{file}"]')
    files = {file.name for file in _golfed_files(path.parent)}
    for name in notes.keys() - files:  # A deleted file's entry does no harm, but a misspelt one does.
        if near := difflib.get_close_matches(name, files - notes.keys(), n=1, cutoff=0.8):
            raise InputError(f"{place}: {unknown('file', name, near)}")
    return notes
