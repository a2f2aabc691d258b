"""Finding what is wrong with a shading, and in which cells. The board may have dangling borders."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from .board import Board, Cell, Rows, board_of, groups

MEANINGS = [
    "the board is solved",
    "a 2x2 block is shaded",
    "two pieces of the same shape share an edge",
    "the shaded cells are in more than one part",
    "a room does not hold exactly one piece of four cells",
]


class Fault(NamedTuple):
    result: int
    cells: list[Cell]

    def __str__(self) -> str:
        place = f", at row {self.cells[0][0] + 1}, column {self.cells[0][1] + 1}" if self.cells else ""
        return MEANINGS[self.result] + place


def letter(piece: Sequence[Cell]) -> str:
    """The name of a tetromino, from how many cells each of its rows and columns holds."""
    rows, columns = (sorted(Counter(axis).values()) for axis in zip(*piece))
    if 4 in rows + columns:
        return "I"
    if 3 not in rows + columns:
        return "O" if rows == columns else "S"
    has_junction = any(sum(abs(y - v) + abs(x - u) == 1 for v, u in piece) == 3 for y, x in piece)
    return "T" if has_junction else "L"


def shaded_cells(shaded: Rows) -> list[Cell]:
    return [(y, x) for y, row in enumerate(shaded) for x, is_shaded in enumerate(row) if is_shaded]


def touching(pieces: Sequence[Sequence[Cell]]) -> list[tuple[Sequence[Cell], Sequence[Cell]]]:
    owner = {cell: number for number, piece in enumerate(pieces) for cell in piece}
    pairs = {(owner[y, x], owner[near]) for y, x in owner for near in [(y, x + 1), (y + 1, x)] if near in owner}
    return [(pieces[a], pieces[b]) for a, b in sorted(pairs) if a != b]


def faults(board: Board, shaded: Rows) -> Iterator[Fault]:
    """Each kind of fault that the shading has, in the order of their result numbers."""
    black = set(shaded_cells(shaded))
    blocks = ([(y, x), (y, x + 1), (y + 1, x), (y + 1, x + 1)] for y, x in black)
    if cells := {cell for block in blocks if black.issuperset(block) for cell in block}:
        yield Fault(1, sorted(cells))

    tetrominoes = [piece for piece in groups(black, board.borders) if len(piece) == 4]
    if cells := {cell for a, b in touching(tetrominoes) if letter(a) == letter(b) for cell in (*a, *b)}:
        yield Fault(2, sorted(cells))

    if len(parts := groups(black)) > 1:
        yield Fault(3, sorted(black - set(sorted(parts, key=len)[-1])))

    whole = set(map(frozenset, tetrominoes))
    rooms = groups(board.cells, board.borders)
    if cells := {cell for room in rooms if frozenset(black.intersection(room)) not in whole for cell in room}:
        yield Fault(4, sorted(cells))


def first_fault(board: Board, shaded: Rows) -> Fault:
    return next(faults(board, shaded), Fault(0, []))


def same_result(args: tuple[Any, ...], expected: int, got: object) -> str | None:
    if got == expected:
        return None
    rooms, shaded = args
    return f"expected {expected}, got {got!r:.40}: {first_fault(board_of(rooms), shaded)}"
