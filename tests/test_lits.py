import json
import random
from urllib.parse import quote

import pytest

from bench import OUTSIDE, needs_outside_data
from golfbench import InputError
from reference.lits import domain, notation
from reference.lits.board import Board, runs
from reference.lits.challenge import rows
from reference.lits.check import check
from reference.lits.decode import decode
from reference.lits.encode import encode
from reference.lits.faults import faults, first_fault, letter
from reference.lits.generate_shadings import PLACEMENTS
from reference.lits.notation import read_check
from reference.lits.urls import read_url

ROOMS = rows("00011 02211 02221 02111")
RESULTS = {"cs2x2": 1, "bsSameShape": 2, "csDivide": 3}


def outside(name):
    return [json.loads(line) for line in (OUTSIDE / f"lits/{name}.jsonl").read_text().splitlines()]


@needs_outside_data
def test_outside_urls():
    for row in outside("urls"):
        if "refused" in row:
            with pytest.raises(InputError):
                read_url(row["url"])
        else:
            assert read_url(row["url"]).rooms() == row["rooms"], row["url"]


@needs_outside_data
def test_outside_puzzles():
    for row in outside("puzzles"):
        board = read_url(row["url"])
        assert board.rooms() == decode(board.width, board.height, board.string) == row["rooms"]
        assert len(board.borders - Board.of_labels(row["rooms"]).borders) == row["dangling"]
        assert (encode(row["rooms"]) == board.string) == (row["dangling"] == 0)
        assert board.string in row["url"]
        assert first_fault(board, row["solution"]).result == 0


@needs_outside_data
def test_outside_verdicts():
    for row in outside("verdicts"):
        board = read_url(row["url"])
        expected = sorted({RESULTS.get(code, 4) for code in row["fails"]})
        assert [fault.result for fault in faults(board, row["shading"])] == expected, row
        if not row["dangling"]:
            assert check(board.rooms(), row["shading"]) == min(expected, default=0)


@pytest.mark.parametrize(
    "url",
    [
        "q.html?c/5/4/5ae0c26",
        "http://example.org/lits/sa/q.html?/5/4/aaabbaccbbacccbacbbb",
        "https://puzz.link/p?type=editor&lits/5/4/5ae0c26",
        "https://example.org/p?lits%2F5%2F4%2F5ae0c26",
        "pzv.jp/p.html?lits_play/c/5/4/5AE0C26/",
        "lits/d/5/4/00011022110222102111",
        "5/4/5ae0c26",
        "https://puzz.link/p?lits/v:/5/4/5ae0c26",
        "p?lits/v:own/c/5/4/5ae0c26",
        "https://puzz.link/p?type=editor&pzprv3/lits/4/5/3/0 0 0 1 1 /0 2 2 1 1 /0 2 2 2 1 /0 2 1 1 1 /"
        + ". . . . . /" * 4,
        "kanpen.net/lits.html?pzpr=c/5/4/5ae0c26",
        "kanpen.net/lits.html?problem=4/5/3/0_0_0_1_1/0_2_2_1_1/0_2_2_2_1/0_2_1_1_1",
    ],
)
def test_every_form_of_url(url):
    assert read_url(url).rooms() == ROOMS
    assert read_url(url).url == "https://puzz.link/p?lits/5/4/5ae0c26"


@pytest.mark.parametrize(
    ("url", "message"),
    [
        ("lits/5/4/5ae0c2", "6 characters, where a 5x4 board needs 7"),
        ("lits/5/4/5ae0c26a", "8 characters"),
        ("lits/5/4/5awoc26", "character 3 of the border string is 'w'"),
        ("lits/5/4/5ae1c26", "outside the board"),
        ("lits/5", "cut off"),
        ("lits/99999999/99999999/0", "the width is 99999999"),
        ("lits/5/-4/0", "the height is -4"),
        ("p?sudoku/5/4/5ae0c26", "another puzzle"),
        ("p?pzprv3/lits/2/2/1/0 0 /0 /. . /. . /", "row 2 of the rooms"),
        ("p?pzprv3.1/lits/2/2/0 /0 /0 0 /# . /", "row 2 of the shading"),
        ("p?pzprv3/sudoku/2/2/", "another puzzle"),
        ("lits/d/5/4/0001", "4 characters"),
        ("lits.html?problem=2/2/1/0_0/0", "row 2"),
    ],
)
def test_corrupt_urls_are_refused(url, message):
    with pytest.raises(InputError, match=message):
        read_url(url)


@pytest.mark.parametrize("quoted", [str, quote])
def test_a_url_that_holds_a_file_has_its_shading(quoted):
    file = "v:/pzprv3.1/lits/2/3/0 1 /0 0 /0 0 1 /# # + /# # . /history:{/}"
    case = read_check(f"https://puzz.link/p?{quoted(file)}\n")
    assert case.args == ([[0, 0, 1], [0, 0, 0]], [[1, 1, 0], [1, 1, 0]])
    assert read_check(f"p?{quoted(file)}\n001\n000").args[1] == [[0, 0, 1], [0, 0, 0]]
    assert read_url("p?pzprv3.1/lits/2/1///1 /. /. /").rooms() == [[0], [1]]


def test_references_agree_with_the_independent_board():
    rng = random.Random(3)
    for width, height in [(60, 60), *((rng.randint(1, 7), rng.randint(1, 7)) for _ in range(600))]:
        places = [border for run in runs(width, height) for border in run]
        board = Board(width, height, frozenset(border for border in places if rng.random() < 0.5))
        rooms = decode(width, height, board.string)
        assert rooms == board.rooms()
        assert encode(rooms) == Board.of_labels(rooms).string
        shaded = [[int(rng.random() < 0.5) for _ in row] for row in rooms]
        assert check(rooms, shaded) == first_fault(Board.of_labels(rooms), shaded).result


def test_every_placement_has_its_letter():
    assert {name: {letter(piece) for piece in pieces} for name, pieces in PLACEMENTS.items()} == {
        n: {n} for n in "ILTS"
    }


def test_a_tetromino_cannot_cross_a_dangling_border():
    assert notation.read_check("4/2/000\n####\n....").expected == 0
    assert notation.read_check("4/2/800\n####\n....").expected == 4


def test_faults_name_their_cells():
    board = Board.of_labels(rows("00001111 00001111"))
    assert first_fault(board, rows("11111111 00000000")) == (2, [(0, x) for x in range(8)])
    assert first_fault(board, rows("11110001 00000000")) == (3, [(0, 7)])
    assert first_fault(board, rows("01100000 01100000")) == (1, [(0, 1), (0, 2), (1, 1), (1, 2)])


@pytest.mark.parametrize(
    "text", ["0 0 1\n2 2 1\n\n1 0 0\n0 0 1", "001\n221\n#..\n..#", "[[0,0,1],[2,2,1]]\n[[1,0,0],[0,0,1]]"]
)
def test_spellings_of_a_shaded_board(text):
    assert notation.read_check(text).args == (rows("001 221"), rows("100 001"))


@pytest.mark.parametrize(
    ("text", "message"), [("0 0\n0", "line 2: 1 cells"), ("0 1 0", "line 1, cell 3: room 0 is not connected")]
)
def test_bad_room_maps_are_refused(text, message):
    with pytest.raises(InputError, match=message):
        notation.read_encode(text)


def test_the_shadings_reach_every_result():
    assert {check(*args) for number, args in enumerate(domain.shadings()) if number < 70_000} == {0, 1, 2, 3, 4}
