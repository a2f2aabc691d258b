"""The sample: a few cases that passed run again, in fresh processes and under other hash seeds."""

import re

from ..challenges.declaration import Case
from ..running.interrupts import result_of
from ..running.runner import RunOptions
from .batch import run_batch
from .scheduler import BatchScheduler, Tally

FRESH_RUNS = 3
HASH_SEED_RUNS = 7
SECONDS = 0.5  # Roughly what the whole sample may cost.
HASH_SEED_RUN_SECONDS = 0.05
FIRST_SEED = 300
CASES_FROM_START, CASES_PER_RUN = 48, 16
MAY_USE_SET_ORDER = re.compile(rb"\{|set|hash|random|exec|eval|keys")


def run_sample(scheduler: BatchScheduler, passed_cases: list[Case], plan_seed: int) -> Tally:
    """`scheduler` is the one that ran the cases, and so knows what they cost."""
    solution = scheduler.executable.solution
    ran_fresh_enough = not solution.convention.is_function and scheduler.ran_fresh >= FRESH_RUNS + HASH_SEED_RUNS
    if not passed_cases or ran_fresh_enough or solution.challenge.venue.one_process_for_all_cases:
        return Tally()
    affordable = int(SECONDS * (scheduler.ran_fast + scheduler.ran_fresh) / (scheduler.seconds + 1e-9))  # In cases.
    batches = [(cases, RunOptions(fresh=True)) for cases in _fresh_runs(scheduler, passed_cases, affordable)]
    if solution.language.is_python3 and MAY_USE_SET_ORDER.search(solution.source):
        briefly = RunOptions(fresh=scheduler.fresh, batch_seconds=HASH_SEED_RUN_SECONDS)
        batches += [
            (cases, briefly) for cases in _hash_seed_runs(passed_cases, affordable)[: max(0, affordable - len(batches))]
        ]

    first_seed = FIRST_SEED + (FRESH_RUNS + HASH_SEED_RUNS) * plan_seed
    runs = [
        scheduler.pool.submit(run_batch, scheduler.executable, cases, options._replace(seed=seed))
        for seed, (cases, options) in enumerate(batches, first_seed)
    ]
    for (cases, options), result in zip(batches, map(result_of, runs)):
        if result.failure:
            return Tally(failure=result.failure, preceding=cases[: result.passed], was_fresh=options.fresh)
    return Tally()


def _fresh_runs(scheduler: BatchScheduler, cases: list[Case], affordable: int) -> list[list[Case]]:
    """At least one, if nothing has run fresh yet. A function ends with its first case again, to show reuse."""
    solution = scheduler.executable.solution
    runs = min(FRESH_RUNS if solution.language.is_python3 else 1, max(affordable, 0 if scheduler.ran_fresh else 1))
    if solution.convention.is_function:
        return [[*share, share[0]] for share in _shares(cases, runs, affordable)]
    return [share[:1] for share in _shares(cases, runs, affordable)]


def _hash_seed_runs(cases: list[Case], affordable: int) -> list[list[Case]]:
    """Each spends up to half its time on the first cases, which are the stored ones."""
    first = cases[: min(CASES_FROM_START, affordable // HASH_SEED_RUNS // 2)]
    return [first + share for share in _shares(cases, HASH_SEED_RUNS, affordable)]


def _shares(cases: list[Case], runs: int, affordable: int) -> list[list[Case]]:
    """For each run, a few cases from its own part of the list. Together they take an eighth of the sample's time."""
    size = max(1, min(CASES_PER_RUN, affordable // 8 // max(1, runs)))
    return [cases[::-1][number * len(cases) // runs :][:size] for number in range(runs)]
