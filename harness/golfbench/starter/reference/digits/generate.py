"""A Hypothesis strategy that draws the arguments of one call."""

from hypothesis import strategies as st

arguments = st.tuples(st.integers(0, 10**12))
