import json
import shutil
import sys
from importlib.metadata import version

import pytest

from bench import table_rows

A = "solutions/double/a.py"


def row(bench, name):
    """The cells of a file's row in its language's table."""
    [cells] = [cells for cells in table_rows(bench.read("scoreboard.md")) if name in cells]
    return cells


@pytest.fixture
def scored(double):
    double.write(A, "lambda n:n*2")
    double.write("solutions/double/long.py", "print(int(input())*2)")
    double("score")
    return double


def test_the_scoreboard_ranks_passing_files_within_a_language(scored):
    scored.write("solutions/double/short.py", "lambda n:2")
    scored.write("solutions/double/b.sh", "read n;echo $[n*2]")
    scored("score", status=1)
    assert row(scored, "a.py")[2:] == ["function", "12", "best", "3 stored + 60 generated"]
    assert [row(scored, name)[0] for name in ("a.py", "long.py", "short.py", "b.sh")] == ["1", "2", "–", "1"]
    assert row(scored, "long.py")[4] == "+9"
    assert row(scored, "short.py")[-1] == "**wrong**"
    assert "reference/double/solution.py) 47, pyminifier 41, python-minifier 33" in scored.read("scoreboard.md")


def test_a_second_run_and_a_fresh_clone_write_the_same(scored):
    before = scored.read("scoreboard.md"), scored.read("ledger.json")
    scored("score")
    shutil.rmtree(scored.root / ".golfbench")
    scored("score", "--check")
    scored("score", "--jobs", "1")
    assert (scored.read("scoreboard.md"), scored.read("ledger.json")) == before


def test_check_fails_when_stale_and_writes_nothing(scored):
    before = scored.read("scoreboard.md"), scored.read("ledger.json")
    scored.write("solutions/double/long.py", "lambda n:n*2%1000")
    assert "stale" in scored("score", "--check", status=1).stdout
    assert (scored.read("scoreboard.md"), scored.read("ledger.json")) == before
    assert not list(scored.root.rglob("*.regressions.json"))


@pytest.mark.parametrize(
    ("tool", "now"), [("Hypothesis", version("hypothesis")), ("Python", f"3.{sys.version_info.minor}")]
)
def test_check_names_a_tool_whose_version_has_changed(scored, tool, now):
    assert scored.json("score", "--check")["notes"] == []
    ledger = json.loads(scored.read("ledger.json"))
    assert ledger["scored_with"][tool] == now
    ledger["scored_with"][tool] = "1.0"
    scored.write("ledger.json", json.dumps(ledger))
    cause = f"scoreboard.md was written with {tool} 1.0, and this is {now}"
    assert cause in scored("score", "--check").stdout
    scored.write("scoreboard.md", scored.read("scoreboard.md").replace("60 generated", "59 generated"))
    assert cause in scored("score", "--check", status=1).stdout
    scored("score")
    assert scored.json("score", "--check", status=0)["notes"] == []


def test_a_lost_record_fails_the_check_until_it_is_restored_or_retired(scored):
    scored.write(A, "lambda n: n * 2")
    assert "lost record" in scored("score").stdout
    assert "lost record" in scored("score", "--check", status=1).stdout
    shutil.rmtree(scored.root / ".golfbench")
    scored("versions", A, "--restore", "best")
    assert scored.read(A) == "lambda n:n*2"
    (scored.root / A).unlink()
    scored("score", "--retire")
    scored("score", "--check")


@pytest.mark.parametrize("is_mended", [False, True])
def test_a_disproved_record_is_revoked(double, is_mended):
    double.write(A, "lambda n:n*2*(n!=2917)")
    double("score")
    double.write("reference/double/double.regressions.json", '[{"args": [2917], "expected": 5834}]')
    if is_mended:
        double.write(A, "lambda number:number+number")
    assert "revoked: solutions/double/a.py at 22 bytes" in double("score", status=int(not is_mended)).stdout
    assert "Revoked: solutions/double/a.py at 22 bytes (wrong: expected 5834, got 0)" in double.read("scoreboard.md")
    double("score", "--check", status=int(not is_mended))


def test_a_new_regression_binds_the_other_variants_in_the_same_run(double):
    double.write(A, "lambda n:n*2*(n!=500)")
    double.write("solutions/double/b.py", "lambda n:n*2%1000")
    assert [result["verdict"] for result in double.json("score")["results"]] == ["wrong", "wrong"]
    before = double.read("scoreboard.md")
    double("score", status=1)
    assert double.read("scoreboard.md") == before


def test_an_exhaustive_pass_is_tied_to_the_bytes_and_the_challenge(scored):
    def is_shown():
        scored("score")
        return "3,000 exhaustive (100%)" in row(scored, "a.py")[-1]

    scored("check", A, "--exhaustive")
    assert is_shown()
    scored.write(A, "lambda n:n+n")
    assert not is_shown()
    scored.write(A, "lambda n:n*2")
    assert is_shown()
    scored.write("reference/double/solution.py", "def double(n):\n    return 2 * n\n")
    assert not is_shown()


def test_a_slow_file_has_its_own_fixed_count(scored):
    scored.write("solutions/double/solutions.toml", "['a.py']\ncases = 5")
    scored("score")
    assert row(scored, "a.py")[-1] == "3 stored + 5 generated"


def test_a_missing_interpreter_keeps_the_verified_result(scored):
    scored.write("solutions/double/b.sh", "read n;echo $[n*2]")
    scored("score")
    scored.environment["PATH"] = str(scored.temporary)
    assert "skipped" in scored("score", "--check").stdout
    scored("score", "--check", "--no-skips", status=1)
    scored.write("solutions/double/b.sh", "read n;echo $[n+n]")
    scored("score")
    assert row(scored, "b.sh")[-1] == "**skipped**"


def test_a_minifiers_output_counts_only_if_it_passes(double):
    double.write("reference/double/solution.py", 'def double(n):\n    """ab"""\n    return n * len(double.__doc__)\n')
    double("score")
    assert "pyminifier fails" in double.read("scoreboard.md")


def test_odd_names_and_ideas_stay_text(double):
    double.write("solutions/double/a|b_*[x](y)<i>.py", "lambda n:n*2")
    double.write("solutions/double/solutions.toml", "['a|b_*[x](y)<i>.py']\nidea = \"`a|b`\\n<script>\"")
    double("score")
    text = double.read("scoreboard.md")
    assert r"[a\|b\_\*\[x\](y)&lt;i&gt;.py](solutions/double/a%7Cb_%2A%5Bx%5D%28y%29%3Ci%3E.py)" in text
    assert r"\`a\|b\`\\n&lt;script&gt;" in text


@pytest.mark.parametrize(("text", "message"), [("{", "line 1"), ('{"version": 2}', "version 2"), ("[]", "damaged")])
def test_a_ledger_that_cannot_be_read_is_left_alone(scored, text, message):
    scored.write("ledger.json", text)
    assert message in scored.refusal("score")
    assert scored.read("ledger.json") == text
