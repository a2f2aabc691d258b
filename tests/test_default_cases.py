"""The cases that `check` really uses must reach the edges of each domain."""

from collections import Counter
from itertools import combinations_with_replacement

import pytest

from golfbench.judging.judge import Judge
from golfbench.judging.plan import JudgeOptions
from golfbench.workspace import Workspace
from reference.lits import faults
from reference.lits.board import Board, groups
from reference.lits.encode import DIGITS
from reference.maze import maze2d
from reference.unlock.pad import PASSES_OVER

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def cases(bundled):
    workspace = Workspace(bundled.root)
    challenges = workspace.challenges()
    with Judge(workspace, JudgeOptions()) as judge:
        return {challenge.name: judge.generated_cases(challenge, 1000, 0) for challenge in challenges}


def test_each_challenge_gets_a_thousand_different_cases(cases):
    assert [len({repr(case.args) for case in own}) for own in cases.values()] == [1000] * 5


def test_mazes(cases):
    mazes = [maze2d.read_maze(case.args[0]) for case in cases["maze"]]
    graphs = [maze2d.graph_of(maze) for maze in mazes]
    sizes = {(maze.index("\n") // 2, maze.count("\n") // 2) for maze in mazes}
    assert max(len(graph.nodes) for graph in graphs) == 52
    assert max(sum(len(near) > 2 for near in graph.neighbours.values()) for graph in graphs) == 25
    assert sum(any(len(near) == 4 for near in graph.neighbours.values()) for graph in graphs) > 100
    assert (12, 12) in sizes
    assert any(width == 1 and height > 12 for width, height in sizes)
    assert any(height == 1 and width > 12 for width, height in sizes)


def test_pictures(cases):
    assert {len(case.expected) for case in cases["unlock"]} == {1, 2, 3, 4}
    lines = Counter(line for case in cases["unlock"] for line in case.args[0])
    assert lines.keys() == {(a, b) for a in range(9) for b in range(9) if a != b}
    assert any((a, PASSES_OVER.get((a, b))) in case.args[0] for case in cases["unlock"] for a, b in case.args[0])


def test_boards(cases):
    decoded = [case.args for case in cases["lits-decode"]]
    encoded = [(len(case.args[0][0]), len(case.args[0]), case.expected) for case in cases["lits-encode"]]
    for boards in decoded, encoded:
        assert len({((w - 1) * h % 5, w * (h - 1) % 5 == 0) for w, h, _ in boards}) == 10
        assert {digit for *_, data in boards for digit in data} == set(DIGITS)
        assert {w for w, _, _ in boards} == set(range(1, 19))
        assert {h for _, h, _ in boards} == set(range(1, 15))
    assert sum(Board.of_labels(case.expected).string != case.args[2] for case in cases["lits-decode"]) > 100
    assert sum(case.args[0][0][0] != 0 for case in cases["lits-encode"]) > 100


def test_shadings(cases):
    own = cases["lits-check"]
    assert all(120 <= count <= 320 for count in [sum(case.expected == result for case in own) for result in range(5)])
    pairs, kinds = set(), Counter()
    for (rooms, shaded), expected in own:
        board = Board.of_labels(rooms)
        assert board.width * board.height <= 150
        assert {label for row in rooms for label in row} == set(range(len(groups(board.cells, board.borders))))
        assert faults.first_fault(board, shaded).result == expected
        kinds[len(list(faults.faults(board, shaded)))] += 1
        pieces = [piece for piece in groups(faults.shaded_cells(shaded), board.borders) if len(piece) == 4]
        pairs |= {tuple(sorted(map(faults.letter, pair))) for pair in faults.touching(pieces) if expected != 1}
    assert pairs == set(combinations_with_replacement("ILST", 2))
    assert kinds[2] > 50
    assert kinds[3] > 10
