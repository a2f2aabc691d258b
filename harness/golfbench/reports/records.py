"""Results as JSON. The keys are a public contract: add to them, never change them."""

from typing import Any

from ..challenges.values import jsonable
from ..judging.verdict import Miss, Result


def result_record(result: Result) -> dict[str, Any]:
    solution = result.solution
    return {
        "challenge": solution.hole.name,
        "solution": solution.name,
        "language": solution.language.name,
        "form": solution.form,
        "bytes": solution.size,
        "chars": solution.chars,
        "verdict": str(result.verdict),
        "cases": result.cases,
        "failure": result.miss and miss_record(result.miss),
        "cached": result.cached,
        "notes": notes_on(result),
    }


def miss_record(miss: Miss) -> dict[str, Any]:
    return {
        "args": miss.case and jsonable(miss.case.args),
        "expected": miss.case and jsonable(miss.case.expected),
        "got": jsonable(miss.got),
        "reason": miss.reason,
    }


def notes_on(result: Result) -> list[str]:
    notes = result.solution.waste
    if result.out_of_time and result.passed:
        notes.append(f"the time budget stopped it after {result.depth.generated:,} generated cases")
    if result.depth.exhaustive and result.passed:
        notes.append(f"exhaustive: all {result.depth.exhaustive:,} inputs of the finite domain")
    if result.saved:
        notes.append(f"this input is now a regression case, in {result.solution.hole.regressions_file.name}")
    return notes
