"""The judge: verdicts for solutions, from the cache where it has them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from types import TracebackType
from typing import NamedTuple, Self

from ..challenges.declaration import Case
from ..challenges.values import plain
from ..errors import BrokenChallenge, InputError
from ..files import digest, is_utf8
from ..running.executable import Executable
from ..running.interpreters import find_interpreter
from ..running.interrupts import ThreadPool, result_of
from ..running.outcome import Limits
from ..running.pool import WorkerPool, count_cores
from ..running.runner import compile_solution
from ..solutions.languages import UNKNOWN
from ..solutions.solution import Solution
from ..workspace import Workspace
from .cache import FOLDER, Cache
from .cases import CaseSource
from .check import Plan, Progress, SolutionCheck
from .verdict import CaseCounts, Failure, Result, Verdict


class Conditions(NamedTuple):
    """How to run. None of it changes what is right."""

    jobs: int | None = None
    cache: bool = True
    sandbox: bool = False


class CannotRun(Exception):
    def __init__(self, verdict: Verdict, reason: str, stderr: str = "") -> None:
        super().__init__(reason)
        self.failure = Failure(verdict, reason, stderr=stderr)


class Judge:
    """A context manager. Load the solutions before making it, because its workers inherit their challenges."""

    def __init__(self, workspace: Workspace, conditions: Conditions, progress: Progress = lambda *_: None) -> None:
        self.workspace, self.conditions, self.progress = workspace, conditions, progress
        if conditions.sandbox:
            from ..running.sandbox import require_sandbox

            require_sandbox()
        self.cache = Cache(workspace.root / FOLDER if conditions.cache else None)
        self.pool = WorkerPool(conditions.jobs or count_cores())
        self.case_source = CaseSource(self.pool, self.cache)
        self._threads = ThreadPool(self.pool.size + 1)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: TracebackType | None) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        self.pool.close()
        self._threads.shutdown()

    def judge_all(self, solutions: Sequence[Solution], plan: Plan) -> Iterator[Result]:
        """Judged side by side, and given in order."""
        return map(result_of, [self._threads.submit(self.judge, solution, plan) for solution in solutions])

    def judge(self, solution: Solution, plan: Plan) -> Result:
        try:
            return self._judge(solution, plan)
        except CannotRun as refusal:
            return Result(solution, CaseCounts(), refusal.failure)
        except (BrokenChallenge, InputError) as error:
            return Result(solution, CaseCounts(), Failure(Verdict.BROKEN, str(error)))

    def _judge(self, solution: Solution, plan: Plan) -> Result:
        challenge, executable = solution.challenge, self.prepare(solution)
        if plan.is_fixed and solution.cases is not None:
            plan = plan._replace(cases=min(plan.cases, solution.cases))
        failure_key = digest(solution.name, challenge.name, challenge.version)
        remembered = self.cache.get("failures", failure_key) if solution.path else None
        identity: list[object] = [
            solution.fingerprint,
            solution.language,
            executable.interpreter.identity,
            executable.limits,
        ]
        identity += [
            self.case_source.identity(challenge),
            challenge.regressions(),
            remembered,
            bool(executable.sandbox),
        ]
        identity += [plan.cases, plan.seed, plan.exhaustive, plan.strict]
        whole_key, cut_key = digest(identity), digest(identity, plan.budget)

        # Only passes are kept. A failure is quick to find again, and may have been the machine's.
        if known := self.cache.get("passes", whole_key) or self.cache.get("passes", cut_key):
            curried, prints, depth, seconds, out_of_time = known
            styled = replace(solution, curried=curried, prints=prints)
            return Result(styled, CaseCounts(*depth), None, seconds, out_of_time, cached=True)
        result = SolutionCheck(
            self.pool, self.case_source, executable, plan, remembered and Case(*remembered), self.progress
        ).run()
        if result.passed:
            style = (result.solution.curried, result.solution.prints)
            known = (*style, tuple(result.counts), result.seconds, result.out_of_time)
            self.cache.put("passes", cut_key if result.out_of_time else whole_key, known)
        elif solution.path and result.failure and result.failure.case and result.failure.depends_on_input:
            self.cache.put("failures", failure_key, plain(result.failure.case))
        return result

    def prepare(self, solution: Solution) -> Executable:
        """Raises CannotRun if there is no interpreter, the venue refuses the file, or it does not compile."""
        language, venue, settings = solution.language, solution.challenge.venue, self.workspace.settings
        if language is UNKNOWN:
            raise CannotRun(Verdict.SKIPPED, "no language has this extension; name one in solutions.toml")
        if not (interpreter := find_interpreter(language)):
            how = f"; get it with {language.install}" * bool(language.install)
            raise CannotRun(Verdict.SKIPPED, f"{' or '.join(language.commands)} is not installed{how}")
        if refusal := _refusal(solution):
            raise CannotRun(Verdict.ERROR, refusal)
        timeout = solution.timeout or solution.challenge.declaration.timeout or venue.timeout or settings.timeout
        output = (venue.output_kib or settings.output_kib) * 1024
        executable = Executable(solution, interpreter, Limits(timeout, int(settings.memory_mib * 2**20), int(output)))
        if self.conditions.sandbox:
            from ..running.sandbox import wrap

            executable = executable._replace(sandbox=tuple(wrap(interpreter.path, self.workspace.root)))
        return executable._replace(binary=self._compiled(executable)) if language.compile else executable

    def _compiled(self, executable: Executable) -> bytes:
        key = digest(executable.solution.fingerprint, executable.solution.language, executable.interpreter.identity)
        binary: bytes | None = self.cache.get("binaries", key)
        if not binary:
            binary, outcome = self.pool.call(compile_solution, executable)
            if not binary:
                raise CannotRun(Verdict.ERROR, f"it does not compile: {outcome.value}", outcome.stderr)
            self.cache.put("binaries", key, binary)
        return binary


def _refusal(solution: Solution) -> str | None:
    venue = solution.challenge.venue
    if solution.form not in venue.forms or (solution.form == "function" and not solution.language.driver):
        return f"{venue.name} takes only {venue.forms[0]}s"
    if venue.text_only and (b"\0" in solution.code or not is_utf8(solution.code)):
        return f"{venue.name} takes only UTF-8 source without NUL"
    return None
