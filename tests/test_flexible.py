"""Flexible input and output: which conventions pass, which wrong files do not, and what a strict challenge says."""

import sys

import pytest

from bench import judged
from golfbench import text, truthy

POWER = [((2, 3), 8), ((3, 2), 9), ((5, 1), 5), ((10, 4), 10000), ((7, 0), 1)]
MIX = [((1, 2, 3), 123), ((4, 0, 9), 409), ((7, 7, 1), 771), ((2, 5, 5), 255)]
DIGIT_SUM = [((12,), 3), ((907,), 16), ((5,), 5), ((4444,), 16), ((80,), 8)]
SORT = [(([3, 1, 2],), [1, 2, 3]), (([40, 15],), [15, 40]), (([7],), [7]), (([9, 10, 9],), [9, 9, 10])]
TOTAL = [(([3, 1, 2],), 6), (([40, 15],), 55), (([7],), 7), (([9, 10, 9],), 28)]
REVERSE = [(("stop",), "pots"), (("ab c",), "c ba"), (("x",), "x"), (("live",), "evil")]
REPEAT = [(("ab", 2), "abab"), (("x", 3), "xxx"), (("no", 1), "no"), (("q!", 2), "q!q!")]
FLIP = [(("ab\ncd",), "cd\nab"), (("#.\n..\n.#",), ".#\n..\n#."), (("xyz\n123",), "123\nxyz")]
COLUMNS = [(([[1, 2], [3, 4]],), [[1, 3], [2, 4]]), (([[5, 6, 7]],), [[5], [6], [7]]), (([[8], [9]],), [[8, 9]])]
DIVISORS = [((1,), [1]), ((4,), [1, 2, 4]), ((5,), [1, 5]), ((12,), [1, 2, 3, 4, 6, 12])]
THIRDS = [((n,), n % 3 == 0) for n in (3, 4, 9, 11, 30, 7, 12, 2)]
RISING = [(([1, 2, 5],), True), (([2, 1],), False), (([3, 4],), True), (([1, 4, 4],), False), (([7, 5, 9],), False)]
SQUARES = [((n,), n * n) for n in range(1, 9)]
TRIANGLE = [((3,), 6), ((10,), 55), ((20000,), 200010000)]

