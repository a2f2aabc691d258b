"""The implementation of `golfbench.judge`."""

from os import PathLike
from pathlib import Path
from typing import Any

from .challenges.declaration import Challenge
from .judging.judge import Judge
from .judging.plan import JudgeOptions, Plan
from .reports.as_json import result_json
from .workspace import Workspace


def judge_file(
    file: str | PathLike[str], challenge: Challenge | str | None, cases: int | None, seed: int
) -> dict[str, Any]:
    path = Path(file)
    is_declared = isinstance(challenge, Challenge)
    with Workspace.around(path.parent) or (Workspace(Path.cwd()) if is_declared else Workspace.find()) as workspace:
        loaded = (
            workspace.load_declared(challenge)
            if isinstance(challenge, Challenge)
            else workspace.challenge_of(path, challenge)
        )
        solution = workspace.load(path, loaded)
        # The calling program may hold older copies of the modules that a challenge imports, so no pass is cached.
        with Judge(workspace, JudgeOptions(cache=False)) as judge:
            return result_json(judge.judge(solution, Plan.from_settings(workspace.settings, cases, seed=seed)))
