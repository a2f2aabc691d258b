"""Code that we did not write: a team's 400 entries in the 2025 Google Code Golf Championship.

CONTEST names a checkout of github.com/xsot/google-code-golf-2025. Nothing of it enters this project.
"""

import json
import os
import shutil
import sys
import tempfile
import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from golfbench.languages.unpacking import unpack
from golfbench.shortening.packing import framings, wrapped, zopfli_stream

from .judge import median
from .measure import golfbench, measure, show

PACK_CASES = 4
QUICK_SECONDS = 0.25
SHORTENED, SHORTEN_BUDGET, PACK_BUDGET = 40, 4, 4
PEERS: dict[str, Callable[[bytes], bytes]] = {
    "zlib": lambda data: zlib.compress(data, 9, -15),
    "zopfli": lambda data: zopfli_stream(data, 15),
}
# The least that a checker can do: load, call, and compare as JSON. It names each task that ends in time.
BARE_LOOP = """
import json, signal, sys
patience, *tasks = sys.argv[1:]
def stop(*_): raise TimeoutError
signal.signal(signal.SIGALRM, stop)
for task in tasks:
    signal.setitimer(signal.ITIMER_REAL, float(patience))
    try:
        exec(open(f"submission/{task}.py", "rb").read(), names := {})
        for part in json.load(open(f"inputs/{task}.json")).values():
            for case in part:
                assert json.loads(json.dumps(names["p"](case["input"]))) == case["output"]
        signal.setitimer(signal.ITIMER_REAL, 0)
        print(task)
    except TimeoutError:
        pass
"""
LOOP = [sys.executable, "-W", "ignore", "-c", BARE_LOOP]


@contextmanager
def imported() -> Iterator[tuple[Path, Path]]:
    checkout = Path(os.environ["CONTEST"]).resolve()
    with tempfile.TemporaryDirectory() as name:
        golfbench(Path(name), "init", "--empty")
        golfbench(Path(name), "new", "task", "--from", checkout / "inputs", "--venue", "neurips")
        for file in checkout.glob("submission/*.py"):
            shutil.copy(file, Path(name, "solutions", file.stem))
        yield checkout, Path(name)


def needs_checkout(benchmark: Callable[[Path, Path], None]) -> Callable[[], None]:
    def run() -> None:
        if "CONTEST" not in os.environ:
            print("skipped: set CONTEST to a checkout of github.com/xsot/google-code-golf-2025")
            return
        with imported() as (checkout, workspace):
            benchmark(checkout, workspace)

    return run


@needs_checkout
def pack(checkout: Path, workspace: Path) -> None:
    # Every packed candidate is judged, and the slowest task takes minutes: so only a task's first few cases are kept.
    for cases in workspace.glob("reference/*/cases.json"):
        cases.write_text(json.dumps(json.loads(cases.read_text())["cases"][:PACK_CASES]))
    totals: Counter[str] = Counter()
    for file in sorted(checkout.glob("submission/*.py")):
        theirs = file.read_bytes()
        source = unpack(theirs) or theirs
        (workspace / "source.py").write_bytes(source)
        sizes = {"unpacked": len(source), "the team's own": len(theirs)}
        for name, compress in PEERS.items():
            sizes[name] = min(
                len(source), *(len(wrapped(m, r, compress(inner))) for m, r, inner in framings(source, "p"))
            )
        sizes["golfbench pack"] = len(source)
        if len(source) > 185:  # Shorter ones have never packed, and would only cost their check.
            golfbench(workspace, "pack", "source.py", "-o", "out.py", "--challenge", file.stem, "--budget", PACK_BUDGET)
            sizes["golfbench pack"] = (workspace / "out.py").stat().st_size
        totals.update(sizes)
    show(["400 files", "bytes"], [[name, f"{size:,}"] for name, size in totals.most_common()])


@needs_checkout
def verdicts(checkout: Path, workspace: Path) -> None:
    run = golfbench(workspace, "check", "--json", check=False)
    results = json.loads(run.output)["results"]
    sums = [f"{sum(result[key] for result in results):,}" for key in ("bytes", "cases")]
    show(
        ["verdicts", "bytes", "cases", "seconds"],
        [[dict(Counter(r["verdict"] for r in results)), *sums, f"{run.seconds:.0f}"]],
    )


def quick_tasks(checkout: Path) -> list[str]:
    tasks = sorted(file.stem for file in checkout.glob("submission/*.py"))
    return measure(checkout, *LOOP, QUICK_SECONDS, *tasks).output.split()


@needs_checkout
def overhead(checkout: Path, workspace: Path) -> None:
    quick = quick_tasks(checkout)
    bare = measure(checkout, *LOOP, 60, *quick).seconds
    ours = golfbench(workspace, "check", *quick, "--jobs", 1, "--no-cache").seconds
    show(
        ["quick tasks", "bare loop, s", "one worker, s", "ratio"],
        [[len(quick), f"{bare:.1f}", f"{ours:.1f}", f"{ours / bare:.2f}×"]],
    )

    with tempfile.TemporaryDirectory() as name:
        for part in "reference", "solutions":
            shutil.copytree(workspace / part / quick[0], Path(name, part, quick[0]))
        shutil.copy(workspace / "golfbench.toml", name)
        check = ["check", f"solutions/{quick[0]}/{quick[0]}.py", "--no-cache"]
        times = [median(lambda: golfbench(root, *check), 7) for root in (Path(name), workspace)]  # noqa: B023
    show(["one file among 1, ms", "among 400, ms"], [[f"{seconds * 1000:.0f}" for seconds in times]])


@needs_checkout
def shorten(checkout: Path, workspace: Path) -> None:
    quick, gains = quick_tasks(checkout), {}
    for task in quick[:: len(quick) // SHORTENED][:SHORTENED]:
        source = workspace / f"solutions/{task}/{task}.py"
        golfbench(workspace, "shorten", source, "-o", "out.py", "--budget", SHORTEN_BUDGET)
        gains[task] = source.stat().st_size - (workspace / "out.py").stat().st_size
    found = ", ".join(f"{task} −{gain}" for task, gain in gains.items() if gain)
    show(["tasks given to shorten", "bytes saved"], [[len(gains), found or "none"]])
