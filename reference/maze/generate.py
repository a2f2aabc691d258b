"""Hypothesis strategies for mazes.

Each passage of a large grid gets a random cost, and a maze is the cheapest spanning tree of a rectangle of that grid.
A smaller rectangle keeps the passages that lie inside it, so a junction that makes a solution fail survives shrinking.
"""

from collections import Counter
from heapq import heappop, heappush

from hypothesis import assume
from hypothesis import strategies as st

from .maze2d import MAX_NODES, Cell, Passage, write_maze

SIDE = 12
LONGEST = 30
WINDINGS = [0, 0, 0, 8, 30, 256]


def grow(width: int, height: int, costs: dict[Cell, bytes], winding: int) -> list[Passage]:
    """Prim's algorithm. `winding` favours the deepest cell, which makes long corridors and few nodes."""
    reached: set[Cell] = set()
    passages = []
    frontier = [(0, 0, (0, 0), (0, 0))]
    while frontier:
        _, depth, origin, cell = heappop(frontier)
        if cell not in reached:
            reached.add(cell)
            passages.append((min(origin, cell), max(origin, cell)))
            y, x = cell
            for near in (y, x + 1), (y + 1, x), (y, x - 1), (y - 1, x):
                if 0 <= near[0] < height and 0 <= near[1] < width and near not in reached:
                    cost_right, cost_down = costs[min(cell, near)][:2]
                    cost = cost_down if near[1] == x else cost_right
                    heappush(frontier, (cost - winding * depth, depth + 1, cell, near))
    return passages[1:]


def count_nodes(passages: list[Passage]) -> int:
    return sum(exits != 2 for exits in Counter(cell for passage in passages for cell in passage).values())


@st.composite
def open_mazes(draw: st.DrawFn) -> tuple[str]:
    width, left = draw(st.integers(1, SIDE)), draw(st.integers(0, SIDE - 1))
    height, top = draw(st.integers(1, SIDE)), draw(st.integers(0, SIDE - 1))
    if draw(st.integers(0, 4)) == 4:  # Near the node limit, where letters run out.
        width, height = max(width, 10), max(height, 10)
    assume(width * height > 1)
    winding = draw(st.sampled_from(WINDINGS))
    grid = [draw(st.binary(min_size=2 * SIDE, max_size=2 * SIDE)) for _ in range(SIDE)]
    costs = {(y, x): grid[(y + top) % SIDE][2 * ((x + left) % SIDE) :] for y in range(height) for x in range(width)}
    while count_nodes(passages := grow(width, height, costs, winding)) > MAX_NODES:
        assume(winding < max(WINDINGS))
        winding += winding // 2 + 10
    return (write_maze(width, height, passages),)


@st.composite
def corridors(draw: st.DrawFn) -> tuple[str]:
    length = draw(st.integers(2, LONGEST))
    if draw(st.booleans()):
        return (write_maze(1, length, [((y, 0), (y + 1, 0)) for y in range(length - 1)]),)
    return (write_maze(length, 1, [((0, x), (0, x + 1)) for x in range(length - 1)]),)


mazes = st.integers(0, 15).flatmap(lambda kind: corridors() if kind == 15 else open_mazes())
