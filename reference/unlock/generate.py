"""Hypothesis strategies for pictures: choose a pattern, then one of the ways to list its lines."""

from itertools import pairwise

from hypothesis import strategies as st

from .pad import PASSES_OVER, ROWS_OF_THREE, Line, Pattern, next_nodes, picture_of


@st.composite
def patterns(draw: st.DrawFn) -> Pattern:
    length = draw(st.integers(4, 9))
    pattern: Pattern = (draw(st.integers(0, 8)),)
    while len(pattern) < length:
        choices = next_nodes(pattern)
        # Pictures with several patterns come from rows of three, so moves along one are favoured.
        last = pattern[-1]
        choices += [node for node in choices if (last, node) in PASSES_OVER] * 3
        pattern += (choices[draw(st.integers(0, len(choices) - 1))],)
    return pattern


@st.composite
def pictures(draw: st.DrawFn) -> tuple[list[Line]]:
    lines = set(picture_of(pairwise(draw(patterns()))))
    for a, middle, b in ROWS_OF_THREE:
        halves = [(a, middle), (middle, b)]
        if lines.issuperset(halves):
            lines.difference_update(halves)
            # A finger that starts in the middle draws one half twice.
            spellings = [halves, [(a, b)], halves, [(a, b)], [(a, b), halves[0]], [(a, b), halves[1]]]
            lines.update(draw(st.sampled_from(spellings)))
    ordered = draw(st.permutations(sorted(lines)))
    return ([(b, a) if draw(st.booleans()) else (a, b) for a, b in ordered],)