RIGHT = [
    # Arguments
    ("python", "pow", POWER, []),
    ("python", "lambda b,a:a**b", POWER, ["arguments reversed"]),
    ("python", "lambda b:lambda a:a**b", POWER, ["curried", "arguments reversed"]),
    ("python", "lambda t:t[0]**t[1]", POWER, ["arguments as one tuple"]),
    ("python", "lambda b,c,a:a*100+b*10+c", MIX, ["arguments in the order 2, 3, 1"]),
    ("python", "lambda*l:sorted(l)", SORT, ["items as arguments"]),
    ("python", "f=lambda c='',*s:c and f(*s)+c[0]", REVERSE, ["items as arguments"]),
    ("python", "lambda a,b,c,d:a*c+b*d", [(([1, 2], [3, 4]), 11), (([5, 0], [2, 9]), 10)], ["items as arguments"]),
    ("python", "lambda s:sum(map(int,s))", DIGIT_SUM, ["input as text"]),
    ("python", "sum", DIGIT_SUM, ["input as digits"]),
    ("python", "lambda l:''.join(l.pop()for _ in[*l])", REVERSE, ["input as characters"]),
    ("python", "lambda l:l.reverse()or l", REVERSE, ["input as characters", "text as characters"]),
    ("python", "lambda b:b.decode()[::-1]", REVERSE, ["input as bytes"]),
    ("python", "lambda l,n:sum(l[i]for i in range(n))", TOTAL, ["length as an extra argument"]),
    ("python", "lambda n,l:sum(l[i]for i in range(n))", TOTAL, ["length as an extra argument", "arguments reversed"]),
    ("python", "lambda l:l[::-1]", FLIP, ["input as lines", "text as lines"]),
    ("python", "lambda m:[r+[]for r in m[::-1]]", FLIP,
     ["input as a matrix of characters", "text as a matrix of characters"]),
    ("python", "lambda n,s:''.join(s+[])*n", REPEAT, ["argument 1 as characters", "arguments reversed"]),
    ("python", "lambda a:a.sum()", TOTAL, ["input as NumPy arrays"]),
    ("python", "lambda m:m.T", COLUMNS, ["input as NumPy arrays"]),
    ("javascript", "b=>a=>a**b", POWER, ["curried", "arguments reversed"]),
    ("javascript", "([a,b])=>a**b", POWER, ["arguments as one tuple"]),
    ("javascript", "a=>a.reverse().join``", REVERSE, ["input as characters"]),
    ("ruby", "->b,a{a**b}", POWER, ["arguments reversed"]),
    ("python2", "lambda n,s:s[:]*n", REPEAT, ["arguments reversed"]),
    # A program's input
    ("python", "a,b=map(int,input().split());print(a**b)", POWER, ["input on one line, with spaces"]),
    ("python", "a,b=input().split(',');print(int(a)**int(b))", POWER, ["input on one line, with commas"]),
    ("python", "b=int(input());print(int(input())**b)", POWER, ["arguments reversed"]),
    ("python", "s,n=eval(input());print(s*n)", REPEAT, ["input as one Python literal"]),
    ("python", "import sys;print(sys.argv[1][::-1])", REVERSE, ["command-line arguments"]),
    ("python", "print(sum(map(int,open(0))))", TOTAL, ["input with a line for each item"]),
    ("python", "print(open(0).read()[::-1])", REVERSE, ["input without a final newline"]),
    ("python2", "print input()[::-1]", REVERSE, ["input as Python literals"]),
    ("python2", "n,s=input()\nprint s[:]*n", REPEAT, ["arguments reversed", "input as one Python literal"]),
    ("perl", "print$ARGV[0]**$ARGV[1]", POWER, ["command-line arguments"]),
    # Answers
    ("python", "n=int(input())\nfor d in range(1,n+1):n%d or print(d)", DIVISORS, ["a line for each item"]),
    ("python", "print(*sorted(eval(input())))", SORT, ["items separated by spaces"]),
    ("python", "lambda l:', '.join(map(str,sorted(l)))", SORT, ["items separated by commas"]),
    ("python", "def f(m):\n for r in zip(*m):print(*r)", COLUMNS, ["printing", "items separated by spaces"]),
    ("python", "lambda a,b:str(a**b)", POWER, ["numbers as text"]),
    ("python", "lambda l:[*map(str,sorted(l))]", SORT, ["numbers as text"]),
    ("python", "print(float(input())**int(input()))", POWER, ["1.0 for 1"]),
    ("python", "reversed", REVERSE, ["text as characters"]),
    ("python", "lambda a,b:[a**b]", POWER, ["answer in a list of one"]),
    ("python", "list.sort", SORT, ["answer left in the argument"]),
    ("javascript", "a=>{a.sort((x,y)=>x-y)}", SORT, ["answer left in the argument"]),
    ("ruby", "->a{a.sort!;0}", SORT, ["answer left in the argument"]),
    ("python", "exit(input()[::-1])", REVERSE, ["answer on standard error"]),
    ("python", "exit(sum(map(int,input())))", DIGIT_SUM, ["answer as the exit status"]),
    ("python", "def f(l):print(min(l));l.remove(min(l));f(l)", SORT,
     ["printing", "may end with an error", "a line for each item"]),
    # Decisions
    ("python", "lambda n:'x'*(n%3<1)*n", THIRDS, ["truthy or falsy"]),
    ("python", "lambda n:n%3", THIRDS, ["truthy and falsy swapped"]),
    ("python", "lambda n:'ab'[n%3>0]", THIRDS, ["'a' for true, 'b' for false"]),
    ("python", "print(5+(int(input())%3>0))", THIRDS, ["'5' for true, '6' for false"]),
    ("python", "lambda n:1/(n%3)>2", THIRDS, ["an error for true"]),
    ("python", "exit(int(input())%3)", THIRDS, ["an error for false"]),
    ("python", "f=lambda a,*b:a<b[0]>f(*b)", RISING, ["items as arguments", "an error for true"]),
    ("javascript", "n=>n%3&&x", THIRDS, ["an error for false"]),
    ("ruby", "->n{n%3<1?0:1}", THIRDS, ["0 for true, 1 for false"]),
    ("ruby", "->n{n%3>0&&n}", THIRDS, ["truthy and falsy swapped"]),
]  # fmt: skip


