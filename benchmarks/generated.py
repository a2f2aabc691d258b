"""Search for `shorten`'s result from each reference, which the scoreboard shows."""

from golfbench.workspace import Workspace

from .measure import ROOT, golfbench

for hole in Workspace(ROOT).holes():
    run = golfbench(ROOT, "shorten", hole.reference_file, "-o", f"generated/{hole.name}.py", "--no-pack")
    print(run.output.splitlines()[-1], flush=True)
