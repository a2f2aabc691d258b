"""A Hypothesis strategy for shaded boards.

Shading at random almost never gives result 0, 2 or 4. So a solution is built first, piece by piece, and then
spoiled by random changes.
"""

from collections.abc import Iterator
from itertools import count

from hypothesis import strategies as st

from .board import Cell, Rows, groups
from .generate import TALLEST, WIDEST, dice, neighbours, relabelled

MAX_CELLS = 150
DRAWINGS = {"I": "####", "L": "### #..", "T": "### .#.", "S": "##. .##"}

# Each entry lists the changes to make to a solution, and a repeated entry is drawn more often. `Puzzle.place` explains
# "twin" and "island", and `Puzzle.spoil` makes the other changes.
SPOILS = [
    *[""] * 8,
    *["twin"] * 7,
    *["block"] * 4,
    *["block twin", "block island twin", "flip flip", "noise", "noise shatter"],
    *["island", "island", "island", "cut", "island twin", "island shatter", "snake cut"],
    *["grow", "trim", "move", "split", "empty", "merge", "snake"],
    *["twin merge", "twin grow", "twin trim", "twin stray", "twin shatter", "twin trim-all", "twin grow-all"],
]


def placements(drawing: str) -> list[list[Cell]]:
    """Every rotation and reflection of a shape, once with each of its cells at the origin."""
    cells = [(y, x) for y, row in enumerate(drawing.split()) for x, char in enumerate(row) if char == "#"]
    images = [[(y * v, x * u) for y, x in cells] for v in (1, -1) for u in (1, -1)]
    images += [[(x, y) for y, x in image] for image in images]
    return sorted(map(list, {tuple(sorted((y - v, x - u) for y, x in im)) for im in images for v, u in im}))


PLACEMENTS = {name: placements(drawing) for name, drawing in DRAWINGS.items()}


