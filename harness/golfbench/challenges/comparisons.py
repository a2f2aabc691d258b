"""The built-in comparisons. Each returns None for a right answer, and otherwise says what is wrong."""

import math
import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import Any

from .values import brief, frozen, shared_start

Args = tuple[Any, ...]
Comparison = Callable[[Args, Any, Any], str | None]
Place = tuple[int, ...]


def exact(args: Args, expected: Any, got: Any) -> str | None:
    """The same value. A tuple equals a list, and True equals 1 equals 1.0."""
    return None if _same(expected, got) else _difference(expected, got, _same)


def _same(a: Any, b: Any) -> bool:
    """As `frozen(a) == frozen(b)`, but a whole row at a time: grids of tuples are the common case."""
    if isinstance(a, list | tuple) and isinstance(b, list | tuple):
        return len(a) == len(b) and (list(a) == list(b) or all(map(_same, a, b)))
    return bool(a == b) or frozen(a) == frozen(b)


def text(args: Args, expected: Any, got: Any) -> str | None:
    """The same text, but for whitespace at the end of a line or of the whole."""
    if not isinstance(got, str | int | float):
        return f"expected text, got {brief(got)}"
    return exact(args, trim_lines(str(expected)), trim_lines(str(got)))


def same_set(args: Args, expected: Any, got: Any) -> str | None:
    """The same items, in any order and however often."""
    return _same_items(expected, got, lambda items: Counter(dict.fromkeys(items, 1)))


def multiset(args: Args, expected: Any, got: Any) -> str | None:
    """The same items, in any order and equally often."""
    return _same_items(expected, got, Counter)


def truthy(args: Args, expected: Any, got: Any) -> str | None:
    """Both true or both false, as Python sees them."""
    if bool(got) == bool(expected):
        return None
    return f"expected something {'truthy' if expected else 'falsy'}, got {brief(got)}"


def partition(args: Args, expected: Any, got: Any) -> str | None:
    """Labels, in a list or in rows, that group the places alike, whatever the labels are."""
    try:
        labels = list(_labels(expected, got, ()))
    except ValueError as misfit:
        return str(misfit)
    first_wanted: dict[Hashable, Place] = {}
    first_given: dict[Hashable, Place] = {}
    for place, wanted, given in labels:
        mate, twin = first_wanted.setdefault(wanted, place), first_given.setdefault(given, place)
        if mate < twin:
            return f"{_name(mate)} and {_name(place)} belong together, but their labels differ"
        if twin < mate:
            return f"{_name(twin)} and {_name(place)} belong apart, but share the label {brief(given)}"
    return None


def close(tolerance: float = 1e-9) -> Comparison:
    """Numbers, at any depth, within an absolute or relative tolerance."""

    def near(expected: Any, got: Any) -> bool:
        if frozen(expected) == frozen(got):
            return True
        try:
            return math.isclose(expected, got, rel_tol=tolerance, abs_tol=tolerance)
        except (TypeError, OverflowError):
            return False

    return lambda args, expected, got: _difference(expected, got, near)


def canonical(key: Callable[[Any], Any]) -> Comparison:
    """The same after `key`. An answer that `key` cannot take is wrong."""

    def compare(args: Args, expected: Any, got: Any) -> str | None:
        wanted = key(expected)
        try:
            given = key(got)
        except (TypeError, ValueError, LookupError, AttributeError) as error:
            return f"{brief(got)} has no canonical form: {error}"
        reason = exact(args, wanted, given)
        return reason and f"in canonical form, {reason}"

    return compare


def trim_lines(output: str) -> str:
    return "\n".join(line.rstrip(" \t\v\f\r") for line in output.split("\n")).rstrip("\n")


def _difference(expected: Any, got: Any, alike: Callable[[Any, Any], bool], place: Place = ()) -> str | None:
    at = f"at {_name(place)}: " if place else ""
    if isinstance(expected, list | tuple) and isinstance(got, list | tuple):
        if len(got) != len(expected):
            return f"{at}expected {len(expected)} items, got {len(got)}"
        pairs = enumerate(zip(expected, got))
        return next(filter(None, (_difference(a, b, alike, (*place, i)) for i, (a, b) in pairs)), None)
    if isinstance(expected, dict) and isinstance(got, dict) and expected.keys() == got.keys():
        reasons = ((key, _difference(expected[key], got[key], alike)) for key in expected)
        return next((f"{at}under {brief(key)}: {reason}" for key, reason in reasons if reason), None)
    if alike(expected, got):
        return None
    if isinstance(expected, str) and isinstance(got, str):
        return at + _text_difference(expected, got)
    return f"{at}expected {brief(expected)}, got {brief(got)}"


def _text_difference(expected: str, got: str) -> str:
    index = shared_start(expected, got)
    line, column = expected.count("\n", 0, index) + 1, index - expected.rfind("\n", 0, index)
    wanted, given = (repr(side[index : index + 12]) if side[index:] else "the end" for side in (expected, got))
    only_space = re.sub(r"\s", "", expected) == re.sub(r"\s", "", got)
    reason = f"line {line}, column {column}: expected {wanted}, got {given}"
    return reason + " (only whitespace differs)" * only_space


def _same_items(expected: Any, got: Any, count: Callable[[Iterable[Hashable]], Counter[Hashable]]) -> str | None:
    if not isinstance(got, list | tuple | set | frozenset | type(expected)):
        return f"expected a collection, got {brief(got)}"
    wanted, given = count(map(frozen, expected)), count(map(frozen, got))
    faults = {"missing": wanted - given, "extra": given - wanted}
    return "; ".join(f"{word} {brief([*items.elements()])}" for word, items in faults.items() if items) or None


def _labels(expected: Any, got: Any, place: Place) -> Iterator[tuple[Place, Hashable, Hashable]]:
    """Each place with both its labels. The expected answer's nesting says where the labels are."""
    at = f"at {_name(place)}: " if place else ""
    if not isinstance(expected, list | tuple) and (place or not isinstance(expected, str)):
        yield place, frozen(expected), frozen(got)
    elif not isinstance(got, list | tuple | str):
        raise ValueError(f"{at}expected {len(expected)} items, got {brief(got)}")
    elif len(got) != len(expected):
        raise ValueError(f"{at}expected {len(expected)} items, got {len(got)}")
    else:
        for index, pair in enumerate(zip(expected, got)):
            yield from _labels(*pair, (*place, index))


def _name(place: Place) -> str:
    return "".join(f"[{index}]" for index in place)
