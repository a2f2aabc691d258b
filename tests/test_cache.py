import os
import shutil

import pytest

from bench import DOUBLE, ROOT


def is_cached(bench, *words):
    [result] = bench.json("check", *words)["results"]
    return result["cached"]


@pytest.fixture
def warm(double):
    double.write("reference/common.py", "K = 2")
    double.write("library/outside.py", "Z = 0")
    double.write(
        "reference/double/solution.py", "from ..common import K\nimport outside\ndouble = lambda n: n * K + outside.Z"
    )
    double.environment["PYTHONPATH"] = str(double.root / "library")
    double.write("solutions/double/a.py", "lambda n:n*2")
    assert not is_cached(double)
    assert is_cached(double)
    return double


@pytest.mark.parametrize(
    ("file", "text", "verdict"),
    [
        ("solutions/double/a.py", "lambda n:n*3", "wrong"),
        ("solutions/double/solutions.toml", "['a.py']\nform = 'program'", "wrong"),
        ("reference/double/challenge.py", DOUBLE.replace("\n    ", "\n").replace("10**6", "10**7"), "pass"),
        ("reference/common.py", "K = 3", "broken"),
        ("library/outside.py", "Z = 10", "broken"),
        ("reference/double/double.regressions.json", '[{"args": [4], "expected": 8}]', "pass"),
        ("golfbench.toml", "cases = 60\ntimeout = 9", "pass"),
        ("golfbench.toml", "cases = 60\nseed = 9", "pass"),
        ("golfbench.toml", "cases = 61", "pass"),
    ],
)
def test_a_change_of_content_is_noticed(warm, file, text, verdict):
    path = warm.root / file
    before = path.stat() if path.exists() else None
    warm.write(file, text)
    if before:
        os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    [result] = warm.json("check")["results"]
    assert (result["cached"], result["verdict"]) == (False, verdict)


@pytest.mark.parametrize(
    ("declared", "link", "target"),
    [
        ("cases='../../data/cases.json'", None, None),
        ("cases='linked/cases.json'", "linked", "data"),
        ("cases='cases.json'", "cases.json", "data/cases.json"),
        ("cases='.hidden.json'", ".hidden.json", "data/cases.json"),
        ("examples=[Case(*c.values()) for c in __import__('json').load(open('data/cases.json'))]", None, None),
    ],
)
def test_cases_are_followed_wherever_they_lie(bench, declared, link, target):
    bench.declare("c", f"from golfbench import *\nc = Challenge(name='c', {declared})")
    bench.write("data/cases.json", '[{"args": [1], "expected": 2}]')
    if link:
        (bench.root / "reference/c" / link).symlink_to(bench.root / target)
    assert bench.check("c", "lambda n:n*2")["verdict"] == "pass"
    assert is_cached(bench)
    bench.write("data/cases.json", '[{"args": [1], "expected": 3}]')
    assert bench.verdicts() == {"a.py": "wrong"}


def test_a_module_behind_a_linked_folder_is_noticed(bench):
    bench.declare("c", "from golfbench import *\nfrom .linked.rule import check\n")
    bench.declare(
        "c", bench.read("reference/c/challenge.py") + "c = Challenge(name='c', examples=[((), 1)], compare=check)"
    )
    bench.write("elsewhere/rule.py", "check = lambda args, expected, got: None")
    (bench.root / "reference/c/linked").symlink_to(bench.root / "elsewhere")
    assert bench.check("c", "lambda:2")["verdict"] == "pass"
    bench.write("elsewhere/rule.py", "from golfbench import exact as check")
    assert bench.verdicts() == {"a.py": "wrong"}


def test_another_interpreter_is_noticed(double):
    tool = double.write("bin/tool", '#!/bin/sh\n[ "$1" = --version ] || echo $(($(cat) * 2))')
    tool.chmod(0o755)
    double.settings(f"[languages.tool]\nextensions = ['.tool']\ncommands = ['{tool}']", cases=2)
    assert double.check("double", "x", file="a.tool")["verdict"] == "pass"
    assert is_cached(double)
    tool.write_text("#!/bin/sh\necho 0")
    assert double.verdicts() == {"a.tool": "wrong"}


def test_another_harness_is_noticed(warm):
    copy = shutil.copytree(ROOT / "harness/golfbench", warm.root / "library/golfbench")
    assert is_cached(warm)
    with (copy / "running/inside/function.py").open("a") as file:
        file.write("# changed\n")
    assert not is_cached(warm)


def test_deeper_checks_are_not_answered_from_a_shallower_one(warm):
    assert not any(is_cached(warm, flag) for flag in ["--strict", "--exhaustive", "--no-cache"])


def test_notes_and_readmes_keep_the_cache(warm):
    warm.write("reference/double/README.md", "Rules.")
    warm.write("solutions/double/solutions.toml", "['a.py']\nidea = 'Multiply.'")
    assert is_cached(warm)


def test_a_damaged_cache_is_only_slower(warm):
    for path in warm.root.glob(".golfbench/*/*"):
        if path.is_file():
            path.write_bytes(path.read_bytes()[:-3])
    assert warm.verdicts() == {"a.py": "pass"}


def test_no_cache_writes_nothing(double):
    double.check("double", "lambda n:n*2", "--no-cache")
    assert not (double.root / ".golfbench").exists()
