"""Read the rooms of a LITS board from its border string.

border  a line between two neighbouring cells: one bit, 1 where it is drawn
run     the borders right of a cell, or those below one; row by row, five bits to a base-32 digit
room    a group of cells that no border separates
"""


def decode(width: int, height: int, data: str) -> list[list[int]]:
    """Flood each room in turn, numbering them in reading order."""
    bits = "".join(f"{int(digit, 32):05b}" for digit in data)
    cells = [(y, x) for y in range(height) for x in range(width)]
    right = [((y, x), (y, x + 1)) for y, x in cells if x + 1 < width]
    below = [((y, x), (y + 1, x)) for y, x in cells if y + 1 < height]
    second_run = len(right) + -len(right) % 5

    neighbours: dict[tuple[int, int], list[tuple[int, int]]] = {cell: [] for cell in cells}
    for (a, b), bit in [*zip(right, bits), *zip(below, bits[second_run:])]:
        if bit == "0":
            neighbours[a].append(b)
            neighbours[b].append(a)

    rooms = [[-1] * width for _ in range(height)]
    count = 0
    for y, x in cells:
        if rooms[y][x] < 0:
            flood = [(y, x)]
            for row, column in flood:
                if rooms[row][column] < 0:
                    rooms[row][column] = count
                    flood += neighbours[row, column]
            count += 1
    return rooms
