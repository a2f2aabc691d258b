from golfbench import Challenge, Domain

minus = Challenge(
    name="minus",
    cases="../../data/minus.json",
    reference=lambda a, b: b - a,
    domain=Domain(9, lambda: ((a, b) for a in range(3) for b in range(3))),
)
