"""List the Android lock patterns that leave a given picture.

node     0 to 8, row by row on a 3×3 grid
pattern  4 to 9 different nodes in order; a move may pass over a node only if that was visited before
stroke   a line between two nodes with no node on the way
picture  the set of strokes that a pattern draws
"""

from collections.abc import Iterator

Stroke = frozenset[int]


def middle(a: int, b: int) -> int | None:
    """The node that the line from a to b passes over, if there is one."""
    if (a // 3 + b // 3) % 2 == 0 and (a % 3 + b % 3) % 2 == 0:
        return (a + b) // 2
    return None


def strokes(a: int, b: int) -> set[Stroke]:
    over = middle(a, b)
    if over is None:
        return {frozenset((a, b))}
    return {frozenset((a, over)), frozenset((over, b))}


def patterns(lines: list[tuple[int, int]]) -> list[list[int]]:
    """Extend every start, by moves that stay on the picture, until all of it is drawn."""
    picture = {stroke for a, b in lines for stroke in strokes(a, b)}

    def extend(pattern: list[int], drawn: set[Stroke]) -> Iterator[list[int]]:
        if drawn == picture and len(pattern) >= 4:
            yield pattern
        for node in range(9):
            over = middle(pattern[-1], node)
            if node not in pattern and (over is None or over in pattern):
                move = strokes(pattern[-1], node)
                if move <= picture:
                    yield from extend([*pattern, node], drawn | move)

    return [pattern for start in range(9) for pattern in extend([start], set())]
