"""Judging a 1D maze by the seven rules."""

from collections import Counter
from typing import Any

from . import maze1d, maze2d
from .graph import Graph


def check(args: tuple[Any, ...], expected: object, got: object) -> str | None:
    if not isinstance(got, str):
        return f"the answer must be a string, not {type(got).__name__}"
    if broken := maze1d.broken_rule(got):
        return str(broken)
    line = got.removesuffix("\n")
    wanted, given = maze2d.graph_of(args[0]), maze1d.graph_of(line)
    if len(given.nodes) == len(wanted.nodes) and given.canonical() == wanted.canonical():
        return None
    return f"rule 5: {_flaw(line, given) or _mismatch(wanted, given)}"


def _flaw(line: str, graph: Graph[int]) -> str | None:
    """Why no maze can have this graph, or None if one can."""

    def name(node: int) -> str:
        return f"the dead end at index {node}" if line[node] == " " else f"warp point {line[node]}"

    for (a, b), count in Counter(tuple(sorted(edge)) for edge in graph.edges).items():
        if a == b:
            return f"{name(a)} has a loop to itself"
        if count > 1:
            return f"{name(a)} and {name(b)} are joined by a double edge"
    parts = graph.parts()
    if len(graph.edges) > len(graph.nodes) - len(parts):
        return "the graph has a cycle"
    if len(parts) > 1:
        return f"the graph has {len(parts)} parts: {name(parts[1][0])} is cut off from {name(parts[0][0])}"
    with_two_exits = (node for node, near in graph.neighbours.items() if len(near) == 2)
    return next((f"{name(node)} has two exits, so it is no decision point" for node in with_two_exits), None)


def _mismatch(wanted: Graph[Any], given: Graph[Any]) -> str:
    def node_counts(graph: Graph[Any]) -> str:
        exits = Counter(map(len, graph.neighbours.values()))
        return f"{exits[1]} dead ends, {exits[3]} three-way and {exits[4]} four-way points"

    if node_counts(wanted) == node_counts(given):
        return "the graph has the right nodes, but they are joined differently"
    return f"the graph has {node_counts(given)}; the maze has {node_counts(wanted)}"
