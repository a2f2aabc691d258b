"""The default picture, for challenges on grids of small ints such as ARC tasks."""

from itertools import zip_longest
from typing import Any

from .comparisons import Args
from .picture import Canvas, Picture, Span
from .values import brief

PALETTE = ["black", "blue", "red", "green", "yellow", "grey", "magenta", "orange", "cyan", "brown"]
MAX_SIDE = 64
CELL = 16
Grid = list[list[int]]


def draw_grids(args: Args, expected: Any, got: Any) -> Picture | None:
    """Inputs and answer side by side, with a mark on each cell that differs from the expected one."""
    wanted, given = _grid(expected), _grid(got)
    if wanted is None:
        return None
    panels = [("input", grid, grid) for grid in map(_grid, args) if grid]
    panels.append(("expected", wanted, wanted))
    if given and given != wanted:
        panels.append(("got (marked)", given, wanted))
    canvas = Canvas(
        "Each colour is one number. A white dot marks a cell that differs from the expected one.", _key(panels)
    )
    for title, grid, correct in panels:
        _paint(canvas, title, grid, correct)
    notes = []
    if given is None:
        notes.append(f"the answer is no grid of ints from 0 to 9: {brief(got)}")
    elif [*map(len, given)] != [*map(len, wanted)]:
        notes.append(f"the answer's rows have {brief([*map(len, given)])} cells, not {brief([*map(len, wanted)])}")
    for note in notes:
        canvas.text((0, canvas.height + 16), note, "red")
    return Picture([*_as_text(panels), *notes], canvas)


def _grid(value: Any) -> Grid | None:
    if not (isinstance(value, list | tuple) and 0 < len(value) <= MAX_SIDE):
        return None
    if not all(isinstance(row, list | tuple) and 0 < len(row) <= MAX_SIDE for row in value):
        return None
    if not all(cell in range(len(PALETTE)) for row in value for cell in row):
        return None
    return [[int(cell.real) for cell in row] for row in value]


def _key(panels: list[tuple[str, Grid, Grid]]) -> dict[str, str]:
    return {
        PALETTE[cell]: str(cell) for cell in sorted({cell for _, grid, _ in panels for row in grid for cell in row})
    }


def _differs(correct: Grid, y: int, x: int, cell: int) -> bool:
    return y >= len(correct) or correct[y][x : x + 1] != [cell]


def _as_text(panels: list[tuple[str, Grid, Grid]]) -> list[Span]:
    widths = [max(len(title), 2 * max(map(len, grid))) + 3 for title, grid, _ in panels]
    columns = []
    for (title, grid, correct), width in zip(panels, widths):
        lines: list[list[Span]] = [[title.ljust(width)]]
        for y, row in enumerate(grid):
            marks = ("*" if _differs(correct, y, x, cell) else " " for x, cell in enumerate(row))
            cells = [(f"{cell}{mark}", PALETTE[cell]) for cell, mark in zip(row, marks)]
            lines.append([*cells, " " * (width - 2 * len(row))])
        columns.append(lines)
    if sum(widths) > 76:
        return [span for lines in columns for line in lines for span in (*line, "\n")]
    spans: list[Span] = []
    for parts in zip_longest(*columns):
        spans += [span for part, width in zip(parts, widths) for span in part or [" " * width]]
        spans.append("\n")
    return spans


def _paint(canvas: Canvas, title: str, grid: Grid, correct: Grid) -> None:
    left = canvas.width + 24 if canvas.width else 0.0
    canvas.text((left, 6), title)
    for y, row in enumerate(grid):
        for x, cell in enumerate(row):
            canvas.box((left + x * CELL, 20 + y * CELL), (CELL, CELL), PALETTE[cell], "grey")
            if _differs(correct, y, x, cell):
                canvas.disc((left + (x + 0.5) * CELL, 20 + (y + 0.5) * CELL), 4, "white", "black")
