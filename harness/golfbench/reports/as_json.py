"""Results as JSON. The keys are a public contract: add to them, never change them."""

from typing import Any

from ..challenges.values import jsonable
from ..judging.verdict import Failure, Result


def result_json(result: Result) -> dict[str, Any]:
    solution = result.solution
    return {
        "challenge": solution.challenge.name,
        "solution": solution.name,
        "language": solution.language.name,
        "form": solution.form,
        "bytes": solution.size,
        "chars": solution.chars,
        "verdict": str(result.verdict),
        "cases": result.cases,
        "failure": result.failure and failure_json(result.failure),
        "cached": result.cached,
        "notes": notes_on(result),
    }


def failure_json(failure: Failure) -> dict[str, Any]:
    return {
        "args": failure.case and jsonable(failure.case.args),
        "expected": failure.case and jsonable(failure.case.expected),
        "got": jsonable(failure.got),
        "reason": failure.reason,
    }


def notes_on(result: Result) -> list[str]:
    notes = result.solution.waste
    if result.out_of_time and result.passed:
        notes.append(f"the time budget stopped it after {result.counts.generated:,} generated cases")
    if result.counts.exhaustive and result.passed:
        notes.append(f"exhaustive: all {result.counts.exhaustive:,} inputs of the finite domain")
    if result.saved:
        notes.append(f"this input is now a regression case, in {result.solution.challenge.regressions_file.name}")
    return notes
