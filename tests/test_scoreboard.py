"""What scoreboard.md tells a stranger."""

import pytest

from bench import ROOT, table_rows
from golfbench.scoring.descriptions import first_sentence

RULES = "reference/double/README.md"


def scoreboard(bench):
    bench("score")
    return bench.read("scoreboard.md")


def test_it_opens_with_a_row_for_each_challenge_and_groups_files_by_language(double):
    double.cases("empty", [((1,), 1)])
    double.write(RULES, "# Double\n\nDouble a number. It may be large.\n")
    double.write("solutions/double/a.py", "lambda n:n*2")
    double.write("solutions/double/b.sh", "read n;echo $[n*2]")
    text = scoreboard(double)
    assert table_rows(text)[:3] == [
        ["challenge", "best, in bytes", "task"],
        ["[double]", "python 12, bash 18", "Double a number."],
        ["[empty]", "none", ""],
    ]
    assert f"Task: Double a number. ([rules]({RULES}))" in text
    assert [table_rows(part)[1][:2] for part in text.split("\n### ")[1:]] == [["1", "a.py"], ["1", "b.sh"]]
    for word in "gap", "checked", "stored", "generated":
        assert f"\n- **{word}**: " in text


def test_the_history_names_each_records_file(double):
    for name, code in ("a.py", "lambda n:n*2+0+0"), ("a.py", "lambda n:n*2+0"), ("b.py", "lambda n:n*2"):
        double.write(f"solutions/double/{name}", code)
        text = scoreboard(double)
    assert "- Records, in bytes: 16 (a.py) → 14 → 12 (b.py), set on 20" in text


@pytest.mark.parametrize(
    ("rules", "task"),
    [
        ("Add two\nnumbers. Both are small.", "Add two numbers."),
        ("Title\n=====\n\n![a picture](a.png)\n\nAdd **two** [numbers](x).", "Add two numbers."),
        ("Add numbers, e.g. 1 and 2.5! Be quick.", "Add numbers, e.g. 1 and 2.5!"),
        ("# Both\n\nTwo tasks.\n\n## Subtract\n\nSubtract.\n\n## `Add`\n\nAdd them.", "Add them."),
        ("    code\n\n- a list", ""),
    ],
)
def test_the_task_is_the_first_sentence_of_the_rules(rules, task):
    assert first_sentence(rules, "add") == task


def test_rules_as_an_editor_saves_them_give_the_same(double):
    double.write(RULES, "# Double\n\nDouble\na number.\n")
    clean = scoreboard(double)
    double.write(RULES, "\ufeff\r\n# Double\r\n\r\nDouble\r\na number.\r\n\r\n")
    assert scoreboard(double) == clean


def test_a_task_stays_text(double):
    double.write(RULES, "Give `a|b` or `<b>` \x1b[31m.")
    text = scoreboard(double)
    assert r"Give a\|b or &lt;b&gt;" in text
    assert "\x1b" not in text


def test_rules_that_cannot_be_read_cost_a_note_and_no_verdict(double):
    double.write(RULES, "x" * (2 << 20))
    [note] = double.json("score", status=0)["notes"]
    assert "README.md" in note


def test_a_new_challenge_shows_its_example_and_no_placeholder(bench):
    bench.write("cases.txt", "[3, 1] -> [1, 3]\n[2] -> [2]\n")
    bench("new", "sort", "--from", "cases.txt")
    text = scoreboard(bench)
    assert "[3, 1]" in text
    assert "Task:" not in text


def test_the_projects_own_scoreboard_says_what_each_challenge_is():
    _, *rows = table_rows((ROOT / "scoreboard.md").read_text().partition("\n## ")[0])
    assert len(rows) == 5
    assert all(task.endswith(".") for *_, task in rows)
