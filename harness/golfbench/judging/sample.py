"""The sample: a few cases that passed run again, in fresh processes and under other hash seeds."""

import re
from itertools import count

from ..challenges.declaration import Case
from ..running.interrupts import result_of
from ..running.runner import RunOptions
from .batch import run_batch
from .scheduler import BatchScheduler, Tally

FRESH_RUNS = 3
HASH_SEED_RUNS = 7
SECONDS = 0.5  # Roughly what the whole sample may cost.
FIRST_SEED = 300
CASES_FROM_START, CASES_PER_RUN = 48, 16
MAY_USE_SET_ORDER = re.compile(rb"\{|set|hash|random|exec|eval|keys")


def run_sample(scheduler: BatchScheduler, passed: list[Case], plan_seed: int) -> Tally:
    """`scheduler` is the one that ran the cases, and so knows what they cost."""
    executable, solution = scheduler.executable, scheduler.executable.solution
    is_function = solution.convention.is_function
    ran_fresh_enough = not is_function and scheduler.ran_fresh >= FRESH_RUNS + HASH_SEED_RUNS
    if not passed or ran_fresh_enough or solution.challenge.venue.loads_once:
        return Tally()
    affordable_cases = int(SECONDS * (scheduler.ran_fast + scheduler.ran_fresh) / (scheduler.seconds + 1e-9))
    seeds = count(FIRST_SEED + (FRESH_RUNS + HASH_SEED_RUNS) * plan_seed)

    def share(number: int, runs: int, most: int) -> list[Case]:
        """The cases of one run. The runs start at even distances, from the last case backwards."""
        size = max(1, min(most, affordable_cases // runs // 8))
        return passed[::-1][number * len(passed) // runs :][:size]

    batches = []
    fresh_runs = min(FRESH_RUNS if solution.language.is_python3 else 1, affordable_cases)
    if not fresh_runs and not scheduler.ran_fresh:
        fresh_runs = 1
    for number in range(fresh_runs):
        cases = share(number, fresh_runs, CASES_PER_RUN if is_function else 1)
        if is_function:
            cases.append(cases[0])  # So that even a lone case is called twice.
        batches.append((cases, RunOptions(fresh=True, seed=next(seeds))))
    if solution.language.is_python3 and MAY_USE_SET_ORDER.search(solution.source):
        from_start = passed[: min(CASES_FROM_START, affordable_cases // HASH_SEED_RUNS // 2)]
        for number in range(min(HASH_SEED_RUNS, affordable_cases - fresh_runs)):
            options = RunOptions(fresh=scheduler.fresh, seed=next(seeds), batch_seconds=SECONDS / 10)
            batches.append((from_start + share(number, HASH_SEED_RUNS, CASES_PER_RUN), options))

    runs = [scheduler.pool.submit(run_batch, executable, cases, options) for cases, options in batches]
    for (cases, options), result in zip(batches, map(result_of, runs)):
        if result.failure:
            return Tally(failure=result.failure, earlier=cases[: result.passed], was_fresh=options.fresh)
    return Tally()
