"""Pictures of a board: thick borders, shading, and the cells at fault."""

from collections.abc import Callable, Mapping
from typing import Any

from golfbench import Canvas, InputError, Picture

from .board import Board, Cell, board_of
from .faults import first_fault, shaded_cells

SIDE = 26
CHECK_CAPTION = "A board with its shading, and below it the result and the board's URL."
DECODE_CAPTION = "The board that the string describes, with the answer's label in each cell, and below it its URL."
ENCODE_CAPTION = "A board's rooms. The URL below it ends in the border string."
Spans = list[str | tuple[str, str]]


def draw_check(args: tuple[Any, ...], answer: object) -> Picture:
    board, black = board_of(args[0]), set(shaded_cells(args[1]))
    fault = first_fault(board, args[1])
    notes = [f"{fault.result}: {fault}" + (" (marked !)" if fault.result else "")]
    if answer != fault.result:
        notes.append(f"the answer given is {answer!r:.20}")
    colour = "blue" if fault.result == 2 else "red"
    return _picture(board, black, dict.fromkeys(fault.cells, colour), {}, notes, CHECK_CAPTION)


def draw_decode(args: tuple[Any, ...], answer: Any) -> Picture:
    """The board with the answer's labels in its cells."""
    board = Board.of_string(*args)
    try:
        if [len(row) for row in answer] != [board.width] * board.height:
            raise TypeError
        labels = {(y, x): repr(answer[y][x]) for y, x in board.cells}
    except (TypeError, LookupError):
        note = f"the answer is not {board.height} rows of {board.width} labels"
        return _picture(board, set(), {}, {}, [note], DECODE_CAPTION)
    rooms = board.rooms()
    first_in_room: dict[int, Cell] = {}
    first_with_label: dict[str, Cell] = {}
    wrong = {
        (y, x): "red"
        for (y, x), label in labels.items()
        if first_in_room.setdefault(rooms[y][x], (y, x)) != first_with_label.setdefault(label, (y, x))
    }
    shown = {cell: label.strip("'") for cell, label in labels.items()}
    if max(map(len, shown.values())) > 3:
        numbers = {label: str(number) for number, label in enumerate(first_with_label)}
        shown = {cell: numbers[label] for cell, label in labels.items()}
    notes = ["cells marked ! are in the wrong room"] if wrong else []
    return _picture(board, set(), wrong, shown, notes, DECODE_CAPTION)


def draw_encode(args: tuple[Any, ...], answer: object) -> Picture:
    """The board, with a mark on both sides of each border that the answer has wrong."""
    board, without_dangling = board_of(args[0]), Board.of_labels(args[0])
    try:
        differing = Board.of_string(board.width, board.height, str(answer)).borders ^ without_dangling.borders
    except InputError as error:
        return _picture(board, set(), {}, {}, [str(error)], ENCODE_CAPTION)
    wrong = {cell: "red" for border in differing for cell in border}
    notes = ["the answer has a wrong border between cells marked !"] if wrong else []
    return _picture(board, set(), wrong, {}, notes, ENCODE_CAPTION)


def _picture(
    board: Board,
    black: set[Cell],
    faulty: Mapping[Cell, str],
    labels: Mapping[Cell, str],
    notes: list[str],
    caption: str,
) -> Picture:
    def is_border(a: Cell, b: Cell) -> bool:
        return min(a) < 0 or b[0] == board.height or b[1] == board.width or (a, b) in board.borders

    def content(cell: Cell) -> str | tuple[str, str]:
        inside = "###" if cell in black else labels.get(cell, "").center(3)
        if cell not in faulty:
            return inside
        return ("#!#" if cell in black else (inside.strip()[:2] + "!").center(3), faulty[cell])

    key = {"black": "a border"}
    if black - faulty.keys():
        key["grey"] = "a shaded cell"
    canvas = Canvas(caption, key | dict.fromkeys(faulty.values(), "a cell at fault, marked !"))
    for y, x in board.cells:
        cell, centre = (y, x), ((x + 0.5) * SIDE, (y + 0.5) * SIDE)
        canvas.box((x * SIDE, y * SIDE), (SIDE, SIDE), faulty.get(cell, "grey") if cell in black else "white", "pale")
        if cell in faulty and cell not in black:
            canvas.box((x * SIDE + 4, y * SIDE + 4), (SIDE - 8, SIDE - 8), "white", faulty[cell])
        if words := labels.get(cell, "") + ("!" if cell in faulty else ""):
            canvas.text(centre, words, "white" if cell in black else faulty.get(cell, "black"), 11, centred=True)
    for y in range(board.height + 1):
        for x in range(board.width + 1):
            if x < board.width and is_border((y - 1, x), (y, x)):
                canvas.line([(x * SIDE, y * SIDE), ((x + 1) * SIDE, y * SIDE)], width=3)
            if y < board.height and is_border((y, x - 1), (y, x)):
                canvas.line([(x * SIDE, y * SIDE), (x * SIDE, (y + 1) * SIDE)], width=3)
    for note in notes:
        canvas.text((0, canvas.height + 18), note, size=12)
    for start in range(0, len(url := board.url), 70):
        canvas.text((0, canvas.height + 12), url[start : start + 70], "grey", 10)
    return Picture([*_as_text(board, is_border, content), *(f"{note}\n" for note in [*notes, url])], canvas)


def _as_text(
    board: Board, is_border: Callable[[Cell, Cell], bool], content: Callable[[Cell], str | tuple[str, str]]
) -> Spans:
    spans: Spans = []
    for y in range(board.height + 1):
        spans += [*("+---" if is_border((y - 1, x), (y, x)) else "+   " for x in range(board.width)), "+\n"]
        if y < board.height:
            for x in range(board.width):
                spans += ["|" if is_border((y, x - 1), (y, x)) else " ", content((y, x))]
            spans.append("|\n")
    return spans
