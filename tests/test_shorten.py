import random
import re
import signal
import subprocess
import sys
import zlib

import pytest

from bench import ROOT, eventually
from golfbench.languages.unpacking import unpack
from golfbench.packing.wrappers import quoted

pytestmark = pytest.mark.slow

READABLE = '''
"""Twice a number."""
import math


def add(first: int, second: int) -> int:
    total = first + second
    return total


def double(number: int) -> int:
    if number < 0:
        raise ValueError("negative")
    return add(number, number)
'''
WORDS = " ".join(
    f"{a} {b} golf" for a in ("one", "two", "three", "four") for b in ("hole", "club", "tee", "putt", "par")
)
LONG = f"def f(n):t={WORDS!r};return t+str(n)"


def test_readable_code_is_shortened_and_still_passes(double):
    double.settings("", cases=300)
    double.write("in.py", READABLE)
    output = double("shorten", "in.py", "-o", "out.py", "--challenge", "double", "--budget", "12").stdout
    assert len(double.read("out.py")) <= len("def f(n):return n+n")
    assert "never saw" in output
    assert "may rely on the bounds" in output
    assert double.read("in.py") == READABLE
    assert double.verdicts("out.py", "--challenge", "double", "--seed", "77") == {"out.py": "pass"}


def test_a_counterexample_that_the_search_never_saw_is_fed_back(bench):
    """The search knows only 20 cases, on which the last term is likely to be 0 throughout."""
    bench.declare(
        "c",
        """
        from golfbench import Challenge
        from hypothesis import strategies as st
        c = Challenge(name="c", reference=lambda n: n + (n % 100 == 77), strategy=st.integers(0, 10**9))
        """,
    )
    bench.settings("", cases=20)
    bench.write("solutions/c/a.py", "lambda number:number+(number%100==77)")
    bench("shorten", "solutions/c/a.py", "-o", "out.py", "--budget", "10", "--bold")
    assert len(bench.read("out.py")) < 30
    assert bench.verdicts("out.py", "--challenge", "c", "--cases", "3000", "--seed", "5") == {"out.py": "pass"}


def test_few_cases_allow_only_safe_rewrites(bench):
    bench.cases("c", [((1,), 2), ((2,), 4)])
    bench.write("solutions/c/a.py", "def f(number):\n    return abs(number) * 2\n")
    assert "only safe rewrites" in bench("shorten", "solutions/c/a.py", "-o", "safe.py", "--budget", "20").stdout
    assert re.fullmatch(r"lambda (\w):abs\(\1\)\*2", bench.read("safe.py"))
    bench("shorten", "solutions/c/a.py", "-o", "bold.py", "--budget", "5", "--bold")
    assert "abs" not in bench.read("bold.py")


def test_the_result_is_never_longer_and_the_input_never_overwritten(double):
    path = double.write("solutions/double/a.py", "2 .__mul__")
    double("shorten", path, "-o", "out.py", "--budget", "1")
    assert len(double.read("out.py")) <= 10
    (double.root / "link.py").symlink_to(path)
    for command in "shorten", "pack":
        assert "never overwritten" in double.refusal(command, path, "-o", "link.py")
    double("shorten", double.write("solutions/double/b.py", "lambda n:n"), "-o", "none.py", status=1)
    assert not (double.root / "none.py").exists()


def test_an_output_that_is_replaced_can_be_restored(double):
    best = double.write("solutions/double/best.py", "2 .__mul__")
    double("pack", double.write("solutions/double/a.py", "lambda n:n*2"), "-o", best)
    [version] = double.json("versions", best)["versions"]
    double("versions", best, "--restore", version["id"])
    assert best.read_text() == "2 .__mul__"


def test_a_scored_version_that_is_replaced_is_still_the_best(double):
    best = double.write("solutions/double/best.py", "2 .__mul__")
    double("score")
    double("pack", double.write("solutions/double/a.py", "lambda n:n*2"), "-o", best)
    double("versions", best, "--restore", "best")
    assert best.read_text() == "2 .__mul__"


def test_a_long_chain_is_shortened_or_refused(double):
    double("shorten", double.write("solutions/double/a.py", "lambda n:n*2" + "+0" * 350), "-o", "a.py", "--budget", "1")
    path = double.write("solutions/double/b.py", "lambda n:n*2" + "+0" * 600)
    assert "more than 400" in double("shorten", path, "-o", "b.py", status=2).stderr
    assert not (double.root / "b.py").exists()


def test_ctrl_c_keeps_the_best_verified_result(double):
    double.settings("", cases=200)
    double.write("solutions/double/a.py", READABLE)
    out = double.root / "out.py"
    with double.start("shorten", "solutions/double/a.py", "-o", "out.py", "--budget", "3000") as run:
        eventually(lambda: out.exists() and len(out.read_text()) < len(READABLE))
        run.send_signal(signal.SIGINT)
        assert "Traceback" not in run.communicate()[1]
    assert double.verdicts("out.py", "--challenge", "double") == {"out.py": "pass"}