@pytest.mark.parametrize(("language", "code", "cases", "convention"), RIGHT, ids=[row[1] for row in RIGHT])
def test_a_right_file_passes_under_its_own_convention(tmp_path, language, code, cases, convention):
    result = judged(tmp_path, language, code, cases, io="flexible")
    assert (result["verdict"], result["convention"]) == ("pass", convention), result["failure"]


SEQUENCES = [
    ("python", "lambda n:n*n", []),
    ("python", "lambda n:-~n*-~n", ["n from 0"]),
    ("python", "lambda n:[i*i for i in range(1,n+1)]", ["the first n terms"]),
    ("python", "lambda n:[i*i for i in range(1,n+2)]", ["the first n terms", "n from 0"]),
    ("python", "for i in range(int(input())):print(~i*~i)", ["the first n terms", "a line for each item"]),
    ("python", "def f(n=0):\n while 1:n+=1;yield n*n", ["terms without end"]),
    ("python", "n=0\nwhile 1:n+=1;print(n*n)", ["terms without end"]),
    ("python", "import time\nn=0\nwhile 1:n+=1;print(n*n,end=',');time.sleep(n//9)", ["terms without end"]),
    ("python", "f=lambda n=1:print(n*n)or f(n+1)", ["printing", "terms without end"]),
    ("python2", "n=0\nwhile 1:n+=1;print n*n,", ["terms without end"]),
    ("javascript", "function*f(){for(let n=1;;)yield n*n++}", ["terms without end"]),
    ("ruby", "1.step{p _1*_1}", ["terms without end"]),
]


@pytest.mark.parametrize(("language", "code", "convention"), SEQUENCES, ids=[row[1] for row in SEQUENCES])
def test_a_sequence_may_be_given_in_any_of_its_ways(tmp_path, language, code, convention):
    result = judged(tmp_path, language, code, SQUARES, io="flexible", sequence=True)
    assert (result["verdict"], result["convention"]) == ("pass", convention), result["failure"]


@pytest.mark.parametrize(
    "code",
    [
        "lambda:[1,4,9,16,25,36,49,64,81,100]",
        "lambda n:[1,4,9,16,25,36,49,64]",
        "print(1,4,9,16,25,36,49,64,81,100)",
        "def f():yield from[1,4,9,16,25,36,49,64]",
        "lambda n:[n*n]*n",
        "lambda n:(n+2)**2",
        "n=0\nwhile 1:n+=1;print(n*n%60)",
    ],
)
def test_a_wrong_or_finite_sequence_fails(tmp_path, code):
    assert judged(tmp_path, "python", code, SQUARES, io="flexible", sequence=True)["verdict"] != "pass"


def test_counting_from_zero_needs_a_declared_sequence(tmp_path):
    result = judged(tmp_path, "python", "lambda n:-~n*-~n", SQUARES, io="flexible")
    assert (result["verdict"], result["convention"]) == ("wrong", [])
    assert "(n from 0)" in result["notes"][0] and "declare sequence=True" in result["notes"][0]


@pytest.mark.parametrize(
    ("code", "cases"),
    [
        ("lambda a,b:max(a,b)**min(a,b)", POWER),  # Each case is right in one of the two orders.
        ("lambda a,b:a**b if a<5 else str(a**b)", POWER),
        ("lambda a,b:[a**b]*2", POWER),
        ("lambda l:''.join(map(str,sorted(l)))", SORT),
        ("lambda l:(' ,'[len(l)%2]).join(map(str,sorted(l)))", SORT),
        ("lambda s:[s[:0:-1],s[0]]", REVERSE),
        ("lambda n:[0,n][n%3>0]and'no'+str(n)or'yes'", THIRDS),
        ("n=int(input());exit(n*2//(n>1))", [((1,), 1), ((2,), 4), ((3,), 6)]),
        ("lambda*l:sum(l)", [(([1, 2], [3]), 6), (([4], [5, 6, 7]), 22)]),  # It cannot tell where a list ends.
        ("lambda n:n", [((3,), True), ((4,), False)]),
        ("lambda a,b:1", [(([1, 1],), True), (([2, 2],), True), (([1, 2, 3],), False), (([4],), False)]),
    ],
)
def test_no_mix_of_conventions_lets_a_wrong_file_pass(tmp_path, code, cases):
    assert judged(tmp_path, "python", code, cases, io="flexible")["verdict"] != "pass"


