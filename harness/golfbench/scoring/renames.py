"""Carrying a history over to the new name of its challenge or file.

A name is that of a challenge, or a file's path from the workspace's root. Only a name that is gone can have been
renamed, so a copy starts a history of its own.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from difflib import SequenceMatcher
from pathlib import Path
from typing import NamedTuple

from ..challenges.loaded import LoadedChallenge
from ..errors import InputError, unknown
from ..files import digest
from ..solutions.solution import Solution
from ..workspace import Workspace
from .history import HistoryEntry, challenge_in
from .ledger import Ledger
from .ledger_text import Contents
from .records import ChallengeRecords
from .versions import VersionFolder

LEAST_RESEMBLANCE = 0.6  # The share of their bytes that an edited file and its earlier code have in common.
BYTES_COMPARED = 1000


class Rename(NamedTuple):
    old: str
    new: str


class Doubt(NamedTuple):
    """A name that is gone, and the new ones that it may have become."""

    old: str
    candidates: list[str]


class Renames:
    """It changes the ledger's contents in memory, and no file."""

    def __init__(
        self, root: Path, contents: Contents, files: Mapping[str, Sequence[Solution]], declared: Collection[str]
    ) -> None:
        """`files` has the files of each challenge that may take over a history. `declared` names all challenges."""
        self._root, self._contents, self._files, self._declared = root, contents, files, declared
        self._solutions = {solution.name: solution for solutions in files.values() for solution in solutions}
        self.done: list[Rename] = []
        for name in [name for name in contents.gone if self._exists(name)]:
            del contents.gone[name]

    def follow(self, told: Sequence[Rename] = (), deleted: Collection[str] = ()) -> None:
        """Carry over what the golfer has named, what another branch has renamed, and what the code shows."""
        for name in deleted:
            self._require_history(name)
            if self._exists(name):
                raise InputError(f"{name} is not deleted: it is still there")
            self._contents.gone[name] = None
        for rename in told:
            if not _is_file(rename.old):
                self._rename_as_told(rename)
        self._follow(self._gone_challenges, self._challenges_holding)
        moved = dict(self._with_files(self.done))  # A file's challenge may just have been renamed too.
        for old, new in told:
            if _is_file(old):
                self._rename_as_told(Rename(moved.get(old, old), new))
        self._follow(self._gone_files, self._files_holding)

    def doubts(self, passes: Callable[[Solution], bool]) -> list[Doubt]:
        """A file that does not pass never had a history, so it is not known to be new."""
        doubts = [Doubt(old, self._new_challenges(old)) for old in self._unexplained(self._gone_challenges())]
        for old in self._unexplained(self._gone_files()):
            doubts.append(Doubt(old, [solution.name for solution in self._new_files(old) if passes(solution)]))
        return [doubt for doubt in doubts if doubt.candidates]

    def note_deleted(self) -> list[str]:
        """Take what is still gone for deleted, so that it raises no doubt later. Its history stays."""
        names = self._unexplained([*self._gone_challenges(), *self._gone_files()])
        self._contents.gone |= dict.fromkeys(names)
        return names

    def move_kept_versions(self) -> None:
        """Also for the renames of earlier runs, which may have been in another clone."""
        earlier = [Rename(old, new) for old, new in self._contents.gone.items() if new]
        for old, new in self._with_files(earlier + self.done):
            for place in VersionFolder.of_replaced, _judged_folder:
                place(self._root, old).move_to(place(self._root, new))

    # What is gone, and what is new

    def _exists(self, name: str) -> bool:
        return (self._root / name).is_file() if _is_file(name) else name in self._declared

    def _history(self, name: str) -> list[HistoryEntry]:
        records = self._contents.challenges.get(challenge_in(name) or name)
        return [entry for entry in records.history if entry.file == name or not _is_file(name)] if records else []

    def _gone_challenges(self) -> list[str]:
        return [name for name in self._contents.challenges if not self._exists(name) and self._history(name)]

    def _gone_files(self) -> list[str]:
        names = dict.fromkeys(entry.file for name in self._declared for entry in self._history(name))
        return [name for name in names if _is_file(name) and not self._exists(name)]

    def _unexplained(self, names: list[str]) -> list[str]:
        """A file whose entries were all given up holds nothing that could be missed."""
        return [
            name
            for name in names
            if name not in self._contents.gone and any(not entry.retired for entry in self._history(name))
        ]

    def _new_challenges(self, old: str) -> list[str]:
        """`score` enters every challenge in the ledger, and `check --exhaustive` enters one with its passes."""
        known = self._contents.challenges
        empty = [name for name in self._files if not self._history(name)]
        new = [name for name in empty if name not in known or known[name].exhaustive or known[name].partial]
        return list(self._challenges_holding(old)) or new

    def _new_files(self, old: str) -> list[Solution]:
        """With similar code in its challenge, or with its code in another challenge, where that may be chance."""
        last, codes = self._history(old)[-1], self._codes(old)
        new = [solution for solution in self._solutions.values() if not self._history(solution.name)]
        similar = [each for each in new if each.challenge.name == challenge_in(old) and _resembles(each, last)]
        return [solution for solution in new if digest(solution.code) in codes] or similar

    # What the code shows

    def _codes(self, file: str) -> set[str]:
        """The digests of all that the file is known to have held."""
        kept = _judged_folder(self._root, file).digests()
        return kept | {digest(code) for entry in self._history(file) for code in (entry.code, entry.source)}

    def _challenges_holding(self, old: str) -> dict[str, int]:
        """Those with no history that hold its code, each with the weight of that evidence."""
        if old in self._contents.gone:  # It was deleted at an earlier run, so equal code is chance.
            return {}
        codes = {file: self._codes(file) for file in {entry.file for entry in self._history(old)}}
        weights: dict[str, int] = defaultdict(int)
        for name, solutions in self._files.items():
            for solution in [] if self._history(name) else solutions:
                code = digest(solution.code)
                if holders := [_last_part(file) for file in codes if code in codes[file]]:
                    weights[name] += 2 if _last_part(solution.name) in holders else 1
        return weights

    def _files_holding(self, old: str) -> dict[str, int]:
        """Those in its challenge that hold its code, and have not been scored with it. Its last code weighs most."""
        codes, history = self._codes(old), self._history(old)
        return {
            solution.name: 2 if solution.code == history[-1].code else 1
            for solution in self._files.get(challenge_in(old), [])
            if digest(solution.code) in codes
            and (old not in self._contents.gone or not self._history(solution.name))
            and all(entry.code != solution.code for entry in self._history(solution.name))
        }

    def _follow(self, gone: Callable[[], list[str]], holding: Callable[[str], dict[str, int]]) -> None:
        for old in gone():  # A merge has brought the old name back.
            if new := self._contents.gone.get(old):
                self._rename(old, new)
        weights = {(old, new): weight for old in gone() for new, weight in holding(old).items()}
        for (old, new), weight in weights.items():
            rivals = [other for pair, other in weights.items() if (pair[0] == old) != (pair[1] == new)]
            if weight > max(rivals, default=0):
                self._rename(old, new)

    # Renaming

    def _require_history(self, name: str) -> None:
        if not self._history(name):
            files = {entry.file for records in self._contents.challenges.values() for entry in records.history}
            known = files if _is_file(name) else {challenge_in(file) for file in files}
            raise InputError(f"the ledger has no history of {name}: {unknown('name', name, known)}")

    def _rename_as_told(self, rename: Rename) -> None:
        self._require_history(rename.old)
        known = self._solutions if _is_file(rename.old) else self._files
        if rename.new not in known:
            raise unknown("file" if _is_file(rename.old) else "challenge", rename.new, known)
        if rename.old != rename.new:
            self._rename(*rename)

    def _rename(self, old: str, new: str) -> None:
        contents = self._contents
        if _is_file(old):
            moved, records = ChallengeRecords("", self._history(old)), contents.challenges[challenge_in(old)]
            records.history = [entry for entry in records.history if entry.file != old]
        else:
            moved = contents.challenges.pop(old)
        for entry in moved.history:
            entry.file = _renamed(entry.file, old, new)
        contents.add(challenge_in(new) or new, moved)
        contents.gone = {
            _renamed(name, old, new): target and _renamed(target, old, new)
            for name, target in contents.gone.items()
            if name != old
        }
        if not self._exists(old):
            contents.gone[old] = new
        self.done.append(Rename(old, new))

    def _with_files(self, renames: Sequence[Rename]) -> Iterator[Rename]:
        """Each as the renames of files that it amounts to. Those of challenges come first."""
        for old, new in sorted(renames, key=lambda rename: _is_file(rename.old)):
            if _is_file(old):
                yield Rename(old, new)
                continue
            files = {entry.file for entry in self._history(new)} | {each.name for each in self._files.get(new, [])}
            files |= {name for name in self._contents.gone if challenge_in(name) == new}
            yield from (Rename(_renamed(file, new, old), file) for file in files)


