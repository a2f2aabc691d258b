"""Each reference, spoiled in one place, must be rejected for the right reason. The subtle ones come first."""

import pytest

from bench import ROOT

pytestmark = pytest.mark.slow

REFERENCES = {
    "maze": "maze/solution.py",
    "unlock": "unlock/solution.py",
    "lits-decode": "lits/decode.py",
    "lits-encode": "lits/encode.py",
    "lits-check": "lits/check.py",
}

WRONG = [
    ("maze", "iter(ascii_letters)", "iter(ascii_letters[:24] + '{')", "rule 7"),
    ("maze", "left[::-1]", "left", "rule"),
    ("maze", 'return "|" + "|".join(', 'return "|" + "| |".join(', "parts"),
    ("maze", 'in trails) + "|"', 'in trails) + "| "', "rule 2"),
    ("unlock", " and len(pattern) >= 4", " and len(pattern) >= 4 and len(pattern) < 9", "missing"),
    ("unlock", " and (over is None or over in pattern)", "", "extra"),
    ("unlock", "(over is None or over in pattern)", "(over is None or over in pattern[-3:])", "missing"),
    ("lits-decode", "-len(right) % 5", "5 - len(right) % 5", "belong"),
    ("lits-decode", "count += 1", "count = (count + 1) % 100", "belong apart"),
    ("lits-decode", "neighbours[b].append(a)", "neighbours[b] += [a] * (a[0] == b[0] or a[0] < 10)", "belong together"),
    ("lits-encode", "right = [a != b", "right = [(a - b) % 32 > 0", "expected"),
    ("lits-encode", "spell(right) + spell(below)", "spell(right + below)", "expected"),
    ("lits-check", "if len(piece) == 4 for", "if len(piece) >= 4 for", "got 2"),
    ("lits-check", "if len(piece) == 4 for", "if 2 < len(piece) <= 4 for", "got 2"),
    ("lits-check", " or len(groups(cells)) != 1", "", "expected 4, got 0"),
    ("lits-check", "len(groups(black)) > 1", "len(groups(black)) != 1", "expected 4, got 3"),
    ("lits-check", "return sorted(abs(", "return max(abs(", "got 2"),
    ("lits-check", "for step in STEPS:\n", "for step in (*STEPS, 1 + 1j):\n", "got 2"),
    ("lits-check", "pieces = [piece for cells in in_room.values() for piece in groups(cells)]",
     "pieces = [c for c in in_room.values() if len(groups(c)) == 1]", "expected 2"),
]  # fmt: skip

UNUSUAL = [
    ("maze", "lambda m:flatten(m)[::-1].swapcase()+'\\n'"),
    ("maze", "import sys;print(flatten(sys.stdin.read().strip()),file=sys.stdout);sys.exit('noise')"),
    ("unlock", "lambda e:(''.join(chr(65+n)for n in p)for p in patterns(e)[::-1])"),
    ("unlock", "lambda e:{*map(tuple,patterns(e))}"),
    ("lits-decode", "lambda*a:[tuple((n,'x')for n in r)for r in decode(*a)]"),
    ("lits-decode", "lambda*a:map(lambda r:''.join(chr(n+200)for n in r),decode(*a))"),
    ("lits-encode", "lambda r:[encode(r),r.clear()][0]"),
    ("lits-check", "lambda*a:(c:=check(*a))==1 or c/1"),
]


def source(challenge):
    return (ROOT / "reference" / REFERENCES[challenge]).read_text()


@pytest.mark.parametrize(("challenge", "old", "new", "reason"), WRONG)
def test_wrong_solution_is_rejected(bundled, challenge, old, new, reason):
    assert old in source(challenge)
    result = bundled.check(challenge, source(challenge).replace(old, new), file=f"wrong{hash(new)}.py")
    assert result["verdict"] == "wrong"
    assert reason in result["failure"]["reason"]


@pytest.mark.parametrize(("challenge", "ending"), UNUSUAL)
def test_right_solution_with_unusual_output_passes(bundled, challenge, ending):
    assert bundled.check(challenge, source(challenge) + ending, "--cases", "200", file="odd.py")["verdict"] == "pass"


def test_a_wrong_four_way_junction_is_shrunk_to_a_small_maze(bundled):
    code = source("maze").replace('branches[1] if len(branches) == 2 else ""', '""')
    [maze] = bundled.check("maze", code, file="junction.py")["failure"]["args"]
    assert (maze.index("\n") // 2) * (maze.count("\n") // 2) <= 16
