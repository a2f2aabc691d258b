"""The scheduler with real workers. In place of a solution, each case says how it goes."""

import os
import random
import time
from contextlib import closing
from itertools import count
from typing import NamedTuple

import pytest

from golfbench import Challenge
from golfbench.judging.batch import BatchResult
from golfbench.judging.judge import Judge
from golfbench.judging.plan import JudgeOptions
from golfbench.judging.scheduler import BATCH_SIZE, BatchScheduler
from golfbench.judging.verdict import Failure, Verdict
from golfbench.running.pool import WorkerPool
from golfbench.solutions.solution import Solution, SolutionSettings
from golfbench.workspace import Workspace


class Scripted(NamedTuple):
    number: int
    fails: bool = False
    ends_batch: bool = False
    """As if the batch's time were over after this case."""
    seconds: float = 0
    """What it is said to cost."""
    sleeps: float = 0


class ScriptedRunner(NamedTuple):
    log: str

    def __call__(self, executable, cases, options):
        ran = []
        for case in cases:
            ran.append(case)
            if case.sleeps:
                time.sleep(case.sleeps)
            if case.fails or case.ends_batch:
                break
        with open(self.log, "a") as log:
            log.write(f"{[case.number for case in ran], options.fresh, os.getpid()}\n")
        failure = Failure(Verdict.WRONG, str(ran[-1].number)) if ran[-1].fails else None
        return BatchResult(len(ran) - 1 if failure else len(ran), failure, sum(case.seconds for case in ran))


@pytest.fixture
def schedule(tmp_path):
    """Returns the tally, and for each batch its cases' numbers, whether it ran fresh, and its worker."""
    workspace, log = Workspace(tmp_path), tmp_path / "log"

    def run(cases, budget=None, venue="se", **options):
        log.write_text("")
        challenge = workspace.load_declared(Challenge(name="c", examples=[((), 0)], venue=venue))
        solution = Solution.assemble("a.py", b"p=int", challenge, SolutionSettings(), workspace.languages)
        with Judge(workspace, JudgeOptions(jobs=1, cache=False)) as judge:
            executable = judge.prepare(solution)
        with closing(WorkerPool(3)) as pool:
            tally = BatchScheduler(pool, executable, **options).run(cases, budget, ScriptedRunner(str(log)))
        return tally, sorted(map(eval, log.read_text().splitlines()))

    return run


@pytest.mark.parametrize("seed", range(4))
def test_each_case_runs_once_wherever_batches_end(schedule, seed):
    rng = random.Random(seed)
    tally, batches = schedule(Scripted(n, ends_batch=rng.random() < 0.05) for n in range(1700))
    assert [number for numbers, *_ in batches for number in numbers] == list(range(1700))
    assert (tally.ran, tally.failure, tally.out_of_time) == (1700, None, False)


@pytest.mark.parametrize("seed", range(4))
def test_the_failure_is_the_first_in_order(schedule, seed):
    rng = random.Random(seed)
    failing = rng.sample(range(2000), 6)
    cases = [Scripted(n, n in failing, rng.random() < 0.02, sleeps=rng.random() / 5000) for n in range(2000)]
    tally, _ = schedule(cases)
    assert (tally.failure.reason, tally.position) == (str(min(failing)), min(failing))
    assert tally.preceding == cases[tally.position - len(tally.preceding) : tally.position]


def test_a_slow_early_failure_beats_a_quick_later_one(schedule):
    cases = [Scripted(n, fails=n in (3, BATCH_SIZE), sleeps=0.3 if n == 3 else 0) for n in range(2 * BATCH_SIZE)]
    tally, _ = schedule(cases)
    assert (tally.position, tally.preceding) == (3, cases[:3])


def test_cases_are_taken_only_as_they_are_needed(schedule):
    tally, _ = schedule(Scripted(n, fails=n == 700) for n in count())
    assert tally.position == 700


def test_the_budget_ends_an_endless_series_and_says_so(schedule):
    tally, batches = schedule((Scripted(n, seconds=1) for n in count()), budget=2000)
    assert tally.out_of_time
    assert 2000 < tally.ran == sum(len(numbers) for numbers, *_ in batches) <= 2000 + 5 * BATCH_SIZE


def test_slow_cases_are_spread_over_the_workers_and_leave_the_fast_path(schedule):
    _, batches = schedule([Scripted(n, ends_batch=True, seconds=1, sleeps=0.05) for n in range(12)])
    assert [fresh for _, fresh, _ in batches] == [False] + [True] * 11
    assert len({worker for *_, worker in batches}) > 1


def test_alone_gives_each_case_a_batch(schedule):
    _, batches = schedule(map(Scripted, range(5)), fresh=True, alone=True)
    assert [(numbers, fresh) for numbers, fresh, _ in batches] == [([n], True) for n in range(5)]


def test_a_venue_that_loads_once_gets_all_cases_in_order(schedule):
    _, batches = schedule([Scripted(n, ends_batch=n == 699) for n in range(1500)], venue="neurips")
    assert [numbers for numbers, *_ in batches] == [list(range(700)), list(range(700, 1500))]