@pytest.mark.parametrize(
    "code",
    [
        LONG,
        f"lambda n:{WORDS!r}+str(n)",
        f"import re;t={WORDS!r}\nlambda n:t+re.escape(str(n))",
        f"print({WORDS!r}+input())",
    ],
)
def test_a_packed_file_is_shorter_passes_and_unpacks(bench, code):
    bench.cases("c", [((n,), WORDS + str(n)) for n in range(3)])
    bench("pack", bench.write("solutions/c/a.py", code), "-o", "solutions/c/b.py", "--budget", "0.5")
    packed = (bench.root / "solutions/c/b.py").read_bytes()
    assert packed.startswith(b"#coding:L1\n")
    assert len(packed) < len(code)
    bench("unpack", "solutions/c/b.py", "-o", "solutions/c/c.py")
    bench("score")
    assert ", packed" in bench.read("scoreboard.md")


def test_a_packed_file_is_shortened_and_packed_again(bench):
    bench.cases("c", [((n,), WORDS + str(n)) for n in range(200)])
    bench("pack", bench.write("solutions/c/a.py", "def unused(n):return sorted(n)\n" + LONG), "-o", "solutions/c/b.py")
    bench("shorten", "solutions/c/b.py", "-o", "solutions/c/c.py", "--budget", "5")
    before, after = ((bench.root / f"solutions/c/{name}.py").read_bytes() for name in "bc")
    assert len(after) < len(before)
    assert b"sorted" not in unpack(after)
    assert bench.verdicts("solutions/c/c.py") == {"c.py": "pass"}


def test_a_search_does_not_come_to_rely_on_the_order_of_a_set(bench):
    bench.cases("c", [((), "a b")])
    bench("shorten", bench.write("solutions/c/a.py", "print(*sorted({*'ba'}))"), "-o", "out.py", "--budget", "3")
    for seed in range(8):
        run = subprocess.run(
            [sys.executable, bench.root / "out.py"], env={"PYTHONHASHSEED": str(seed)}, stdout=subprocess.PIPE
        )
        assert run.stdout == b"a b\n"


def test_packing_needs_no_workspace(bench):
    (bench.root / "golfbench.toml").unlink()
    source = (ROOT / "reference/lits/encode.py").read_text() + "print(encode([[0,1,1]]))"
    assert "not judged" in bench("pack", bench.write("a.py", source), "-o", "b.py", "--budget", "0.5").stdout
    assert subprocess.run([sys.executable, bench.root / "b.py"], capture_output=True).stdout == b"g\n"
    assert "plain copy" in bench("pack", bench.write("c.py", "print(1)"), "-o", "d.py").stdout


def test_a_venue_that_bans_zlib_gets_fewer_characters(bench):
    bench.cases("c", [((), WORDS)], "venue='code.golf'")
    source = f"print({WORDS!r})"
    bench("pack", bench.write("solutions/c/a.py", source), "-o", "solutions/c/b.py")
    [result] = bench.json("check", "solutions/c/b.py", status=0)["results"]
    assert result["chars"] < len(source) * 0.6
    assert bench("unpack", "solutions/c/b.py").stdout.rstrip() == source
    bench("shorten", "solutions/c/a.py", "-o", "out.py", "--budget", "1")
    assert "zlib" not in bench.read("out.py")


def test_unpack_runs_nothing(bench):
    bench.write("a.py", "import zlib\nexec(zlib.decompress(open('ran','w').write('x')))")
    assert "is not packed" in bench.refusal("unpack", "a.py")
    assert not (bench.root / "ran").exists()


def test_unpack_refuses_a_bomb():
    with pytest.raises(ValueError, match="larger than the limit"):
        unpack(b"import zlib\nexec(zlib.decompress(%r))" % zlib.compress(bytes(10**8)))


@pytest.mark.filterwarnings("ignore")
def test_any_bytes_survive_quoting():
    rng = random.Random(0)
    for _ in range(4000):
        data = bytes(rng.choices(b"\\\\\0\r\n\"\"''07nx8 \xff", k=rng.randint(0, 14)))
        exec(b"#coding:L1\nvalue=" + quoted(data), names := {})
        assert names["value"].encode("L1") == data


@pytest.mark.slow
def test_a_long_search_runs_more_cases_of_a_slow_file_than_its_check_did(double):
    double.settings("budget = 0.1", cases=1000)
    double.write("solutions/double/a.py", "import time\nf=lambda n:time.sleep(.02)or n*2")
    assert double.json("check")["results"][0]["cases"] < 100
    assert "only safe rewrites" not in double("shorten", "solutions/double/a.py", "-o", "b.py", "--budget", 15).stdout
    assert double.read("b.py") in ("lambda n:n*2", "lambda n:n+n", "lambda n:2*n")
