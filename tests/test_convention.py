"""Settling a convention: first the rule itself, and then that every command follows it."""

from typing import NamedTuple

import pytest

from golfbench import Case, Challenge
from golfbench.judging.judge import Judge
from golfbench.judging.plan import JudgeOptions, Plan
from golfbench.judging.settling import settle
from golfbench.judging.verdict import Failure, Verdict
from golfbench.running.outcome import Ending
from golfbench.sharing.links import read_link
from golfbench.solutions.solution import Solution, SolutionSettings
from golfbench.workspace import Workspace

CASE = Case((3, 4), 12)


class Tried(NamedTuple):
    passed: int
    failure: Failure | None = None


def wrong(passed=0, got=None, printed="", ending=Ending.RETURNED, case=CASE):
    """`got` is what the function returned."""
    failure = Failure(Verdict.WRONG, "wrong", case, got, printed, ending=ending, returned_value=got is not None)
    return Tried(passed, failure)


def solution_of(tmp_path, code, examples=(CASE,), **declared):
    workspace = Workspace(tmp_path)
    challenge = workspace.load_declared(Challenge(name="c", examples=examples, **declared))
    return workspace, Solution.assemble("a.py", code.encode(), challenge, SolutionSettings(), workspace.languages)


def name_of(solution):
    return " ".join(solution.convention.call_phrases())


PASSES, CURRIED = Tried(9), wrong(ending=Ending.CURRIED)


@pytest.mark.parametrize(
    ("results", "settled"),
    [
        pytest.param({"": PASSES}, "", id="a pass needs no other try"),
        pytest.param({"": wrong(got=11)}, "", id="a wrong value of the right type needs no other try"),
        pytest.param({"": wrong(printed="1", ending=Ending.CRASHED)}, "", id="a crash points nowhere"),
        pytest.param({"": wrong(ending=Ending.CURRIED, case=Case((3,), 3))}, "", id="one argument is not curried"),
        pytest.param({"": CURRIED, "curried": PASSES}, "curried", id="curried"),
        pytest.param({"": CURRIED, "curried": wrong(got=11)}, "curried", id="curried and wrong"),
        pytest.param({"": wrong(printed="12"), "printing": PASSES}, "printing", id="printing"),
        pytest.param({"": wrong(printed="11"), "printing": wrong(printed="11")}, "printing", id="printing and wrong"),
        pytest.param(
            {"": wrong(got=11, printed="x"), "printing": wrong(0, 11, "x")}, "", id="a debug print loses a tie"
        ),
        pytest.param({"": wrong(got=0, printed="12"), "printing": wrong(1, 0, "9")}, "printing", id="further wins"),
        pytest.param({"": wrong(), "printing": wrong(1, got=11)}, "", id="an empty answer is no sign of printing"),
        pytest.param({"": wrong(1, printed="0"), "printing": wrong(printed="1")}, "printing", id="it only ever prints"),
        pytest.param({"": wrong(5, printed="x"), "printing": wrong(0, 12, "x")}, "", id="a missing return"),
        pytest.param(
            {"": CURRIED, "curried": wrong(printed="12"), "curried printing": PASSES}, "curried printing", id="both"
        ),
    ],
)
def test_the_rule(tmp_path, results, settled):
    """`results` has what each convention gives, in the order in which they must be tried."""
    tried = []
    _, solution = solution_of(tmp_path, "lambda a,b:0")
    chosen, result = settle(solution, lambda each: tried.append(name_of(each)) or results[name_of(each)])
    assert (name_of(chosen), result, tried) == (settled, results[settled], list(results))


@pytest.mark.parametrize(("code", "declared"), [("print(1)", {}), ("p=lambda a,b:0", {"venue": "neurips"})])
def test_a_program_and_a_strict_venue_have_one_convention(tmp_path, code, declared):
    _, solution = solution_of(tmp_path, code, **declared)
    assert settle(solution, lambda each: PASSES if name_of(each) else wrong(printed="12"))[0] == solution


