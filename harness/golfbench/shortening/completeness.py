"""Knowing how far the cases can be trusted. If they are complete, no input is left on which a candidate could fail."""

from collections.abc import Sequence

from ..challenges.declaration import Case
from ..challenges.loaded import LoadedChallenge
from ..challenges.values import frozen
from ..errors import InputError
from ..judging.judge import Judge
from ..judging.plan import Plan
from ..judging.verdict import Result

ENOUGH_CASES = 100


def why_complete(judge: Judge, challenge: LoadedChallenge, stored: Sequence[Case], generated: Sequence[Case]) -> str:
    """Empty unless the stored cases are complete."""
    if challenge.is_random:
        return ""
    if not any(case.args for case in [*stored, *generated]):
        return "there is no input"
    if challenge.venue.scores_on_stored_cases and not challenge.has_generator:
        return f"{challenge.venue.name} scores on the stored ones alone"
    if not (domain := challenge.declaration.domain):
        return ""
    inputs = {frozen(case.args) for case in stored}
    # A domain may be only a family of small inputs. Any case outside it shows that.
    may_be_whole = domain.size == len(inputs) and all(frozen(case.args) in inputs for case in generated)
    if may_be_whole and inputs == set(map(frozen, judge.domain_inputs(challenge))):
        return "the stored ones are the whole domain"
    return ""


def with_enough_cases(judge: Judge, passed: Result, seconds: float) -> Result:
    """A check's own budget may stop a slow file short of them, where a long search has the time."""
    if passed.cases >= ENOUGH_CASES or not passed.out_of_time or seconds <= passed.seconds:
        return passed
    result = judge.judge(passed.solution, Plan(ENOUGH_CASES, judge.workspace.settings.seed, seconds).verdict_only())
    if result.failure:
        more = f"`golfbench check --cases {ENOUGH_CASES}` shows it"
        raise InputError(f"{passed.solution.name} fails on more cases than its check had time for: {more}")
    return result


def why_cautious(passed: Result) -> str:
    """Empty if there are enough cases for rewrites that are not always right."""
    challenge = passed.solution.challenge
    if passed.cases < ENOUGH_CASES:
        why = "this file is too slow to run" if passed.out_of_time else f"{challenge.name} has fewer than"
        return f"only safe rewrites are used, because {why} {ENOUGH_CASES} cases"
    if challenge.is_random:
        return "only safe rewrites are used, because no check sees how likely each random answer is"
    return ""
