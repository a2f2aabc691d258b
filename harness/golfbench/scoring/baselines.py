"""Baselines: the scores of a challenge's reference, and of what tools make of it."""

from contextlib import suppress

from ..challenges.loaded import LoadedChallenge
from ..errors import BrokenChallenge
from ..judging.judge import Judge
from ..judging.plan import Plan
from ..judging.verdict import Verdict
from ..solutions.score import score
from ..solutions.solution import Solution
from .minifiers import MINIFIERS, Minifier, NotInstalled
from .records import ChallengeRecords


def baselines(judge: Judge, plan: Plan, challenge: LoadedChallenge, records: ChallengeRecords) -> dict[str, int | None]:
    """None where a tool's output fails. The minifiers run only if `records` does not have their scores yet."""
    scores: dict[str, int | None] = {}
    if challenge.reference_file:
        reference = judge.workspace.load(challenge.reference_file, challenge)
        for name, minify in MINIFIERS.items():
            if name not in records.minified:
                with suppress(NotInstalled):
                    records.minified[name] = _minified_score(judge, plan, reference, minify)
        scores = {"reference": score(reference.code.replace(b"\r\n", b"\n")), **records.minified}
    if (path := judge.workspace.root / "generated" / f"{challenge.name}.py").exists():
        shortened = judge.workspace.load(path, challenge)
        scores["shorten"] = shortened.score() if judge.judge(shortened, plan).passed else None
    return scores


def _minified_score(judge: Judge, plan: Plan, reference: Solution, minify: Minifier) -> int | None:
    # A minifier may rename the function too, as long as it is still found as the last one in the file.
    for kept_name in None, reference.convention.entry:
        if code := minify(reference.code, kept_name):
            result = judge.judge(reference.with_code(code), plan)
            if result.failure is None:
                return score(code)
            if result.verdict is Verdict.BROKEN:
                raise BrokenChallenge(result.failure.reason)
    return None
