"""Packed scores, `export`, `merge` and the public best scores."""

import os
import re
import zipfile

import pytest

from bench import table_rows
from golfbench.errors import InputError
from golfbench.scoring.best_scores import read_best_scores
from golfbench.workspace import Workspace

SHORT, LONGER, WRONG = "p=lambda g:g", "p=lambda grid:grid", "p=lambda g:0"
PACKS = SHORT + "#" + "ab" * 150
PACKS_BADLY = SHORT + "#" + "".join(f"{number * 7919 % 1000}" for number in range(36))


@pytest.fixture
def team(bench):
    bench.settings("venue = 'neurips'")
    for name in "task001", "task002", "task003":
        bench.cases(name, [(([[1, 2]],), [[1, 2]]), (([[3]],), [[3]])])
    return bench


def contents(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def files_of(team):
    return {path.relative_to(team.root).as_posix(): path.read_text() for path in team.root.glob("solutions/*/*.py")}


# Packed scores


def test_check_shows_the_packed_size_after_the_verdict(team):
    result = team.check("task001", PACKS)
    assert result["packed_bytes"] < 100 < result["bytes"] == len(PACKS)
    verdict, packed, _ = team("check").stdout.splitlines()
    assert verdict.startswith("pass")
    assert packed.endswith(f"{result['packed_bytes']} bytes, {len(PACKS) - result['packed_bytes']} fewer")
    assert team.check("task001", SHORT)["packed_bytes"] is None


def test_other_venues_score_the_file_itself(double):
    assert double.check("double", "lambda n:n*2#" + "ab" * 150)["packed_bytes"] is None


def test_score_ranks_by_the_packed_size(team):
    size = team.check("task001", PACKS)["packed_bytes"]
    team.write("solutions/task001/b.py", PACKS_BADLY)
    assert size < len(PACKS_BADLY) < len(PACKS)
    assert f"Total: {2500 - size:,} points" in team("score").stdout
    header, *rows = table_rows(team.read("scoreboard.md").partition("## task001")[2])
    first, second = (dict(zip(header, row)) for row in rows)
    assert (first["rank"], first["file"], first["packed"]) == ("1", "a.py", str(size))
    assert second["gap"] == f"+{len(PACKS_BADLY) - size}"
    team("score", "--check")


def test_a_record_is_kept_by_longer_source_that_packs_smaller(team):
    team.write("solutions/task001/a.py", PACKS_BADLY)
    team("score")
    team.write("solutions/task001/a.py", PACKS)
    assert team.json("score")["lost"] == []
    os.rename(team.root / "solutions/task001/a.py", team.root / "solutions/task001/b.py")
    assert "goes on under solutions/task001/b.py" in team("score").stdout
    team.write("solutions/task001/b.py", PACKS_BADLY)
    assert len(team.json("score")["lost"]) == 1


def test_a_packed_form_that_fails_does_not_count(team):
    code = "p=lambda g:'zlib'in globals()or g#" + "ab" * 150
    team.write("solutions/task001/a.py", code)
    printed = team("score").stdout
    assert f"in {len(code)} bytes" in printed
    assert "the verdict on its packed form is wrong" in printed
    team("export", "-o", "all.zip")
    assert contents(team.root / "all.zip") == {"task001.py": code.encode()}


# export


def test_export_writes_the_best_passing_file_of_each_challenge(team):
    for name, code in {"1/a": LONGER, "1/b": SHORT + " ", "1/c": WRONG, "2/a": PACKS, "2/b": PACKS_BADLY}.items():
        team.write(f"solutions/task00{name}.py", code)
    printed = team("export", "-o", "all.zip").stdout
    files = contents(team.root / "all.zip")
    assert [*files] == ["task001.py", "task002.py"]
    assert files["task001.py"].decode() == SHORT + " "
    names = {}
    exec(files["task002.py"], names)
    assert names["p"]([[7]]) == [[7]]
    assert len(files["task002.py"]) < len(PACKS_BADLY)
    size = sum(map(len, files.values()))
    assert f"2 of 3 challenges, {size} bytes, {5000 - size:,} points; 1 file packed" in printed
    assert "passed over solutions/task001/c.py at 12 bytes: wrong" in printed
    assert "1 challenge\n  task003\n" in printed
    listed = team.json("export", "-o", "all.zip")
    assert (listed["missing"], listed["bytes"]) == (["task003"], size)


def test_the_same_files_give_the_same_zip(team):
    path = team.write("solutions/task001/a.py", PACKS)
    team("export", "-o", "a.zip")
    os.utime(path, (1e9, 1e9))
    path.chmod(0o755)
    team("export", "-o", "b.zip", "--no-cache", "--jobs", "1")
    assert (team.root / "a.zip").read_bytes() == (team.root / "b.zip").read_bytes()


def test_export_judges_the_bare_bytes(team):
    team.write("solutions/task001/a.py", "p=f")
    team.write("solutions/task001/a.js", "p=g=>g")
    team.write("solutions/task001/solutions.toml", '["a.py"]\nheader = "f=lambda g:g"')
    assert team.verdicts()["a.py"] == "pass"
    assert "is not written, because no file passes" in team("export", "-o", "all.zip", status=1).stdout
    assert not (team.root / "all.zip").exists()


def test_export_names_each_file_as_its_venue_wants(team):
    team.cases("arc-7", [((1,), 1)])
    team.cases("arc-007bbfb7", [((1,), 1)])
    team.cases("other-8", [((1,), 1)], "venue='se'")
    for name in "arc-7", "arc-007bbfb7", "other-8":
        team.write(f"solutions/{name}/a.py", SHORT)
    assert "arc-007bbfb7 ends in no task's number" in team("export", "-o", "all.zip").stdout
    assert [*contents(team.root / "all.zip")] == ["arc-007bbfb7.py", "other-8.py", "task007.py"]
    team.cases("task7", [((1,), 1)])
    team.write("solutions/task7/a.py", SHORT)
    assert "would both be task007.py" in team.refusal("export", "-o", "all.zip")
    assert "must name a .zip" in team.refusal("export", "-o", "solutions/task7/a.py")


# merge


@pytest.mark.parametrize("is_zip", [False, True])
def test_merge_takes_what_passes_and_beats_ours(team, is_zip):
    ours = {"solutions/task001/mate.py": LONGER, "solutions/task002/a.py": SHORT + " ", "solutions/task002/b.py": "p"}
    theirs = {"Task001.py": SHORT, "task001_v2.py": SHORT + " ", "task002/1.py": WRONG, "task002/2.py": SHORT + "#"}
    theirs |= {"deep/er/003.py": PACKS, "task003.rb": "->g{g}", "helper.py": "", "notes.txt": "", "__MACOSX/._1.py": ""}
    for name, code in ours.items():
        team.write(name, code)
    with zipfile.ZipFile(team.root / "mate.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for name, code in theirs.items():
            archive.writestr(name.replace("/", "\\"), code)
            team.write(f"mate/{name}", code)
    origin = "mate.zip" if is_zip else "mate"
    rows = {line.split()[0]: " ".join(line.split()[1:]) for line in team("merge", origin).stdout.splitlines()}
    assert files_of(team) == ours | {"solutions/task001/mate-2.py": SHORT, "solutions/task003/mate.py": PACKS}
    assert rows["Task001.py"] == "18 12 6 now solutions/task001/mate-2.py"
    assert rows["task001_v2.py"] == "18 13 refused: another of their files is as short"
    assert rows["task002/1.py"].startswith("13 12 refused: wrong")
    assert rows["task002/2.py"] == "13 13 refused: no shorter than ours"
    assert rows["task003.rb"] == "refused: neurips takes only Python 3"
    assert "neither its name nor" in rows["helper.py"]
    assert rows["took"].startswith("in 2 files: 6 bytes won, 1 newly solved; refused 5")
    assert not any(file["saved_as"] for file in team.json("merge", origin)["files"])


def test_merge_compares_packed_sizes(team):
    team.write("solutions/task001/a.py", PACKS)
    team.write("solutions/task002/a.py", PACKS_BADLY)
    team.write("mate/task001.py", PACKS_BADLY)
    team.write("mate/task002.py", PACKS)
    assert [file["saved_as"] for file in team.json("merge", "mate")["files"]] == [None, "solutions/task002/mate.py"]


def test_merge_takes_a_workspaces_solutions_in_either_metric(bench):
    bench.cases("c", [((), "ééé")], "venue='code.golf'")
    bench.write("solutions/c/a.py", "print('é'*3) ")
    for name in "golfbench.toml", "reference/c/challenge.py", "solutions/c/wide.py":
        bench.write(f"../mate/{name}", "print('ééé')")
    [file] = bench.json("merge", "../mate")["files"]
    assert (file["metric"], file["ours"], file["theirs"], file["saved_as"]) == ("chars", 13, 12, "solutions/c/mate.py")


def test_a_zip_writes_nothing_under_its_own_names(team):
    names = ["../task001.py", "a/../../task001.py", f"{team.root}/task001.py", "..\\task001.py", "C:/task001.py"]
    with zipfile.ZipFile(team.root / "mate.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for name in names:
            archive.writestr(name, SHORT)
        archive.writestr("task002.py", SHORT + " " * 2**20)
        archive.writestr("\x1b[2J/task003.py", WRONG)
    printed = team("merge", "mate.zip").stdout
    assert printed.count("its name leads outside the zip") == 4  # Two differ only in their separator.
    assert "larger than the limit of 1 MiB" in printed
    assert "\x1b" not in printed
    assert not list(team.root.parent.rglob("task001.py"))
    assert files_of(team) == {}


def test_merge_names_what_it_cannot_read(team):
    assert "No such file" in team.refusal("merge", "nothing")
    team.write("empty/notes.txt", "")
    assert "holds no file in a language" in team.refusal("merge", "empty")
    with zipfile.ZipFile(path := team.root / "mate.zip", "w") as archive:
        archive.writestr("task001.py", SHORT)
    whole = path.read_bytes()
    path.write_bytes(whole.replace(SHORT.encode(), WRONG.encode()))
    assert "it is damaged" in team("merge", "mate.zip").stdout
    path.write_bytes(whole[:-30])
    assert "neither a folder nor a whole zip" in team.refusal("merge", "mate.zip")


# The public best scores


def best_scores(team, content):
    team.settings("venue = 'neurips'\nbest_scores = 'best.csv'")
    team.write("best.csv", content)
    with Workspace(team.root) as workspace:
        return read_best_scores(workspace)


@pytest.mark.parametrize(
    "content",
    [
        "task001,2\ntask002,1001",
        '\ufeffTask,Best\r\n\r\nTASK001,2\r\ntask002.py,"1,001"\r\ntask003,\r\ntask999,5\r\n',
        "sep=;\nScores, week 2;;\nBest;Task;Note\n2,00;1;a, b\n1.001;2;\n#N/A;3;\n1003;Total;\n",
        "task\tbytes\n001\t2\n002\t1\N{NO-BREAK SPACE}001\n".encode("utf-16"),
        "1, 2\n2, 1001\n3, -",
        "task,points\n1,2498\n2,1499",
        "Best of 2025,,,\n,,BEST,owls\nSCORE,,3997,3000\nTASK,,,\n001,,2,3\n002,,1001,1002\n",
        "rank,task_id,best_team,best_score\n1,task001,owls,2\n2,task002,bats,1001",
    ],
)
def test_the_best_scores_are_read_as_a_spreadsheet_saves_them(team, content):
    assert best_scores(team, content) == {"task001": 2, "task002": 1001}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "best.csv has no line with one of this workspace's challenges"),
        ("task001,5\ntask002,5.5", "line 2: the score of task002 must be a whole number, not '5.5'"),
        ("task001,5\n1,6", "line 2: task001 already has the score 5"),
        ("task,owls,bats\n1,5,6", "columns 2 and 3 may both hold the scores"),
        ("task,score\n1,2440\n2,2400", "the scores look like points"),
        ("task,points\n1,2600", "2,600 points for task001"),
        ("task,best,owls\n1,5.8E+01,60", "must be a whole number, not '5.8E"),
        ("task001,owls", "no column of scores"),
    ],
)
def test_doubtful_best_scores_are_refused(team, content, message):
    with pytest.raises(InputError, match=message):
        best_scores(team, content)


def test_the_scoreboard_and_the_page_show_the_largest_gaps_first(team):
    team.cases("task004", [((1,), 1)])
    best_scores(team, "1,13\n2,10\n3,50\n4,11")
    for name, code in ("task001", SHORT), ("task002", SHORT), ("task004", LONGER):
        team.write(f"solutions/{name}/a.py", code)
    printed = team("score").stdout
    assert "by 9 bytes on 2 challenges, 1 ahead, 1 unsolved.\nLargest gaps: task004 +7, task002 +2." in printed
    header, *table = table_rows(team.read("scoreboard.md").partition("\n## ")[0])
    rows = [[row[0].strip("[]"), row[header.index("behind")]] for row in table]
    assert rows == [["task003", "unsolved"], ["task004", "+7"], ["task002", "+2"], ["task001", "-1"]]
    team("report", "-o", "page.html")
    page = team.read("page.html")
    assert [*map(list, re.findall(r"(task\d+)</a></td>.*?>([^>]*)</td>\s*</tr>", page, re.S))] == rows
    (team.root / "best.csv").unlink()
    assert "best.csv: No such file" in team.refusal("score")
    team("check")
