"""Name the gravest fault in the shading of a LITS board.

cell   a complex number, column + row * 1j, so that a quarter turn is a multiplication
room   the cells that have the same label
piece  a connected group of shaded cells within one room
"""

STEPS = (1, -1, 1j, -1j)


def groups(cells: set[complex]) -> list[set[complex]]:
    """The connected parts of a set of cells."""
    parts = []
    unvisited = set(cells)
    while unvisited:
        part = [unvisited.pop()]
        for cell in part:
            reached = {cell + step for step in STEPS} & unvisited
            unvisited -= reached
            part += reached
        parts.append(set(part))
    return parts


def shape(piece: set[complex]) -> list[float]:
    """The distances within a piece, which no turn or reflection changes."""
    return sorted(abs(a - b) for a in piece for b in piece)


def check(rooms: list[list[int]], shaded: list[list[int]]) -> int:
    """0 for a solution, else the number of the first rule that the shading breaks."""
    in_room: dict[int, set[complex]] = {label: set() for row in rooms for label in row}
    for y, row in enumerate(rooms):
        for x, label in enumerate(row):
            if shaded[y][x]:
                in_room[label].add(complex(x, y))
    black = {cell for cells in in_room.values() for cell in cells}
    pieces = [piece for cells in in_room.values() for piece in groups(cells)]
    tetromino_at = {cell: piece for piece in pieces if len(piece) == 4 for cell in piece}

    if any({cell + 1, cell + 1j, cell + 1 + 1j} <= black for cell in black):
        return 1
    for cell, piece in tetromino_at.items():
        for step in STEPS:
            other = tetromino_at.get(cell + step, piece)
            if other != piece and shape(other) == shape(piece):
                return 2
    if len(groups(black)) > 1:
        return 3
    if any(len(cells) != 4 or len(groups(cells)) != 1 for cells in in_room.values()):
        return 4
    return 0
