"""The 3×3 pad: legal moves, and the picture that lines make. It shares no code with solution.py."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

Line = tuple[int, int]
Pattern = tuple[int, ...]

ROWS_OF_THREE = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
PASSES_OVER = {ends: middle for a, middle, b in ROWS_OF_THREE for ends in [(a, b), (b, a)]}
PICTURES = 285_612


def next_nodes(pattern: Pattern) -> list[int]:
    last = pattern[-1]
    return [node for node in range(9) if node not in pattern and PASSES_OVER.get((last, node), last) in pattern]


def picture_of(lines: Iterable[Line]) -> frozenset[Line]:
    """The lines cut at every node, each with its smaller end first."""
    pieces = (pairwise((a, PASSES_OVER[a, b], b)) if (a, b) in PASSES_OVER else [(a, b)] for a, b in lines)
    return frozenset((min(piece), max(piece)) for line in pieces for piece in line)


def all_patterns(start: Pattern = ()) -> Iterator[Pattern]:
    if len(start) >= 4:
        yield start
    for node in next_nodes(start) if start else range(9):
        yield from all_patterns((*start, node))


def all_pictures() -> Iterator[tuple[list[Line]]]:
    """Each picture once. Its lines are listed in one of three ways: cut at every node, as drawn, or backwards."""
    seen = set()
    for pattern in all_patterns():
        lines = sorted(picture_of(pairwise(pattern)))
        if (key := bytes(9 * a + b for a, b in lines)) not in seen:
            seen.add(key)
            spellings = [lines, sorted(pairwise(pattern)), [(b, a) for a, b in reversed(lines)]]
            yield (spellings[len(seen) % 3],)
