"""A second look at cases that passed: in fresh processes, and under other hash seeds."""

import re
from itertools import count

from ..challenges.declaration import Case
from ..running.interrupts import result_of
from ..running.runner import RunOptions
from .batch import run_batch
from .scheduler import BatchScheduler, Tally

SAMPLES = 3
MORE_SEEDS = 7
SECONDS = 0.5
FIRST_SEED = 300
FIRST_CASES, OTHER_CASES = 48, 16


def second_look(scheduler: BatchScheduler, passed: list[Case], seed: int) -> Tally:
    executable, solution = scheduler.executable, scheduler.executable.solution
    is_program = solution.form == "program"
    if (
        not passed
        or solution.challenge.venue.loads_once
        or (is_program and scheduler.ran_fresh >= SAMPLES + MORE_SEEDS)
    ):
        return Tally()
    affordable = int(SECONDS * (scheduler.ran_fast + scheduler.ran_fresh) / (scheduler.seconds + 1e-9))
    seeds = count(FIRST_SEED + (SAMPLES + MORE_SEEDS) * seed)

    def picks(number: int, runs: int, most: int) -> list[Case]:
        return passed[::-1][number * len(passed) // runs :][: max(1, min(most, affordable // runs // 8))]

    looks = []
    runs = min(SAMPLES if solution.language.is_python3 else 1, max(affordable, not scheduler.ran_fresh))
    for number in range(runs):
        cases = picks(number, runs, 1 if is_program else OTHER_CASES)
        # A function ends with its first case again, so that even a lone case is called twice.
        looks.append((cases if is_program else [*cases, cases[0]], RunOptions(True, next(seeds))))
    if solution.language.is_python3 and re.search(rb"\{|set|hash|random|exec|eval|keys", solution.source):
        # It may walk through a set. On the fast path, each further seed can afford many cases.
        for number in range(min(MORE_SEEDS, affordable - runs)):
            cases = passed[: min(FIRST_CASES, affordable // MORE_SEEDS // 2)] + picks(number, MORE_SEEDS, OTHER_CASES)
            looks.append((cases, RunOptions(scheduler.fresh, next(seeds), slice=SECONDS / 10)))

    tasks = [scheduler.pool.submit(run_batch, executable, cases, options) for cases, options in looks]
    for (cases, options), report in zip(looks, map(result_of, tasks)):
        if report.failure:
            return Tally(
                failure=report.failure._replace(restyle=""), history=cases[: report.passed], was_fresh=options.fresh
            )
    return Tally()
