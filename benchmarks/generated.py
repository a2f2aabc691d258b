"""Search for `shorten`'s result from each reference, which the scoreboard shows."""

from golfbench.workspace import Workspace

from .measure import ROOT, golfbench

for challenge in Workspace(ROOT).challenges():
    run = golfbench(ROOT, "shorten", challenge.reference_file, "-o", f"generated/{challenge.name}.py", "--no-pack")
    print(run.output.splitlines()[-1], flush=True)
