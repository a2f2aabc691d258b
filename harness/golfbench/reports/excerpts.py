"""A value in a few lines: its start, or the part around a place."""

from collections.abc import Sequence
from typing import Any

from ..challenges.comparisons import Args
from ..challenges.values import brief
from ..wording import plural
from .fields import INDENT
from .places import Place
from .terminal import columns, paint
from .visible import clipped, folded, spelled, start_of, visible, visible_lines, width_of

MOST_LINES = 32
MOST_FOLDS = 4
CONTEXT = 2  # Lines or rows on each side of a place.
COLLECTIONS = (list, tuple, dict, set, frozenset)


def value_lines(value: Any, most: int = MOST_LINES, width: int = 200) -> list[str]:
    """The start of a value, in at most `most` lines."""
    if most > 1 and isinstance(value, str) and "\n" in value.strip():
        return text_lines(value.replace("\n", "⏎\n") if value.endswith("\n") else value, most, width)
    whole = spelled(value)
    if most > 1 and len(whole) > min(width, columns() - INDENT) and _is_rows(value, list | tuple):
        return row_lines(value, most, width)
    return folded(whole, min(most, MOST_FOLDS), width)


def row_lines(rows: Sequence[Any], most: int, width: int) -> list[str]:
    return _first_lines([spelled(row) for row in rows[:most]], len(rows), most, width)


def text_lines(text: str, most: int, width: int) -> list[str]:
    start = "\n".join(text.split("\n", most)[:most])
    return _first_lines(visible_lines(start), text.count("\n") + 1, most, width)


