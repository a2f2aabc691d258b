import shutil
import subprocess
from xml.etree import ElementTree

import pytest

from bench import require
from reference.maze.challenge import maze

(MAZE,), ANSWER = maze.examples[0]
TWINS = "lits/8/1/20\n11111111"


def shapes(bench, *words):
    return list(ElementTree.fromstring(bench("show", *words, "--format", "svg").stdout).iter())


def test_a_maze_has_one_lettering_throughout(bundled):
    text = bundled("show", "maze", MAZE, ANSWER).stdout
    assert f"{ANSWER}\n a   b" in text
    assert "  D - E a b\n" in text
    assert sorted(filter(str.isalpha, text[: len(MAZE)])) == sorted("DEFGabcdef")


def test_a_wrong_maze_shows_both_graphs_or_the_broken_place(bundled):
    assert "the answer's graph:\n  A - A A" in bundled("show", "maze", MAZE, "|A A|").stdout
    assert "|  <|\n   ^\nrule 7" in bundled("show", "maze", MAZE, "|  <|").stdout
    assert "<" in [shape.text for shape in shapes(bundled, "maze", MAZE, "|  <|")]


@pytest.mark.parametrize(("answer", "edges"), [(ANSWER, 9), ("|A B|A B|", 11)])
def test_graphviz_reads_the_graph(bundled, answer, edges):
    require(shutil.which("dot"), "Graphviz")
    dot = bundled("show", "maze", MAZE, answer, "--format", "dot").stdout
    plain = subprocess.run(["dot", "-Tplain"], input=dot, capture_output=True, text=True, check=True).stdout
    assert plain.count("\nedge ") == edges


def test_missing_and_extra_patterns_are_marked(bundled):
    words = ["unlock", "02 24 47", "01247 74210 0247"]
    for text in bundled("show", *words).stdout, [shape.text for shape in shapes(bundled, *words)]:
        assert "10247 missing" in text
        assert "0247 extra" in text


def test_lits_faults_are_named_and_coloured(bundled):
    text = bundled("show", "lits-check", TWINS).stdout
    assert "|#!# #!# #!# #!#|#!# #!# #!# #!#|" in text
    assert "2: two pieces of the same shape" in text
    assert "https://puzz.link/p?lits/8/1/20" in text
    assert [shape.get("fill") for shape in shapes(bundled, "lits-check", TWINS)].count("#1f6feb") == 8
    assert [shape.get("fill") for shape in shapes(bundled, "lits-check", "2/2/00\n11\n11")].count("#d1242f") == 4


@pytest.mark.parametrize("challenge", ["lits-decode", "lits-encode", "lits-check"])
def test_a_dangling_border_is_drawn(bundled, challenge):
    assert bundled("show", challenge, "4/2/800").stdout.splitlines()[1][8] == "|"


def test_grids_are_drawn_without_a_declaration(bench):
    bench.cases("c", [(([[1, 2], [3, 4]],), [[1, 3], [2, 4]])])
    bench.write("solutions/c/a.py", "lambda g:g")
    assert "1 2*" in bench("check", status=1).stdout
    assert sum(shape.tag.endswith("circle") for shape in shapes(bench, "c", "[[1,2],[3,4]]", "[[1,3],[2,0]]")) == 1
    assert "no dot picture" in bench.refusal("show", "c", "[[1,2],[3,4]]", "--format", "dot")
