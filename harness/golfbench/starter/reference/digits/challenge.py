"""A challenge is one declaration. Copy this folder, or run `golfbench new NAME`."""

from golfbench import Case, Challenge, Domain

from .solution import digital_root

digits = Challenge(
    name="digits",  # Its golfed files are in solutions/digits/.
    reference=digital_root,
    examples=[Case((942,), 6), Case((9,), 9), Case((0,), 0)],  # The arguments, and the answer.
    strategy="generate:arguments",  # More cases, and small counterexamples. See generate.py.
    domain=Domain(100_000, lambda: ((number,) for number in range(100_000))),  # For `check --exhaustive`.
)
