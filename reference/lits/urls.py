"""Reading a board from the URLs of the pzpr family of editors."""

import re
from urllib.parse import unquote

from golfbench import InputError

from .board import Board, check_size


def read_url(url: str) -> Board:
    address, _, query = unquote(unquote(url)).strip("<> ").partition("#")[0].rpartition("?")
    # Fields such as type=editor may stand around the one that holds the board.
    field = next((field for field in query.split("&") if "/" in field), query)
    key, _, value = field.partition("=") if re.match(r"\w+=", field) else ("", "", field)
    parts = value.split("/")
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
