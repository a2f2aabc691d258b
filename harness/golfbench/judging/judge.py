"""The judge. Other parts of the harness get verdicts, and use workers, only through this class."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Self, TypeVar

from ..challenges.comparisons import Args
from ..challenges.declaration import Case
from ..challenges.loaded import LoadedChallenge
from ..errors import BrokenChallenge, InputError
from ..running.executable import Executable
from ..running.interrupts import ThreadPool, first_done, result_of
from ..running.pool import WorkerPool, count_cores
from ..running.runner import RunOptions
from ..solutions.solution import Solution
from ..workspace import Workspace
from .batch import run_batch
from .cache import FOLDER, Cache
from .cases import CaseSource, ChunkSeeds
from .check import SolutionCheck
from .coverage import DomainReport
from .domain_run import DomainRun
from .past import PastChecks, verdict_key
from .plan import JudgeOptions, Plan, Progress
from .preparation import CannotRun, prepare
from .scheduler import BatchScheduler
from .verdict import CaseCounts, Failure, Result, Verdict, with_domain
from .warnings import warnings_on

if TYPE_CHECKING:  # `check` should not wait for these.
    from .differential import Differential, Pair, Timed
    from .inferred.sizing import SizedInputs
    from .single_run import SingleRun

T = TypeVar("T")


class Judge:
    """A context manager: its workers end with it."""

    def __init__(self, workspace: Workspace, judge_options: JudgeOptions, progress: Progress = lambda *_: None) -> None:
        if judge_options.sandbox:
            from ..running.sandbox import require_sandbox

            require_sandbox()
        self.workspace = workspace
        self.jobs = judge_options.jobs or count_cores()
        self._sandbox, self._progress = judge_options.sandbox, progress
        self._cache = Cache(workspace.root / FOLDER if judge_options.cache else None)
        self._pool = WorkerPool(self.jobs)
        self._cases = CaseSource(self._pool, self._cache)
        self._threads = ThreadPool(self.jobs + 1)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        self._pool.close()
        self._threads.shutdown()

    # Verdicts

    def judge(self, solution: Solution, plan: Plan) -> Result:
        if plan.for_scoreboard and solution.settings.cases is not None:
            plan = plan._replace(cases=min(plan.cases, solution.settings.cases))
        try:
            executable = self.prepare(solution)
            past = PastChecks(self._cache, executable, plan, self._cases.cache_key(solution.challenge))
            if not (result := past.cached_pass()):
                check = SolutionCheck(self._pool, self._cases, executable, plan, past.failed_case, self._progress)
                past.add(result := check.run())
            if plan.exhaustive and result.passed and solution.challenge.declaration.domain:
                result = self._run_domain(executable, plan, past, result)
            return result._replace(warnings=(*warnings_on(result, plan), *result.warnings))
        except CannotRun as refusal:
            return Result(solution, CaseCounts(), refusal.failure)
        except (BrokenChallenge, InputError) as error:
            return Result(solution, CaseCounts(), Failure(Verdict.BROKEN, str(error)))

    def _run_domain(self, executable: Executable, plan: Plan, past: PastChecks, passed: Result) -> Result:
        solution, domain = passed.solution, passed.solution.challenge.declaration.domain
        assert domain and plan.exhaustive
        earlier = plan.exhaustive.store.load(solution)
        if earlier and earlier.is_whole:
            return with_domain(passed, DomainReport(earlier))
        listing = self._cases.listing(
            solution.challenge, lambda done: self._progress(solution.challenge.name, "listing", done, domain.size)
        )
        check = SolutionCheck(self._pool, self._cases, executable, plan, past.failed_case, self._progress)
        result = check.run_domain(passed, DomainRun(listing, domain.size, plan.exhaustive, earlier))
        if result.failure:
            past.add(result)
        return result

    def judge_all(self, solutions: Sequence[Solution], plan: Plan) -> Iterator[Result]:
        """Judge the solutions at the same time, and give their results in order."""
        return map(result_of, [self._threads.submit(self.judge, solution, plan) for solution in solutions])

    def judge_within(self, solution: Solution, plan: Plan, seconds: float) -> Result | None:
        """None if it takes longer. The workers are then busy with it until this judge is closed."""
        task = self._threads.submit(self.judge, solution, plan)
        return task.result() if first_done([task], seconds) else None

    def passes(self, solution: Solution) -> bool:
        """Whether the solution passes `check` with no options."""
        return self.judge(solution, Plan.from_settings(self.workspace.settings).verdict_only()).passed

    def run_once(self, solution: Solution, args: Args) -> SingleRun:
        """Run one input that has no expected answer. Raises CannotRun."""
        from .single_run import run_once

        return run_once(self._pool, self.prepare(solution), args)

    def compare_pair(self, a: Solution, b: Solution, plan: Plan) -> Pair:
        return self._differential([a, b], plan).pair(*self.judge_all([a, b], plan))

    def compare_variants(self, solutions: Sequence[Solution], plan: Plan) -> list[Timed]:
        return self._differential(solutions, plan).variants(list(self.judge_all(solutions, plan.verdict_only())))

    def infer_inputs(self, solution: Solution, seed: int) -> SizedInputs:
        """Infer inputs from the stored cases, as large as this solution answers quickly. Its convention is settled."""
        from .inferred.sizing import size_inputs

        return self._pool.call(size_inputs, self.prepare(solution), seed)

    @property
    def cache(self) -> Cache:
        return self._cache

    def verdict_key(self, solution: Solution) -> str:
        """Changes with anything but the plan that could change the verdict. Raises CannotRun."""
        return verdict_key(self.prepare(solution), self._cases.cache_key(solution.challenge))

    def _differential(self, solutions: Sequence[Solution], plan: Plan) -> Differential:
        from .differential import Differential

        if len({solution.challenge for solution in solutions}) > 1:
            raise InputError("these solve different challenges; --challenge names one for all")
        return Differential(self._pool, self._cases, self.prepare, plan)

    # For a search, which tests its own candidates before it asks for a verdict

    def prepare(self, solution: Solution) -> Executable:
        """Find the interpreter and the limits, and compile if need be. Raises CannotRun."""
        return prepare(solution, self.workspace, self._sandbox, self._pool, self._cache)

    def stored_cases(self, challenge: LoadedChallenge) -> tuple[list[Case], list[Case]]:
        """The regressions and the examples."""
        return self._cases.stored(challenge)

    def generated_cases(self, challenge: LoadedChallenge, count: int, seed: int) -> list[Case]:
        return list(self._cases.generated(challenge, count, ChunkSeeds(seed)))

    def domain_inputs(self, challenge: LoadedChallenge) -> Iterator[Args]:
        return self._cases.domain(challenge)

    def first_failure(self, executable: Executable, cases: Sequence[Case]) -> Failure | None:
        """The first failure on these cases, neither confirmed nor shrunk."""
        return BatchScheduler(self._pool, executable).run(cases).failure

    def shows_failure(self, executable: Executable, failure: Failure) -> bool:
        """Run another solution's failing case twice on this one, and say whether it fails too."""
        assert failure.case
        options = RunOptions(fresh=failure.verdict is Verdict.FLAKY, seed=failure.hash_seed)
        return self._pool.call(run_batch, executable, [failure.case] * 2, options).failure is not None

    def in_workers(self, calls: Sequence[Callable[[], T]]) -> list[T]:
        """Each call must be one that can be pickled, such as a `functools.partial`."""
        return [*map(result_of, [self._pool.submit(call) for call in calls])]
