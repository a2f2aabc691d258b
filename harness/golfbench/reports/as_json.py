"""Results as JSON. The keys are a public contract: add to them, never change them."""

from collections.abc import Iterator, Sequence
from typing import Any

from ..challenges.values import jsonable
from ..judging.coverage import DomainReport
from ..judging.verdict import Failure, Result
from ..solutions.solution import Solution
from ..wording import duration


def result_json(result: Result) -> dict[str, Any]:
    solution, convention = result.solution, result.solution.convention
    return {
        "challenge": solution.challenge.name,
        "solution": solution.name,
        "language": solution.language.name,
        "form": convention.form,
        "convention": convention.phrases(solution.challenge),
        "bytes": solution.score("bytes"),
        "chars": solution.score("chars"),
        "verdict": str(result.verdict),
        "cases": result.cases,
        "failure": failure_json(result.failure) if result.failure else None,
        "cached": result.cached,
        "notes": notes_on(result),
        "exhaustive": domain_json(result.domain) if result.domain else None,
    }


def results_json(results: Sequence[Result], packed: Sequence[Solution | None]) -> list[dict[str, Any]]:
    """`packed` has each one's packed form."""
    sizes = (form.score() if form else None for form in packed)
    return [result_json(result) | {"packed_bytes": size} for result, size in zip(results, sizes)]


def failure_json(failure: Failure) -> dict[str, Any]:
    return {
        "args": jsonable(failure.case.args) if failure.case else None,
        "expected": jsonable(failure.case.expected) if failure.case else None,
        "got": jsonable(failure.got),
        "reason": failure.reason,
    }


def domain_json(report: DomainReport) -> dict[str, Any]:
    coverage = report.coverage
    return {"size": coverage.size, "covered": coverage.passed, "ran": report.ran, "seconds_left": report.seconds_left}


def _domain_notes(report: DomainReport) -> Iterator[str]:
    coverage = report.coverage
    if coverage.is_whole:
        yield f"exhaustive: all {coverage.size:,} inputs of the finite domain"
    else:
        yield f"exhaustive: {coverage.share} of the finite domain, {coverage.passed:,} of {coverage.size:,} inputs"
    if earlier := coverage.passed - report.ran:
        yield f"{earlier:,} of them passed in earlier runs; --no-cache starts again"
    if report.seconds_left is not None:
        yield f"about {duration(report.seconds_left)} left; the same command goes on from here"
    if not (coverage.is_whole or report.is_scattered):
        yield "this domain is too large to scatter, so it runs in its own order and a part is no fair sample"


def notes_on(result: Result) -> list[str]:
    notes = [*result.solution.editor_notes, *result.warnings]
    if result.out_of_time and result.passed:
        notes.append(f"the time budget stopped it after {result.counts.generated:,} generated cases")
    if result.domain:
        notes += _domain_notes(result.domain)
    if (
        result.failure
        and result.failure.case
        and result.solution.convention.bypasses_write_input(result.solution.challenge)
    ):
        notes.append("a shape's input has one line for each argument: write_input is only for the standard arguments")
    if result.saved:
        notes.append(
            f"this input is now a regression case, in {result.solution.challenge.stored.regressions_file.name}"
        )
    return notes
