"""Write the border string of a LITS board.

border  a line between two neighbouring cells of different rooms: one bit
run     the borders right of a cell, or those below one; row by row, five bits to a base-32 digit
"""

from itertools import pairwise

DIGITS = "0123456789abcdefghijklmnopqrstuv"


def spell(run: list[bool]) -> str:
    """Five bits to a digit, the highest first. The last digit is filled with zeros."""
    bits = "".join("1" if drawn else "0" for drawn in run)
    return "".join(DIGITS[int(bits[start : start + 5].ljust(5, "0"), 2)] for start in range(0, len(bits), 5))


def encode(rooms: list[list[int]]) -> str:
    right = [a != b for row in rooms for a, b in pairwise(row)]
    below = [a != b for upper, lower in pairwise(rooms) for a, b in zip(upper, lower)]
    return spell(right) + spell(below)
