import pytest

from reference.maze.challenge import maze

MAZE = maze.examples[0].args[0]
INPUTS = {
    "maze": MAZE,
    "unlock": "(0,2) (2,4)\n(4,7)",
    "lits-decode": "5\n4\n5ae0c26",
    "lits-encode": "0 0 1\n2 2 1",
    "lits-check": "https://puzz.link/p?lits/4/2/000\n1111\n0000",
}


@pytest.mark.parametrize("challenge", INPUTS)
def test_untidy_input_reads_as_clean_input(bundled, challenge):
    clean = bundled("run", challenge, INPUTS[challenge]).stdout
    untidy = "\ufeff\r\n\r\n" + "".join(f"    {line}  \r\n" for line in INPUTS[challenge].split("\n")) + " \r\n"
    for encoding in "utf-8", "utf-16-le":
        assert bundled("run", challenge, bundled.write("untidy.txt", untidy.encode(encoding))).stdout == clean


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["run", "maze", MAZE.replace("|   | |", "| | |")], "line 4: the maze is ragged"),
        (["run", "maze", "missing.txt"], "there is no file missing.txt"),
        (["verify", "unlock", "(0,9)", ""], "node 9 is outside 0-8"),
        (["show", "lits-check", "lits/5/4/5ae0c"], "needs 7"),
        (["run", "lits-decode", "1000000 1000000 0"], "the width is 1000000"),
        (["run", "mase", "x"], "did you mean 'maze'"),
        (["check", "solutions/maze/none.py"], "No such file"),
        (["run", "unlock", "(10,12) (14,15)"], "node 10 is outside 0-8"),
        (["run", "unlock", "--args", "[[[0,9]]]"], "node 9 is outside 0-8"),
        (["run", "lits-encode", "nosuchfile"], "is no file, URL or row"),
        (["chekc"], "did you mean 'check'"),
    ],
)
def test_bad_input_gets_one_line(bundled, words, message):
    assert message in bundled.refusal(*words)


@pytest.mark.parametrize(
    ("file", "text", "message"),
    [
        ("golfbench.toml", "timeuot = 3", "golfbench.toml: unknown key 'timeuot'; did you mean 'timeout'?"),
        ("golfbench.toml", "timeout = 'long'", "timeout must be a number above 0"),
        ("golfbench.toml", "venue = 'codegolf'", "did you mean 'code.golf'"),
        ("golfbench.toml", "version = 2", "format version 2"),
        ("golfbench.toml", "\ncases = = 2", "line 2"),
        ("golfbench.toml", "[languages.lua]\ncomands = ['lua']", "did you mean 'commands'"),
        ("solutions/double/solutions.toml", "['short.py']\nidae = 'x'", "did you mean 'idea'"),
        ("solutions/double/solutions.toml", "['shrot.py']\nidea = 'x'", "did you mean 'short.py'"),
        ("solutions/double/solutions.toml", "[short.py]\nlanguage = 'pyton'", "did you mean 'python'"),
        ("solutions/double/solutions.toml", "['short.py']\nshape = 'lines'", "unknown shape 'lines'"),
        ("solutions/dobule/a.py", "0", "did you mean 'double'"),
        ("solutions/double/big.py", "#" * (2**20 + 1), "larger than the limit of 1 MiB"),
        ("reference/c/challenge.py", "\n1/0", "ZeroDivisionError: division by zero (reference/c/challenge.py, line 2)"),
        ("reference/c/challenge.py", "from golfbench import*\nChallenge(name='c',exampels=[])", "mean 'examples'"),
    ],
    ids=lambda value: value[:30],
)
def test_bad_settings_get_one_line(double, file, text, message):
    double.write("solutions/double/short.py", "lambda n:n*2")
    double.write(file, text)
    assert message in double.refusal("check")


@pytest.mark.parametrize("words", [["unlock", "13 58", "[[]]"], ["lits-decode", "2/1/g", "junk [[0, 1]]"]])
def test_junk_in_a_printed_answer_is_wrong(bundled, words):
    bundled("verify", *words, status=1)


def test_outside_a_workspace(bench):
    (bench.root / "golfbench.toml").unlink()
    assert "golfbench init" in bench.refusal("check")
