"""Challenges that cases cannot express: a rule for the file's bytes, and random output."""

import itertools

import pytest

from bench import judged
from golfbench import Challenge

DOUBLE = [((1,), 2), ((4,), 8), ((21,), 42)]
QUINE = 's=\'s=%r;print(s%%s,end="")\';print(s%s,end="")'
NO_PLUS = """
    from golfbench import Challenge

    def no_plus(code):
        return "it has a plus" if b"+" in code else None

    challenge = Challenge(name="c", examples=[((n,), n + n) for n in range(120)], source_rule=no_plus)
"""


def no_digits(code):
    return next((f"it has the digit {chr(byte)}" for byte in code if chr(byte).isdigit()), None)


def is_quine(code, output):
    return None if code and output == code else "it does not print itself"


def test_a_source_rule_judges_the_bytes_as_well_as_the_answers(tmp_path):
    right, digit, wrong = (
        judged(tmp_path, "python", code, DOUBLE, source_rule=no_digits)
        for code in ("lambda n:n+n", "lambda n:n*2", "lambda n:n*n")
    )
    assert [result["verdict"] for result in (right, digit, wrong)] == ["pass", "wrong", "wrong"]
    assert digit["failure"]["reason"] == "it breaks the source rule: it has the digit 2"


@pytest.mark.parametrize(
    ("language", "code", "verdict"),
    [
        ("python", QUINE, "pass"),
        ("python", "s='s=%r;print(s%%s)';print(s%s)\n", "pass"),
        ("python", "s='s=%r;print(s%%s)';print(s%s)", "wrong"),
        ("python", "print(1)", "wrong"),
        ("python", "", "wrong"),
        ("javascript", "f=_=>'f='+f", "pass"),
        ("ruby", '_="_=%p;$><<_%%_";$><<_%_', "pass"),
    ],
)
def test_a_quine_needs_no_cases(tmp_path, language, code, verdict):
    result = judged(tmp_path, language, code, [], source_rule=is_quine)
    assert result["verdict"] == verdict, result["failure"]


def test_a_rule_sees_the_output_of_each_case(tmp_path):
    def shares_nothing(code, output):
        return "its output shares a digit with it" if set(code) & set(output.strip()) else None

    verdicts = [
        judged(tmp_path, "python", code, DOUBLE, source_rule=shares_nothing)["verdict"]
        for code in ("lambda n:n*6//3", "lambda n:n*8//4", "print(int(input())*2)")
    ]
    assert verdicts == ["pass", "wrong", "wrong"]


@pytest.mark.parametrize("rule", [lambda code: True, lambda code: 1 / 0, lambda code, output: False])
def test_a_faulty_rule_is_the_challenges_fault(tmp_path, rule):
    result = judged(tmp_path, "python", "lambda n:n+n", DOUBLE, source_rule=rule)
    assert result["verdict"] == "broken" and "source rule" in result["failure"]["reason"]


def test_a_rule_that_ignores_the_output_needs_cases():
    with pytest.raises(Exception, match="has no cases"):
        Challenge(name="c", source_rule=no_digits)


def test_every_command_holds_to_the_rule(bench):
    bench.declare("c", NO_PLUS)
    bench.write("solutions/c/plus.py", "lambda n:n+n")
    bench.write("solutions/c/long.py", "lambda n:n--n")
    assert "it has a plus" in bench("check", status=1).stdout
    assert "it has a plus" in bench("compare", "solutions/c/long.py", "solutions/c/plus.py", status=1).stdout
    bench("score", status=1)
    bench("shorten", "solutions/c/long.py", "-o", "short.py", "--budget", "2")
    assert "+" not in bench.read("short.py")


def test_a_quine_is_scored_posted_and_left_whole(bench):
    rule = "lambda code, output: None if code and output == code else 'it does not print itself'"
    bench.declare("c", f"from golfbench import Challenge\nchallenge = Challenge(name='c', source_rule={rule})")
    bench.write("solutions/c/a.py", QUINE)
    bench("score")
    assert bench("run", "solutions/c/a.py").stdout.strip() == QUINE
    assert QUINE in bench("answer", "solutions/c/a.py").stdout
    bench("shorten", "solutions/c/a.py", "-o", "solutions/c/b.py", "--budget", "1")
    assert bench.verdicts() == {"a.py": "pass", "b.py": "pass"}


