"""Three challenges on LITS boards. README.md has the rules."""

from golfbench import Case, Challenge, Domain, partition

from . import domain, draw, large, notation
from .board import Board
from .check import check
from .decode import decode
from .encode import encode
from .faults import same_result
from .notation import write_rows


def rows(text: str) -> list[list[int]]:
    return [[int(digit) for digit in row] for row in text.split()]


# The format's own example, and the smallest boards.
BOARDS = [
    (5, 4, "5ae0c26", rows("00011 02211 02221 02111")),
    (1, 5, "8", rows("0 0 1 1 1")),
    (6, 1, "h", rows("011112")),
    (1, 1, "", rows("0")),
]

lits_decode = Challenge(
    name="lits-decode",
    reference=decode,
    examples=[
        *(Case((width, height, data), rooms) for width, height, data, rooms in BOARDS),
        Case((4, 2, "800"), rows("0000 0000")),  # A dangling border.
        *(Case((board.width, board.height, board.string), list(board.rooms())) for board in large.BOARDS),
    ],
    strategy="generate:border_strings",
    domain=Domain(domain.BORDER_STRINGS, domain.border_strings),
    compare=partition,
    read_input=notation.read_decode,
    read_output=notation.read_labels,
    write_output=write_rows,
    draw=draw.draw_decode,
)

lits_encode = Challenge(
    name="lits-encode",
    reference=encode,
    examples=[
        *(Case((rooms,), data) for _, _, data, rooms in BOARDS),
        *(Case((list(rooms),), Board.of_labels(rooms).string) for rooms in map(Board.rooms, large.BOARDS)),
    ],
    strategy="generate:room_maps",
    domain=Domain(domain.ROOM_MAPS, domain.room_maps),
    read_input=notation.read_encode,
    write_input=lambda rooms: f"{write_rows(rooms)}\n",
    draw=draw.draw_encode,
)

TWO_ROOMS = rows("00111 00011 00011")

lits_check = Challenge(
    name="lits-check",
    reference=check,
    examples=[
        Case((TWO_ROOMS, rows("10111 10010 11000")), 3),
        Case((TWO_ROOMS, rows("00111 00110 11100")), 1),
        Case((TWO_ROOMS, rows("00011 00110 11100")), 4),
        Case((rows("00001 01111"), rows("11110 00000")), 4),
        Case((rows("00001111"), rows("11111111")), 2),
        Case((rows("00001 00001 00011"), rows("11111 00001 00011")), 0),
        Case((rows("0"), rows("0")), 4),
        Case((rows("00001111"), rows("01111111")), 4),  # Only pieces of four cells have a shape.
        Case((rows("00011111"), rows("11111111")), 4),
        Case((rows("11111110000 11111110000"), rows("00011111111 00010001000")), 4),
        Case((rows("00001 00011"), rows("00001 01111")), 4),
        Case(large.solved_along_the_top(), 0),
        Case((large.in_corner("00001111"), large.in_corner("11111111")), 2),
    ],
    strategy="generate_shadings:shaded_boards",
    domain=Domain(domain.SHADINGS, domain.shadings),
    compare=same_result,
    read_input=notation.read_check,
    write_input=lambda rooms, shaded: f"{write_rows(rooms)}\n\n{write_rows(shaded)}\n",
    draw=draw.draw_check,
)
