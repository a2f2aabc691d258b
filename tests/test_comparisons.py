import pytest

from bench import interpreter
from golfbench import Comparison, InputError, canonical, close, exact, multiset, partition, same_set, text, truthy

NAN = float("nan")


@pytest.mark.parametrize(
    ("compare", "expected", "right", "wrong"),
    [
        (exact, [1, [0]], [(True, (0.0,))], [[1, 0], "[1, [0]]", {1}, None, [1, [0], 2]]),
        (exact, {"a": [NAN]}, [{"a": (NAN,)}], [{"a": [0]}, [("a", [NAN])]]),
        (text, "a b\nc", ["a b \t\nc\n\n", "a b\r\nc"], ["\na b\nc", "a\nb\nc", " a b\nc", "a  b\nc", None]),
        (same_set, [1, [2]], [[(2,), 1, 1], {1, (2,)}], [[1], [1, [2], 3], 1, "12"]),
        (multiset, [1, 1, 2], [(2, 1, 1)], [[1, 2], [1, 2, 2], {1, 2}]),
        (close(1e-3), [1000, 0], [(1000.5, 0.0005)], [[1002, 0], [1000, NAN], [1000], ["1000", 0], [10**400, 0]]),
        (truthy, True, [1, "x", [0]], [0, "", [], None]),
        (
            partition,
            [[0, 0], [1, 2]],
            [["aa", "bc"], [[[5], [5]], [1, 0]]],
            [[[0, 0], [1, 1]], [[0, 1], [2, 3]], [0, 0, 1, 2], 3],
        ),
        (partition, [0, 1, 0], ["xyx"], ["xyz", "xxx"]),
        (canonical(str.lower), "Ab", ["aB"], ["ba", 3]),
    ],
)
def test_comparison(compare, expected, right, wrong):
    assert [compare((), expected, got) for got in [expected, *right]] == [None] * (1 + len(right))
    assert all(isinstance(compare((), expected, got), str) for got in wrong)


def test_reasons_name_the_place():
    assert exact((), [[1, 2]], [[1, 3]]) == "at [0][1]: expected 2, got 3"
    assert text((), "a\nb c", "a\nb\nc") == "line 2, column 2: expected ' c', got '\\nc' (only whitespace differs)"
    assert multiset((), [1, 1], [1, 2]) == "missing [1]; extra [2]"


@pytest.mark.parametrize(
    ("compare", "expected", "printed", "verdict"),
    [
        ("exact", [1, 2], "[1,2]  \n", "pass"),
        ("exact", [1, 2], "[1,\n2]", "wrong"),
        ("exact", True, "True", "pass"),
        ("exact", 1, "True", "wrong"),
        ("exact", 12, "12 #junk", "wrong"),
        ("exact", 12, "0xc", "wrong"),
        ("exact", 12, "(12)", "wrong"),
        ("exact", [12], "[1_2]", "wrong"),
        ("exact", ["a#", 1e-7], "[ 'a#', 1e-7 ]", "pass"),
        ("same_set", [0], "0\n", "pass"),
        ("same_set", [], "\n", "pass"),
        ("exact", 2.0, "2", "pass"),
        ("exact", "a b", "a\nb", "wrong"),
        ("same_set", [1, 2], "2\n1\n", "pass"),
        ("close(.01)", 0.5, "0.501", "pass"),
        ("truthy", False, "0\n", "pass"),
        ("truthy", False, "1\n", "wrong"),
    ],
)
def test_printed_answers(bench, compare, expected, printed, verdict):
    bench.cases("c", [((), expected)], f"compare={compare}")
    assert bench.check("c", f"print(end={printed!r})")["verdict"] == verdict


@pytest.mark.parametrize(
    ("language", "right", "always_true"),
    [
        ("python", "import re\nlambda s:re.match('a',s)", "lambda s:filter(None,[s=='a'])"),
        ("javascript", "s=>s=='a'?[]:NaN", "s=>s=='a'?[1]:[]"),
        ("ruby", "->s{s=~/a/}", "->s{s.count ?a}"),
    ],
)
def test_truth_is_the_languages_own(bench, language, right, always_true):
    interpreter(language)
    bench.cases("c", [(("a",), True), (("b",), False)], "compare=truthy")
    assert bench.check("c", right, "--language", language)["verdict"] == "pass"
    assert bench.check("c", always_true, "--language", language)["verdict"] == "wrong"


WRAPPERS = [
    "__import__('functools').partial({0})",
    "__import__('functools').wraps({0})(lambda *a: {0}(*a))",
    "Comparison(lambda *a: {0}(*a), like={0})",
]
UNDECLARED = "lambda *a: {0}(*a)"


@pytest.mark.parametrize("wrapper", ["{0}", *WRAPPERS, UNDECLARED])
@pytest.mark.parametrize(
    ("compare", "expected", "code", "verdict"),
    [
        ("truthy", True, "lambda:iter([])", "pass"),
        ("text", 1.5, "print('1.50')", "wrong"),
        ("exact", 12, "print(12.)", "wrong"),
    ],
)
def test_a_wrapper_that_declares_traits_gives_the_verdicts_of_what_it_wraps(
    bench, wrapper, compare, expected, code, verdict
):
    bench.cases("c", [((), expected)], f"compare={wrapper.format(compare)}")
    assert (bench.check("c", code)["verdict"] == verdict) == (wrapper != UNDECLARED)


@pytest.mark.parametrize("wrapper", ["__import__('functools').wraps(exact)({})", "Comparison({}, like=exact)"])
def test_a_wrapper_is_called_even_on_the_expected_answer(bench, wrapper):
    checker = "lambda args, expected, got: None if type(got) is int else 'not an int'"
    bench.cases("c", [((), 1)], f"compare={wrapper.format(checker)}")
    assert bench.check("c", "lambda:1.")["failure"]["reason"] == "not an int"


def test_only_a_comparison_has_traits_to_lend():
    with pytest.raises(InputError, match="like="):
        Comparison(exact, like="truthy")