DIE = [((6,), 1), ((2,), 2), ((10,), 3)]
SHUFFLE = [(([1, 2, 3],), [1, 2, 3]), (([5, 7],), [7, 5])]


def is_a_face(args, expected, got):
    return None if got in range(1, args[0] + 1) else "no such face"


def faces(sides):
    return range(1, sides + 1)


def orders(items):
    return map(list, itertools.permutations(items))


@pytest.mark.parametrize(
    ("language", "code", "verdict"),
    [
        ("python", "from random import*\nlambda n:randint(1,n)", "pass"),
        ("python", "from random import*\nprint(randint(1,int(input())))", "pass"),
        ("python", "import os\nlambda n:os.urandom(1)[0]%n+1", "pass"),
        ("python", "print(hash('a')%int(input())+1)", "pass"),
        ("javascript", "n=>Math.random()*n+1|0", "pass"),
        ("ruby", "->n{rand 1..n}", "pass"),
        ("python", "from random import*\nlambda n:randrange(1,n)", "wrong"),
        ("python", "from random import*\nlambda n:randint(1,n)*(random()>.02)", "wrong"),
        ("python", "from random import*\nprint(randint(0,int(input())))", "wrong"),
        ("python", "lambda n:1", "wrong"),
    ],
)
def test_each_random_answer_must_be_possible_and_each_possible_one_must_occur(tmp_path, language, code, verdict):
    result = judged(tmp_path, language, code, DIE, possible_answers=faces)
    assert (result["verdict"], result["notes"]) == (verdict, []), result["failure"]


def test_a_lucky_run_under_another_convention_gives_no_hint(tmp_path, monkeypatch):
    monkeypatch.setattr("golfbench.judging.chance.SECONDS", 60)  # On a busy machine, one second holds too few runs.
    # Always wrong if the input ends in a newline, and otherwise once in fifty runs.
    code = "from random import*\ns=open(0).read();print(randint(1,int(s))*s.isdigit()*(random()>.02))"
    result = judged(tmp_path, "python", code, DIE, possible_answers=faces)
    assert (result["verdict"], result["notes"]) == ("wrong", [])
    result = judged(tmp_path, "python", code.replace(".02", "-1"), DIE, possible_answers=faces)
    assert "input without a final newline" in result["notes"][0]


def test_an_answer_that_never_occurs_is_named(tmp_path):
    code = "from random import*\ndef f(l):k=randrange(len(l));return l[k:]+l[:k]"
    failure = judged(tmp_path, "python", code, SHUFFLE, possible_answers=orders)["failure"]
    assert "never gave [1, 3, 2], [2, 1, 3], [3, 2, 1]" in failure["reason"]


def test_random_output_may_come_with_choices(tmp_path):
    result = judged(tmp_path, "python", "from random import*\nshuffle", SHUFFLE, possible_answers=orders, io="flexible")
    assert (result["verdict"], result["convention"]) == ("pass", ["answer left in the argument"])


def test_a_checker_alone_judges_random_output(tmp_path):
    def result(code):
        return judged(tmp_path, "python", f"from random import*\n{code}", DIE, compare=is_a_face, random=True)

    assert (result("lambda n:randint(1,n)")["verdict"], result("lambda n:randint(0,n)")["verdict"]) == ("pass", "wrong")
    assert any("the same answer on every run" in note for note in result("lambda n:n")["notes"])


def test_shorten_does_not_take_the_chance_out(bench):
    checker = "lambda args, expected, got: None if 1 <= got <= args[0] else 'no such face'"
    bench.cases("c", [((n,), 1) for n in range(1, 120)], f"compare={checker}, random=True")
    bench.write("solutions/c/a.py", "from random import*\nlambda n:randint(1, n)")
    shown = bench("shorten", "solutions/c/a.py", "-o", "short.py", "--budget", "2").stdout
    assert "only safe rewrites" in shown and "randint(1,n)" in bench.read("short.py")
