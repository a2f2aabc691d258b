"""Running a command and measuring it from outside."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from tabulate import tabulate

ROOT = Path(__file__).parent.parent
ENVIRONMENT = {key: value for key, value in os.environ.items() if not key.startswith("PYTHON")}


class Run(NamedTuple):
    seconds: float
    cpu_seconds: float
    peak_mb: float
    """Of the largest single process."""
    status: int
    output: str


def measure(folder: Path, *command: object, check: bool = True) -> Run:
    with tempfile.NamedTemporaryFile("r") as report:
        launch = [sys.executable, "-IS", ROOT / "benchmarks/launch.py", report.name, *command]
        process = subprocess.run([*map(str, launch)], cwd=folder, env=ENVIRONMENT, capture_output=True, text=True)
        if process.returncode:
            sys.exit(f"{command} did not start:\n{process.stderr[-2000:]}")
        seconds, cpu_seconds, peak_mb, status = map(float, report.read().split())
    if check and status:
        sys.exit(f"{command} failed:\n{process.stdout[-2000:]}{process.stderr[-2000:]}")
    return Run(seconds, cpu_seconds, peak_mb, int(status), process.stdout)


def golfbench(folder: Path, *words: object, check: bool = True) -> Run:
    return measure(folder, Path(sys.executable).with_name("golfbench"), *words, check=check)


def show(headers: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    print(tabulate(rows, headers, "pipe", disable_numparse=True), end="\n\n", flush=True)
