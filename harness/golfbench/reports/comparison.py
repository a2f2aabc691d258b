"""What `compare` prints."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from tabulate import tabulate

from ..challenges.values import jsonable
from ..judging.differential import Difference
from ..judging.verdict import Result, Verdict
from ..solutions.unpacking import unpack
from . import results as shown
from .as_json import result_json
from .diff import Change, change_lines, changes
from .terminal import paint
from .visible import visible

MOST_CHANGES = 60
Timed = tuple[Result, float | None]


def table_lines(variants: Sequence[Timed]) -> list[str]:
    rows = []
    for result, time in variants:
        own = result.solution
        file = [visible(Path(own.name).name), own.language.name, own.form, own.size, own.chars]
        rows.append([*file, shown.verdict_word(result.verdict), f"{result.cases:,}", _times(time)])
    headers = ["file", "language", "form", "bytes", "chars", "verdict", "cases", "time"]
    sides = ["left"] * 3 + ["right"] * 2 + ["left"] + ["right"] * 2
    return [tabulate(rows, headers, "plain", disable_numparse=True, colalign=sides) if rows else "no solutions yet"]


def _times(time: float | None) -> str:
    return "–" if time is None else f"{time:,.{int(time < 10)}f}×"


class Pair(NamedTuple):
    a: Result
    b: Result
    speed: float | None
    """A's time over B's."""
    difference: Difference | None
    cases: int

    @property
    def edits(self) -> list[Change]:
        sides = (self.a.solution, self.b.solution)
        return changes(*((side.packed and unpack(side.code)) or side.code for side in sides))

    def gain(self, metric: str) -> int:
        return self.b.solution.score(metric) - self.a.solution.score(metric)

    def record(self) -> dict[str, Any]:
        return {
            "a": result_json(self.a),
            "b": result_json(self.b),
            "bytes": self.gain("bytes"),
            "chars": self.gain("chars"),
            "changes": [{"old": edit.old, "new": edit.new, "bytes": edit.gain} for edit in self.edits],
            "speed": self.speed,
            "cases": self.cases,
            "difference": self.difference and _difference_record(self.difference),
        }

    def lines(self) -> list[str]:
        sides = {"A": self.a, "B": self.b}
        lines = [f"{key}  {shown.verdict_word(r.verdict, 7)} {visible(r.solution.name)}" for key, r in sides.items()]
        a, b = self.a.solution, self.b.solution
        lines.append(", ".join(f"{a.score(m)} → {b.score(m)} {m} ({self.gain(m):+})" for m in ("bytes", "chars")))
        lines += [*self._edit_lines(), *self._speed_lines()]
        if self.difference:
            return lines + self._difference_lines(self.difference)
        if self.cases and self.a.verdict is self.b.verdict:
            lines.append(f"no difference on {shown.plural(self.cases, 'case')}")
        reasons = (f"{key}: {result.failure.reason}" for key, result in sides.items() if result.failure)
        return lines + [line for reason in reasons for line in shown.wrapped(reason)]

    def _edit_lines(self) -> list[str]:
        edits = self.edits
        if len(edits) > 4 and sum(len(edit.new) for edit in edits) > 0.6 * self.b.solution.size:
            return ["they have too little code in common for a diff"]
        lines = [line for edit in edits[:MOST_CHANGES] for line in change_lines(edit)]
        lines += [f"       … and {len(edits) - MOST_CHANGES} more changes"] * (len(edits) > MOST_CHANGES)
        if rest := self.gain("bytes") - sum(edit.gain for edit in edits):
            lines.append(f"{rest:>+5}  by packing")
        return ["", *lines, ""] if lines else []

    def _speed_lines(self) -> list[str]:
        if not self.speed:
            return []
        factor, word = (self.speed, "faster") if self.speed > 1 else (1 / self.speed, "slower")
        return ["B is about as fast as A" if factor < 1.15 else f"B is {_times(factor)} {word} than A"]

    def _difference_lines(self, difference: Difference) -> list[str]:
        sides = {"A": difference.a, "B": difference.b}
        lines = [paint(f"they differ, and {(difference.right or '').upper() or 'neither'} is right:", "bold")]
        lines += shown.input_lines(difference.case)
        lines += shown.field("expected", shown.value_lines(difference.case.expected))
        for label, side in sides.items():
            has_answer = not side.failure or side.failure.verdict is Verdict.WRONG
            lines += shown.field(label, shown.value_lines(side.output) if has_answer else ["(no answer)"])
        for label, side in sides.items():
            if side.failure:
                lines += shown.wrapped(f"{label}, {side.failure.verdict}: {side.failure.reason}")
                lines += shown.picture_lines(self.a.solution.challenge, side.failure)
        return lines


def _difference_record(difference: Difference) -> dict[str, Any]:
    case, a, b = difference
    values = {"args": case.args, "expected": case.expected, "a": a.output, "b": b.output}
    reasons = {label: side.failure and side.failure.reason for label, side in (("a", a), ("b", b))}
    return {key: jsonable(value) for key, value in values.items()} | {"right": difference.right, "reasons": reasons}
