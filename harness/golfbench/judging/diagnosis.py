"""A fresh process has the last word on a miss: is it wrong, flaky, not reusable, or the fast path's doing?"""

from ..challenges.declaration import Case
from ..running.crew import Crew
from ..running.interrupts import result_of
from ..running.launch import Launch
from ..running.runner import Way
from .attempt import attempt
from .verdict import Miss, Verdict

RETRIES = 8
RETRY_SECONDS = 1.0
RETRY_SEEDS = 500


def diagnose(crew: Crew, launch: Launch, miss: Miss, history: list[Case], was_fresh: bool) -> Miss | None:
    """None means that only the fast path fails, so the solution must run fresh throughout."""
    assert miss.case
    is_function = launch.solution.form == "function"
    if miss.verdict is Verdict.TIMEOUT:
        # Not waited for twice; but state left by earlier calls can be ruled out quickly.
        hurried = launch._replace(limits=launch.limits._replace(timeout=launch.limits.timeout / 10))
        if is_function and history and not crew.call(attempt, hurried, [miss.case], Way(True)).miss:
            return _not_reusable(miss, history)
        return miss

    retries = min(RETRIES, int(RETRY_SECONDS / (miss.seconds + 1e-9))) if miss.depends_on_input else 0
    seeds = [miss.seed, *range(RETRY_SEEDS, RETRY_SEEDS + retries)]
    tasks = [crew.submit(attempt, launch, [miss.case], Way(True, seed, explain=True)) for seed in seeds]
    alone = [result_of(task).miss for task in tasks]
    failures = [failure for failure in alone if failure]
    if len(failures) == len(alone):
        return failures[0]
    if failures:
        return _flaky(miss, f"it failed {len(failures)} of {len(alone)} fresh runs of this input")

    way = Way(was_fresh, miss.seed, slice=1e9)
    replays = [crew.submit(attempt, launch, [*history, miss.case], way) for _ in range(3)]
    if any(not replay.miss or replay.passed != len(history) for replay in map(result_of, replays)):
        return _flaky(miss, "it passed when this input was run again")
    if is_function and history:
        return _not_reusable(miss, history)
    return _flaky(miss, "it passed when this input was run alone") if was_fresh else None


def _flaky(miss: Miss, evidence: str) -> Miss:
    reason = f"the verdict depends on the hash seed or on chance ({evidence}): {miss.reason}"
    return miss._replace(verdict=Verdict.FLAKY, reason=reason)


def _not_reusable(miss: Miss, history: list[Case]) -> Miss:
    calls = f"{len(history)} other call{'s' * (len(history) > 1)}"
    return miss._replace(verdict=Verdict.NOT_REUSABLE, reason=f"passes alone, but after {calls}: {miss.reason}")
