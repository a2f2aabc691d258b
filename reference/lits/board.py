"""A board with its borders, dangling ones included.

cell      a (row, column), from 0
border    two neighbouring cells, the upper or left one first
dangling  a border with the same room on both sides
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from golfbench import InputError

from .encode import DIGITS

Cell = tuple[int, int]
Border = tuple[Cell, Cell]
Rows = list[list[int]]

MAX_SIDE = 300


def runs(width: int, height: int) -> tuple[list[Border], list[Border]]:
    """Every possible border, in the order of the border string: those to the right of a cell, then those below."""
    right = [((y, x), (y, x + 1)) for y in range(height) for x in range(width - 1)]
    below = [((y, x), (y + 1, x)) for y in range(height - 1) for x in range(width)]
    return right, below


class Board(NamedTuple):
    width: int
    height: int
    borders: frozenset[Border]

    @classmethod
    def of_labels(cls, rows: Sequence[Sequence[object]]) -> "Board":
        width, height = len(rows[0]), len(rows)
        places = (border for run in runs(width, height) for border in run)
        return cls(width, height, frozenset((a, b) for a, b in places if rows[a[0]][a[1]] != rows[b[0]][b[1]]))

    @classmethod
    def of_string(cls, width: int, height: int, data: str) -> "Board":
        for at, digit in enumerate(data, 1):
            if digit not in DIGITS:
                raise InputError(f"character {at} of the border string is {digit!r}, which is not in 0-9a-v")
        fives = [run[start : start + 5] for run in runs(width, height) for start in range(0, len(run), 5)]
        if len(data) != len(fives):
            raise InputError(
                f"the border string has {len(data)} characters, where a {width}x{height} board needs {len(fives)}"
            )
        borders: set[Border] = set()
        for at, (digit, five) in enumerate(zip(data, fives), 1):
            bits = f"{DIGITS.index(digit):05b}"
            if "1" in bits[len(five) :]:
                raise InputError(f"character {at} of the border string, {digit!r}, has a border outside the board")
            borders.update(border for border, bit in zip(five, bits) if bit == "1")
        return cls(width, height, frozenset(borders))

    @property
    def cells(self) -> list[Cell]:
        return [(y, x) for y in range(self.height) for x in range(self.width)]

    @property
    def string(self) -> str:
        fives = (run[at : at + 5] for run in runs(self.width, self.height) for at in range(0, len(run), 5))
        return "".join(DIGITS[sum(16 >> i for i, b in enumerate(five) if b in self.borders)] for five in fives)

    @property
    def url(self) -> str:
        return f"https://puzz.link/p?lits/{self.width}/{self.height}/{self.string}"

    def rooms(self) -> "Rooms":
        """The room of each cell. Rooms are numbered from 0, in reading order."""
        label = {cell: number for number, room in enumerate(groups(self.cells, self.borders)) for cell in room}
        return Rooms([[label[y, x] for x in range(self.width)] for y in range(self.height)], self)


class Rooms(list[list[int]]):
    """Rows of room labels. The board is kept with them, because labels cannot show its dangling borders."""

    def __init__(self, rows: Rows, board: Board) -> None:
        super().__init__(rows)
        self.board = board


def board_of(rooms: Rows) -> Board:
    return rooms.board if isinstance(rooms, Rooms) else Board.of_labels(rooms)


def groups(cells: Iterable[Cell], borders: frozenset[Border] = frozenset()) -> list[list[Cell]]:
    """The connected groups of these cells, in reading order. Neighbours connect unless a border is between them."""
    group = {cell: [cell] for cell in sorted(cells)}
    for y, x in group:
        for near in (y, x + 1), (y + 1, x):
            if near in group and group[near] is not group[y, x] and ((y, x), near) not in borders:
                smaller, larger = sorted((group[y, x], group[near]), key=len)
                larger += smaller
                group.update(dict.fromkeys(smaller, larger))
    return [sorted(members) for members in {id(members): members for members in group.values()}.values()]


def check_size(width: int, height: int) -> None:
    for name, side in ("width", width), ("height", height):
        if not 0 < side <= MAX_SIDE:
            raise InputError(f"the {name} is {side or 'zero'}; it must be from 1 to {MAX_SIDE}")
