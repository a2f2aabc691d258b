"""2D Maze Minus 1D. README.md has the rules."""

from golfbench import Case, Challenge, Domain

from . import domain
from .checker import check
from .draw import draw
from .maze2d import read_maze
from .solution import flatten

THREE_WAY = """
    +-+-+-+-+-+-+
    | |   |     |
    + + + + +-+-+
    |   | |     |
    +-+-+ +-+-+ +
    |           |
    +-+-+-+ +-+ +
    |         | |
    + +-+-+-+ + +
    | |       | |
    +-+-+-+-+-+-+
"""
FOUR_WAY = """
    +-+-+-+-+-+-+
    | |   |   | |
    + + + + + + +
    |   | | |   |
    +-+-+ + +-+-+
    |           |
    +-+-+-+ +-+ +
    |         | |
    + +-+-+-+ + +
    | |       | |
    +-+-+-+-+-+-+
"""

# Wider than any generated maze, with the most nodes that the rules allow.
TEETH = 26
COMB = "\n".join(
    [
        "+" + "-+-+" * TEETH,
        "|" + " " * (4 * TEETH - 1) + "|",
        "+" + " +-+" * TEETH,
        "|" + "   |" * TEETH,
        "+" + "-+-+" * TEETH,
    ]
)

maze = Challenge(
    name="maze",
    reference=flatten,
    examples=[
        Case((read_maze(THREE_WAY),), "|  D|  D E|G E F|  F  |  G  |"),
        Case((read_maze(FOUR_WAY),), "|  D|  D E  |F E  |  F  |"),
        Case((COMB,), flatten(COMB)),
    ],
    strategy="generate:mazes",
    domain=Domain(domain.SIZE, domain.small_mazes),
    compare=check,
    read_input=lambda text: (read_maze(text),),
    read_output=str,  # Not stripped: the checker judges the whitespace around the answer.
    shapes={"lines": lambda maze: (maze.split("\n"),)},
    draw=draw,
)