@pytest.mark.parametrize("cases", [POWER, SORT, REVERSE, THIRDS])
@pytest.mark.parametrize("code", ["lambda*a:1", "lambda*a:None", "lambda*a:1/0", "print(1)", "exit(1)", ""])
def test_a_constant_never_passes(tmp_path, code, cases):
    assert judged(tmp_path, "python", code, cases, io="flexible")["verdict"] != "pass"


def test_one_and_zero_are_numbers_unless_they_are_declared_a_decision(tmp_path):
    bits = [(args, int(answer)) for args, answer in THIRDS]
    assert judged(tmp_path, "python", "lambda n:str(+(n%3<1))", bits, io="flexible")["verdict"] == "pass"
    result = judged(tmp_path, "python", "lambda n:n%3", bits, io="flexible")
    assert result["verdict"] == "wrong" and "declare compare=truthy" in result["notes"][0]


def test_few_decisions_allow_few_choices_and_get_a_note(tmp_path):
    cases = [((a, b), a % b == 0) for a, b in [(6, 3), (7, 2), (8, 4), (9, 5), (3, 6), (10, 5), (5, 1), (2, 4)]]
    two, three = "lambda b,a:a%b", "lambda t:t[1]%t[0]"
    [note] = judged(tmp_path, "python", two, cases[:5], io="flexible")["notes"]
    assert "only 5 answers of yes or no" in note
    assert judged(tmp_path, "python", three, cases[:5], io="flexible")["verdict"] != "pass"
    result = judged(tmp_path, "python", three, cases, io="flexible")
    assert (result["verdict"], result["notes"]) == ("pass", [])


def test_a_wrong_file_fails_under_the_convention_that_came_nearest(tmp_path):
    result = judged(tmp_path, "python", "lambda n,s:s[:]*min(n,2)", REPEAT, io="flexible")
    assert (result["verdict"], result["convention"]) == ("wrong", ["arguments reversed"])
    assert (result["failure"]["args"], result["failure"]["got"]) == (["x", 3], "xx")


def test_a_wrong_decision_says_what_was_given_and_what_that_means(tmp_path):
    result = judged(tmp_path, "python", "lambda n:n%3 or n>20", THIRDS, io="flexible")
    assert result["failure"]["reason"] == "it gave True, which means false under this convention"


def test_a_file_that_is_nowhere_near_fails_under_the_standard_convention(tmp_path):
    result = judged(tmp_path, "python", "lambda a,b:a+c", POWER, io="flexible")
    assert (result["verdict"], result["convention"]) == ("error", [])


def test_a_file_that_never_ends_on_the_standard_input_is_found_too(tmp_path):
    code = "def f(b,a):\n n=0\n while a!=b:a+=1;n+=1\n return n"
    result = judged(tmp_path, "python", code, [((1, 4), 3), ((2, 9), 7), ((0, 1), 1)], io="flexible", timeout=600)
    assert (result["verdict"], result["convention"]) == ("pass", ["arguments reversed"])


def test_a_note_says_when_a_helper_may_have_been_called(tmp_path):
    [note] = judged(tmp_path, "python", "f=lambda a:a\ng=lambda a,b:f(a)**b", POWER, io="flexible")["notes"]
    assert 'set entry = "g"' in note
    assert judged(tmp_path, "python", "f=lambda a,b:a*b+g\ng=1", POWER, io="flexible")["notes"] == []


@pytest.mark.parametrize("io", ["flexible", "strict"])
def test_a_failure_by_chance_is_not_hidden_by_another_try(tmp_path, io):
    (once := tmp_path / "once").touch()
    code = f"import os\ndef f(a,b):\n try:os.remove({str(once)!r})\n except:return a**b\n return 0"
    result = judged(tmp_path, "python", code, POWER, io=io)
    assert (result["verdict"], result["convention"], result["notes"]) == ("flaky", [], [])


