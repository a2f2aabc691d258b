"""Turn a 2D maze into a 1D maze that has the same graph.

spot     the (row, column) of a character in the 2D maze
exit     an open spot beside another
trail    a run of 1D positions with no wall between them: a path in the graph
warp     a decision point's letter; it stands twice, and so has room for four neighbours
"""

from string import ascii_letters

Spot = tuple[int, int]


def flatten(maze: str) -> str:
    """Lay the maze's tree out as trails, starting from any dead end."""
    floor = {(y, x) for y, line in enumerate(maze.split("\n")) for x, char in enumerate(line) if char == " "}
    letters = iter(ascii_letters)
    trails = []

    def exits(spot: Spot) -> list[Spot]:
        y, x = spot
        return [near for near in [(y - 1, x), (y, x - 1), (y, x + 1), (y + 1, x)] if near in floor]

    def trail(behind: Spot, spot: Spot) -> str:
        """The positions from here to a dead end. Branches off the way become trails of their own."""
        while len(ahead := [near for near in exits(spot) if near != behind]) == 1:
            behind, spot = spot, ahead[0]
        if not ahead:
            return " "
        warp = next(letters)
        onward, *branches = [trail(spot, near) for near in ahead]
        left = branches[1] if len(branches) == 2 else ""
        trails.append(left[::-1] + warp + branches[0])
        return warp + onward

    start = min(spot for spot in floor if len(exits(spot)) == 1)
    trails.append(" " + trail(start, exits(start)[0]))
    return "|" + "|".join(" ".join(positions) for positions in trails) + "|"