def test_settling_starts_from_the_standard_convention(tmp_path):
    _, solution = solution_of(tmp_path, "lambda a,b:0")
    printing = solution.with_convention(solution.convention._replace(prints=True))
    assert settle(printing, lambda each: PASSES)[0] == solution


@pytest.mark.parametrize("examples", [[], [Case((1, 2), False)]], ids=["no stored case", "one that fits both"])
def test_a_new_case_decides_where_the_stored_ones_cannot(tmp_path, examples):
    from hypothesis import strategies as st

    from golfbench import truthy

    declared = {"strategy": st.tuples(st.integers(), st.integers()), "reference": int.__gt__, "compare": truthy}
    workspace, solution = solution_of(tmp_path, "lambda a:lambda b:print(a>b)", examples, **declared)
    with Judge(workspace, JudgeOptions(jobs=1, cache=False)) as judge:
        result = judge.judge(solution, Plan(cases=50))
    assert (result.verdict, name_of(result.solution), result.cases) == ("pass", "curried printing", 50 + len(examples))


def test_one_convention_holds_for_all_cases(bench):
    bench.cases("c", [((n,), n) for n in range(1, 5)])
    assert bench.check("c", "lambda n:n if n<3 else print(n)")["verdict"] == "wrong"


def test_every_command_uses_the_settled_convention(bench):
    """It prints, but returns more than None, so only the cases can show what its answer is."""
    bench.cases("c", [((a, 4), a * 4) for a in range(1, 9)])
    result = bench.check("c", "lambda first:lambda second:print(first*second)or'done'")
    assert (result["verdict"], result["convention"]) == ("pass", ["curried", "printing"])
    a, b = "solutions/c/a.py", bench.write("solutions/c/b.py", "lambda a,b:a*b+(a>5)")
    assert bench.json("run", a, "5, 6") == 30
    assert bench.json("compare", a, b)["difference"].items() >= {"a": "24\n", "b": 25, "right": "a"}.items()
    footer = read_link(bench("answer", a).stdout).footer.decode()
    assert footer.endswith("_result=golfed(_args[0])(_args[1])")
    bench("shorten", a, "-o", "solutions/c/short.py", "--budget", "2")
    [short] = bench.json("check", "solutions/c/short.py", status=0)["results"]
    assert short["bytes"] < result["bytes"]
    assert short["convention"] == ["curried", "printing"]


def test_run_does_not_take_a_debug_print_for_the_answer(bench):
    bench.cases("c", [((1,), 2)])
    run = bench("run", bench.write("solutions/c/a.py", "lambda n:print('debug')or(n*2 if n else None)"), "0")
    assert (run.stdout, run.stderr) == ("null\n", "debug\n")


@pytest.mark.parametrize(
    ("cases", "compare", "code", "answer"),
    [
        ([((0,), ""), ((2,), "xx")], "exact", "lambda n:['x']*n", ["x", "x"]),
        ([((0,), ""), ((2,), "xx")], "exact", "lambda n:'x'*n or None", "xx"),
        ([((1,), False), ((2,), True)], "truthy", "lambda n:print(n%2)", 0),
    ],
)
def test_run_shows_the_answer_of_a_wrong_function(bench, cases, compare, code, answer):
    bench.cases("c", cases, f"compare={compare}")
    assert bench.json("run", bench.write("solutions/c/a.py", code), "2") == answer


@pytest.mark.parametrize("on_stored", ["1/0", "sum(range(10**12))"])
def test_run_settles_on_its_input_where_the_stored_cases_say_nothing(bench, on_stored):
    bench.cases("c", [((1, 1), 1)], "timeout=500")
    path = bench.write("solutions/c/a.py", f"lambda a:lambda b:print(a*b if a>1 else {on_stored})")
    assert bench("run", path, "5, 6").stdout == "30\n"
