"""The finite domains: every small board."""

from collections.abc import Iterator
from itertools import compress, product

from .board import Board, Rows, runs

SIZES = sorted(((w, h) for w, h in product(range(1, 5), repeat=2) if w * h <= 12), key=lambda s: s[0] * s[1])
BORDER_STRINGS = 268_589
ROOM_MAPS = 58_095

# The shadings of these boards cover every pair of shapes side by side, a solution, a single row and a single column.
SHADED_BOARDS = [
    "0",
    "00001111",
    "0 0 0 0 1 1 1 1",
    "000 000 000",
    "0011 0012 0112 2222",
    "0001 0011 0111 0111",
    "00111 00011 00011",
]
SHADINGS = sum(2 ** len(board.replace(" ", "")) for board in SHADED_BOARDS)


def boards() -> Iterator[Board]:
    for width, height in SIZES:
        places = [border for run in runs(width, height) for border in run]
        for drawn in product((0, 1), repeat=len(places)):
            yield Board(width, height, frozenset(compress(places, drawn)))


def border_strings() -> Iterator[tuple[int, int, str]]:
    return ((board.width, board.height, board.string) for board in boards())


def room_maps() -> Iterator[tuple[Rows]]:
    """A room map is a board without a dangling border."""
    for board in boards():
        rooms = board.rooms()
        if all(rooms[y1][x1] != rooms[y2][x2] for (y1, x1), (y2, x2) in board.borders):
            yield (list(rooms),)


def shadings() -> Iterator[tuple[Rows, Rows]]:
    for board in SHADED_BOARDS:
        rooms = [[int(label) for label in row] for row in board.split()]
        for shaded in product(product((0, 1), repeat=len(rooms[0])), repeat=len(rooms)):
            yield rooms, [list(row) for row in shaded]
