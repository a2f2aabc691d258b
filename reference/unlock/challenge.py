"""Figure Out the Android Lock Pattern. README.md has the rules."""

from golfbench import Case, Challenge, Domain

from .checker import check
from .draw import draw
from .notation import read_picture, read_printed, spell, write_picture
from .pad import PICTURES, all_pictures
from .solution import patterns

PUBLISHED = {
    "14 35 58": "14358",
    "14 34 54 85": "14358",
    "04 45 58 78": "04587 78540",
    "02 24 47": "01247 10247 74210",
    "02 26 68": "0124678 1024678 8764210 7864210",
    "23 37 78": "2378 8732",
    "07 12 14 27": "07214 41270",
    "04 07 13 26 28 34 57": "134075826",
    "13 58": "",
}

unlock = Challenge(
    name="unlock",
    reference=patterns,
    examples=[Case(read_picture(picture), answer.split()) for picture, answer in PUBLISHED.items()],
    strategy="generate:pictures",
    domain=Domain(PICTURES, all_pictures),
    compare=check,
    read_input=read_picture,
    write_input=write_picture,
    read_output=read_printed,
    write_output=lambda answer: "\n".join(map(spell, answer)),
    shapes={
        "digits": lambda lines: ([f"{a}{b}" for a, b in lines],),
        "letters": lambda lines: ([chr(97 + a) + chr(97 + b) for a, b in lines],),
    },
    draw=draw,
)
