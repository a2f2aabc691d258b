"""The 2D maze: reading it, writing it, and its graph.

cell     the (row, column) of a cell, from 0
passage  two neighbouring cells with no wall between them, the upper or left one first
"""

from collections.abc import Iterable

from golfbench import InputError

from .graph import Graph

Cell = tuple[int, int]
Passage = tuple[Cell, Cell]

MAX_NODES = 52
MAX_CELLS = 40_000


def write_maze(width: int, height: int, passages: Iterable[Passage]) -> str:
    lines = [list("| " * width + "|" if y % 2 else "+-" * width + "+") for y in range(2 * height + 1)]
    for (y1, x1), (y2, x2) in passages:
        lines[y1 + y2 + 1][x1 + x2 + 1] = " "
    return "\n".join(map("".join, lines))


def cells_of(maze: str) -> Graph[Cell]:
    """Every cell, joined by the passages."""
    lines = maze.split("\n")
    cells = [(y, x) for y in range(len(lines) // 2) for x in range(len(lines[0]) // 2)]
    across = [((y, x), (y, x + 1)) for y, x in cells if lines[2 * y + 1][2 * x + 2] == " "]
    down = [((y, x), (y + 1, x)) for y, x in cells if lines[2 * y + 2][2 * x + 1] == " "]
    return Graph(cells, across + down)


def graph_of(maze: str) -> Graph[Cell]:
    """The dead ends and decision points, joined by the corridors."""
    exits = cells_of(maze).neighbours
    for cell in [cell for cell, near in exits.items() if len(near) == 2]:
        a, b = exits.pop(cell)
        exits[a][exits[a].index(cell)] = b
        exits[b][exits[b].index(cell)] = a
    return Graph(list(exits), [(a, b) for a in exits for b in exits[a] if a < b])


def read_maze(text: str) -> str:
    """A pasted maze without its indent and blank lines. An invalid one is refused, with the cause and the place."""
    pasted = text.replace("\N{NO-BREAK SPACE}", " ").split("\n")
    numbers = [number for number, line in enumerate(pasted, 1) if line.strip()]
    lines = [pasted[number - 1].strip() for number in numbers]

    def refuse(y: int, x: int | None, cause: str) -> InputError:
        indent = pasted[numbers[y] - 1].index(lines[y])
        return InputError(f"line {numbers[y]}{'' if x is None else f', column {indent + x + 1}'}: {cause}")

    if not lines:
        raise InputError("the maze is empty")
    width, height = len(lines[0]), len(lines)
    if (width // 2) * (height // 2) > MAX_CELLS:
        raise InputError(f"the maze has more than {MAX_CELLS:,} cells")
    margin = pasted[numbers[0] - 1].index(lines[0])
    for y, line in enumerate(lines):
        # A gap in a side wall was stripped with the margin, so look at the line as it was pasted.
        framed = pasted[numbers[y] - 1][margin:]
        if y % 2 and len(framed) == width > len(line):
            column = margin + (1 if framed[0] == " " else width)
            raise InputError(f"line {numbers[y]}, column {column}: the outer wall is open")
        if len(line) != width:
            cause = f"the maze is ragged: {len(line)} characters, where the first line has {width}"
            if len(line) < width and "  " not in text:
                cause += "; it seems to have lost its spacing"
            raise refuse(y, None, cause)
        for x, char in enumerate(line):
            in_even_column, in_odd_column = ("| ", " ") if y % 2 else ("+", "- ")
            allowed = in_odd_column if x % 2 else in_even_column
            if char not in allowed:
                raise refuse(y, x, f"expected {' or '.join(map(repr, allowed))}, found {char!r}")
            if char == " " and (x in (0, width - 1) or y in (0, height - 1)):
                raise refuse(y, x, "the outer wall is open")
    if width < 3 or height < 3 or (width, height) == (3, 3):
        raise refuse(0, None, "a maze needs at least two cells")

    maze = "\n".join(lines)
    cells = cells_of(maze)
    if closing := _closing_passage(cells):
        (y1, x1), (y2, x2) = closing
        raise refuse(y1 + y2 + 1, x1 + x2 + 1, "this opening closes a cycle")
    if len(parts := cells.parts()) > 1:
        y, x = parts[1][0]
        raise refuse(2 * y + 1, 2 * x + 1, "the maze is not connected: this cell cannot be reached")
    if (nodes := len(graph_of(maze).nodes)) > MAX_NODES:
        raise InputError(f"the maze has {nodes} nodes, and the challenge allows {MAX_NODES}")
    return maze


def _closing_passage(cells: Graph[Cell]) -> Passage | None:
    leader = {cell: cell for cell in cells.nodes}

    def find(cell: Cell) -> Cell:
        while leader[cell] != cell:
            leader[cell] = leader[leader[cell]]
            cell = leader[cell]
        return cell

    for a, b in cells.edges:
        if find(a) == find(b):
            return a, b
        leader[find(a)] = find(b)
    return None
