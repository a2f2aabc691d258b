"""Write a number of seconds in words, such as `1 hour, 5 seconds`."""

from typing import NamedTuple


class Unit(NamedTuple):
    name: str
    seconds: int


UNITS = (Unit("day", 86400), Unit("hour", 3600), Unit("minute", 60), Unit("second", 1))


def pluralise(count: int, noun: str) -> str:
    suffix = "" if count == 1 else "s"
    return f"{count} {noun}{suffix}"


def describe(seconds: int) -> str:
    if seconds == 0:
        return "now"
    parts = []
    for unit in UNITS:
        count = seconds // unit.seconds
        seconds = seconds % unit.seconds
        if count != 0:
            parts.append(pluralise(count, unit.name))
    return ", ".join(parts)
