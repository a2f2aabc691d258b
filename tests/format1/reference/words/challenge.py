from golfbench import Case, Challenge, Domain

from .solution import longest


def check(args, expected, got):
    """Any of the longest words will do."""
    return None if got in args[0].split() and len(got) == len(expected) else f"{got!r} is not a longest word"


words = Challenge(
    name="words",
    reference=longest,
    examples=[Case(("a bb",), "bb"), Case(("ccc a",), "ccc")],
    domain=Domain(16, lambda: ((f"{'a' * m} {'b' * n}",) for m in range(1, 5) for n in range(1, 5))),
    compare=check,
    shapes={"list": lambda sentence: (sentence.split(),)},
)
