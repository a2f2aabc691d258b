"""How a file that was just saved compares with its last save, and with the golfer's best."""

from ..files import digest
from ..judging.cache import FOLDER, Cache
from ..judging.judge import Judge
from ..judging.plan import Plan
from ..judging.verdict import Result
from ..solutions.solution import Solution
from ..workspace import Workspace
from .ledger import Ledger
from .versions import KeptVersions


def note_save(workspace: Workspace, solution: Solution) -> int | None:
    """Returns the change in bytes since the last save, if there was one."""
    cache, key = Cache(workspace.root / FOLDER), digest(solution.name)
    before: int | None = cache.get("saves", key)
    cache.put("saves", key, solution.score())
    return None if before is None else solution.score() - before


def score_to_beat(judge: Judge, result: Result, plan: Plan) -> int | None:
    """The lowest among the file's other passing versions, the records and the other passing files in its language."""
    own, workspace = result.solution, judge.workspace
    kept = KeptVersions(workspace, own.path, own.challenge).in_cache() if own.path else []
    records = Ledger(workspace.root).records_of(own.challenge).records(own.language.name)
    scores = [version.score for version in kept if version.passes and version.code != own.code]
    scores += [record.score() for record in records if record.code != own.code or result.passed]
    rivals = [rival for rival in workspace.variants(own.challenge) if rival.language == own.language]
    for rival in sorted(rivals, key=Solution.score):
        would_be_lowest = rival.name != own.name and (not scores or rival.score() < min(scores))
        if would_be_lowest and judge.judge(rival, plan.verdict_only()).passed:
            return rival.score()
    return min(scores, default=None)
