"""Pictures of the pad: the lines in blue, and each pattern in red."""

import math
from itertools import pairwise
from textwrap import fill
from typing import Any

from golfbench import Canvas, InputError, Picture

from .notation import read_patterns, spell
from .pad import Line, Pattern, picture_of
from .solution import patterns

MAX_PANELS = 12
GAP = 48
PANEL = 2 * GAP + 56
CAPTION = "The picture on the pad, and then each pattern that leaves it. A pattern starts at its filled node."
KEY = {"blue": "the picture's lines, which are the input", "red": "the finger's moves in one pattern"}
Point = tuple[float, float]


def draw(args: tuple[Any, ...], answer: object) -> Picture:
    lines = sorted(picture_of(args[0]))
    wanted = read_patterns(patterns(args[0]))
    notes = []
    try:
        given = read_patterns(answer)
    except InputError as error:
        given = set()
        notes.append(str(error))
    ordered = sorted(wanted) + sorted(given - wanted)
    marks = dict.fromkeys(wanted - given, " missing") | dict.fromkeys(given - wanted, " extra")
    panels = [(spell(pattern[:9]) + marks.get(pattern, ""), pattern[:9]) for pattern in ordered[:MAX_PANELS]]
    if len(ordered) > MAX_PANELS:
        notes.append(f"and {len(ordered) - MAX_PANELS} more extra patterns")
    if not wanted:
        notes.append("no pattern leaves this picture")

    canvas = Canvas(CAPTION, KEY)
    _paint(canvas, 0, "the picture", lines, ())
    for number, (title, pattern) in enumerate(panels, 1):
        _paint(canvas, number, title, lines, pattern)
    for note in notes:
        canvas.text((0, canvas.height + 20), note, "red")

    listed = fill("the picture: " + " ".join(f"{a}-{b}" for a, b in lines), 72, break_on_hyphens=False)
    text: list[str | tuple[str, str]] = [f"{listed}\n", *((f"{row}\n", "blue") for row in _sketch(lines))]
    if panels:
        text.append("\npatterns, with the nodes numbered as visited:\n")
    for start in range(0, len(panels), 4):
        columns = [[title, *_order(pattern)] for title, pattern in panels[start : start + 4]]
        text += [("".join(part.ljust(19) for part in row).rstrip() + "\n", "red") for row in zip(*columns)]
    return Picture([*text, *(f"{note}\n" for note in notes)], canvas)


def _sketch(lines: list[Line]) -> list[str]:
    rows = [[" "] * 17 for _ in range(9)]
    for a, b in sorted(lines, key=lambda line: -math.dist(divmod(line[0], 3), divmod(line[1], 3))):
        (y, x), (dy, dx) = divmod(a, 3), (b // 3 - a // 3, b % 3 - a % 3)
        char = {(0, 1): "-", (1, 0): "|", (1, 1): "\\", (1, -1): "/"}.get((dy, dx), ".")
        steps = 8 if abs(dy) != 1 else 4 * max(1, abs(dx))
        for step in range(1, steps):
            rows[round(4 * (y + dy * step / steps))][round(8 * (x + dx * step / steps))] = char
    for node in range(9):
        rows[node // 3 * 4][node % 3 * 8] = str(node)
    return ["".join(row).rstrip() for row in rows]


def _order(pattern: Pattern) -> list[str]:
    places = [str(pattern.index(node) + 1) if node in pattern else "." for node in range(9)]
    return [" ".join(places[start : start + 3]) for start in (0, 3, 6)]


def _paint(canvas: Canvas, number: int, title: str, lines: list[Line], pattern: Pattern) -> None:
    left, top = number % 5 * PANEL, number // 5 * (PANEL + 12)
    at = [(left + 14.0 + node % 3 * GAP, top + 34.0 + node // 3 * GAP) for node in range(9)]
    canvas.text((left, top + 4), title, "red" if title.endswith(("missing", "extra")) else "black")
    for a, b in lines:
        canvas.line([at[a], at[b]], *(("pale", 8) if pattern else ("blue", 4)))
    for a, b in pairwise(pattern):
        _arrow(canvas, at[a], at[b])
    for node, place in enumerate(at):
        is_start = pattern[:1] == (node,)
        canvas.disc(place, 9, "red" if is_start else "white", "red" if node in pattern else "grey")
        canvas.text(place, str(node), "white" if is_start else "black", 11, centred=True)


def _arrow(canvas: Canvas, start: Point, end: Point) -> None:
    """Draw an arrow a little to one side, so that two in opposite directions do not overlap."""
    heading = math.atan2(end[1] - start[1], end[0] - start[0])

    def moved(point: Point, turn: float, distance: float) -> Point:
        return point[0] + distance * math.cos(heading + turn), point[1] + distance * math.sin(heading + turn)

    tail, tip = moved(start, math.pi / 2, 2), moved(moved(end, math.pi / 2, 2), math.pi, 11)
    canvas.line([tail, tip], "red")
    canvas.line([moved(tip, 2.7, 8), tip, moved(tip, -2.7, 8)], "red")
