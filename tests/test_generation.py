"""Generated cases must depend on the seed alone. That takes a private name of Hypothesis, which these tests hold."""

import subprocess
import sys

SCRIPT = """
import sys
from pathlib import Path
from golfbench.judging import generation
from golfbench.workspace import Workspace

seed, *options = sys.argv[1:]
if "import" in options:
    import full_of_constants
if "unpatched" in options:
    generation.isolate_hypothesis = lambda: None
print(generation.generate(Workspace(Path.cwd()).challenge("double"), seed))
"""


def cases(bench, *words):
    """In a new process, since Hypothesis remembers the constants that it has seen."""
    bench.write("full_of_constants.py", f"NUMBERS = {list(range(1234, 999_999, 9973))}")
    command = [sys.executable, "-c", SCRIPT, *words]
    return subprocess.run(command, cwd=bench.root, capture_output=True, text=True, check=True).stdout


def test_cases_depend_on_the_seed_and_not_on_what_is_imported(double):
    assert cases(double, "0/0", "import") == cases(double, "0/0") != cases(double, "1/0")
    assert not list(double.root.rglob(".hypothesis"))


def test_without_the_patch_an_import_changes_the_cases(double):
    """If this fails, the test above can no longer fail: either the patch is not needed, or the module is not read."""
    assert cases(double, "0/0", "unpatched", "import") != cases(double, "0/0", "unpatched")
