"""Hypothesis strategies for the boards of lits-decode and lits-encode."""

from hypothesis import strategies as st

from .board import Board, Border, Cell, Rows, runs

WIDEST, TALLEST = 18, 14


def neighbours(cell: Cell, width: int, height: int) -> list[Cell]:
    y, x = cell
    return [(v, u) for v, u in [(y, x + 1), (y + 1, x), (y, x - 1), (y - 1, x)] if 0 <= v < height and 0 <= u < width]


def dice(draw: st.DrawFn, width: int, height: int) -> dict[Cell, int]:
    """A random byte for each cell. Rows are drawn at full width, so that cells keep their bytes in shrinking."""
    rows = [draw(st.binary(min_size=WIDEST, max_size=WIDEST)) for _ in range(height)]
    return {(y, x): rows[y][x] for y in range(height) for x in range(width)}


def relabelled(draw: st.DrawFn, rooms: Rows) -> Rows:
    """The same rooms, numbered from 0 in a random order."""
    labels = sorted({label for row in rooms for label in row})
    keys = draw(st.binary(min_size=32, max_size=32))
    order = sorted(range(len(labels)), key=lambda index: keys[index % 32] * (index // 32 + 1) % 257)
    renamed = dict(zip(labels, order))
    return [[renamed[label] for label in row] for row in rooms]


def winding_passages(width: int, height: int, rolls: dict[Cell, int]) -> set[Border]:
    """The passages of a depth-first spanning tree. Its long paths catch a flood fill that stops early."""
    path, seen, passages = [(0, 0)], {(0, 0)}, set()
    while path:
        if ahead := [near for near in neighbours(path[-1], width, height) if near not in seen]:
            near = ahead[rolls[path[-1]] % len(ahead)]
            passages.add((min(path[-1], near), max(path[-1], near)))
            seen.add(near)
            path.append(near)
        else:
            path.pop()
    return passages


@st.composite
def boards(draw: st.DrawFn) -> Board:
    """Random borders, added to an empty board or to one that is a single winding room."""
    width, height = draw(st.integers(1, WIDEST)), draw(st.integers(1, TALLEST))
    is_winding = draw(st.integers(0, 3)) == 3
    density = draw(st.sampled_from([0, 6, 24] if is_winding else [128, 150, 100, 176, 48, 216, 256]))
    run_dice = [dice(draw, width, height) for _ in range(2)]
    places = [(border, rolls[border[0]]) for run, rolls in zip(runs(width, height), run_dice) for border in run]
    borders = {border for border, roll in places if roll + density > 255}
    if is_winding:
        borders |= {border for border, _ in places} - winding_passages(width, height, run_dice[0])
    return Board(width, height, frozenset(borders))


@st.composite
def room_maps(draw: st.DrawFn) -> tuple[Rows]:
    return (relabelled(draw, draw(boards()).rooms()),)


border_strings = boards().map(lambda board: (board.width, board.height, board.string))
