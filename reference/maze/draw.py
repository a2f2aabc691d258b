"""Pictures of a 2D maze, its graph and a 1D maze, with one name for each node in all three."""

from collections.abc import Iterator, Mapping
from itertools import chain, count
from string import ascii_letters
from typing import Any

from golfbench import Canvas, Picture, Step

from . import maze1d, maze2d
from .checker import check
from .graph import Graph, Node, isomorphism
from .maze2d import Cell

CELL = 28
ROW = 30  # 1D positions on one row of the picture.
LONGEST_LINE = 500
CAPTION = (
    "The 2D maze, its graph and the 1D maze. A node has one letter in all three. "
    "In the 1D maze, stepping on a warp point carries you to its twin."
)
KEY = {"black": "a wall", "white": "a dead end", "pale": "a decision point, which is two warp points in 1D"}
Spans = list[str | tuple[str, str]]


def draw(args: tuple[Any, ...], answer: object) -> Picture:
    maze, reason = args[0], check(args, None, answer)
    line = answer.removesuffix("\n") if isinstance(answer, str) else ""
    broken = maze1d.broken_rule(answer if isinstance(answer, str) else "")
    fault = broken.at if broken else None
    wanted = maze2d.graph_of(maze)
    cell_names = dict(zip(wanted.nodes, ascii_letters))
    graphs: dict[str, Graph[str]] = {}
    names: dict[int, str] = {}
    if not broken and len(line) <= LONGEST_LINE:
        given = maze1d.graph_of(line)
        spare = chain((letter for letter in ascii_letters if letter not in line), map(str, count(1)))
        names = {node: next(spare) if line[node] == " " else line[node] for node in given.nodes}
        if reason:
            graphs["the answer's graph"] = _renamed(given, names)
        else:
            cell_names = {cell: names[node] for cell, node in isomorphism(wanted, given).items()}
    graphs = {"the maze's graph": _renamed(wanted, cell_names), **graphs}

    canvas = Canvas(CAPTION, KEY)
    _paint_maze(canvas, maze, cell_names)
    for number, (title, graph) in enumerate(graphs.items()):
        corner = (0, canvas.height + 24) if number or canvas.width > 7 * CELL else (canvas.width + 36, 0)
        _paint_graph(canvas, corner, title, graph, marked=number == 0)
    _paint_line(canvas, line[:LONGEST_LINE], names, fault, reason)

    text = _lettered_maze(maze, cell_names)
    for title, graph in graphs.items():
        text += [f"\n{title}:\n", *(f"  {row}\n" for row in _adjacency(graph))]
    text += ["\n", *_lettered_line(line[:LONGEST_LINE], names, fault)]
    text += [(f"{reason}\n", "red")] if reason else []
    return Picture(text, canvas, _dot(graphs), () if reason else _walk(line, names))


def _renamed(graph: Graph[Node], names: Mapping[Node, str]) -> Graph[str]:
    return Graph(sorted(names.values()), [(names[a], names[b]) for a, b in graph.edges])


def _walk(line: str, names: dict[int, str]) -> list[Step]:
    """Every state that a walker can reach: where it stands, and the last two nodes that it touched."""
    start = max(node for node in names if line[node] == " ")
    states: list[tuple[int, tuple[str, ...]]] = [(start, (names[start],))]
    numbers = {states[0]: 0}

    def after(at: int, touched: tuple[str, ...], move: str) -> int:
        at = maze1d.step(line, at, move)
        if at % 2 and (name := names[maze1d.node_at(line, at)]) != touched[-1]:
            touched = (touched[-1], name)
        if (at, touched) not in numbers:
            numbers[at, touched] = len(states)
            states.append((at, touched))
        return numbers[at, touched]

    return [
        Step([f"@{at}", *seen], f"index {at}, after {' and '.join(seen)}", after(at, seen, "<"), after(at, seen, ">"))
        for at, seen in states
    ]


# As text