class Puzzle:
    """A board under construction. Every random choice comes from the bytes that Hypothesis drew."""

    def __init__(self, width: int, height: int, cell_bytes: dict[Cell, int]) -> None:
        self.near = {cell: neighbours(cell, width, height) for cell in cell_bytes}
        self.rolls = self._rolls(list(cell_bytes.values()))
        self.room: dict[Cell, int] = {}
        self.black: set[Cell] = set()
        self.shapes: list[str] = []

    @staticmethod
    def _rolls(values: list[int]) -> Iterator[int]:
        return (value * factor for factor in count(1) for value in values)

    def pick(self, cells: set[Cell]) -> set[Cell]:
        """A set with one of the cells, or an empty set if there are none."""
        return {sorted(cells)[next(self.rolls) % len(cells)]} if cells else set()

    def around(self, cells: set[Cell]) -> set[Cell]:
        return {near for cell in cells for near in self.near[cell]} - cells

    def makes_block(self, cells: set[Cell]) -> bool:
        black = self.black | cells
        corners = ({(y + v, x), (y, x + u), (y + v, x + u)} for y, x in cells for v in (1, -1) for u in (1, -1))
        return any(corner <= black for corner in corners)

    def place(self, *, twin: bool = False, island: bool = False) -> None:
        """Add a tetromino with a room of its own, if a few tries find a place.

        A twin touches a piece of the same shape. An island touches no piece.
        """
        adjacent = self.around(self.black)
        starts = self.near.keys() - self.black - adjacent if island or not self.black else adjacent
        for y, x in (cell for _ in range(12 if twin else 5) for cell in self.pick(starts)):
            roll = next(self.rolls)
            shape = "ILTS"[roll % 4]
            options = PLACEMENTS[shape]
            for option in options[roll // 4 % len(options) :] + options:
                piece = {(y + v, x + u) for v, u in option}
                if piece <= self.near.keys() and not piece & self.black and not self.makes_block(piece):
                    touched = {self.shapes[self.room[cell]] for cell in self.around(piece) & self.black}
                    fits = not touched if island else (shape in touched) == twin
                    if fits:
                        self.room.update(dict.fromkeys(piece, len(self.shapes)))
                        self.shapes.append(shape)
                        self.black |= piece
                        return

    def spread_rooms(self) -> None:
        self.room = self.room or {(0, 0): 0}
        edge = sorted(self.room)
        while edge:
            cell = edge.pop(next(self.rolls) % len(edge))
            for near in self.near[cell]:
                if near not in self.room:
                    self.room[near] = self.room[cell]
                    edge.append(near)

    def spoil(self, how: str) -> None:
        white = self.near.keys() - self.black
        if how in ("trim", "move"):
            self.black -= self.pick({cell for cell in self.black if len(self.black & {*self.near[cell]}) == 1})
        if how in ("grow", "move"):
            self.black |= self.pick({cell for cell in self.around(self.black) & white if not self.makes_block({cell})})
        elif how == "block":
            self.black |= self.pick({cell for cell in white if self.makes_block({cell})} or white)
        elif how == "stray":
            self.black |= self.pick(white - self.around(self.black))
        elif how == "cut":
            self.black -= self.pick(self.black)
        elif how == "flip":
            self.black ^= self.pick(set(self.near))
        elif how == "noise":
            self.black = {cell for cell in self.near if next(self.rolls) % 256 > 110}
        elif how == "empty":
            for cell in self.pick(self.black):
                clears_all = next(self.rolls) % 4 == 0
                self.black = {other for other in self.black if self.room[other] != self.room[cell] and not clears_all}
        elif how in ("trim-all", "grow-all"):  # Pieces of three or five cells, whose shapes must not count.
            for label in range(len(self.shapes)):
                room = {cell for cell in self.near if self.room[cell] == label}
                ends = {cell for cell in room & self.black if len(room & self.black & {*self.near[cell]}) == 1}
                additions = {cell for cell in room & self.around(room & self.black) if not self.makes_block({cell})}
                self.black ^= self.pick(ends if how == "trim-all" else additions)
        elif how == "snake":  # One path back and forth over the board: the longest for a flood fill.
            last = max(self.near)[1]
            self.black = {(y, x) for y, x in self.near if y % 2 == 0 or x == (last if y % 4 == 1 else 0)}
        elif how == "shatter":  # Each unshaded cell becomes a room of its own.
            self.room.update({cell: -number for number, cell in enumerate(sorted(white), 2)})
        elif how == "split":  # An empty room of one cell, or a piece cut by a border.
            self.room.update(dict.fromkeys(self.pick(set(self.near)), -1))
        elif how == "merge":
            borders = [(a, b) for a, ns in self.near.items() for b in ns if self.room[a] < self.room[b]]
            roll = next(self.rolls)
            if borders:
                a, b = borders[roll % len(borders)]
                kept, gone = self.room[a], self.room[b]
                self.room = {cell: kept if label == gone else label for cell, label in self.room.items()}

    def labels(self) -> dict[Cell, int]:
        """The room number of each cell. Rooms are numbered anew, because a change may have cut one in two."""
        borders = frozenset((a, b) for a, ns in self.near.items() for b in ns if self.room[a] != self.room[b])
        return {cell: number for number, room in enumerate(groups(self.near, borders)) for cell in room}


@st.composite
def shaded_boards(draw: st.DrawFn) -> tuple[Rows, Rows]:
    width = draw(st.integers(1, WIDEST))
    height = draw(st.integers(1, min(TALLEST, MAX_CELLS // width)))
    spoils = draw(st.sampled_from(SPOILS)).split()
    pieces = draw(st.integers(1, max(1, width * height // 6)))
    puzzle = Puzzle(width, height, dice(draw, width, height))

    for number in range(pieces):
        puzzle.place()
        if number == pieces // 3 and "twin" in spoils:
            puzzle.place(twin=True)
    if "island" in spoils:
        puzzle.place(island=True)
        if len(groups(puzzle.black)) == 1:
            spoils.append("cut")
    puzzle.spread_rooms()
    for how in spoils:
        puzzle.spoil(how)

    label = puzzle.labels()
    rooms = relabelled(draw, [[label[y, x] for x in range(width)] for y in range(height)])
    return rooms, [[int((y, x) in puzzle.black) for x in range(width)] for y in range(height)]
