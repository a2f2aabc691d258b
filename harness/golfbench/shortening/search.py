"""The search for the shortest version that passes.

Walkers propose and screen. What they find counts only after an exam on cases that none of them has seen, and a
failure there becomes a case that they all must pass.
"""

import random
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from itertools import count

from ..challenges.declaration import Case
from ..errors import BrokenChallenge, InputError
from ..judging.batch import run_batch
from ..judging.check import Plan
from ..judging.judge import Judge
from ..judging.scheduler import BatchScheduler
from ..judging.verdict import Failure, Result, Verdict
from ..running.executable import Executable
from ..running.interrupts import result_of
from ..running.runner import RunOptions
from .opening import context_of, openings
from .rewrites import Risk
from .walker import Step, walk

ENOUGH_CASES = 100
EXAM, EARLY_EXAM = 1000, 240
EXAM_SEEDS = 10**6
SCREEN_CASES, SCREEN_SECONDS = 160, 0.08
CHECKPOINTS = (0.08, 0.25, 0.5, 0.72)  # Shares of the budget. The rest is for the final exam.
FIRST_CHECKPOINT = 3  # Seconds, so that an early Ctrl-C has something to keep.
MOST_EXAMS = 40


class Search:
    def __init__(
        self,
        judge: Judge,
        passed: Result,
        budget: float,
        *,
        bold: bool = False,
        seed: int = 0,
        verified: Callable[[list[Step]], None] = lambda steps: None,
        progress: Callable[[str], None] = lambda line: None,
    ) -> None:
        """`verified` is given the whole trail each time that its end has passed an exam."""
        self.judge, self.budget, self.verified, self.progress = judge, budget, verified, progress
        self.began = time.monotonic()
        self.rng = random.Random(seed)
        self.original = passed.solution
        challenge = self.original.challenge
        is_reference = bool(self.original.path and self.original.path.resolve() == challenge.reference_file)
        self.solution = replace(
            self.original, path=None, entry=challenge.entry if is_reference else self.original.entry
        )
        self.trail = [Step("", self.original.code)]
        self._examined = [1]  # The lengths at which the trail has passed an exam.
        self.tried = self.unseen = 0
        self._exam_seeds = count(EXAM_SEEDS * (seed + 1))
        self._failed: set[int] = set()
        self._kills: Counter[int] = Counter()
        self._screened: list[int] = []
        self._counterexamples: list[Case] = []

        self.case_seconds = passed.seconds / passed.cases + 2e-5
        regressions, examples = judge.case_source.stored(challenge)
        self.has_generator = challenge.declaration.strategy is not None
        self.caution = ""
        if passed.cases < ENOUGH_CASES and not bold:
            why = "this file is too slow to run" if passed.out_of_time else f"{challenge.name} has fewer than"
            self.caution = f"only safe rewrites are used, because {why} {ENOUGH_CASES} cases"
        if not self.has_generator:
            examples = self.rng.sample(examples, len(examples))
            self.unseen = len(examples) // 3
        generated = judge.case_source.generated(challenge, passed.counts.generated, judge.workspace.settings.seed)
        self.pool = [*regressions, *examples[self.unseen :], *generated]

    @property
    def proven(self) -> list[Step]:
        return self.trail[: self._examined[-1]]

    def elapsed(self) -> float:
        return (time.monotonic() - self.began) / self.budget

    def run(self) -> bytes:
        for checkpoint in [min(FIRST_CHECKPOINT / self.budget, 0.05), *CHECKPOINTS]:
            self._search_until(checkpoint)
            self._examine(until=1 if checkpoint == CHECKPOINTS[-1] else 0)
        return self.proven[-1].code

    def open(self) -> None:
        """Before `run`. It refuses source that cannot be searched."""
        starts = openings(self.solution, self.original.entry)
        sound = [steps for steps in starts if not self._first_failure(steps[-1].code, self._screening())]
        self.trail += min(sound, key=lambda steps: len(steps[-1].code), default=[])
        if not sound and self.original.packed:
            raise InputError(f"{self.original.name} does not pass once it is unpacked")

    # Searching

    def _prepare(self, code: bytes, patience: float = 1) -> Executable:
        """Under tighter limits than the judge's: many candidates never end."""
        executable = self.judge.prepare(replace(self.solution, code=code))
        start_up = 0.04 if executable.has_fast_path else 0.5
        timeout = min(executable.limits.timeout, patience * (start_up + 40 * self.case_seconds))
        memory = min(executable.limits.memory, 400 << 20)
        return executable._replace(limits=executable.limits._replace(timeout=timeout, memory=memory))

    def _screening(self) -> list[Case]:
        """Every counterexample, the best killers, and a new sample of the rest."""
        room = min(SCREEN_CASES, max(12, int(SCREEN_SECONDS / self.case_seconds)))
        killers = [number for number, _ in self._kills.most_common(room // 2)]
        sample = self.rng.sample(range(len(self.pool)), min(room, len(self.pool)))
        self._screened = list(dict.fromkeys(killers + sample))[:room]
        return [*(self.pool[number] for number in self._screened), *self._counterexamples]

    def _search_until(self, checkpoint: float) -> None:
        while (left := (checkpoint - self.elapsed()) * self.budget) > 0.05:
            self.progress(f"{self.elapsed():.0%} of the budget, {len(self.trail[-1].code)} bytes, {self.tried:,} tried")
            code, cases, pool = self.trail[-1].code, self._screening(), self.judge.pool
            tasks = [
                pool.submit(
                    walk,
                    self._prepare(code),
                    (code, *context_of(self.solution)),
                    cases,
                    risk=Risk.SAFE if self.caution else Risk.BLIND,
                    failed=self._failed,
                    seed=self.rng.getrandbits(32),
                    seconds=min(left, max(1.5, self.budget / 40, len(code) / 1000)),
                )
                for _ in range(pool.size)
            ]
            legs = [result_of(task) for task in tasks]
            for leg in legs:
                self.tried += leg.tried
                self._failed |= leg.failed
                self._kills.update({self._screened[n]: k for n, k in leg.kills.items() if n < len(self._screened)})
            steps = min((leg.steps for leg in legs), key=lambda steps: len(steps[-1].code if steps else code))
            if not steps and self.caution:
                return
            self.trail += steps
            if steps:
                self._deepen()

    def _deepen(self) -> None:
        """The walkers saw a sample of the known cases; hold what they found against as many more as time allows."""
        for _ in range(4):
            cases = self.rng.sample(self.pool, min(len(self.pool), 2000, 1 + int(0.4 / self.case_seconds)))
            if not (failure := self._first_failure(self.trail[-1].code, cases)):
                return
            self._retreat(failure)

    def _first_failure(self, code: bytes, cases: list[Case]) -> Failure | None:
        return BatchScheduler(self.judge.pool, self._prepare(code, patience=20), fresh=False).run(cases).failure

    def _retreat(self, failure: Failure) -> None:
        """Go back to a version that passes the counterexample, by bisection."""
        good, bad = 0, len(self.trail) - 1
        if failure.case:
            self._counterexamples.append(failure.case)
        while bad - good > 1:
            middle = (good + bad) // 2
            executable = self._prepare(self.trail[middle].code, patience=5)
            cases = self._counterexamples[-1:] * 2
            fails = self.judge.pool.call(
                run_batch, executable, cases, RunOptions(failure.verdict is Verdict.FLAKY, failure.seed)
            ).failure
            good, bad = (good, middle) if fails else (middle, bad)
        if not failure.verdict.is_repeatable:  # One case cannot show which step is to blame.
            good = min(good, (len(self.proven) + len(self.trail)) // 2 - 1)
        del self.trail[max(good, 0) + 1 :]
        if len(self.trail) < self._examined[-1]:
            self._examined = [length for length in self._examined if length <= len(self.trail)]
            self.verified(self.proven)

    # Examining

    def _examine(self, until: float) -> None:
        """One exam at least, and more while there is time. After a failure, a little more search if it fits."""
        passes = cases = 0
        while len(self.trail[-1].code) < len(self.proven[-1].code) or (until and self.proven[1:]):
            if len(self.trail[-1].code) >= len(self.proven[-1].code):
                self.trail = self.proven
            self.progress(
                f"{self.elapsed():.0%} of the budget, {len(self.trail[-1].code)} bytes, checking on new cases"
            )
            seed = next(self._exam_seeds)
            plan = Plan(EXAM if until else EARLY_EXAM, seed, budget=max(1, self.budget / 10), shrink=0)
            result = self.judge.judge(replace(self.solution, code=self.trail[-1].code), plan)
            if result.failure and result.verdict is Verdict.BROKEN:
                raise BrokenChallenge(result.failure.reason)
            if result.failure:
                self.unseen = max(0, self.unseen - 1)  # A held-back case is seen from now on.
                self._retreat(result.failure)
                self._search_until(min(self.elapsed() + 0.05, 0.88) * bool(until))
                passes = cases = 0
                continue
            passes, cases = passes + 1, cases + result.counts.generated
            self._examined.append(len(self.trail))
            self.verified(self.proven)
            if self.has_generator:
                self.unseen = cases
                if not until:
                    self.pool += self.judge.case_source.generated(
                        self.solution.challenge, result.counts.generated, seed
                    )
            if self.elapsed() >= until or passes == MOST_EXAMS or not self.has_generator:
                return
