"""A challenge's own code: its time limit, and how long it stays loaded."""

import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import golfbench
from golfbench.judging.judge import Judge
from golfbench.judging.plan import JudgeOptions, Plan
from golfbench.judging.verdict import Verdict
from golfbench.workspace import Workspace

HEAD = """
import itertools, time
from golfbench import *
from hypothesis import strategies as st

def forever(*_):
    while True:
        time.sleep(0.01)

def deaf(*_):
    while True:
        try:
            forever()
        except BaseException:
            pass

def stuck_in_c(*_):
    return sum(range(10**14))

def slowly(n):
    time.sleep(0.03)
    return n
"""


def declare(bench, settings, timeout=0.3):
    challenge = f"name='c', examples=[((1,), 1)], reference=lambda n: n, timeout={timeout}, {settings}"
    bench.declare("c", f"{HEAD}\nc = Challenge({challenge})")


@pytest.mark.parametrize(
    ("settings", "reason"),
    [
        ("strategy=st.integers().map(forever)", "the strategy of c failed: it does not end within 5 s (reference/c/"),
        ("strategy=st.integers().map(stuck_in_c)", "the strategy of c failed: it does not end"),
        ("strategy=forever", "the strategy of c failed: it does not end within 0.9 s"),
        ("domain=Domain(2, forever)", "the domain of c failed: it does not end within 5 s (reference/c/"),
        ("domain=Domain(2, lambda: map(forever, [1, 2]))", "the domain of c failed: it does not end"),
        ("domain=Domain(2, lambda: map(stuck_in_c, [1, 2]))", "the domain of c failed: it does not end"),
        ("domain=Domain(2, itertools.count)", "has more than 2 inputs, but declares 2"),
        ("domain=Domain(1, lambda: [(len,)])", "the domain of c failed: TypeError"),
        ("compare=deaf", "the checker of c failed: it does not end"),
        ("compare=stuck_in_c", "the checker of c failed: it does not end"),
    ],
)
def test_code_that_fails_or_never_ends_is_broken_and_harms_no_other_challenge(double, settings, reason):
    declare(double, settings)
    double.write("solutions/c/a.py", "lambda n:n")
    double.write("solutions/double/a.py", "lambda n:n*2")
    broken, other = double.json("check", "--exhaustive", "--jobs", "1", status=2)["results"]
    assert (broken["verdict"], other["verdict"]) == ("broken", "pass")
    assert reason in broken["failure"]["reason"]
    assert not list(double.temporary.iterdir())


def test_a_strategy_that_never_ends_is_broken_while_shrinking_too(bench):
    declare(bench, "strategy=st.integers().map(forever)")
    assert "the strategy of c failed: it does not end" in bench.check("c", "lambda n:0")["failure"]["reason"]


def test_a_reference_that_never_ends_is_broken_in_the_commands_own_process(bench):
    bench.declare("c", f"{HEAD}\nc = Challenge(name='c', examples=[((1,), 1)], reference=forever, timeout=0.1)")
    assert "the reference of c failed on (2,): it does not end" in bench.refusal("run", "c", "2")


@pytest.mark.parametrize(
    "strategy",
    [
        "st.integers().map(slowly)",
        "st.integers().map(lambda n, draws=itertools.count(): slowly(n) if next(draws) < 200 else n + 0.5)"
        ".filter(lambda n: isinstance(n, float))",
    ],
    ids=["accepted", "rejected"],
)
def test_the_limit_is_for_one_draw(bench, strategy):
    """The slow draws of one chunk add up to more than any limit that applies."""
    declare(bench, f"strategy={strategy}")
    assert bench.check("c", "lambda n:n").items() >= {"verdict": "pass", "cases": 61}.items()


def test_the_limit_is_for_one_input_of_a_domain(bench):
    declare(bench, "domain=Domain(200, lambda: map(slowly, range(200)))")
    assert bench.check("c", "lambda n:n", "--exhaustive").items() >= {"verdict": "pass", "cases": 201}.items()


@pytest.mark.parametrize(
    ("file", "imports"),
    [
        ("reference/c/challenge.py", ""),
        ("reference/c/answer.py", "from .answer import ANSWER"),
        ("reference/common.py", "from ..common import ANSWER"),
        ("reference/c/on_path.py", "import sys; sys.path.append(__file__[:-13]); from on_path import ANSWER"),
    ],
)
def test_judge_sees_an_edit_between_two_calls(bench, monkeypatch, file, imports):
    monkeypatch.setattr(sys, "path", [*sys.path])
    declaration = f"from golfbench import *\n{imports}\nc = Challenge(name='c', examples=[((), ANSWER)])"
    bench.declare("c", declaration)
    solution = bench.write("solutions/c/a.py", "lambda:1")
    for answer, verdict in (1, "pass"), (2, "wrong"):
        bench.write(file, f"ANSWER = {answer}\n{'' if imports else declaration}")
        assert golfbench.judge(solution)["verdict"] == verdict


def test_judge_leaves_no_module_or_import_hook_behind(double):
    solution = double.write("solutions/double/a.py", "lambda n:n*2")
    golfbench.judge(solution, cases=0)
    before = set(sys.modules), list(sys.path_hooks)
    golfbench.judge(solution, cases=0)
    assert (set(sys.modules), sys.path_hooks) == before


def test_the_limit_holds_when_judge_is_called_from_a_thread(bench):
    declare(bench, "compare=forever")
    with ThreadPoolExecutor(1) as thread:
        assert (
            thread.submit(golfbench.judge, bench.write("solutions/c/a.py", "lambda n:n")).result()["verdict"]
            == "broken"
        )


def test_judge_may_be_called_from_several_threads_at_once(double):
    solution = double.write("solutions/double/a.py", "lambda n:n*2")
    with ThreadPoolExecutor(3) as threads:
        assert {*threads.map(lambda _: golfbench.judge(solution, cases=0)["verdict"], range(12))} == {"pass"}


def test_workers_load_a_challenge_that_is_newer_than_they_are(double):
    path = double.write("solutions/double/a.py", "lambda n:n*2")
    with Workspace(double.root) as workspace, Judge(workspace, JudgeOptions(jobs=1, cache=False)) as judge:
        assert judge.judge(workspace.load(path, workspace.challenge("double")), Plan(cases=5)).cases == 8


def test_workers_never_judge_against_another_version(double):
    path = double.write("solutions/double/a.py", "lambda n:n*2")
    with Workspace(double.root) as workspace, Judge(workspace, JudgeOptions(jobs=1, cache=False)) as judge:
        solution = workspace.load(path, workspace.challenge("double"))
        double.write("reference/double/solution.py", "def double(n):\n    return 2 * n\n")
        failure = judge.judge(solution, Plan(cases=5)).failure
    assert failure.verdict is Verdict.BROKEN
    assert "changed while it was being judged" in failure.reason
