"""Every maze up to 4×4 cells."""

from collections.abc import Iterator
from itertools import product

from .maze2d import Cell, Passage, write_maze

SIDE = 4
SIZE = 105_526


def spanning_trees(width: int, height: int) -> Iterator[list[Passage]]:
    cells = [(y, x) for y in range(height) for x in range(width)]
    passages = [((y, x), near) for y, x in cells for near in [(y, x + 1), (y + 1, x)] if near in cells]

    def extend(tree: list[Passage], start: int, part: dict[Cell, Cell]) -> Iterator[list[Passage]]:
        missing = len(cells) - 1 - len(tree)
        if not missing:
            yield tree
            return
        for index in range(start, len(passages) - missing + 1):
            a, b = (part[cell] for cell in passages[index])
            if a != b:
                joined = {cell: a if leader == b else leader for cell, leader in part.items()}
                yield from extend([*tree, passages[index]], index + 1, joined)

    return extend([], 0, {cell: cell for cell in cells})


def small_mazes() -> Iterator[tuple[str]]:
    sizes = sorted(product(range(1, SIDE + 1), repeat=2), key=lambda size: size[0] * size[1])
    for width, height in sizes[1:]:
        for tree in spanning_trees(width, height):
            yield (write_maze(width, height, tree),)
