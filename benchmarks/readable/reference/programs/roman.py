"""Write a number from 1 to 3999 in Roman numerals."""

NUMERALS = [
    (1000, "M"),
    (900, "CM"),
    (500, "D"),
    (400, "CD"),
    (100, "C"),
    (90, "XC"),
    (50, "L"),
    (40, "XL"),
    (10, "X"),
    (9, "IX"),
    (5, "V"),
    (4, "IV"),
    (1, "I"),
]


def to_roman(number: int) -> str:
    if number <= 0:
        raise ValueError("Roman numerals start at 1")
    pieces = []
    for value, numeral in NUMERALS:
        count, number = divmod(number, value)
        pieces.append(numeral * count)
    return "".join(pieces)
