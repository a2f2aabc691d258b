import shlex

import pytest


@pytest.mark.parametrize(
    ("code", "form"),
    [
        ("lambda n:n*2", "function"),
        ("from math import*\ng=lambda n:n+n;lambda n:g(floor(n))", "function"),
        ("f=lambda n:n>99and n*2or n and f(n-1)+2", "function"),
        ("f=lambda n:g(n)\ng=lambda n,k=2:n*k\nh=lambda n:0", "function"),
        ("def g(n):return 0\ndef h(n):return n*2", "function"),
        ("2 .__mul__", "function"),
        ("f=eval('lambda n:n*2')", "function"),
        ("lambda n:print(n*2)", "function"),
        ("lambda n:[print(x)for x in[n*2]]", "function"),
        ("lambda n:print('debug')or n*2", "function"),
        ("print(int(input())*2)", "program"),
        ("f=lambda n:n*2\n*_,=map(print,[f(int(input()))])", "program"),
        ("print(int(input())*2);x", "program"),
        ("p=print;f=lambda n:p(n*k);k=2", "function"),
        ("n=input();a=print(int(n)*2)", "program"),
        ("def f(n):return n*2\nif __name__=='__main__':print(f(int(input())))", "program"),
        ("while 1:print(int(input())*2)", "program"),
        ("import sys;print('noise',file=sys.stderr);print(int(input())*2);sys.exit(3)", "program"),
    ],
)
def test_forms_are_detected(double, code, form):
    result = double.check("double", code)
    assert (result["verdict"], result["form"], result["cases"]) == ("pass", form, 63)


def test_a_failure_has_the_promised_keys(double):
    double.write("solutions/double/a.py", "lambda n:n*n")
    [result] = double.json("check", status=1)["results"]
    assert result.items() >= {"challenge": "double", "solution": "solutions/double/a.py", "language": "python"}.items()
    assert result.items() >= {"bytes": 12, "chars": 12, "verdict": "wrong", "cases": 1}.items()
    assert result["failure"] == {"args": [1], "expected": 2, "got": 1, "reason": "expected 2, got 1"}


@pytest.mark.parametrize(
    ("code", "size", "chars", "note"),
    [
        ("lambda é:é*2".encode(), 14, 12, None),
        (b"#coding:L1\nlambda \xe9:\xe9*2", 23, 23, None),
        (b"lambda n:n*2\n", 13, 13, "final newline"),
        (b"k=2\r\nlambda n:n*k", 17, 17, "CRLF"),
        (b"\xef\xbb\xbflambda n:n*2", 15, 13, "BOM"),
    ],
)
def test_the_score_is_the_exact_bytes(double, code, size, chars, note):
    result = double.check("double", code)
    assert (result["verdict"], result["bytes"], result["chars"]) == ("pass", size, chars)
    assert [note in text for text in result["notes"]] == [True] * bool(note)
    assert (double.root / "solutions/double/a.py").read_bytes() == code


@pytest.mark.parametrize(
    ("code", "verdict"),
    [
        ("print(int(input())*2.)", "wrong"),
        ("print();print(int(input())*2)", "wrong"),
        ("lambda n:str(n*2)", "wrong"),
        ("lambda n:type('',(),{'__eq__':lambda*a:True})()", "wrong"),
        ("lambda n:type('',(int,),{'__eq__':lambda*a:True})(0)", "wrong"),
        ("lambda n:eval('['*150+']'*150)", "wrong"),
        ("lambda n:9**9999", "wrong"),
        ("def f(n):a=[];a+=a,;return a", "error"),
        ("lambda n:n*", "error"),
        (b"lambda n:n*2#\xff", "error"),
        ("lambda n:exit()", "error"),
        ("", "wrong"),
    ],
)
def test_near_misses_fail(double, code, verdict):
    assert double.check("double", code)["verdict"] == verdict


def test_the_replay_command_reproduces_the_failure(bench):
    bench.cases("echo", [(("it's $HOME\n\x1b", (1, 2)), "")])
    bench.write("solutions/echo/a b.py", "lambda s,t:ascii([s,t])")
    [replay] = [line for line in bench("check", status=1).stdout.splitlines() if "replay:" in line]
    assert bench(*shlex.split(replay)[2:]).stdout == '["it\'s $HOME\\n\\x1b", (1, 2)]\n'


