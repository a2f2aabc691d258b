"""The promises that the project makes about itself."""

import ast
import os
import re
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import golfbench
from bench import PATIENCE, ROOT, Started, eventually
from golfbench.solutions import choices

TUTORIAL = ROOT / "docs/tutorial.md"
PACKAGE = ROOT / "harness/golfbench"
LAYERS = [
    "errors",
    "files",
    "wording",
    "extra",
    "compiled",
    "settings",
    "challenges",
    "inference",
    "languages",
    "solutions",
    "workspace",
    "running",
    "judging",
    "packing",
    "scoring",
    "watching",
]
LAYERS += ["team", "formulas", "shortening", "importing", "reports", "sharing", "api", "commands"]


def test_imports_point_one_way():
    for path in PACKAGE.rglob("*.py"):
        parts = path.relative_to(PACKAGE).with_suffix("").parts
        for node in ast.walk(ast.parse(path.read_bytes())) if parts[0] in LAYERS else []:
            if isinstance(node, ast.ImportFrom) and node.level == len(parts):
                assert LAYERS.index(node.module.partition(".")[0]) <= LAYERS.index(parts[0]), path


def test_the_harness_names_no_bundled_challenge():
    assert not [path for path in PACKAGE.rglob("*.py") if re.search(r"(?i)\b(maze|lits|unlock)\b", path.read_text())]


def test_the_references_use_only_the_public_api():
    for path in ROOT.glob("reference/*/*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.ImportFrom) and (node.module or "").startswith("golfbench"):
                assert node.module == "golfbench"
                assert {alias.name for alias in node.names} <= set(golfbench.__all__)


def test_every_public_name_is_documented():
    manual = (ROOT / "docs/challenges.md").read_text()
    assert [
        name for name in [*golfbench.__all__, *golfbench.Challenge.__annotations__] if f"`{name}" not in manual
    ] == []


def test_the_api_judges_a_file(tmp_path, double):
    challenge = golfbench.Challenge(
        name="inc", examples=[golfbench.Case((1,), 2)], compare=lambda a, e, g: None if g == e else "no"
    )
    (tmp_path / "a.py").write_text("lambda n:-~n")
    (tmp_path / "b.py").write_text("lambda n:n")
    assert golfbench.judge(tmp_path / "a.py", challenge).items() >= {"verdict": "pass", "bytes": 12}.items()
    assert golfbench.judge(tmp_path / "b.py", challenge)["failure"]["reason"] == "no"
    assert golfbench.judge(double.write("solutions/double/a.py", "lambda n:n+n"), cases=5)["cases"] == 8


def test_the_tutorial_runs_as_written(tmp_path):
    """Each `sh` block is run, and the `text` block after it must be in what is printed then, also by `--watch`."""
    steps = re.findall(r"^```sh\n(.*?)^```\n\n```text\n(.*?)^```", TUTORIAL.read_text(), re.S | re.M)
    assert len(steps) == TUTORIAL.read_text().count("```sh") > 5
    environment = {**os.environ, "PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"}
    folder, screen = tmp_path, tmp_path / "screen"
    with ExitStack() as stack:
        output = stack.enter_context(screen.open("a"))
        for script, shown in steps:
            start = len(screen.read_text())
            options = {"cwd": folder, "env": environment, "stdout": output}
            if "--watch" in script:
                stack.callback(stack.enter_context(Started(script.split(), **options)).terminate)
                patience = PATIENCE
            else:
                assert subprocess.run(["bash", "-c", script], stderr=subprocess.PIPE, **options).stderr == b""
                patience = 0 if "golfbench" in script else PATIENCE
            for line in shown.splitlines():
                eventually(lambda line=line, start=start: line in screen.read_text()[start:], patience)
            folder = tmp_path / "golf"


def test_the_readmes_loop_runs_as_written(tmp_path):
    script = re.search(r"```sh\npip install .*?\n(.*?)```", (ROOT / "README.md").read_text(), re.S)[1]
    script = script.replace("check --watch", "check")
    environment = {**os.environ, "PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"}
    run = subprocess.run(["bash", "-ec", script], cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    assert re.search(r"^# Python 3, [34]\d bytes$", run.stdout, re.M)
    posted = {}
    exec((tmp_path / "golf/solutions/gcd/b.py").read_text(), posted)
    assert [posted["f"](*pair) for pair in [(1025, 1), (4096, 6), (99991, 99991)]] == [1, 2, 99991]


def test_each_link_in_the_manual_leads_somewhere():
    def anchors(path):
        headings = re.findall("^#+ (.*)", path.read_text(), re.M)
        return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}

    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("[rs]*/*/README.md")]:
        prose = re.sub(r"(?s)```.*?```|`.*?`", "", page.read_text())
        for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
            target = page.parent / file if file else page
            assert target.exists(), (page, file)
            assert not anchor or anchor in anchors(target), (page, file, anchor)


def test_no_conditional_is_written_as_a_product():
    """Such as `text * bool(x)` or `x *= not y`. Only solutions are golfed."""

    def is_condition(node):
        is_bool_call = isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("bool", "isinstance")
        return is_bool_call or isinstance(node, ast.Compare) or isinstance(getattr(node, "op", None), ast.Not)

    paths = [path for path in [*PACKAGE.rglob("*.py"), *ROOT.glob("reference/*/*.py")] if "starter" not in path.parts]
    found = [
        f"{path}:{node.lineno}"
        for path in paths
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(getattr(node, "op", None), ast.Mult) and any(map(is_condition, ast.iter_child_nodes(node)))
    ]
    assert found == []


def test_the_manual_and_the_judge_know_the_same_choices():
    """Users' files hold these phrases, so none may change."""
    manual = (ROOT / "docs/conventions.md").read_text()
    table, _, notes = manual.partition("| side |")[2].partition("- TYPE is")
    types, separators = (re.findall("`(.+?)`", note) for note in notes.split("\n- ")[:2])
    documented = {
        phrase.replace("TYPE", name).replace("SEPARATOR", separator)
        for phrase in re.findall("`(.+?)`", table)
        for name in types
        for separator in separators
    } - {"f(*x)"}
    for phrase in documented:
        assert choices.in_order([phrase]) == (phrase,)
    known = {phrase for group in choices._GROUPS for phrase in group}
    assert {re.sub(r"^argument \d", "argument 2", phrase) for phrase in known} <= documented
