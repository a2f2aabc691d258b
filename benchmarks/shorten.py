"""`shorten` beside the minifiers on readable programs, with its results tried on new cases."""

import json
import sys
from pathlib import Path

from golfbench.scoring.minifiers import pyminifier, python_minifier
from golfbench.workspace import Workspace

from .measure import ROOT, golfbench, show

BUDGET = 30
NEW_CASES, NEW_SEED = 10_000, 424_242
PROGRAMS = ROOT / "benchmarks/readable"
RESULTS = ROOT / ".golfbench/shortened"
TUNED = ["roman", "calculator", "intervals", "frequencies", "life", "factors"]
HELD_OUT = ["brackets", "robot", "distance", "runs", "account", "clock"]


def trial(workspace: Path, challenge: str, source: Path, output: Path) -> list[int]:
    """The sizes of the source and of three results, then how many new cases ran and how many failed."""
    code = source.read_bytes()
    golfbench(workspace, "shorten", source, "-o", output, "--challenge", challenge, "--budget", BUDGET, "--no-pack")
    deep = ["--challenge", challenge, "--cases", NEW_CASES, "--seed", NEW_SEED, "--json"]
    [result] = json.loads(golfbench(workspace, "check", output, *deep, check=False).output)["results"]
    print(f"{challenge}: {result['bytes']} bytes, {result['verdict']}", file=sys.stderr)
    minified = [len(minify(code, None) or code) for minify in (pyminifier, python_minifier)]
    return [len(code), *minified, result["bytes"], result["cases"], result["verdict"] != "pass"]


def main() -> None:
    groups: dict[str, list[tuple[Path, str, Path | None]]] = {
        "references": [(ROOT, challenge.name, challenge.reference_file) for challenge in Workspace(ROOT).challenges()],
        "tuned on": [(PROGRAMS, name, PROGRAMS / f"reference/programs/{name}.py") for name in TUNED],
        "held out": [(PROGRAMS, name, PROGRAMS / f"reference/programs/{name}.py") for name in HELD_OUT],
    }
    rows: list[tuple[str, list[int]]] = []
    totals = []
    for title, programs in groups.items():
        own = [(name, trial(root, name, path, RESULTS / f"{name}.py")) for root, name, path in programs if path]
        totals.append([sum(column) for column in zip(*(figures for _, figures in own))])
        rows += [*own, (f"**{title}**", totals[-1])]
    rows.append(("**all**", [sum(column) for column in zip(*totals)]))
    show(
        ["program", "readable", "pyminifier", "python-minifier", "shorten", "fewer", "new cases", "failures"],
        [[name, *(f"{n:,}" for n in f[:4]), f"{1 - f[3] / f[2]:.0%}", f"{f[4]:,}", int(f[5])] for name, f in rows],
    )