def test_invisible_characters_are_shown_and_never_sent_raw(bench):
    bench.cases("say", [((), "a\nb")])
    bench.write("solutions/say/\x1b[1m.py", r"import sys;print('a\x1b[2J \nb\u200b');sys.exit('\a\x9b')")
    for run in bench("check", status=1), bench("run", "solutions/say/\x1b[1m.py", "--args", "[]"):
        assert not {"\x1b", "\a", "\x9b", "\u200b"} & set(run.stdout + run.stderr)
        assert "a\\x1b[2J" in run.stdout


@pytest.mark.parametrize("ending", ["lambda n:print('mine')or[{}n//0][0]", "n=print('mine')or 1;['日本',{}n//0]"])
def test_the_caret_stays_under_the_fault_in_a_long_line(double, ending):
    double.write("solutions/double/a.py", ending.format("'é\t'," * 80) + "#" * 200)
    lines = double("check", status=1).stdout.splitlines()
    [number] = [number for number, line in enumerate(lines) if "^" in line]
    assert lines[number - 1][lines[number].index("^") :].startswith("//0")
    assert len(lines[number - 1]) <= 100
    assert any("mine" in line and "print(" not in line for line in lines)


@pytest.mark.parametrize(
    ("declaration", "blame"),
    [
        ("reference=lambda n:1//0", "the reference of c failed on (1,): ZeroDivisionError"),
        ("reference=lambda n:3", "fails the stored case"),
        ("reference=lambda n:[n for n in iter(int,1)if n],timeout=.1", "does not end"),
        ("reference=lambda n:__import__('os')._exit(0)", "ended the process"),
        ("compare=lambda*a:[][0]", "the checker of c failed"),
        ("compare=lambda*a:True", "returned True"),
        ("compare=lambda*a:'never'", "rejects the expected answer"),
        ("reference=lambda n:n*2,strategy=lambda:1/0", "the strategy of c failed"),
        ("reference=lambda n:n*2,strategy='nowhere:x'", "the strategy of c failed"),
    ],
)
def test_a_fault_in_the_challenge_is_never_the_solutions(bench, declaration, blame):
    bench.cases("c", [((1,), 2)], declaration)
    bench.write("solutions/c/a.py", "lambda n:n*2")
    [result] = bench.json("check", status=2)["results"]
    assert result["verdict"] == "broken"
    assert blame in result["failure"]["reason"]


def test_a_print_in_a_challenge_does_not_spoil_the_json(bench):
    bench.cases("c", [((1,), 2)], "reference=print('loading')or(lambda n:print('solving')or n*2)")
    assert bench.check("c", "lambda n:n*2")["verdict"] == "pass"
    assert bench.json("run", "c", "4") == 8


def test_overrides_and_a_subfolder(double):
    double.write("elsewhere/try.txt", "f=lambda n:n*2\nprint(end='')")
    assert "--challenge" in double.refusal("check", "elsewhere/try.txt")
    double.root /= "elsewhere"
    assert double.verdicts("try.txt", "--challenge", "double", "--language", "python") == {"try.txt": "wrong"}
    assert double.verdicts("try.txt", "--challenge=double", "--language=python", "--form=function") == {
        "try.txt": "pass"
    }


def test_a_wrong_value_is_not_taken_for_printing_nothing(bench):
    bench.cases("c", [((1,), "")])
    assert bench.check("c", "lambda n:'x'")["verdict"] == "wrong"


def test_a_very_deep_value_can_still_be_run_and_compared(bench):
    bench.cases("c", [((1,), True)], "compare=truthy")
    deep = bench.write("solutions/c/a.py", "def f(n):\n for _ in range(900):n=[n]\n return n")
    assert bench("run", deep, "1").stdout.startswith("[[[[")
    bench("compare", deep, bench.write("solutions/c/b.py", "lambda n:0"), status=1)


def test_run_and_verify(double):
    double.write("solutions/double/f.py", "lambda n:n*2")
    double.write("solutions/double/p.py", "print(int(input())*2)")
    double.write("input.txt", "\ufeff\r\n  21 \r\n\r\n")
    for target in "double", "solutions/double/f.py", "solutions/double/p.py":
        assert double("run", target, "-5").stdout == "-10\n"
        assert double.json("run", target, "input.txt") == 42
        assert double("run", target, "-", stdin="4\n").stdout == "8\n"
    assert double("verify", "double", "4", "8").stdout == "pass\n"
    assert double.json("verify", "double", "4", "9", status=1)["failure"]["reason"] == "expected 8, got 9"
