"""The search for the shortest code that passes.

walker        one worker's search: it proposes candidates, screens them, and tests the best on the known cases
accepted      the candidates that passed those, each a rewrite of the one before, starting from the input
full check    the judge's check, on cases that no walker has seen if there are any; a failure becomes a known case
verified      the accepted candidates up to the last that passed a full check
"""

import os
import random
import time
from collections.abc import Callable
from functools import partial
from itertools import count
from typing import NamedTuple

from ..errors import BrokenChallenge, InputError
from ..judging.judge import Judge
from ..judging.plan import Plan
from ..judging.verdict import Failure, Result, Verdict
from ..packing.characters import fewest_characters
from ..running.executable import Executable
from ..solutions.score import score
from .completeness import why_cautious, why_complete, with_enough_cases
from .opening import fixed_names, may_read_itself, openings
from .packer import SHORTEST_THAT_PACKS, compress_solution, estimated_size
from .plateau import Candidate
from .walker import Walk, walk

OPENING_CASES, OPENING_SECONDS = 160, 0.08
CHECK_CASES = 1000
CHECK_SEEDS = 10**6
MOST_KNOWN_CASES, MOST_NEW_CASES = 20_000, 40_000
WALK_SECONDS = 1.5
CHECKING_SHARE = 0.08  # Of the time so far, so that Ctrl-C has something to keep.
GENERATING_SHARE, FINAL_SHARE = 0.3, 0.2  # For checks on new cases: during the search, and after it.
PACKING_SHARE = 0.12


class SearchOptions(NamedTuple):
    budget: float  # Seconds.
    pack: bool = True
    bold: bool = False
    seed: int = 0
    metric: str = "bytes"  # That of the result and its packing. The source is always searched for fewer bytes.