@pytest.mark.parametrize(
    ("language", "code", "plain"), [("perl", "$_=reverse", "print<>"), ("ruby", "$_.reverse!", "puts gets")]
)
def test_a_note_says_when_a_flag_may_be_missing(tmp_path, language, code, plain):
    [note] = judged(tmp_path, language, code, REVERSE, io="flexible")["notes"]
    assert 'set flags = ["-p"]' in note
    assert judged(tmp_path, language, plain, REVERSE, io="flexible")["notes"] == []


def test_a_slow_file_gets_its_whole_time(tmp_path):
    code = "import time\ndef f(n):time.sleep(1.2*(n>5));return n"
    result = judged(tmp_path, "python", code, [((9,), 9), ((1,), 1)], io="flexible")
    assert (result["verdict"], result["convention"]) == ("pass", [])


def test_an_interpreter_that_is_slow_to_start_is_probed_too(bench):
    bench.write("slow.py", "import os,sys,time\nwhile time.process_time()<.4:0\nos.execvp('sh',['sh',sys.argv[1]])")
    run = ["{command}", "-S", str(bench.root / "slow.py"), "{file}"]
    bench.settings(f"[languages.slow]\nextensions=['.slow']\ncommands=[{sys.executable!r}]\nrun={run}")
    bench.cases("c", [((3, 4), -1), ((9, 2), 7), ((0, 5), -5)], "io='flexible'")
    result = bench.check("c", "IFS=, read a b;echo $((a-b))", file="a.slow")
    assert (result["verdict"], result["convention"]) == ("pass", ["input on one line, with commas"])


def test_a_strict_challenge_says_which_choice_would_have_passed(tmp_path):
    result = judged(tmp_path, "python", "lambda b,a:str(a**b)", POWER)
    assert (result["verdict"], result["convention"]) == ("wrong", [])
    [note] = result["notes"]
    assert "(arguments reversed; numbers as text)" in note and 'io="flexible"' in note
    assert judged(tmp_path, "python", "lambda b,a:a*b", POWER)["notes"] == []


def test_a_strict_challenge_gives_no_numpy_arrays(tmp_path):
    assert judged(tmp_path, "python", "lambda a:a.sum()", TOTAL)["verdict"] == "error"


def test_choices_work_with_other_comparisons(tmp_path):
    swapped = judged(tmp_path, "python", "lambda n:n%3", THIRDS, io="flexible", compare=truthy)
    fixed = judged(tmp_path, "python", "lambda n:1+(n%3>0)", THIRDS, io="flexible", compare=truthy)
    lines = judged(tmp_path, "python", "lambda s:s.split()[::-1]", FLIP, io="flexible", compare=text)
    assert [result["convention"] for result in (swapped, fixed, lines) if result["verdict"] == "pass"] == [
        ["truthy and falsy swapped"],
        ["1 for true, 2 for false"],
        ["text as lines"],
    ]


@pytest.mark.parametrize(
    ("language", "code"),
    [
        ("python", "f=lambda n:n and n+f(n-1)"),
        ("python", "f=lambda n:n and sum(map(f,[n-1]),n)"),
        ("python", "f=lambda n:n and n+f(n-1)\nprint(f(int(input())))"),
        ("python2", "f=lambda n:n and n+f(n-1)"),
        ("javascript", "f=n=>n&&n+f(n-1)"),
        ("ruby", "f=->n{n<1?0:n+f[n-1]}"),
    ],
)
def test_recursion_is_given_more_stack(tmp_path, language, code):
    result = judged(tmp_path, language, code, TRIANGLE, io="flexible")
    assert (result["verdict"], result["convention"]) == ("pass", []), result["failure"]
    assert result["notes"] == ["it runs out of stack as it is, so it was given more"]


def test_recursion_without_end_stays_an_error_and_a_strict_challenge_gives_no_more_stack(tmp_path):
    endless = judged(tmp_path, "python", "f=lambda n:n+f(n-1)", TRIANGLE, io="flexible")
    assert (endless["failure"]["reason"][:14], endless["notes"]) == ("RecursionError", [])
    strict = judged(tmp_path, "python", "f=lambda n:n and n+f(n-1)", TRIANGLE)
    assert strict["verdict"] == "error" and "(more stack)" in strict["notes"][0]
