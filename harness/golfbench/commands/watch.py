"""`check --watch`. Each run is a fork, so it sees edited challenges afresh and can be dropped at any moment."""

import os
import signal
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NoReturn

import watchfiles

from ..files import digest
from ..judging.cache import FOLDER, Cache
from ..judging.check import Plan
from ..judging.judge import Conditions, Judge
from ..judging.verdict import Result
from ..reports import terminal
from ..reports.as_json import result_json
from ..reports.results import plural, result_lines
from ..running.interrupts import fork, held, release
from ..scoring.ledger import Ledger
from ..scoring.versions import Versions
from ..workspace import MARKER, NOT_SOLUTIONS, NOTES, Overrides, Workspace
from . import guarded, options


@dataclass
class Watch:
    targets: Sequence[str]
    overrides: Overrides
    conditions: Conditions
    plan: Plan
    as_json: bool

    def __post_init__(self) -> None:
        self.root = Workspace.find().root
        self.files = {Path(target).resolve() for target in self.targets if os.path.isfile(target)}
        self.folders = {Path(target).resolve() for target in self.targets if os.path.isdir(target)}
        self.child = 0
        self.pending: set[Path] = set()

    def keep(self) -> int:
        """Until Ctrl-C."""
        self._start(set(), dry=True)
        if status := self._wait():
            return status
        terminal.warn("watching for saves; Ctrl-C stops")
        try:
            for saved in self._saves():
                self._start(self._drop() | saved)
        except KeyboardInterrupt:
            pass
        finally:
            self._drop()
        return 0

    def _saves(self) -> Iterator[set[Path]]:
        """Folders are watched one by one, which keeps out `.venv` and the cache; so a new one needs a new start."""
        while True:
            folders = self._watched()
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
                    if not number:  # The watcher is awake now, so no save can slip by.
                        yield {self.root / MARKER}
                    elif events:
                        yield {Path(path) for _, path in events}
                    elif number % 10 == 0 and self._watched() != folders:
                        break

    def _watched(self) -> dict[Path, int]:
        """Each folder with its inode, which tells it from one that has taken its place."""
        folders = {self.root, *self.root.glob("solutions/*/"), *self.root.glob("reference/*/"), *self.folders}
        inodes = {}
        for folder in folders | {file.parent for file in self.files}:
            with suppress(OSError):
                inodes[folder] = folder.stat().st_ino
        return inodes

    def _is_rule(self, path: Path) -> bool:
        is_challenge = path.is_relative_to(self.root / "reference") and path.suffix in (".py", ".json")
        return path.name in (MARKER, NOTES) or is_challenge

    def _matters(self, path: Path) -> bool:
        if path in self.files or path.name.startswith((".", "#")):
            return path in self.files
        is_nearby = path.parent in self.folders or path.parent.parent == self.root / "solutions"
        is_golfed = is_nearby and bool(path.suffix) and not path.name.lower().endswith(NOT_SOLUTIONS)
        return self._is_rule(path) or (is_golfed and (not self.targets or len(self.files) < len(self.targets)))

    def _start(self, saved: set[Path], dry: bool = False) -> None:
        def child() -> NoReturn:
            try:
                release()
                os._exit(guarded(lambda: self._check(saved, dry)))
            except Exception:
                import traceback

                traceback.print_exc()
                raise

        with held():  # Or Ctrl-C could leave a run that we never knew of.
            self.pending, self.child = saved, fork(child)

    def _wait(self) -> int:
        child, self.child = self.child, 0
        return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])

    def _drop(self) -> set[Path]:
        """End the run under way, and return the files that it did not get through."""
        if not self.child:
            return set()
        os.kill(self.child, signal.SIGTERM)
        return self.pending if self._wait() not in (0, 2) else set()

    def _check(self, saved: set[Path], dry: bool) -> None:
        workspace = Workspace(self.root)
        solutions = workspace.select(self.targets, self.overrides)
        if not any(map(self._is_rule, saved)):
            solutions = [solution for solution in solutions if solution.path and solution.path.resolve() in saved]
        if dry or not solutions:
            return
        with Judge(workspace, self.conditions, terminal.Progress()) as judge:
            for result in judge.judge_all(solutions, self.plan):
                Versions(self.root, result.solution).note(result)
                if self.as_json:
                    terminal.say_json({"results": [result_json(result)]})
                else:
                    terminal.say(*result_lines(result, options=options.override_words(self.overrides)))
                    terminal.say(f"  {self._since_last_save(result)}{self._gap(judge, result)}", "")

    def _since_last_save(self, result: Result) -> str:
        sizes, key = Cache(self.root / FOLDER), digest(result.solution.name)
        before = sizes.get("saves", key)
        sizes.put("saves", key, result.solution.size)
        return "" if before is None else f"{result.solution.size - before:+} since the last save; "

    def _gap(self, judge: Judge, result: Result) -> str:
        own = result.solution
        sizes = [
            len(version.code)
            for version in Versions(self.root, own).all()
            if version.state == "passed" and version.code != own.code
        ]
        sizes += [
            len(best.code)
            for best in Ledger(self.root).page(own.challenge).records(own.language.name, "bytes")
            if best.code != own.code or result.passed
        ]
        rivals = [
            rival
            for rival in judge.workspace.variants(own.challenge)
            if rival.language == own.language and rival.name != own.name
        ]
        for rival in sorted(rivals, key=lambda rival: rival.size):
            if (not sizes or rival.size < min(sizes)) and judge.judge(rival, self.plan._replace(shrink=0)).passed:
                sizes.append(rival.size)
        if not sizes:
            return "the best so far" if result.passed else "nothing has passed yet"
        gap = own.size - min(sizes)
        if gap < 0:
            return f"{'a new best' if result.passed else 'it would be the best'}, by {plural(-gap, 'byte')}"
        return f"{gap:+} to the best, {min(sizes)} bytes" if gap else "level with the best"
