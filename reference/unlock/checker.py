"""Judging a set of patterns."""

from golfbench import InputError

from .notation import read_patterns, spell

SHOWN = 6


def check(args: object, expected: object, got: object) -> str | None:
    wanted = read_patterns(expected)
    try:
        given = read_patterns(got)
    except InputError as error:
        return str(error)
    faults = []
    for word, patterns in ("missing", sorted(wanted - given)), ("extra", sorted(given - wanted)):
        if patterns:
            more = f" and {len(patterns) - SHOWN} more" if len(patterns) > SHOWN else ""
            listed = ", ".join(spell(pattern[:20]) or "an empty pattern" for pattern in patterns[:SHOWN])
            faults.append(f"{word} {listed}{more}")
    return "; ".join(faults) or None
