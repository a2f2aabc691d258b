"""What a release stored must open whole. Commit 5f1aa8b wrote tests/format1/, so it is never edited."""

import json
import re
import shutil

import pytest

from bench import ROOT, interpreter

FORMAT1 = ROOT / "tests/format1"


@pytest.fixture
def released(bench):
    shutil.copytree(FORMAT1, bench.root, dirs_exist_ok=True)
    return bench


def stored_records(root):
    challenges = json.loads((root / "ledger.json").read_text())["challenges"]
    keys = ["history", "exhaustive", "verified", "minified"]
    return {name: {key: records[key] for key in keys} for name, records in challenges.items()}


def test_the_workspace_holds_every_kind_of_thing_that_can_be_stored():
    records = stored_records(FORMAT1).values()
    keys = {key for own in records for entry in own["history"] for key in entry}
    assert keys >= {"code", "base64", "revoked", "retired", "shape", "header", "footer", "flags", "cases", "timeout"}
    assert all(any(own[key] for own in records) for key in ("exhaustive", "verified", "minified"))
    assert {path.suffix for path in FORMAT1.glob(".golfbench/versions-1/*/*")} == {".passed", ".failed", ".replaced"}
    regressions = "".join(path.read_text() for path in FORMAT1.glob("reference/*/*.regressions.json"))
    assert '{"python":' in regressions
    assert '{"args":' in regressions


def test_score_loses_nothing(released):
    interpreter("javascript")
    released("score", "--check")
    results = released.json("score", status=0)["results"]
    assert {result["challenge"]: result["cases"] for result in results} == {"minus": 2, "pairs": 3, "words": 3}
    assert stored_records(released.root) == stored_records(FORMAT1)
    released("score", "--check")
    scoreboard = released.read("scoreboard.md")
    assert re.search(r"Records, in bytes: 26\b.* → 23\b.* → 17\b.* → 3\b", scoreboard)
    assert "Revoked: solutions/words/a.py at 23 bytes" in scoreboard
    assert scoreboard.count("2 stored + 9 exhaustive") == 4
    assert scoreboard.count("3 stored + 16 exhaustive") == 2


@pytest.mark.parametrize("change", ["added", "deleted", "longer"])
def test_a_scoreboard_in_the_first_layout_goes_stale_with_its_files(released, change):
    interpreter("javascript")
    file = released.root / "solutions/pairs/b.py"
    if change == "added":
        shutil.copy(file, file.with_name("c.py"))
    elif change == "deleted":
        file.unlink()
    else:
        file.write_bytes(file.read_bytes() + b" ")
    report = released.json("score", "--check", status=1)
    assert report["stale"]
    assert {result["verdict"] for result in report["results"]} == {"pass"}


def test_a_case_file_outside_the_topic_joins_the_version_at_the_first_score(released):
    interpreter("javascript")
    released("score")
    released.write("data/minus.json", '[{"args": [1, 5], "expected": 4}]')
    released("score")
    assert stored_records(released.root)["minus"]["exhaustive"] == {}


def test_verified_passes_stand_in_for_missing_interpreters(released):
    released.environment["PATH"] = str(released.temporary)
    assert "2 skipped" in released("score", "--check").stdout


def test_kept_versions_are_listed_and_restored(released):
    file = "solutions/words/a.py"
    versions = released.json("versions", file)["versions"]
    states = {version["id"]: (version["bytes"], version["state"]) for version in versions}
    assert states == {"b54e18d": (33, "passed"), "2576f4d": (23, "failed"), "710ccbe": (10, "replaced")}
    released("versions", file, "--restore", "710ccbe")
    assert released.read(file) == "lambda s:0"


def test_a_checker_that_is_a_plain_function_decides(released):
    assert released("verify", "words", "a bb", "bb").stdout == "pass\n"
    assert released.check("words", "lambda s:s[0]")["failure"]["reason"] == "'a' is not a longest word"
