"""Whatever path a program takes, it must print what a fresh `python file.py` prints."""

import subprocess
import sys
from functools import partial

import pytest

from bench import OUTSIDE, Bench, needs_outside_data
from golfbench.judging.judge import Judge
from golfbench.judging.plan import JudgeOptions
from golfbench.running import runner
from golfbench.running.stateless import stateless_imports
from golfbench.solutions.solution import Solution, SolutionSettings
from golfbench.workspace import Workspace

STDIN = "3 4\n5 6\n"
STYLES = [
    "print(*open(0))",
    "a,b=open(0);print(b,a)",
    "open(0);print(input())",
    "def g(f):return lambda:g(f)and f\nprint(next(g(open(0))()))",
    "import sys;print(sys.stdin.read(2),sys.argv[1:],__name__)",
    "from sys import*;stdout.write(stdin.readline());exit(1)",
    "import sys;print(1);sys.stdout.buffer.write(b'2');print(3)",
    "import sys;sys.stdin.seek(2);print(input())",
    "import sys;sys.setrecursionlimit(50);print(sys.getrecursionlimit())",
    "import math;print(math.pi);math.pi=3",
    "from re import*;print(sub('4','x',input()));quit()",
    "print(x if'x'in dir()else 0);x=1",
    "try:print(x)\nexcept:x=1;print(0)",
    "f=lambda n:n and-~f(n-1);print(f(998))",
    "f=lambda n:n and-~f(n-1);print(f(999))",
    "import os;f=lambda n:n and-~f(n-1);print(f(998))",
    "import os;f=lambda n:n and-~f(n-1);print(f(999))",
    "def g():\n try:yield\n finally:print('bye')\na=g();next(a)",
    "class A:\n def __del__(s):print('gone')\na=A()",
    "import threading,time;threading.Thread(target=lambda:time.sleep(.05)or print(1)).start()",
    "import os;print(1);os._exit(0)",
    "import os;print(os.listdir());os.mkdir('d')",
    "import os;os.system('echo 1');print(2)",
    "print(sorted(globals()))",
    "print('é\\udc80')",
    "print(10**5000)",
    "print(1);return",
    "print(1)\0",
    "f=open(1,'w');f.write('a');print('b')",
    "print(hash('a'),{*'golf'})",
    "exec('print(input())\\n'*3)",
    "print(eval(input().replace(' ','*')))",
    "exec('import math;print(math.e);math.e=1')",
    "import math;print(math.e);exec('math.e=1')",
    "print(abs(-1));exec('__builtins__.abs=str')",
    "help(abs)",
]
OUTSIDE_STYLES = sorted((OUTSIDE / "styles").glob("*.py"))


@pytest.fixture(scope="module")
def judge_and_challenge(tmp_path_factory):
    bench = Bench(tmp_path_factory.mktemp("faithful") / "workspace")
    bench.cases("c", [((STDIN,), "")])
    workspace = Workspace(bench.root)
    challenge = workspace.challenge("c")
    with Judge(workspace, JudgeOptions(jobs=1)) as judge:
        yield judge, challenge


def fresh_output(folder, code, seed=5):
    (folder / "solution.py").write_bytes(code)
    (folder / "stdin").write_text(STDIN)
    (folder / f"work{seed}").mkdir()
    with (folder / "stdin").open() as stdin, (folder / "stdout").open("wb") as stdout:
        environment = {"PYTHONHASHSEED": str(seed), "LANG": "C.UTF-8", "PATH": "/usr/bin:/bin"}
        command = [sys.executable, folder / "solution.py"]
        subprocess.run(command, stdin=stdin, stdout=stdout, cwd=folder / f"work{seed}", env=environment)
    return (folder / "stdout").read_bytes()


def assert_faithful(judge_and_challenge, tmp_path, code):
    judge, challenge = judge_and_challenge
    executable = judge.prepare(
        Solution.assemble("a.py", code, challenge, SolutionSettings(form="program"), judge.workspace.languages)
    )
    expected = fresh_output(tmp_path, code)
    run_fast = partial(runner.run, executable, [(STDIN,)] * 3, runner.RunOptions(seed=5, batch_seconds=60))
    run_fresh = partial(runner.run, executable, [(STDIN,)], runner.RunOptions(fresh=True, seed=5))
    fast, [fresh] = judge.in_workers([run_fast, run_fresh])
    assert {outcome.printed for outcome in [*fast, fresh]} == {expected}


@pytest.mark.parametrize("code", STYLES)
def test_own_styles(judge_and_challenge, tmp_path, code):
    assert_faithful(judge_and_challenge, tmp_path, code.encode())


@needs_outside_data
@pytest.mark.parametrize("path", OUTSIDE_STYLES, ids=lambda path: path.stem)
def test_outside_styles(judge_and_challenge, tmp_path, path):
    assert path.with_suffix(".in").read_text() == STDIN
    assert_faithful(judge_and_challenge, tmp_path, path.read_bytes())


def test_the_styles_cover_both_fast_paths():
    assert 8 < sum(stateless_imports(code.encode()) is not None for code in STYLES) < len(STYLES) - 8


def test_a_fresh_process_overrules_the_fast_path(bench):
    bench.cases("c", [((n,), n) for n in range(20)])
    is_fast = "import sys;fast=sys.getrecursionlimit()>1000;"
    assert bench.check("c", is_fast + "print(int(input())+fast)")["verdict"] == "pass"
    assert bench.check("c", is_fast + "print(int(input())+1-fast)")["verdict"] == "wrong"


def test_a_miss_in_the_fresh_sample_is_replayed_fresh(double):
    """The fast path has `inside` loaded, so this goes wrong only in a fresh process, and only from its second call."""
    code = "import sys\nlambda n,l=[]:l.append(n)or n*2+(len(l)>1 and'inside'not in sys.modules)"
    assert double.check("double", code)["verdict"] == "not-reusable"


def test_a_function_recurses_as_deep_as_in_a_file_of_its_own(bench):
    bench.cases("c", [((998,), 998)])
    assert bench.check("c", "f=lambda n:n and-~f(n-1)")["verdict"] == "pass"
    assert bench.check("c", "f=lambda n:n+1and-~f(n-1)-(n<1)")["verdict"] == "error"


def test_the_environment_is_scrubbed(bench):
    bench.cases("c", [((), "21")])
    bench.environment["PYTHONUNBUFFERED"] = "1"
    assert bench.check("c", "import os;print(1);os.write(1,b'2')")["verdict"] == "pass"