def _resembles(solution: Solution, entry: HistoryEntry) -> bool:
    then = entry.code if solution.packed else entry.source
    matcher = SequenceMatcher(None, solution.code[:BYTES_COMPARED], then[:BYTES_COMPARED], autojunk=False)
    return solution.language.name == entry.language and matcher.ratio() >= LEAST_RESEMBLANCE


def _is_file(name: str) -> bool:
    return "/" in name


def _last_part(file: str) -> str:
    return file.rpartition("/")[2]


def _renamed(name: str, old: str, new: str) -> str:
    if name == old:
        return new
    return f"solutions/{new}/{_last_part(name)}" if challenge_in(name) == old else name


def _judged_folder(root: Path, file: str) -> VersionFolder:
    return VersionFolder.of_judged(root, file, challenge_in(file))


def current_records(workspace: Workspace, challenge: LoadedChallenge) -> ChallengeRecords:
    """For a command that only reads: with the renames that the next `score` will follow. It loads no other topic."""
    ledger = Ledger(workspace.root, workspace.languages)
    declared = {challenge.name, *(folder.name for folder in workspace.root.glob("solutions/*/"))}
    with suppress(InputError):  # Another file of the challenge cannot be read.
        Renames(workspace.root, ledger.contents, {challenge.name: workspace.variants(challenge)}, declared).follow()
    return ledger.records_of(challenge)
