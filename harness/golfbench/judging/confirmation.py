"""A fresh process has the last word on a failure: is it wrong, flaky, not reusable, or the fast path's doing?"""

from ..challenges.declaration import Case
from ..running.executable import Executable
from ..running.interrupts import result_of
from ..running.pool import WorkerPool
from ..running.runner import RunOptions
from .batch import run_batch
from .verdict import Failure, Verdict

RETRIES = 8
RETRY_SECONDS = 1.0
RETRY_SEEDS = 500


def diagnose(
    pool: WorkerPool, executable: Executable, failure: Failure, history: list[Case], was_fresh: bool
) -> Failure | None:
    """None means that only the fast path fails, so the solution must run fresh throughout."""
    assert failure.case
    is_function = executable.solution.form == "function"
    if failure.verdict is Verdict.TIMEOUT:
        # Not waited for twice; but state left by earlier calls can be ruled out quickly.
        hurried = executable._replace(limits=executable.limits._replace(timeout=executable.limits.timeout / 10))
        if is_function and history and not pool.call(run_batch, hurried, [failure.case], RunOptions(True)).failure:
            return _not_reusable(failure, history)
        return failure

    retries = min(RETRIES, int(RETRY_SECONDS / (failure.seconds + 1e-9))) if failure.depends_on_input else 0
    seeds = [failure.seed, *range(RETRY_SEEDS, RETRY_SEEDS + retries)]
    tasks = [pool.submit(run_batch, executable, [failure.case], RunOptions(True, seed, explain=True)) for seed in seeds]
    alone = [result_of(task).failure for task in tasks]
    failures = [failure for failure in alone if failure]
    if len(failures) == len(alone):
        return failures[0]
    if failures:
        return _flaky(failure, f"it failed {len(failures)} of {len(alone)} fresh runs of this input")

    options = RunOptions(was_fresh, failure.seed, slice=1e9)
    replays = [pool.submit(run_batch, executable, [*history, failure.case], options) for _ in range(3)]
    if any(not replay.failure or replay.passed != len(history) for replay in map(result_of, replays)):
        return _flaky(failure, "it passed when this input was run again")
    if is_function and history:
        return _not_reusable(failure, history)
    return _flaky(failure, "it passed when this input was run alone") if was_fresh else None


def _flaky(failure: Failure, evidence: str) -> Failure:
    reason = f"the verdict depends on the hash seed or on chance ({evidence}): {failure.reason}"
    return failure._replace(verdict=Verdict.FLAKY, reason=reason)


def _not_reusable(failure: Failure, history: list[Case]) -> Failure:
    calls = f"{len(history)} other call{'s' * (len(history) > 1)}"
    return failure._replace(verdict=Verdict.NOT_REUSABLE, reason=f"passes alone, but after {calls}: {failure.reason}")
