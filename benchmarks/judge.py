"""The judge beside `oj test`: the same cases, interpreter and number of workers, end to end and uncached."""

import json
import random
import shutil
import statistics
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from .measure import ROOT, Run, golfbench, measure, show

WORKERS = 2
SOLUTIONS = {
    "program.py": "print(int(input())*int(input()))",
    "forked.py": "import os;a,b=os.read(0,99).split();print(int(a)*int(b))",
    "function.py": "lambda a,b:a*b",
    "busy.py": "lambda a,b:sum(a for _ in range(3000))*b//3000",
}
# oj's own entry point, less its look on PyPI for a newer release.
OJ = "import onlinejudge_command.main as m; m.update_checking.run = lambda: True; m.main()"


def median(run: Callable[[], Run], times: int = 3) -> float:
    return statistics.median(run().seconds for _ in range(times))


def prepare(folder: Path, count: int) -> None:
    rng = random.Random(0)
    pairs = [(rng.randrange(1000), rng.randrange(1000)) for _ in range(count)]
    (folder / "cases.json").write_text(json.dumps([{"args": [a, b], "expected": a * b} for a, b in pairs]))
    golfbench(folder, "new", f"n{count}", "--from", "cases.json")
    for number, (a, b) in enumerate(pairs if count == 3000 else []):
        (folder / f"test/{number}.in").write_text(f"{a}\n{b}\n")
        (folder / f"test/{number}.out").write_text(f"{a * b}\n")


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        golfbench(folder, "init")
        (folder / "test").mkdir()
        for file, code in SOLUTIONS.items():
            (folder / file).write_text(code)
        for count in 3000, 10_000, 30_000, 100_000:
            prepare(folder, count)
        throughput(folder)
        latency(folder)
        growth(folder)
    repository()


def timed(folder: Path, file: str, count: int, workers: int = WORKERS) -> float:
    return median(lambda: golfbench(folder, "check", file, f"--challenge=n{count}", "--no-cache", "-j", workers))


def throughput(folder: Path) -> None:
    command = ["test", "-c", f"{sys.executable} program.py", "-j", WORKERS]
    oj = 3000 / measure(folder, ROOT / ".venv/oj/bin/python", "-c", OJ, *command).seconds
    rows = [["oj test, program.py", "3,000", f"{oj:,.0f}", "1×", ""]]
    work = [
        ("program.py", 3000),
        ("program.py", 100_000),
        ("forked.py", 3000),
        ("function.py", 100_000),
        ("busy.py", 30_000),
    ]
    for file, count in work:
        two, one = timed(folder, file, count), timed(folder, file, count, workers=1)
        rows.append([file, f"{count:,}", f"{count / two:,.0f}", f"{count / two / oj:,.0f}×", f"{one / two:.2f}×"])
    show(["work", "cases", "cases a second", "against oj", "two workers against one"], rows)


def latency(folder: Path) -> None:
    def edit_and_check(root: Path, file: Path, challenge: str) -> Run:
        file.write_bytes(file.read_bytes() + b" ")
        return golfbench(root, "check", file, "--challenge", challenge)

    start = median(lambda: measure(folder, sys.executable, "-c", "pass"), 31)
    shutil.copytree(ROOT / "reference/lits", folder / "reference/lits")
    shutil.copy(ROOT / "solutions/lits-encode/sentinel.py", folder)
    rows = [["python -c pass", f"{start * 1000:.0f}", "1"]]
    for file, challenge in (
        ("solutions/digits/modulo.py", "digits"),
        ("solutions/digits/loop.py", "digits"),
        ("sentinel.py", "lits-encode"),
    ):
        seconds = median(lambda: edit_and_check(folder, folder / file, challenge), 9)  # noqa: B023
        rows.append([f"{challenge}, {Path(file).name}", f"{seconds * 1000:.0f}", f"{seconds / start:.0f}"])
    show(["edit, then check on 1,000 cached cases", "ms", "interpreter starts"], rows)


def growth(folder: Path) -> None:
    stored = timed(folder, "function.py", 100_000) / timed(folder, "function.py", 10_000)
    check = ["check", "solutions/digits/modulo.py", "--no-cache"]
    few, many = (golfbench(folder, *check, "--cases", count) for count in (10_000, 100_000))
    shutil.copytree(ROOT / "reference/unlock", folder / "reference/unlock")
    whole = golfbench(
        folder, "check", ROOT / "solutions/unlock/peel.py", "--challenge=unlock", "--exhaustive", "--no-cache"
    )
    rows = [
        ["stored, 10,000 to 100,000", f"{stored:.1f}×", ""],
        ["generated, 10,000 to 100,000", f"{many.seconds / few.seconds:.1f}×", f"{many.peak_mb:.0f}"],
        [f"exhaustive unlock, 285,612 in {whole.seconds:.0f} s", "", f"{whole.peak_mb:.0f}"],
    ]
    show(["cases", "time", "largest process, MB"], rows)


def repository() -> None:
    with tempfile.TemporaryDirectory() as name:
        shutil.copy(ROOT / "golfbench.toml", name)
        for part in "reference", "solutions":
            shutil.copytree(ROOT / part, Path(name, part))
        rows = [[state, f"{golfbench(Path(name), 'check').seconds:.1f}"] for state in ("cold", "warm")]
    show(["check of this repository", "seconds"], rows)
