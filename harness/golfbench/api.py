"""What stands behind `golfbench.judge`."""

from os import PathLike
from pathlib import Path
from typing import Any

from .challenges.declaration import Challenge
from .challenges.loaded import LoadedChallenge
from .judging.check import Plan
from .judging.judge import Conditions, Judge
from .reports.as_json import result_json
from .workspace import Workspace


def judge_file(
    file: str | PathLike[str], challenge: Challenge | str | None, cases: int | None, seed: int
) -> dict[str, Any]:
    path = Path(file)
    workspace = Workspace.around(path.parent)
    if isinstance(challenge, Challenge):
        workspace = workspace or Workspace(Path.cwd())
        loaded = LoadedChallenge(challenge, None, workspace.settings.venue)
    else:
        workspace = workspace or Workspace.find()
        loaded = workspace.challenge_of(path, challenge)
    solution = workspace.load(path, loaded)
    plan = Plan.asked(workspace.settings, cases, seed=seed)
    # A program's challenges may differ from their files by now, so nothing is remembered about them.
    with Judge(workspace, Conditions(cache=False)) as judge:
        return result_json(judge.judge(solution, plan))
