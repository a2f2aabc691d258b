from golfbench import Challenge

pairs = Challenge(name="pairs", cases="cases.json")
