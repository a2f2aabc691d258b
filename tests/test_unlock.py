from collections import Counter, defaultdict
from itertools import pairwise

import pytest

from golfbench import InputError
from reference.unlock import pad
from reference.unlock.challenge import unlock
from reference.unlock.checker import check
from reference.unlock.notation import read_picture, read_printed
from reference.unlock.solution import patterns

pytestmark = pytest.mark.slow

RIGHT = ["01247", "10247", "74210"]


def test_the_counts_and_the_reference_agree_with_enumeration():
    by_picture = defaultdict(list)
    for pattern in pad.all_patterns():
        by_picture[pad.picture_of(pairwise(pattern))].append(list(pattern))
    assert sum(map(len, by_picture.values())) == 389_112
    assert len(by_picture) == pad.PICTURES == 285_612
    assert Counter(map(len, by_picture.values())) == {1: 195_512, 2: 78_004, 3: 10_792, 4: 1_304}
    for picture, expected in list(by_picture.items())[::300]:
        assert sorted(patterns(list(picture))) == sorted(expected)


@pytest.mark.parametrize("case", unlock.examples)
def test_published_examples(case):
    assert check(case.args, case.expected, patterns(*case.args)) is None


@pytest.mark.parametrize(
    "text", ["(0,2) (2,4) (4,7)", "[[0, 2], [2, 4], [4, 7]]", "02 24 47", "0-2\n2 - 4\n4-7", "ac ce eh", "AC,CE,EH"]
)
def test_spellings_of_a_picture(text):
    assert read_picture(text) == ([(0, 2), (2, 4), (4, 7)],)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("(0,2) (2,9)", "line 1, column 10: node 9 is outside 0-8"),
        ("(0,-1)", "node -1 is outside"),
        ("(0,12)", "node 12 is outside"),
        ("(0,1,2) (3)", "column 1: a line has two ends, and this has 3"),
        ("0 1\n2", "line 2, column 1: this line has only one end"),
        ("(4,4)", "to itself"),
    ],
)
def test_bad_pictures_are_refused(text, message):
    with pytest.raises(InputError) as refusal:
        read_picture(text)
    assert message in str(refusal.value)


@pytest.mark.parametrize(
    "answer",
    [
        {"abceh", "baceh", "hecba"},
        ["HECBA", "ABCEH", "BACEH", "ABCEH"],
        [(0, 1, 2, 4, 7), [1, 0, 2, 4, 7], (7, 4, 2, 1, 0)],
        read_printed("0 1 2 4 7\n1 0 2 4 7\n7 4 2 1 0\n"),
        read_printed("[(0, 1, 2, 4, 7), (1, 0, 2, 4, 7), (7, 4, 2, 1, 0)]"),
        read_printed("['01247', '10247', '74210']"),
    ],
)
def test_spellings_of_an_answer(answer):
    assert check((), RIGHT, answer) is None


def test_wrong_answers_are_explained():
    assert check((), RIGHT, ["01247", "0247", "74210"]) == "missing 10247; extra 0247"
    assert "more than one way" in check((), RIGHT, ["01247", "baceh", "74210"])
    assert "is no node" in check((), RIGHT, [[0, 9]])
    assert "collection" in check((), [], None)
