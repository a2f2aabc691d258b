"""The arguments of each program."""

from hypothesis import strategies as st

Text = st.SearchStrategy[str]


def joined(separator: str, part: Text, least: int, most: int) -> Text:
    return st.lists(part, min_size=least, max_size=most).map(separator.join)


def _operation(operand: Text) -> Text:
    return st.tuples(operand, operand, st.sampled_from("+-*")).map(" ".join)


def _nested(inner: Text) -> Text:
    return st.tuples(st.sampled_from(["(%s)", "[%s]", "{%s}"]), joined("", inner, 0, 3)).map(lambda p: p[0] % p[1])


def _grids(width: int) -> st.SearchStrategy[list[list[int]]]:
    return st.lists(st.lists(st.integers(0, 1), min_size=width, max_size=width), min_size=1, max_size=6)


_balanced = joined("", st.recursive(st.sampled_from(["", "a"]), _nested, max_leaves=6), 0, 3)
_slip = st.text("()[]{}", max_size=1)

roman = st.integers(1, 3999)
calculator = st.recursive(st.integers(0, 120).map(str), _operation, max_leaves=8)
intervals = st.lists(st.lists(st.integers(-5, 30), min_size=2, max_size=2).map(sorted), max_size=7)
life = st.integers(1, 6).flatmap(_grids)
brackets = st.tuples(_slip, _balanced, _slip, _balanced).map("".join) | _balanced | st.text("()[]{}a", max_size=6)
robot = st.text("LRF", max_size=40)
distance = st.tuples(st.text("abcd", max_size=9), st.text("abcd", max_size=9))
clock = st.integers(0, 200) | st.integers(0, 4000) | st.integers(0, 400_000)
frequencies = joined("\n", joined(" ", st.text("abAB", min_size=1, max_size=2), 1, 6), 1, 4)
factors = st.integers(2, 300) | st.integers(2, 12_000)
runs = joined("", st.builds(str.__mul__, st.sampled_from("abcZ"), st.sampled_from([1, 1, 2, 3, 12])), 1, 8)
account = joined("\n", st.builds("{} {}".format, st.sampled_from(["deposit", "withdraw"]), st.integers(1, 25)), 1, 12)