class Search:
    def __init__(
        self,
        judge: Judge,
        passed: Result,
        options: SearchOptions,
        *,
        on_verified: Callable[[list[Candidate]], None] = lambda verified: None,
        progress: Callable[[str], None] = lambda line: None,
    ) -> None:
        """`on_verified` is given all the verified candidates, each time that they change."""
        self.judge, self.on_verified, self.progress = judge, on_verified, progress
        self.budget, self.began = options.budget, time.monotonic()
        self.rng = random.Random(options.seed)
        if not options.bold:
            passed = with_enough_cases(judge, passed, self.budget * GENERATING_SHARE)
        self._passed, self.original = passed, passed.solution
        challenge, convention = self.original.challenge, self.original.convention
        if self.original.path and self.original.path.resolve() == challenge.reference_file:
            convention = convention._replace(entry=challenge.entry)
        self.solution = self.original.with_convention(convention)
        self.accepted = [Candidate("", self.original.code)]
        self._verified_lengths = [1]
        self.tried = 0
        self.unseen = 0  # How many cases the result has passed that the search never saw.
        self._metric = options.metric
        self._may_compress = options.pack and options.metric == "bytes" and challenge.venue.allows_zlib
        self._may_pack_characters = options.pack and options.metric == "chars"
        self._id = int.from_bytes(os.urandom(8))
        self._check_seeds = count(CHECK_SEEDS * (options.seed + 1))
        self._checking_seconds, self._check_seconds = 0.0, passed.seconds + 0.1
        self._failed_keys: set[int] = set()
        self._failures: list[Failure] = []
        self._refuted: set[bytes] = set()
        self.case_seconds = passed.seconds / passed.cases + 2e-5

        regressions, examples = judge.stored_cases(challenge)
        generated = judge.generated_cases(challenge, passed.counts.generated, judge.workspace.settings.seed)
        self.completeness = why_complete(judge, challenge, [*regressions, *examples], generated)
        self._has_new_cases = challenge.has_generator and not self.completeness
        if not challenge.has_generator and not self.completeness:
            # A third of the examples is left for the full checks.
            examples = self.rng.sample(examples, len(examples))
            self.unseen = len(examples) // 3
        self.known_cases = [*regressions, *examples[self.unseen :], *generated]

        self.caution = "" if options.bold or self.completeness else why_cautious(passed)
        """Why only safe rewrites are used, if that is so."""
        self._may_change = not (self.caution and may_read_itself(self.solution))
        if not self._may_change:
            self.caution += ", and none is safe for a file that may read itself"

    @property
    def verified(self) -> list[Candidate]:
        return self.accepted[: self._verified_lengths[-1]]

    @property
    def best(self) -> Candidate:
        """Never longer than the input."""
        return min(self.accepted[0], self.verified[-1], key=lambda candidate: score(candidate.code, self._metric))

    def open(self) -> None:
        """Call this before `run`. It refuses source that cannot be searched."""
        starts = list(openings(self.solution, self.original.convention.entry, bool(self.caution)))
        if not self._may_change:
            return
        size = min(OPENING_CASES, max(4, int(OPENING_SECONDS / self.case_seconds)), len(self.known_cases))
        cases = self.rng.sample(self.known_cases, size)
        for start in sorted(starts, key=lambda start: start[-1].score):
            if not self.judge.first_failure(self._prepare(start[-1].code, time_factor=20), cases):
                self.accepted += [candidate for candidate in start if candidate.code != self.original.code]
                return
        if self.original.packed:
            raise InputError(f"{self.original.name} does not pass once it is unpacked")

    def run(self) -> None:
        if not self._may_change:
            return
        share = GENERATING_SHARE if self._has_new_cases else CHECKING_SHARE
        while self._walk(self._seconds_left() - self._final_seconds()):
            while self._checking_seconds < share * self._elapsed() and self._needs_check() and self._seconds_left() > 0:
                self._check_fully(is_final=False)
        while self._is_unverified() or (self._needs_check() and self._seconds_left() > self._check_seconds / 2):
            if not self._check_fully(is_final=True):
                self._walk(min(self._seconds_left() / 3, self._seconds_left() - self._check_seconds))
        if self._may_compress:
            self._compress()
        elif self._may_pack_characters:
            self._pack_characters()

    def _elapsed(self) -> float:
        return time.monotonic() - self.began

    def _seconds_left(self) -> float:
        """For searching and checking. Packing gets the rest."""
        may_pay = self._may_compress and self.accepted[-1].score >= SHORTEST_THAT_PACKS
        return self.budget * (1 - PACKING_SHARE if may_pay else 1) - self._elapsed()

    def _final_seconds(self) -> float:
        if self._has_new_cases and self._needs_check():
            return self.budget * FINAL_SHARE
        return min(self._check_seconds, self.budget * FINAL_SHARE) if self._is_unverified() else 0

    def _show_progress(self, doing: str) -> None:
        self.progress(f"{self._elapsed() / self.budget:.0%} of the budget, {self.accepted[-1].score} bytes, {doing}")

    # Searching

    def _prepare(self, code: bytes, time_factor: float = 1) -> Executable:
        """Under tighter limits than the judge's: many candidates never end."""
        executable = self.judge.prepare(self.solution.with_code(code))
        start_up = 0.04 if executable.has_fast_path else 0.5
        limits = executable.limits._replace(memory=min(executable.limits.memory, 400 << 20))
        return executable._replace(limits=limits).with_timeout(time_factor * (start_up + 40 * self.case_seconds))

    def _walk(self, seconds: float) -> bool:
        """One walk on each worker. False if there is no time for it, or nothing left to try."""
        if seconds < 0.05:
            return False
        self._show_progress(f"{self.tried:,} tried")
        start = self.accepted[-1]
        task = Walk(
            self._id,
            self._prepare(start.code),
            fixed_names(self.solution),
            bool(self.caution),
            self.accepted,
            self.known_cases,
            self._failures,
            self._refuted,
            self._failed_keys,
            tested_cases=1 + int(max(0.4, self.budget / 20) / self.case_seconds),
            seconds=min(seconds, max(WALK_SECONDS, start.score / 1000)),
        )
        tasks = [task._replace(seed=self.rng.getrandbits(32)) for _ in range(self.judge.jobs)]
        walks = self.judge.in_workers([partial(walk, each) for each in tasks])
        self.tried += sum(each.tried for each in walks)
        self._failed_keys = set().union(*(each.failed for each in walks if len(walks) > 1))
        self.accepted = min((each.accepted for each in walks), key=lambda accepted: accepted[-1].score)
        return not self.caution or self.accepted[-1] != start

    # Full checks

    def _is_unverified(self) -> bool:
        return self.accepted[-1].score < self.verified[-1].score

    def _needs_check(self) -> bool:
        may_fail = self._has_new_cases and len(self.verified) > 1 and self.unseen < MOST_NEW_CASES and not self.caution
        return self._is_unverified() or may_fail

    def _check_fully(self, is_final: bool) -> bool:
        self._show_progress("checking on new cases" if self._has_new_cases else "checking")
        began, seed = time.monotonic(), next(self._check_seeds)
        plan = Plan(CHECK_CASES, seed, budget=max(1, self.budget / 10))
        result = self.judge.judge(self.solution.with_code(self.accepted[-1].code), plan.verdict_only())
        if result.failure and result.verdict is Verdict.BROKEN:
            raise BrokenChallenge(result.failure.reason)
        if result.failure:
            # A case that was held back has now been seen, and earlier new ones were passed by other code.
            self.unseen = 0 if self._has_new_cases else max(0, self.unseen - 1)
            self._go_back(result.failure)
        else:
            if self._has_new_cases:
                self.unseen = result.counts.generated + (0 if self._is_unverified() else self.unseen)
                if not is_final and len(self.known_cases) < MOST_KNOWN_CASES:
                    self.known_cases += self.judge.generated_cases(
                        self.solution.challenge, result.counts.generated, seed
                    )
            self._mark_verified()
            self._check_seconds = time.monotonic() - began
        self._checking_seconds += time.monotonic() - began
        return result.passed

    def _go_back(self, failure: Failure) -> None:
        """Drop accepted candidates, back to one that passes the counterexample. Bisection finds it."""
        good, bad = 0, len(self.accepted) - 1
        self._failures.append(failure)
        if failure.case:
            self.known_cases.append(failure.case)
        while failure.case and bad - good > 1:
            middle = (good + bad) // 2
            fails = self.judge.shows_failure(self._prepare(self.accepted[middle].code, time_factor=5), failure)
            good, bad = (good, middle) if fails else (middle, bad)
        if not failure.verdict.is_repeatable:  # One case cannot show which rewrite is to blame.
            good = max(0, min(good, (len(self.verified) + len(self.accepted)) // 2 - 1))
        self._refuted.update(candidate.code for candidate in (self.accepted[bad], self.accepted[-1]))
        del self.accepted[good + 1 :]
        if len(self.accepted) < self._verified_lengths[-1]:
            self._verified_lengths = [length for length in self._verified_lengths if length <= len(self.accepted)]
            self.on_verified(self.verified)

    def _mark_verified(self) -> None:
        if len(self.accepted) > self._verified_lengths[-1]:
            self._verified_lengths.append(len(self.accepted))
            self.on_verified(self.verified)

    def _pack_characters(self) -> None:
        self.progress("packing")
        steps = self.accepted if self.original.packed and len(self.verified) == 1 else self.verified
        to_beat = score(self.best.code, "chars")
        for form in fewest_characters(steps[-1].code, fixed_names(self.solution)[0], to_beat):
            if self.judge.passes(self.solution.with_code(form)):
                self.accepted = [*steps, Candidate("pack", form)]
                self._mark_verified()
                return

    def _compress(self) -> None:
        """The shortest source may have lost repeats that packing gets for less, so an earlier one may pack better."""
        self.progress("packing")
        steps = self.accepted if self.original.packed else self.verified
        source = min(reversed(steps[1:] or steps), key=lambda step: estimated_size(step.code))
        seconds, cautious = self.budget * PACKING_SHARE, bool(self.caution)
        passed = self._passed._replace(solution=self.solution)
        packed = compress_solution(self.judge, passed, source.code, seconds, cautious, self.best.score)
        if packed != source.code:
            is_verified, self.accepted = source is self.verified[-1], [*steps, Candidate("pack", packed)]
            if is_verified or cautious:
                self._mark_verified()
            else:
                self._check_fully(is_final=True)
