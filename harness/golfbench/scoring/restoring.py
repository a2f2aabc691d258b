"""All the versions of one file, from the cache and the ledger, and which of them pass today."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from ..challenges.casefile import parse_json
from ..challenges.loaded import LoadedChallenge
from ..errors import BrokenChallenge, InputError
from ..files import digest, read_bytes, read_text
from ..judging.judge import Judge
from ..judging.plan import Plan
from ..judging.verdict import Failure, Result, Verdict
from ..solutions.solution import MAX_BYTES
from ..workspace import NO_OVERRIDES, Overrides, Workspace
from .causes import Cause
from .history import HistoryEntry
from .records import ChallengeRecords
from .rejudging import still_holds
from .renames import current_records
from .versions import VERSIONS, KeptVersion, VersionFolder, replaced_folders


def workspace_for(path: Path, overrides: Overrides) -> Workspace | None:
    """The file's own, unless a challenge of the current folder's is named."""
    starts = [Path.cwd(), path.parent] if overrides.challenge else [path.parent, Path.cwd()]
    return Workspace.around(starts[0]) or Workspace.around(starts[1])


class FileVersions:
    """The file need not exist, have a challenge or be in a workspace."""

    def __init__(
        self,
        path: Path,
        workspace: Workspace | None,
        challenge: LoadedChallenge | None,
        overrides: Overrides = NO_OVERRIDES,
    ) -> None:
        self._path, self._workspace, self.challenge, self._overrides = path, workspace, challenge, overrides
        self.name = workspace.name_of(path) if workspace else str(path)
        self.present = read_bytes(path) if path.is_file() else b""

    @cached_property
    def records(self) -> ChallengeRecords:
        if self._workspace and self.challenge:
            return current_records(self._workspace, self.challenge)
        return ChallengeRecords("")

    @cached_property
    def _code_page(self) -> str:
        with suppress(InputError):  # Settings that cannot be read must not keep a version from being restored.
            if self._workspace and self.challenge:
                return self._workspace.load(self._path, self.challenge, self._overrides, b"").code_page
            if self._workspace:
                return self._workspace.languages.of_file(self.name).code_page
        return ""

    def all(self) -> list[KeptVersion]:
        """Oldest first."""
        versions = [
            KeptVersion(entry.code, entry.date, "failed" if entry.revoked else "scored", self._code_page)
            for entry in self._entries
        ]
        # Its own folders come last, because they have the latest verdicts.
        versions += [version for folder in self._folders for version in folder.versions(self._code_page)]
        # Of the same code, the last one here is listed. "Replaced" says least about it, so that comes first.
        by_id = {version.id: version for version in sorted(versions, key=lambda version: version.state != "replaced")}
        return sorted(by_id.values(), key=lambda version: version.when)

    def find(self, which: str) -> KeptVersion:
        """By its id or its byte count. Of several that fit, the newest that has passed is taken."""
        newest_first = self.all()[::-1]
        versions = sorted(newest_first, key=lambda version: not version.passes)
        matches = [v for v in versions if v.id == which] + [v for v in versions if str(v.score) == which]
        if not matches:
            raise InputError(f"{self.name} has no version {which!r}; `golfbench versions` lists them")
        return matches[0]

    def best(self, judge: Judge) -> tuple[KeptVersion | None, list[tuple[KeptVersion, Result]]]:
        """The shortest that passes today, which may be the present code, and all that were judged to find it."""
        versions = self.all()[::-1]  # Of equal scores, the newest is taken.
        if self.present and all(version.code != self.present for version in versions):
            versions.append(KeptVersion(self.present, "", "replaced", self._code_page))
        judged = []
        for version in sorted(versions, key=lambda version: version.score):
            if result := self.judge_as_check_would(judge, version):
                if result.failure and result.verdict is Verdict.BROKEN:
                    raise BrokenChallenge(result.failure.reason)
                judged.append((version, result))
                if result.passed or (result.verdict is Verdict.SKIPPED and version.passes):
                    return version, judged
        return None, judged

    def judge_as_check_would(self, judge: Judge, version: KeptVersion) -> Result | None:
        """The verdict is noted in the cache. None if it cannot be a solution."""
        assert self.challenge
        plan = Plan.from_settings(judge.workspace.settings).verdict_only()
        result = self.judge(judge, plan, version)
        # Only now as the file, with its remembered case: a failure on any other case would overwrite that one.
        if result and result.passed:
            result = judge.judge(result.solution._replace(path=self._path), plan)
        if result and judge.cache.folder:
            VersionFolder.of_judged(judge.workspace.root, self.name, self.challenge.name).note(result)
        return result

    def judge(self, judge: Judge, plan: Plan, version: KeptVersion) -> Result | None:
        """Under the file's settings, and also on any case that once disproved it. None if it cannot be a solution."""
        assert self.challenge
        if version.score > MAX_BYTES:
            return None
        solution = judge.workspace.load(self._path, self.challenge, self._overrides, version.code)
        result = judge.judge(solution._replace(path=None), plan)
        for cause in self._causes(version.code) if result.passed else ():
            if still_holds(judge, cause, result.solution):
                verdict = Verdict.WRONG if cause.is_repeatable else Verdict.FLAKY
                return result._replace(failure=Failure(verdict, f"it fails on {cause}"))
        return result

    def _causes(self, code: bytes) -> set[Cause]:
        causes = {entry.cause for entry in self.records.history if entry.code == code and entry.cause}
        for path in (folder.cause_file(code) for folder in self._folders):
            with suppress(InputError, TypeError):
                causes.add(Cause.read(parse_json(read_text(path), str(path)), str(path)))
        return causes

    @cached_property
    def _entries(self) -> list[HistoryEntry]:
        return [entry for entry in self.records.history if entry.file == self.name]

    @cached_property
    def _folders(self) -> list[VersionFolder]:
        own = replaced_folders(self._path)
        if not self._workspace:
            return own
        names = [self.challenge.name] if self.challenge else _challenge_names(self._workspace)
        own += [VersionFolder.of_judged(self._workspace.root, self.name, name) for name in names]
        return [*self._under_earlier_names(self._workspace, own), *own] if self.challenge else own

    def _under_earlier_names(self, workspace: Workspace, own: list[VersionFolder]) -> Iterator[VersionFolder]:
        """The folders of files that are gone, and that once held code which this one has held."""
        root = workspace.root
        held = {digest(code) for code in [self.present, *(entry.code for entry in self._entries)]}
        held.update(*(folder.digests() for folder in own))
        sharing = {path.parent for path in (root / VERSIONS).glob("*/[!.]*") if path.stem in held}
        for folder in map(VersionFolder.at, sorted(sharing - {folder.path for folder in own})):
            if folder.file and not (root / folder.file).exists():
                yield from (VersionFolder.of_replaced(root, folder.file), folder)
            elif not folder.file and folder.path not in _folders_of_present_files(workspace):
                yield folder


def _challenge_names(workspace: Workspace) -> list[str]:
    with suppress(BrokenChallenge, InputError):
        return list(workspace.topics_by_challenge())
    return [topic.name for topic in workspace.topics]


def _folders_of_present_files(workspace: Workspace) -> set[Path]:
    files = workspace.root.glob("solutions/*/*")
    return {VersionFolder.of_judged(workspace.root, workspace.name_of(path), path.parent.name).path for path in files}
