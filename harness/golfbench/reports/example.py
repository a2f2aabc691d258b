"""A challenge's example as lines, the same on every machine."""

from itertools import zip_longest
from typing import Any

from ..challenges.declaration import Case
from .excerpts import MOST_FOLDS, row_lines, value_lines
from .visible import folded, spelled, width_of

MOST_LINES, WIDTH = 12, 72  # For each value.
MOST_ARGUMENTS = 6
SIDE_BY_SIDE = 110


class _SortedSet:
    """A set of strings would be written in another order by each run."""

    def __init__(self, items: list[Any]) -> None:
        self._items = items

    def __repr__(self) -> str:
        return "{" + ", ".join(sorted(map(spelled, self._items))) + "}"


def example_parts(case: Case) -> list[tuple[str, list[str]]]:
    """The lines of each argument and of the answer, each with its title."""
    titles = ["input"] if len(case.args) == 1 else [f"input {number}" for number in range(1, MOST_ARGUMENTS + 1)]
    values = [*zip(titles, case.args), ("answer", case.expected)]
    return [(title, _lines(_with_sorted_sets(value))) for title, value in values]


def example_lines(case: Case) -> list[str]:
    """The parts side by side if they fit, and else one below the other."""
    columns = [[f"{title}:", *lines] for title, lines in example_parts(case)]
    widths = [max(map(width_of, column)) + 4 for column in columns]
    if sum(widths) > SIDE_BY_SIDE:
        return [line for column in columns for line in column]
    rows = zip_longest(*columns, fillvalue="")
    return ["".join(cell + " " * (width - width_of(cell)) for cell, width in zip(row, widths)).rstrip() for row in rows]


def _lines(value: Any) -> list[str]:
    if not isinstance(value, list | tuple):
        return value_lines(value, MOST_LINES, WIDTH)
    is_grid = len(value) > 1 and all(isinstance(row, list) for row in value)
    if is_grid:
        return row_lines(value, MOST_LINES, WIDTH)
    return folded(spelled(value), MOST_FOLDS, WIDTH)


def _with_sorted_sets(value: Any) -> Any:
    if isinstance(value, set | frozenset) and value:
        return _SortedSet([*map(_with_sorted_sets, value)])
    if isinstance(value, dict):
        return {_with_sorted_sets(key): _with_sorted_sets(item) for key, item in value.items()}
    return type(value)(map(_with_sorted_sets, value)) if isinstance(value, list | tuple) else value
