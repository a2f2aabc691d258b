import random
from itertools import combinations_with_replacement

import networkx as nx
import pytest

from bench import OUTSIDE, needs_outside_data
from golfbench import InputError
from reference.maze import domain, maze1d, maze2d
from reference.maze.challenge import maze
from reference.maze.checker import check
from reference.maze.graph import Graph, isomorphism
from reference.maze.solution import flatten

EXAMPLE, ANSWER = maze.examples[0]
CORRIDOR = "+-+-+\n|   |\n+-+-+"


def random_graph(rng):
    size = rng.randint(1, 8)
    edges = [(rng.randrange(node), node) for node in range(1, size)]
    if rng.random() < 0.5:
        edges = rng.sample(edges, max(0, len(edges) - rng.randint(0, 1)))
        edges += [(rng.randrange(size), rng.randrange(size))] * rng.randint(0, 1)
    names = rng.sample(range(size), size)
    return Graph(list(range(size)), [(names[a], names[b]) for a, b in edges])


def multigraph(graph):
    result = nx.MultiGraph(graph.edges)
    result.add_nodes_from(graph.nodes)
    return result


def test_canonical_form_agrees_with_networkx():
    rng = random.Random(1)
    graphs = [(graph, multigraph(graph)) for graph in (random_graph(rng) for _ in range(150))]
    assert 30 < sum(nx.is_tree(theirs) for _, theirs in graphs) < 120
    for (a, their_a), (b, their_b) in combinations_with_replacement(graphs, 2):
        assert (a.canonical() is not None) == nx.is_tree(their_a)
        if nx.is_tree(their_a) or nx.is_tree(their_b):
            assert (a.canonical() == b.canonical()) == nx.is_isomorphic(their_a, their_b)


def test_every_tree_of_eleven_nodes_has_its_own_form():
    trees = list(nx.nonisomorphic_trees(11))
    assert len({Graph(list(tree), list(tree.edges)).canonical() for tree in trees}) == len(trees) == 235


@pytest.mark.parametrize(("number", "edges"), [(0, "AD CD DE EF EG BF FJ GH GI"), (1, "AD CD DE BE EF EI FG FH")])
def test_examples_have_the_published_graphs(number, edges):
    (text,), answer = maze.examples[number]
    published = nx.Graph(map(tuple, edges.split()))
    ours, flat = maze2d.graph_of(text), maze1d.graph_of(answer)
    assert nx.is_isomorphic(nx.Graph(ours.edges), published)
    pairs = isomorphism(ours, flat)
    assert {frozenset((pairs[a], pairs[b])) for a, b in ours.edges} == set(map(frozenset, flat.edges))


@needs_outside_data
@pytest.mark.parametrize("name", ["example1", "example2"])
def test_outside_examples(name):
    text = maze2d.read_maze((OUTSIDE / f"maze/{name}.in").read_text())
    assert check((text,), None, (OUTSIDE / f"maze/{name}.out").read_text()) is None
    assert check((text,), None, flatten(text)) is None


def test_walking():
    assert maze1d.walk(ANSWER, 27, "<<>><>>>>>") == [26, 11, 12, 9, 8, 13, 14, 19, 20, 21]
    assert maze1d.walk(ANSWER, 27, ">") == [27]


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        ("|   |\n|   |", "rule 1, at index 5"),
        (" |   |", "rule 2, at index 0"),
        ("\n|   |", "rule 2, at index 0"),
        ("|   |\n\n", "rule 2, at index 5"),
        ("|   |\r\n", "rule 2, at index 5"),
        ("", "rule 3"),
        ("|  |", "rule 3, at index 3"),
        ("| A |", "rule 4, at index 2"),
        ("||  |", "rule 4, at index 1"),
        ("|     |", "rule 6, at index 3"),
        ("|  A|", "rule 7, at index 3: warp point A occurs once"),
        ("|A|A|A|", "warp point A occurs three times"),
        ("|A|a|", "rule 7"),
        ("|é|é|", "rule 7, at index 1: 'é' is no letter"),
        ("|A A|", "rule 5: warp point A has a loop"),
        ("|A B|A B|", "double edge"),
        ("|A B C A|B|C|", "has a cycle"),
        ("|   |   |", "has 2 parts"),
        ("|  A|A  |", "warp point A has two exits"),
        ("|  A  |A  |", "the graph has 3 dead ends"),
        (["|   |"], "must be a string"),
    ],
)
def test_each_rule_is_named(answer, reason):
    assert reason in check((CORRIDOR,), None, answer)


def test_same_nodes_joined_differently_are_wrong():
    chain = "|  A B C D  |A  |B  |C  |D  |"
    assert "joined differently" in check(EXAMPLE, None, chain)


@pytest.mark.parametrize(("size", "count"), [((2, 2), 4), ((2, 3), 15), ((3, 3), 192), ((3, 4), 2415)])
def test_spanning_trees_are_counted_right(size, count):
    assert len({tuple(tree) for tree in domain.spanning_trees(*size)}) == count


def test_the_domain_has_its_declared_size():
    assert len(set(domain.small_mazes())) == domain.SIZE


def test_a_long_corridor_needs_no_deep_recursion():
    text = maze2d.write_maze(3000, 1, [((0, x), (0, x + 1)) for x in range(2999)])
    assert flatten(maze2d.read_maze(text)) == "|   |"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("+-+-+\n|    |\n+-+-+", "line 2: the maze is ragged"),
        ("+-+-+\n| |\n+-+-+", "lost its spacing"),
        ("+-+ +\n|   |\n+-+-+", "line 1, column 4: the outer wall is open"),
        ("\n  +-+-+\n      |\n  +-+-+", "line 3, column 3: the outer wall is open"),
        ("+-+-+\n|    \n+-+-+", "line 2, column 5: the outer wall is open"),
        ("+-+-+\n|   |\n+ + +\n|   |\n+-+-+", "closes a cycle"),
        ("+-+-+\n| | |\n+-+-+", "line 2, column 4: the maze is not connected"),
        ("+-+-+\n| x |\n+-+-+", "line 2, column 3: expected '|' or ' ', found 'x'"),
        ("+-+-+\n|   |", "outer wall is open"),
        ("+-+\n| |\n+-+", "at least two cells"),
        ("\n\n", "empty"),
    ],
)
def test_bad_mazes_are_refused(text, message):
    with pytest.raises(InputError) as refusal:
        maze2d.read_maze(text)
    assert message in str(refusal.value)


def test_too_many_nodes_are_refused():
    comb = [((0, x), (0, x + 1)) for x in range(29)] + [((0, x), (1, x)) for x in range(30)]
    with pytest.raises(InputError, match="58 nodes"):
        maze2d.read_maze(maze2d.write_maze(30, 2, comb))
