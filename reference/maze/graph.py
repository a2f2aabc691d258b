"""Graphs, and a form of a tree that does not depend on the names of its nodes."""

from collections.abc import Hashable
from typing import Generic, TypeVar

Node = TypeVar("Node", bound=Hashable)
Other = TypeVar("Other", bound=Hashable)


class Graph(Generic[Node]):
    """Loops and double edges are kept: a wrong answer may have them."""

    def __init__(self, nodes: list[Node], edges: list[tuple[Node, Node]]) -> None:
        self.nodes = nodes
        self.edges = edges
        self.neighbours: dict[Node, list[Node]] = {node: [] for node in nodes}
        for a, b in edges:
            self.neighbours[a].append(b)
            self.neighbours[b].append(a)

    def parts(self) -> list[list[Node]]:
        parts, seen = [], set()
        for node in self.nodes:
            if node not in seen:
                seen.add(node)
                parts.append(part := [node])
                for member in part:
                    new = [near for near in dict.fromkeys(self.neighbours[member]) if near not in seen]
                    part += new
                    seen.update(new)
        return parts

    def is_tree(self) -> bool:
        return len(self.edges) == len(self.nodes) - 1 and len(self.parts()) == 1

    def canonical(self) -> str | None:
        """A string that two trees share exactly when they are isomorphic. None if the graph is not a tree."""
        return min(self.shape(centre) for centre in self.centres()) if self.is_tree() else None

    def centres(self) -> list[Node]:
        """The one or two nodes of a tree that are left when its leaves are cut off, layer by layer."""
        degree = {node: len(near) for node, near in self.neighbours.items()}
        layer, left = [node for node in self.nodes if degree[node] <= 1], len(self.nodes)
        while left > 2:
            left -= len(layer)
            cut, layer = layer, []
            for inner in (near for leaf in cut for near in self.neighbours[leaf]):
                degree[inner] -= 1
                if degree[inner] == 1:
                    layer.append(inner)
        return layer

    def children(self, node: Node, parent: Node | None) -> list[Node]:
        return [near for near in self.neighbours[node] if near != parent]

    def shape(self, node: Node, parent: Node | None = None) -> str:
        """The subtree as nested brackets, in sorted order."""
        return f"({''.join(sorted([self.shape(child, node) for child in self.children(node, parent)]))})"


def isomorphism(one: Graph[Node], other: Graph[Other]) -> dict[Node, Other]:
    """Pair the nodes of two trees that have the same canonical form."""
    pairs = {}

    def pair(a: Node, above_a: Node | None, b: Other, above_b: Other | None) -> None:
        pairs[a] = b
        below_a = sorted(one.children(a, above_a), key=lambda child: one.shape(child, a))
        below_b = sorted(other.children(b, above_b), key=lambda child: other.shape(child, b))
        for child_a, child_b in zip(below_a, below_b):
            pair(child_a, a, child_b, b)

    pair(min(one.centres(), key=one.shape), None, min(other.centres(), key=other.shape), None)
    return pairs
