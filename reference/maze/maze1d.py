"""The 1D maze: its format rules, its graph, and walking it.

lattice point  a character at an even index: a wall or a space
position       a character at an odd index: a warp point (a letter) or a dead end (a space)
node           the index of a dead end, or of the first of two equal letters
"""

from collections import Counter
from string import ascii_letters
from typing import NamedTuple

from .graph import Graph

LETTERS = frozenset(ascii_letters)


class BrokenRule(NamedTuple):
    rule: int
    at: int
    cause: str

    def __str__(self) -> str:
        return f"rule {self.rule}, at index {self.at}: {self.cause}"


def broken_rule(answer: str) -> BrokenRule | None:
    """The first format rule that an answer breaks. Rule 5 needs the input, so the checker tests it."""
    line = answer.removesuffix("\n")
    if "\n" in line.strip():
        return BrokenRule(1, line.index("\n", len(line) - len(line.lstrip())), "the maze must be one line")
    if line != line.lstrip():
        return BrokenRule(2, 0, "whitespace before the maze")
    if line != line.rstrip():
        return BrokenRule(2, len(line.rstrip()), "whitespace after the maze")
    if not line.startswith("|"):
        return BrokenRule(3, 0, "the first character must be a wall")
    if not line.endswith("|") or len(line) % 2 == 0:
        return BrokenRule(3, len(line) - 1, "the last character must be a wall on a lattice point")
    for at, char in enumerate(line):
        if at % 2 == 0 and char not in "| ":
            return BrokenRule(4, at, f"a lattice point must be a wall or a space, not {char!r}")
        if at % 2 == 1 and char == "|":
            return BrokenRule(4, at, "a wall stands between lattice points")
    for at in range(1, len(line), 2):
        if line[at] not in LETTERS and line[at - 1 : at + 2] == "   ":
            return BrokenRule(6, at, "not compact: this space is neither a warp point nor a dead end")
    for char, count in Counter(line[1::2].replace(" ", "")).items():
        if char not in LETTERS:
            return BrokenRule(7, line.index(char), f"{char!r} is no letter, so it cannot be a warp point")
        if count != 2:
            times = {1: "once", 3: "three times"}.get(count, f"{count} times")
            return BrokenRule(7, line.index(char), f"warp point {char} occurs {times}")
    return None


def node_at(line: str, at: int) -> int:
    return at if line[at] == " " else line.index(line[at])


def graph_of(line: str) -> Graph[int]:
    nodes = {at: node_at(line, at) for at in range(1, len(line) - 1, 2)}
    edges = [(nodes[at], nodes[at + 2]) for at in nodes if line[at + 1] == " "]
    return Graph(list(dict.fromkeys(nodes.values())), edges)


def step(line: str, at: int, move: str) -> int:
    """Where `<` or `>` leads. A wall stops the move, and a letter warps to the other copy of that letter."""
    to = at + {"<": -1, ">": 1}[move]
    if line[to] == "|":
        return at
    if line[to] == " ":
        return to
    return line.index(line[to]) + line.rindex(line[to]) - to


def walk(line: str, start: int, moves: str) -> list[int]:
    at = start
    return [at := step(line, at, move) for move in moves]
