"""Boards as large as published puzzles. They catch a constant that fits only the generated boards."""

import random

from .board import Board, Rows, runs


def random_board(width: int, height: int, density: float) -> Board:
    chance = random.Random(width)
    places = (border for run in runs(width, height) for border in run)
    return Board(width, height, frozenset(border for border in places if chance.random() < density))


def in_corner(drawing: str) -> Rows:
    """A 36×20 grid of zeros, with the drawing at its lower right."""
    rows = [[int(digit) for digit in row.rjust(36, "0")] for row in drawing.split()]
    return [[0] * 36 for _ in range(20 - len(rows))] + rows


def solved_along_the_top() -> tuple[Rows, Rows]:
    """The rooms and the shading of a 35×20 board. Its rooms are upright strips, which hold an I and a T in turn."""
    labels = [2 * (x // 7) + (x % 7 > 3) for x in range(35)]
    stems = [int(x % 7 == 5) for x in range(35)]
    return [labels.copy() for _ in range(20)], [[1] * 35, stems, *([0] * 35 for _ in range(18))]


# The first has long winding rooms, and the second has more than 256 rooms.
BOARDS = [random_board(24, 14, 0.52), random_board(36, 20, 0.7)]
