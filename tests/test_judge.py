import json

import pytest

ALMOST = "lambda n:n*2%1000"


def test_a_failure_is_shrunk_and_runs_first_next_time(double):
    assert double.check("double", ALMOST)["failure"]["args"] == [500]
    assert double.check("double", ALMOST + " ")["cases"] == 1


def test_a_rare_failure_deep_in_a_long_run_is_shrunk(double):
    double.write("reference/double/solution.py", "def double(number, noise=0):\n    return number + number\n")
    strategy = "st.tuples(st.integers(0, 10**6), st.integers(0, 10**6))"
    double.declare(
        "double", double.read("reference/double/challenge.py").replace("st.tuples(st.integers(0, 10**6))", strategy)
    )
    results = [
        double.check("double", f"lambda n,m=0:n*2+(n%2003=={rare})", "--cases", "30000", "-j", "6", file=f"{rare}.py")
        for rare in (777, 1234)
    ]
    assert any(result["cases"] > 1000 for result in results)
    assert [result["failure"]["args"][1] for result in results] == [0, 0]


def test_only_save_keeps_a_regression_and_then_it_binds_every_variant(double):
    regressions = double.root / "reference/double/double.regressions.json"
    double.check("double", ALMOST)
    for half_typed in "lambda n:", "lambda n:n", "lambda n:x":
        double.check("double", half_typed, "--save", file="b.py")
    assert not regressions.exists()
    double.check("double", ALMOST, "--save")
    assert json.loads(regressions.read_text()) == {"version": 1, "cases": [{"args": [500], "expected": 1000}]}
    result = double.check("double", "lambda n:n!=500and n*2", "--cases", "0", file="c.py")
    assert (result["verdict"], result["cases"]) == ("wrong", 1)


@pytest.mark.parametrize(
    ("code", "verdict"),
    [
        ("f=lambda n,a=[]:a.append(n)or sum(a)*2", "not-reusable"),
        ("def f(n):global f;f=0;return n*2", "pass"),
        ("c=[]\ndef f(n):c.append(0);return n*2+(len(c)>40)", "not-reusable"),
        ("i=iter([2])\nlambda n:n*next(i)", "not-reusable"),
        ("lambda n:n*2+hash('a')%2", "flaky"),
        ("print(int(input())*[*{'a':2,'b':3}.values()][[*{*'ab'}][0]>'a'])", "flaky"),
        ("from random import*\nlambda n:n*2+(random()<.1)", "flaky"),
        ("from random import*\nprint(int(input())*2+(random()<.3))", "flaky"),
        ("from random import*\nlambda n:choice([n*2,n*2.])", "pass"),
    ],
)
def test_reuse_and_chance(double, code, verdict):
    assert double.check("double", code, "--cases", "200")["verdict"] == verdict


def test_a_program_that_walks_a_set_on_one_stored_case_is_flaky(bench):
    bench.cases("c", [((n,), n) for n in range(40)])
    code = "print((n:=int(input()))+(n==7and[*{'a','b'}][0]=='b'))"
    assert bench.check("c", code, "--jobs", "1")["verdict"] == "flaky"


def test_a_lone_case_still_calls_the_function_twice(bench):
    bench.cases("c", [((1,), 2)])
    assert bench.check("c", "f=lambda n,a=[]:a.append(n)or sum(a)*2")["verdict"] == "not-reusable"


def test_arguments_are_fresh_and_share_nothing(bench):
    bench.declare("c", "from golfbench import*\nrow=[0]\nc=Challenge(name='c',examples=[(([row,row],),[[1],[0]])]*9)")
    assert bench.check("c", "def f(g):g[0][0]+=1;return g")["verdict"] == "pass"


def test_the_budget_stops_only_generated_cases_and_says_so(double):
    slow = "import time\nlambda n:time.sleep(.1)or n*2"
    result = double.check("double", slow, "--budget", "0.05", "--jobs", "1")
    assert result["verdict"] == "pass"
    assert 3 < result["cases"] < 30
    assert result["notes"] == [f"the time budget stopped it after {result['cases'] - 3} generated cases"]


def test_a_solution_may_set_its_own_time_limit(bench):
    bench.cases("c", [((1,), 2)], "timeout=.2")
    slow = "import time\nlambda n:time.sleep(.5)or 2"
    assert bench.check("c", slow)["verdict"] == "timeout"
    bench.write("solutions/c/solutions.toml", "['a.py']\ntimeout = 30")
    assert bench.check("c", slow)["verdict"] == "pass"


def test_exhaustive_finds_what_sampling_misses(double):
    rare = "lambda n:n*2+(n==2917)"
    assert double.check("double", rare)["verdict"] == "pass"
    assert double.check("double", rare, "--exhaustive")["failure"]["args"] == [2917]
    assert double.check("double", rare)["verdict"] == "wrong"
    assert double.check("double", "lambda n:n*2", "--exhaustive", file="b.py")["cases"] == 3063


def test_a_domain_that_lies_about_its_size_is_broken(bench):
    bench.cases("c", [((1,), 1)], "reference=lambda n:n,domain=Domain(9,lambda:[(1,),(2,)])")
    assert "declares 9" in bench.check("c", "lambda n:n", "--exhaustive")["failure"]["reason"]


def test_a_small_domain_counts_each_input_once(bench):
    bench.cases(
        "c", [], "reference=lambda n:n,strategy=lambda:__import__('hypothesis.strategies').strategies.integers(1,9)"
    )
    assert bench.check("c", "lambda n:n", "--cases", "1000")["cases"] == 9


def test_strict_gives_each_case_a_process(bench):
    bench.cases("c", [((n,), n) for n in range(30)])
    log = bench.root / "log"
    for code in "print(g(int(input())))", "lambda n:g(n)":
        log.write_text("")
        helper = f"import os\ng=lambda n:open({str(log)!r},'a').write(os.environ['PYTHONHASHSEED']+' ')and n\n"
        assert bench.check("c", helper + code, "--strict")["verdict"] == "pass"
        assert len(set(log.read_text().split())) >= 30
