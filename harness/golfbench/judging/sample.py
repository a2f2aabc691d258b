"""A second look at cases that passed: in fresh processes, and under other hash seeds."""

import re
from itertools import count

from ..challenges.declaration import Case
from ..running.interrupts import result_of
from ..running.runner import Way
from .attempt import attempt
from .sweep import Sweeper, Tally

SAMPLES = 3
MORE_SEEDS = 7
SECONDS = 0.5
FIRST_SEED = 300
FIRST_CASES, OTHER_CASES = 48, 16


def second_look(sweeper: Sweeper, passed: list[Case], seed: int) -> Tally:
    launch, solution = sweeper.launch, sweeper.launch.solution
    is_program = solution.form == "program"
    if not passed or solution.hole.venue.imported or (is_program and sweeper.ran_fresh >= SAMPLES + MORE_SEEDS):
        return Tally()
    affordable = int(SECONDS * (sweeper.ran_fast + sweeper.ran_fresh) / (sweeper.seconds + 1e-9))
    seeds = count(FIRST_SEED + (SAMPLES + MORE_SEEDS) * seed)

    def picks(number: int, runs: int, most: int) -> list[Case]:
        return passed[::-1][number * len(passed) // runs :][: max(1, min(most, affordable // runs // 8))]

    looks = []
    runs = min(SAMPLES if solution.language.is_python3 else 1, max(affordable, not sweeper.ran_fresh))
    for number in range(runs):
        cases = picks(number, runs, 1 if is_program else OTHER_CASES)
        # A function ends with its first case again, so that even a lone case is called twice.
        looks.append((cases if is_program else [*cases, cases[0]], Way(True, next(seeds))))
    if solution.language.is_python3 and re.search(rb"\{|set|hash|random|exec|eval|keys", solution.source):
        # It may walk through a set. On the fast path, each further seed can afford many cases.
        for number in range(min(MORE_SEEDS, affordable - runs)):
            cases = passed[: min(FIRST_CASES, affordable // MORE_SEEDS // 2)] + picks(number, MORE_SEEDS, OTHER_CASES)
            looks.append((cases, Way(sweeper.fresh, next(seeds), slice=SECONDS / 10)))

    tasks = [sweeper.crew.submit(attempt, launch, cases, way) for cases, way in looks]
    for (cases, way), report in zip(looks, map(result_of, tasks)):
        if report.miss:
            return Tally(miss=report.miss._replace(restyle=""), history=cases[: report.passed], was_fresh=way.fresh)
    return Tally()
