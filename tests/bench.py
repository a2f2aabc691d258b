"""A workspace in a temporary folder, driven through the real command."""

import json
import os
import shutil
import subprocess
import sys
import textwrap
import time
from pathlib import Path

import pytest

from golfbench import Challenge, judge
from golfbench.languages.table import Languages
from golfbench.running.interpreters import find_interpreter

ROOT = Path(__file__).parent.parent
OUTSIDE = ROOT.parent / "shared/data"
GOLFBENCH = [sys.executable, "-m", "golfbench"]
PATIENCE = 120

needs_outside_data = pytest.mark.skipif(not OUTSIDE.exists(), reason="the outside cases of ../shared/data are absent")

DOUBLE = """
    from golfbench import Case, Challenge, Domain
    from .solution import double

    def numbers():
        from hypothesis import strategies as st
        return st.tuples(st.integers(0, 10**6))

    challenge = Challenge(
        name="double",
        reference=double,
        examples=[Case((1,), 2), Case((2,), 4), Case((7,), 14)],
        strategy=numbers,
        domain=Domain(3000, lambda: ((n,) for n in range(3000))),
    )
"""


def require(is_there, what):
    """CI installs everything, so there a missing tool is a failure."""
    if not is_there:
        (pytest.fail if os.environ.get("GOLFBENCH_TEST_ALL") else pytest.skip)(f"{what} is not installed")


def interpreter(language):
    found = find_interpreter(Languages({}, "").named(language))
    if not found and language in FROM_SOURCE:
        pytest.skip(f"{language} is not installed")
    require(found, language)
    return found.path


def eventually(condition, patience=PATIENCE):
    deadline = time.monotonic() + patience
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return value


def table_rows(markdown):
    """The cells of each row of each table."""
    rows = [line.strip("|").split(" | ") for line in markdown.splitlines() if line.startswith("| ")]
    return [[cell.strip() for cell in row] for row in rows]


class Started(subprocess.Popen):
    """A command that does not end fails its test, and does not hold up the rest."""

    def communicate(self, timeout=PATIENCE):
        return super().communicate(timeout=timeout)

    def __exit__(self, kind, *rest):
        try:
            if kind is None:
                self.wait(PATIENCE)
        finally:
            self.kill()
            super().__exit__(kind, *rest)


class Bench:
    def __init__(self, root):
        self.root = root
        self.temporary = root.parent / "temporary"
        self.temporary.mkdir(exist_ok=True)
        self.environment = {**os.environ, "TMPDIR": str(self.temporary)}
        self.environment.pop("PYTHONDONTWRITEBYTECODE", None)
        self.settings("")

    def settings(self, text, cases=60):
        self.write("golfbench.toml", f"version = 1\ncases = {cases}\n{textwrap.dedent(text)}")

    def write(self, name, content):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def read(self, name):
        return (self.root / name).read_text()

    def declare(self, name, text):
        self.write(f"reference/{name}/challenge.py", textwrap.dedent(text))

    def cases(self, name, cases, more=""):
        """A challenge from (args, expected) pairs."""
        self.declare(name, f"from golfbench import *\nc = Challenge(name={name!r}, examples={cases!r}, {more})")

    def add_double(self):
        self.declare("double", DOUBLE)
        self.write("reference/double/solution.py", "def double(number):\n    return number + number\n")

    def add_bundled(self):
        shutil.copytree(ROOT / "reference", self.root / "reference", ignore=shutil.ignore_patterns("__pycache__"))

    def start(self, *words, **options):
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True, **options}
        return Started([*GOLFBENCH, *words], cwd=self.root, env=self.environment, **options)

    def __call__(self, *words, status=0, stdin=""):
        command = [*GOLFBENCH, *map(str, words)]
        run = subprocess.run(command, cwd=self.root, env=self.environment, input=stdin, capture_output=True, text=True)
        assert "harness/golfbench" not in run.stderr, run.stderr
        assert status is None or run.returncode == status, run.stdout + run.stderr
        return run

    def refusal(self, *words):
        """The one line with which a command refuses its input."""
        [line] = self(*words, status=2).stderr.splitlines()
        return line

    def json(self, *words, status=None):
        return json.loads(self(*words, "--json", status=status).stdout)

    def check(self, challenge, code, *words, file="a.py"):
        self.write(f"solutions/{challenge}/{file}", code)
        [result] = self.json("check", f"solutions/{challenge}/{file}", *words)["results"]
        return result

    def verdicts(self, *words):
        return {Path(r["solution"]).name: r["verdict"] for r in self.json("check", *words)["results"]}

    def git(self, *words):
        identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"]
        subprocess.run(["git", *identity, *words], cwd=self.root, check=True, capture_output=True)


EXTENSIONS = {language.name: language.extensions[0][1:] for language in Languages({}, "").all()}
# No package manager has these, so CI goes without them.
FROM_SOURCE = {"jelly", "05ab1e", "husk", "charcoal", "pyth", "golfscript"}


def judged(folder, language, code, cases, **declared):
    """The result for this code on these (args, expected) pairs, with no workspace and no command."""
    interpreter(language)
    path = folder / f"a.{EXTENSIONS[language]}"
    path.write_text(code)
    return judge(path, Challenge(name="c", examples=cases, **declared))
