"""Running a batch of cases and holding the outcomes against what is right. This happens in a worker."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from ..challenges.comparisons import Args
from ..challenges.declaration import Case
from ..challenges.loaded import LoadedChallenge
from ..challenges.values import MAX_DEPTH, brief, depth
from ..errors import BrokenChallenge, InputError
from ..running import runner
from ..running.executable import Executable
from ..running.outcome import Ending, Outcome
from ..running.runner import RunOptions
from ..solutions.solution import Solution
from .verdict import Failure, Verdict

VERDICTS = {Ending.TIMEOUT: Verdict.TIMEOUT, Ending.MEMORY: Verdict.LIMIT, Ending.OUTPUT: Verdict.LIMIT}
KEPT = 1 << 16  # Of what a failing solution printed.


class BatchResult(NamedTuple):
    """How many cases from the start of the batch passed, and the failure that came next, if any."""

    passed: int
    failure: Failure | None
    seconds: float


Task = Callable[[Executable, list[Any], RunOptions], BatchResult]


def run_batch(executable: Executable, cases: Sequence[Case], options: RunOptions) -> BatchResult:
    return _report(executable, cases, runner.run(executable, [case[0] for case in cases], options), options)


def run_inputs(executable: Executable, inputs: Sequence[Args], options: RunOptions) -> BatchResult:
    """As `run_batch`, with the reference's answers worked out here, and only for the inputs that ran."""
    outcomes = runner.run(executable, inputs, options)
    return _report(
        executable, [executable.solution.challenge.solve(args) for args in inputs[: len(outcomes)]], outcomes, options
    )


def _report(
    executable: Executable, cases: Sequence[Case], outcomes: Sequence[Outcome], options: RunOptions
) -> BatchResult:
    seconds = sum(outcome.seconds for outcome in outcomes)
    for number, (case, outcome) in enumerate(zip(cases, outcomes)):
        if failure := assess(executable.solution, case, outcome):
            return BatchResult(
                number, failure._replace(seed=runner.worker_seed if options.seed is None else options.seed), seconds
            )
    return BatchResult(len(outcomes), None, seconds)


def assess(solution: Solution, case: Case, outcome: Outcome) -> Failure | None:
    challenge, ending = solution.challenge, outcome.ending
    verdict, got, restyle = Verdict.WRONG, None, ""
    if solution.form == "program" and ending not in (Ending.TIMEOUT, Ending.OUTPUT):
        # A crash after the right output does not count against a program.
        got, reason = _printed_fault(challenge, case, outcome)
        if reason and ending is not Ending.RETURNED:
            verdict, reason = VERDICTS.get(ending, Verdict.ERROR), outcome.value
    elif ending is Ending.CURRIED:
        reason = "it returns a function, or takes too few arguments"
        if len(case.args) > 1 and not solution.curried:
            restyle = "curried"
    elif ending is not Ending.RETURNED:
        verdict, reason = VERDICTS.get(ending, Verdict.ERROR), str(outcome.value)
    elif solution.prints:
        got, reason = _printed_fault(challenge, case, outcome)
    else:
        got, reason = _fault(challenge, case, outcome.value)
        if reason:  # It may be a function that prints, if two of these three say so.
            is_no_answer = is_nothing(got) or (not outcome.printed and type(got) is not type(case.expected))
            signs = [bool(outcome.printed), is_no_answer, not _printed_fault(challenge, case, outcome)[1]]
            restyle = "prints" * (sum(signs) > 1)
    if not reason:
        return None
    if verdict is Verdict.WRONG and (doubt := challenge.why_wrong(case, case.expected)):
        raise BrokenChallenge(
            f"the checker of {challenge.name} rejects the expected answer to {brief(case.args)}: {doubt}"
        )
    if solution.form == "program" and solution.language.driver and ending is Ending.RETURNED and not outcome.printed:
        reason += "; it ran as a program and printed nothing (--form function, if it is one)"
    printed = outcome.printed[:KEPT].decode(errors="backslashreplace")
    restyle *= not challenge.venue.standard_convention_only
    return Failure(verdict, reason, case, got, printed, outcome.stderr, outcome.seconds, restyle=restyle)


def is_nothing(value: Any) -> bool:
    """What a function that prints returns: None, or a list of what `print` gave back."""
    return value is None or (isinstance(value, list | tuple) and all(item is None for item in value))


def _printed_fault(challenge: LoadedChallenge, case: Case, outcome: Outcome) -> tuple[Any, str | None]:
    text = outcome.printed.decode(errors="surrogateescape")
    try:
        return _fault(challenge, case, challenge.read_output(text, case.expected))
    except InputError as error:
        return text, str(error)


def _fault(challenge: LoadedChallenge, case: Case, got: Any) -> tuple[Any, str | None]:
    try:
        reason = challenge.why_wrong(case, got)
    except (BrokenChallenge, RecursionError):
        if depth(got) <= MAX_DEPTH:
            raise
        reason = "too deep"
    if reason and depth(got) > MAX_DEPTH:  # No checker is to blame for this, and it could not be sent on.
        return None, f"the answer is nested more than {MAX_DEPTH} deep"
    return got, reason


def audit(challenge: LoadedChallenge, cases: Sequence[Case]) -> None:
    """The reference must pass the stored cases."""
    for case in cases:
        if reason := challenge.why_wrong(case, challenge.solve(case.args).expected):
            raise BrokenChallenge(
                f"the reference of {challenge.name} fails the stored case {brief(case.args)}: {reason}"
            )
