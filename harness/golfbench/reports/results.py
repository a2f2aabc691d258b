"""A result as lines for the terminal."""

import json
import os
import shlex
import textwrap
from collections import Counter
from collections.abc import Sequence
from typing import Any

from ..challenges.declaration import Case
from ..challenges.loaded import LoadedChallenge
from ..challenges.values import brief, jsonable
from ..errors import BrokenChallenge
from ..judging.verdict import Failure, Result, Verdict
from ..solutions.solution import Solution
from ..wording import plural
from .as_json import notes_on
from .terminal import columns, paint, painted
from .visible import clipped, error_lines, visible, visible_lines

COLOURS = {Verdict.PASS: "green", Verdict.SKIPPED: "yellow", Verdict.BROKEN: "magenta"}
MOST_LINES = 32
LONGEST_REPLAY = 1500


def verdict_word(verdict: Verdict, width: int = 0) -> str:
    return paint(verdict.ljust(width), COLOURS.get(verdict, "red"))


def result_lines(result: Result, name_width: int = 0, options: Sequence[str] = ()) -> list[str]:
    """`options` are the words that a command needs to find and read the file in the same way."""
    solution = result.solution
    sizes = f"{solution.score('bytes'):>4} bytes " + paint(f"{solution.score('chars'):>4} chars", "dim")
    name = visible(solution.name).ljust(name_width)
    lines = [f"{verdict_word(result.verdict, 7)} {name} {sizes} {plural(result.cases, 'case'):>12}"]
    if result.failure:
        lines += failure_lines(solution, result.failure)
        if result.failure.case and solution.path:
            lines.append(f"  {paint('replay:', 'dim')}   {_replay(solution, result.failure, options)}")
    return lines + [paint(line, "yellow") for note in notes_on(result) for line in wrapped(f"note: {note}")]


def summary(results: Sequence[Result]) -> str:
    counts = Counter(result.verdict for result in results)
    tally = ", ".join(f"{counts[verdict]} {verdict}" for verdict in Verdict if counts[verdict])
    cached = sum(result.cached for result in results)
    line = f"{plural(len(results), 'file')}: {tally or 'nothing to judge'}"
    return f"{line} ({cached} from the cache)" if cached else line


def progress_line(result: Result, change: int | None, score_to_beat: int | None) -> str:
    """Under `--watch`. `change` is in bytes since the last save."""
    since = "" if change is None else f"{change:+} since the last save; "
    if score_to_beat is None:
        return f"  {since}{'the best so far' if result.passed else 'nothing has passed yet'}"
    gap = result.solution.score() - score_to_beat
    if gap < 0:
        return f"  {since}{'a new best' if result.passed else 'it would be the best'}, by {plural(-gap, 'byte')}"
    return f"  {since}{gap:+} to the best, {score_to_beat} bytes" if gap else f"  {since}level with the best"


def wrapped(text: str) -> list[str]:
    return textwrap.wrap(visible(text[:2000]), columns(), initial_indent="  ", subsequent_indent="    ")


def failure_lines(solution: Solution, failure: Failure) -> list[str]:
    lines = [paint(line, "bold") for line in wrapped(failure.reason)]
    answer_is_printed = solution.convention.answer_is_printed
    has_answer = failure.got is not None and (bool(failure.printed) or not answer_is_printed)
    if failure.case:
        lines += input_lines(failure.case) + field("expected", value_lines(failure.case.expected))
    if failure.verdict is Verdict.WRONG or has_answer:
        lines += field("got", value_lines(failure.printed if answer_is_printed else failure.got))
    if failure.printed and not (answer_is_printed and (has_answer or failure.verdict is Verdict.WRONG)):
        lines += field("printed", clipped(visible_lines(failure.printed.removesuffix("\n")), 12, 200))
    if failure.stderr.strip():
        lines += field("stderr", error_lines(failure.stderr, columns() - 12))
    return lines + (picture_lines(solution.challenge, failure) if has_answer else [])


def input_lines(case: Case) -> list[str]:
    return field("input", [line for arg in case.args for line in value_lines(arg)] or ["(none)"])


def picture_lines(challenge: LoadedChallenge, failure: Failure) -> list[str]:
    if failure.case is None or failure.got is None:
        return []
    try:
        picture = challenge.draw(failure.case, failure.got)
    except BrokenChallenge as error:  # The verdict stands without its picture.
        return wrapped(str(error))
    if not picture:
        return []
    lines = (line for line in painted(picture.text).split("\n") if failure.reason not in line)
    return ["", *(f"    {line}".rstrip() for line in lines), ""]


def field(label: str, lines: list[str]) -> list[str]:
    first, *rest = lines
    return [f"  {paint(f'{label}:'.ljust(9), 'dim')} {first}", *(" " * 12 + line for line in rest)]


def value_lines(value: Any) -> list[str]:
    if isinstance(value, str) and "\n" in value.strip():
        return clipped(
            visible_lines(value[:100_000].replace("\n", "⏎\n") if value.endswith("\n") else value), MOST_LINES, 200
        )
    try:
        whole = repr(value)
    except ValueError:
        return [brief(value)]
    if len(whole) > columns() - 12 and isinstance(value, list | tuple) and isinstance(value[0], list | tuple):
        return clipped([visible(repr(row)) for row in value], MOST_LINES, 200)
    return clipped([visible(whole)], 1, 400)


def _replay(solution: Solution, failure: Failure, options: Sequence[str]) -> str:
    """One line that runs the input again. A failure that needs more than its input is replayed by `check`."""
    assert failure.case and solution.path
    args = list(failure.case.args)
    literal = json.dumps(args, separators=(",", ":")) if repr(jsonable(args)) == repr(args) else ascii(args)
    path = os.path.relpath(solution.path)
    words = [f"./{path}" if path.startswith("-") else path, *options]
    is_alone = failure.verdict not in (Verdict.FLAKY, Verdict.NOT_REUSABLE) and len(literal) <= LONGEST_REPLAY
    words = ["run", *words, "--args", literal] if is_alone else ["check", *words]
    return visible(shlex.join(["golfbench", *words]))
