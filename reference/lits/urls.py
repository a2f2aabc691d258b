"""Reading a board from the URLs of the pzpr family of editors."""

import re
from urllib.parse import unquote

from golfbench import InputError

from .board import Board, Rows, check_size, runs


def read_url(url: str) -> Board:
    return read_shaded_url(url)[0]


def read_shaded_url(url: str) -> tuple[Board, Rows | None]:
    """Only a URL that holds a whole file has a shading."""
    url = unquote(unquote(url)).strip("<> ")
    if file := re.search(r"(?:^|[?&/])pzprv3(?:\.(\d{1,9}))?/([^/]*)/(.*)", url, re.IGNORECASE | re.DOTALL):
        _require_lits(file[2])
        return _read_file(file[3].split("/"), has_borders=int(file[1] or 0) > 0)
    return _read_puzzle(url), None


def _read_puzzle(url: str) -> Board:
    address, _, query = url.partition("#")[0].rpartition("?")
    # Fields such as type=editor may stand around the one that holds the board.
    field = next((field for field in query.split("&") if "/" in field), query)
    key, _, value = field.partition("=") if re.match(r"\w+=", field) else ("", "", field)
    # A `v:` field says that the puzzle has rules of its own, which pzpr does not check.
    parts = [part for at, part in enumerate(value.split("/")) if not (at < 2 and part.startswith("v:"))] or [""]
    if key.lower() == "problem":
        _require_lits(address.rpartition("/")[2].removesuffix(".html") or "lits")
        return _read_kanpen(parts)

    is_older = parts[0] == ""  # Only the first applet leaves the field before the size empty.
    if len(parts[0]) > 1 and not parts[0].strip("-.").isdigit():
        _require_lits(parts.pop(0))
    elif folder := re.search(r"(\w+)/s[ac]/\w\.html$|kanpen\.net/(\w+)\.html$", address):
        _require_lits(folder[1] or folder[2])
    if parts and parts[0].lower() in ("", "c", "d"):
        is_older |= parts.pop(0).lower() == "d"
    if len(parts) < 2:
        raise InputError("the URL is cut off: expected WIDTH/HEIGHT/BODY")
    width, height = read_size(parts[0], parts[1])
    body = "/".join(parts[2:]).rstrip("/")
    if not is_older:
        return Board.of_string(width, height, body.lower())
    if len(body) != width * height:
        raise InputError(
            f"the body has {len(body)} characters, where a {width}x{height} board has {width * height} cells"
        )
    return Board.of_labels([body[start : start + width] for start in range(0, len(body), width)])


def read_size(width: str, height: str) -> tuple[int, int]:
    for name, side in ("width", width), ("height", height):
        if not re.fullmatch(r"-?[0-9]{1,30}", side):
            raise InputError(f"the {name} is not a number: {side[:30]!r}")
    check_size(int(width), int(height))
    return int(width), int(height)


def _require_lits(puzzle: str) -> None:
    if puzzle.lower() not in ("lits", "lits_edit", "lits_play"):
        raise InputError(f"the URL is for another puzzle: {puzzle[:30]!r}, not 'lits'")


def _read_kanpen(parts: list[str]) -> Board:
    if len(parts) < 4:
        raise InputError("the URL is cut off: expected HEIGHT/WIDTH/COUNT/ROW/…")
    width, height = read_size(parts[1], parts[0])
    rows = [row.rstrip("_").split("_") for row in parts[3:] if row]
    if len(rows) != height:
        raise InputError(f"the URL has {len(rows)} rows, where the board has {height}")
    for number, row in enumerate(rows, 1):
        if len(row) != width or not all(label.isdecimal() for label in row):
            raise InputError(f"row {number} of the URL is not {width} room numbers")
    return Board.of_labels(rows)


def _read_file(lines: list[str], has_borders: bool) -> tuple[Board, Rows]:
    """After the size come the rooms and then the cells. The first version gives rooms as a count and as labels."""
    if len(lines) < 2:
        raise InputError("the URL is cut off: expected HEIGHT/WIDTH/…")
    width, height = read_size(lines[1].strip(), lines[0].strip())
    rest = iter(lines[2 if has_borders else 3 :])

    def rows(what: str, count: int, length: int, pattern: str) -> list[list[str]]:
        found = [next(rest, "").split() for _ in range(count)]
        for number, row in enumerate(found, 1):
            if len(row) != length or not all(re.fullmatch(pattern, word) for word in row):
                raise InputError(f"row {number} of the {what} in the URL is not {length} of {pattern}")
        return found

    if has_borders:
        marks = rows("upright borders", height, width - 1, "[01]") + rows("level borders", height - 1, width, "[01]")
        places = (border for run in runs(width, height) for border in run)
        drawn = (mark == "1" for row in marks for mark in row)
        board = Board(width, height, frozenset(border for border, is_drawn in zip(places, drawn) if is_drawn))
    else:
        board = Board.of_labels(rows("rooms", height, width, "[0-9]+"))
    return board, [[int(cell == "#") for cell in row] for row in rows("shading", height, width, "[#.+]")]