def argument_lines(args: Args, most: int, width: int) -> list[str]:
    if len(args) > most:
        lines = [line for arg in args[: most - 1] for line in value_lines(arg, 1, width)]
        return [*lines, f"… and {len(args) - most + 1:,} more arguments"]
    lines = []
    for done, arg in enumerate(args):
        lines += value_lines(arg, (most - len(lines)) // (len(args) - done), width)
    return lines or ["(none)"]


def _first_lines(lines: list[str], total: int, most: int, width: int) -> list[str]:
    if total <= most:
        return clipped(lines, most, width)
    return [*clipped(lines[: most - 1], most, width), f"… and {total - most + 1:,} more lines"]


def _is_rows(value: Any, kind: Any) -> bool:
    return isinstance(value, list | tuple) and bool(value) and isinstance(value[0], kind)


# Around a place


def lines_around(value: Any, place: Place, width: int) -> list[str]:
    """The part of a value around a place, which is marked and named."""
    path = [value]  # The value, and each part of it that holds the place.
    for key in place.keys:
        if isinstance(path[-1], set | frozenset) or not _has(path[-1], key):
            break
        path.append(path[-1][key])
    if len(path) > len(place.keys) and place.line is not None and isinstance(path[-1], str):
        return _text_around(path[-1], place, width)
    name = _name(place, path)
    before, after = _halves(value, place)
    depth = len(place.keys) - (2 if place.column is None else 1)  # That of the rows, if there are any.
    if width_of(before[:width] + after[:width]) < width or not _is_in_rows(path, depth):
        return _marked("", before, after, name, width)
    return _rows_around(path[depth], place._replace(keys=place.keys[depth:]), name, width)


def _has(value: Any, key: Any) -> bool:
    if isinstance(value, list | tuple):
        return type(key) is int and 0 <= key < len(value)
    return isinstance(value, dict | set | frozenset) and key in value


def _is_in_rows(path: list[Any], depth: int) -> bool:
    """Whether the path has a grid or a list of strings at that depth, and goes on into one of its rows."""
    if not 0 <= depth < len(path) - 1:
        return False
    return _is_rows(path[depth], list | tuple | str) and isinstance(path[depth + 1], list | tuple | str)


def _keys_name(keys: tuple[Any, ...]) -> str:
    names = [f"[{brief(key)}]" for key in keys]
    return "".join(names if len(names) <= 6 else [*names[:2], f"…{len(names) - 5} more…", *names[-3:]])


def _name(place: Place, path: list[Any]) -> str:
    keys, last = place.keys, path[-1]
    if len(path) <= len(keys):
        outer, key = _keys_name(keys[: len(path) - 1]), keys[len(path) - 1]
        if isinstance(last, list | tuple):
            return f"{outer} ends after {plural(len(last), 'item')}".lstrip()
        if _has(last, key):
            return f"in {outer}" if outer else ""
        return f"{outer} has no {brief(key)}".lstrip() if isinstance(last, COLLECTIONS) else outer
    if place.column is not None and place.line is None:
        return f"{_keys_name(keys)}, column {place.column + 1:,}".removeprefix(", ")
    if len(keys) == 2 and _is_rows(path[0], list | tuple) and isinstance(path[1], list | tuple):
        return f"{_keys_name(keys)}: row {keys[0] + 1:,}, column {keys[1] + 1:,}"
    return _keys_name(keys)


def _halves(value: Any, place: Place) -> tuple[str, str]:
    """The value's spelling, as what comes before the place and the rest."""
    if not (place.keys and type(value) in COLLECTIONS and value):
        whole = spelled(value)
        at = 0 if place.keys or place.column is None else _offset(value, whole, place.column)
        return whole[:at], whole[at:]
    key, inner = place.keys[0], place._replace(keys=place.keys[1:])
    is_sequence, is_dict = isinstance(value, list | tuple), isinstance(value, dict)
    opening, closing = "[]" if isinstance(value, list) else "()" if is_sequence else "{}"
    if isinstance(value, tuple) and len(value) == 1:
        closing = ",)"
    items = [f"{spelled(k)}: {spelled(v)}" for k, v in value.items()] if is_dict else list(map(spelled, value))
    if not _has(value, key):
        return opening + ", ".join(items), closing
    index = key if is_sequence else next(at for at, each in enumerate(value) if each is key or each == key)
    before, after = _halves(value[key], inner) if is_sequence or is_dict else ("", items[index])
    if is_dict:
        before = f"{spelled(key)}: {before}"
    return opening + ", ".join([*items[:index], before]), ", ".join([after, *items[index + 1 :]]) + closing


def _offset(value: Any, whole: str, column: int) -> int:
    """Where a column of the value is in its spelling, which has quotes and escapes."""
    if not isinstance(value, str | bytes):
        return min(column, len(whole))
    start = spelled(value[:column])
    newly_escaped = start.count("'") if start[-1] == '"' and whole[-1] == "'" else 0
    return len(start) - 1 + newly_escaped


def _window(before: str, after: str, width: int) -> tuple[str, str]:
    """As much of both halves as fits. The rest of a line that is too long gets at least a third of the room."""
    room = width - width_of(start_of(after, width // 3)) - 1
    if (end := start_of(before[: -2 * room - 1 : -1], room)[::-1]) != before:
        before = "…" + end[1:]
    return before, _start(after, width - width_of(before))


def _start(text: str, width: int) -> str:
    return text if start_of(text, width) == text else start_of(text, width - 1) + "…"


def _marked(margin: str, before: str, after: str, name: str, width: int) -> list[str]:
    """A line, and under it a caret with the place's name."""
    before, after = _window(before, after, width - len(margin))
    indent, name = len(margin) + width_of(before), _start(visible(name), width)
    caret = paint("^", "red")
    if indent + 2 + width_of(name) <= width:
        marks = [f"{' ' * indent}{caret} {name}".rstrip()]
    elif width_of(name) < indent:
        marks = [f"{' ' * (indent - width_of(name) - 1)}{name} {caret}"]
    else:
        marks = [" " * indent + caret, name]
    return [(margin + before + after).rstrip(), *marks]


def _near(index: int, total: int) -> range:
    index = min(index, total)
    return range(max(0, index - CONTEXT), min(total, index + CONTEXT + 1))


def _rows_around(rows: Any, place: Place, name: str, width: int) -> list[str]:
    index, inner = place.keys[0], place._replace(keys=place.keys[1:])
    near = _near(index, len(rows))
    lines = []
    for number in near:
        margin = f"{'>' if number == index else ' '} {f'[{number}]':>{len(str(near[-1])) + 2}} "
        before, after = _halves(rows[number], inner)
        if number == index:
            lines += _marked(margin, before, after, name, width)
        else:
            lines.append(margin + "".join(_window(before, after, width - len(margin))))
    return lines if len(near) == len(rows) else [*lines, f"({plural(len(rows), 'row')} in all)"]


def _columns_to_skip(row: str, column: int, room: int) -> int:
    if width_of(visible(row[:room])) < room:
        return 0
    start = column
    while start and width_of(visible(row[start - 1 : column])) < room * 3 // 5 and column - start < room:
        start -= 1
    return start


def _text_around(text: str, place: Place, width: int) -> list[str]:
    assert place.line is not None and place.column is not None
    rows = text.removesuffix("\n").split("\n") if text else []
    near = _near(place.line, len(rows))
    digits = len(str(near.stop))
    within = f"{_keys_name(place.keys)}, " if place.keys else ""
    # Every line starts at the same column, so that text which is a picture keeps its shape.
    skipped = _columns_to_skip(rows[place.line], place.column, width - digits - 6) if place.line < len(rows) else 0
    lines = []
    for number in near:
        margin = f"{'>' if number == place.line else ' '} {number + 1:>{digits}} | "
        row = rows[number]
        [shown] = visible_lines(row[skipped:])
        if skipped and row:
            margin += "…"
        if number != place.line:
            lines.append((margin + _start(shown, width - len(margin))).rstrip())
            continue
        if place.column == len(row) and (number + 1 < len(rows) or text.endswith("\n")):
            shown += "⏎"
        at = len(visible(row[skipped : place.column]))
        lines += _marked(margin, shown[:at], shown[at:], f"{within}line {number + 1}, column {place.column + 1}", width)
    if place.line >= len(rows):
        ending = f"ends after line {len(rows)}" if rows else "is empty"
        return [*lines, _start(f"> {' ' * digits} ({within}the text {ending})", width)]
    return lines if len(near) == len(rows) else [*lines, f"({plural(len(rows), 'line')} in all)"]