def _lettered_maze(maze: str, names: dict[Cell, str]) -> Spans:
    spans: Spans = []
    for y, row in enumerate(maze.split("\n")):
        for x, char in enumerate(row + "\n"):
            name = names.get((y // 2, x // 2)) if y % 2 and x % 2 else None
            spans.append((name, "blue") if name else char)
    return spans


def _adjacency(graph: Graph[str]) -> Iterator[str]:
    """A line for each node and its neighbours. A dead end is left out if its neighbour's line already shows it."""
    for node, near in graph.neighbours.items():
        if len(near) != 1 or (len(graph.neighbours[near[0]]) == 1 and node < near[0]):
            yield f"{node} - {' '.join(sorted(near)) or 'nothing'}"


def _lettered_line(line: str, names: dict[int, str], fault: int | None) -> Spans:
    spans: Spans = ["the 1D maze, with its dead ends named below it:\n" if names else "the 1D maze:\n"]
    for start in range(0, len(line) + 1, 72):
        piece = line[start : start + 72]
        spans.append("".join(char if char.isprintable() else "?" for char in piece) + "\n")
        below = [names.get(at, " ")[-1] if char == " " else " " for at, char in enumerate(piece, start)]
        if fault is not None and start <= fault < start + 72:
            spans.append((" " * (fault - start) + "^\n", "red"))
        elif names:
            spans.append(("".join(below).rstrip() + "\n", "blue"))
    return spans


def _dot(graphs: dict[str, Graph[str]]) -> str:
    lines = ["graph maze {", "  node [shape=circle]"]
    for number, (title, graph) in enumerate(graphs.items()):
        prime = "'" * number
        lines += [f"  subgraph cluster_{number} {{", f'    label="{title}"']
        lines += [f'    "{node}{prime}" [label="{node}"]' for node in graph.nodes]
        lines += [f'    "{a}{prime}" -- "{b}{prime}"' for a, b in graph.edges]
        lines.append("  }")
    return "\n".join([*lines, "}\n"])


# On the canvas


def _paint_node(canvas: Canvas, at: tuple[float, float], name: str, is_dead_end: bool, mark: str) -> None:
    canvas.disc(at, 10, "white" if is_dead_end else "pale", "grey" if is_dead_end else "blue", mark)
    canvas.text(at, name, centred=True)


def _paint_maze(canvas: Canvas, maze: str, names: dict[Cell, str]) -> None:
    canvas.text((0, 4), "the 2D maze", "grey")
    half = CELL / 2
    for y, row in enumerate(maze.split("\n")):
        for x, char in enumerate(row):
            if char in "-|":
                dx, dy = (1, 0) if char == "-" else (0, 1)
                canvas.line([((x + side * dx) * half, 20 + (y + side * dy) * half) for side in (-1, 1)])
    exits = maze2d.graph_of(maze).neighbours
    for (y, x), name in names.items():
        _paint_node(canvas, (x * CELL + half, 20 + y * CELL + half), name, len(exits[y, x]) == 1, name)


def _layout(graph: Graph[str]) -> dict[str, tuple[float, int]]:
    """A column and a row for each node: the leaves of a spanning tree in order, parents above their children."""
    places: dict[str, tuple[float, int]] = {}
    columns = count()
    seen: set[str] = set()

    def place(node: str, row: int) -> float:
        children = [near for near in dict.fromkeys(graph.neighbours[node]) if near not in seen]
        seen.update(children)
        below = [place(child, row + 1) for child in children] or [next(columns)]
        places[node] = ((below[0] + below[-1]) / 2, row)
        return places[node][0]

    for root in graph.centres()[:1] if graph.is_tree() else [part[0] for part in graph.parts()]:
        seen.add(root)
        place(root, 0)
    return places


def _paint_graph(canvas: Canvas, corner: tuple[float, float], title: str, graph: Graph[str], marked: bool) -> None:
    left, top = corner
    canvas.text((left, top + 4), title, "grey")
    at = {node: (left + 12 + column * 26, top + 32 + row * 36) for node, (column, row) in _layout(graph).items()}
    drawn = set()
    for a, b in map(sorted, graph.edges):
        (x1, y1), (x2, y2) = at[a], at[b]
        if a == b:
            canvas.disc((x1 + 9, y1 - 9), 7, "white", "red")
        elif (a, b) in drawn or y1 == y2:  # Bent, so that it hides behind no other edge or node.
            bend_y = y1 + 14 if y1 == y2 else (y1 + y2) / 2
            canvas.line([at[a], ((x1 + x2) / 2 + 12, bend_y), at[b]], "red")
        else:
            canvas.line([at[a], at[b]], "grey")
        drawn.add((a, b))
    for node, place in at.items():
        _paint_node(canvas, place, node, len(graph.neighbours[node]) == 1, node if marked else "")


def _paint_line(canvas: Canvas, line: str, names: dict[int, str], fault: int | None, reason: str | None) -> None:
    top = canvas.height + 28
    canvas.text((0, top), "the 1D maze", "grey")
    if fault == len(line):  # Make room to mark a fault past the end.
        line += " "
    for at, char in enumerate(line):
        x, y = 4 + at % (2 * ROW) * 14, top + 26 + at // (2 * ROW) * 44
        canvas.box((x - 5, y + 15), (10, 6), "red" if at == fault else "pale", mark=f"@{at}")
        if char == "|":
            canvas.line([(x, y - 11), (x, y + 11)], width=3)
        elif names and at % 2:
            name = names[maze1d.node_at(line, at)]
            _paint_node(canvas, (x, y), name, char == " ", name)
        else:
            canvas.text((x, y), char, centred=True)
    for part in reason.split("; ") if reason else []:
        canvas.text((0, canvas.height + 16), part, "red")
