"""Boards and shadings as people type them: a URL, rows of labels, or JSON."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from golfbench import Case, InputError

from .board import Board, Rooms, Rows, check_size
from .faults import first_fault
from .urls import read_shaded_url, read_size, read_url

SHADES = {**dict.fromkeys("1#xX*", 1), **dict.fromkeys("0.-_", 0)}


class Row(NamedTuple):
    place: str
    cells: list[str]


def read_decode(text: str) -> tuple[int, int, str]:
    if "/" in text:
        board = read_url(text.strip())
    else:
        words = re.findall(r"""[^\s,"'\[\]()]+""", text)
        if len(words) not in (2, 3):
            raise InputError("expected a URL, or a width, a height and a border string")
        board = Board.of_string(*read_size(*words[:2]), "".join(words[2:]).lower())
    return board.width, board.height, board.string


def read_encode(text: str) -> tuple[Rooms]:
    return (read_url(text.strip()).rooms() if "/" in text else _rooms(_rows(text)),)


def read_check(text: str) -> Case:
    """Read a board and its shading, if any. The answer is included, because the reference sees no dangling borders."""
    own_shading = None
    if url := re.match(r"\s*(\S*(?i:pzprv3).*|\S*/\S*)", text):  # A whole file in a URL may have spaces.
        board, own_shading = read_shaded_url(url[1].strip())
        rooms, shading = board.rooms(), _rows(text.replace(url[1], "", 1))
    else:
        rows = _rows(text)
        if len(rows) % 2:
            raise InputError(f"expected the rooms and then as many rows of shading, got {len(rows)} rows in all")
        rooms, shading = _rooms(rows[: len(rows) // 2]), rows[len(rows) // 2 :]
    board = rooms.board
    shaded = _shading(shading, board) if shading else own_shading or [[0] * board.width for _ in rooms]
    return Case((rooms, shaded), first_fault(board, shaded).result)


def read_labels(text: str) -> list[list[str]]:
    """Read printed room labels, with a line or a pair of brackets for each row. Spaces or commas separate labels."""
    row = r"[\[(]([^\[\]()]*)[\])]"
    is_bracketed = text.strip() and re.fullmatch(r"[\s\[\](),]*", re.sub(row, "", text))
    rows = re.findall(row, text) if is_bracketed else text.rstrip().split("\n")
    return [row.replace(",", " ").split() for row in rows]


def write_rows(rows: Sequence[Sequence[object]]) -> str:
    return "\n".join(" ".join(map(str, row)) for row in rows)


def _rows(text: str) -> list[Row]:
    if "[" in text:
        found = [(f"row {n}", row) for n, row in enumerate(re.findall(r"\[([^\[\]]*)\]", text), 1)]
        if text.count("[") != text.count("]"):
            raise InputError(f"the brackets are not closed after row {len(found)}")
    else:
        found = [(f"line {n}", line) for n, line in enumerate(text.split("\n"), 1) if line.strip()]
    rows = [Row(place, re.findall(r"[^\s,;]+", line)) for place, line in found]
    # The lines `0011` and `0221` have four cells each, but the lines `9` and `10` have one each.
    if "[" not in text and all(len(row.cells) == 1 for row in rows) and len({len(row.cells[0]) for row in rows}) == 1:
        return [Row(place, list(word)) for place, [word] in rows]
    return rows


def _rooms(rows: list[Row]) -> Rooms:
    if not rows:
        raise InputError("the board is empty: expected a URL or rows of room labels")
    width = len(rows[0].cells)
    if len(rows) == 1 and not "".join(rows[0].cells).isdecimal():
        raise InputError(f"{''.join(rows[0].cells)[:40]!r} is no file, URL or row of room numbers")
    check_size(width, len(rows))
    for row in rows:
        if len(row.cells) != width:
            raise InputError(f"{row.place}: {len(row.cells)} cells, where the first row has {width}")
    board = Board.of_labels([row.cells for row in rows])
    numbered = board.rooms()
    room_of: dict[str, int] = {}
    for row, numbers in zip(rows, numbered):
        for column, (label, number) in enumerate(zip(row.cells, numbers), 1):
            if room_of.setdefault(label, number) != number:
                raise InputError(f"{row.place}, cell {column}: room {label[:20]} is not connected")
    if all(re.fullmatch(r"0|[1-9][0-9]{0,8}", label) for label in room_of):
        return Rooms([[int(label) for label in row.cells] for row in rows], board)
    return numbered


def _shading(rows: list[Row], board: Board) -> Rows:
    if len(rows) != board.height:
        raise InputError(f"the shading has {len(rows)} rows, where the board has {board.height}")
    for place, words in rows:
        if len(cells := "".join(words)) != board.width:
            raise InputError(f"{place}: {len(cells)} cells of shading, where the board is {board.width} wide")
        if strays := [cell for cell in cells if cell not in SHADES]:
            raise InputError(f"{place}: shading is 0 or 1, not {strays[0]!r}")
    return [[SHADES[cell] for cell in "".join(words)] for _, words in rows]
