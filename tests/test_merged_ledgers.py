"""Seeded random ledgers on several branches, merged by git."""

import copy
import json
import random
import subprocess

import pytest

from golfbench.errors import InputError
from golfbench.judging.coverage import Coverage
from golfbench.scoring.history import HistoryEntry
from golfbench.scoring.ledger_text import Contents, read_ledger, write_ledger
from golfbench.scoring.records import ChallengeRecords
from golfbench.solutions.solution import SolutionSettings

SETTINGS = SolutionSettings(language="python", entry="f", form="function", input="stdin")


def as_first_release(contents):
    document = json.loads(write_ledger(contents))
    return json.dumps({key: document[key] for key in ("version", "challenges")}, indent=1) + "\n"


def golf(contents, chance, day):
    """One thing that `score` might do."""
    name = chance.choice("abcde")
    records = contents.challenges.setdefault(name, ChallengeRecords(f"{name}0"))
    step = chance.choice(["enter"] * 4 + ["revoke", "retire", "change", "exhaustive", "partial", "verify", "rename"])
    passed = f"{records.version}-{chance.randrange(9)}"  # So that a test can tell under which version it was.
    if step == "enter" or not records.history:
        file, code = f"solutions/{name}/{chance.choice('xy')}.py", chance.choice("pq") * chance.randrange(5, 15)
        if all((entry.file, entry.code) != (file, code.encode()) for entry in records.history):
            records.history.append(HistoryEntry(file, f"2025-01-{day:02}", code.encode(), SETTINGS))
    elif step == "revoke":
        entry = chance.choice(records.history)
        entry.revoked = f"wrong: {entry.file[-4:]} {entry.code}"
    elif step == "retire":
        chance.choice(records.history).retired = True
    elif step == "change":
        records.change_version(f"{name}{chance.randrange(3)}")
    elif step == "exhaustive":
        records.exhaustive[passed] = 9
    elif step == "partial":
        start = chance.randrange(8)
        records.passes.add_coverage(passed, Coverage(9, ((start, start + 1),), "listing"))
    elif step == "verify":
        records.verified = {key: value for key, value in records.verified.items() if chance.random() < 0.6}
        records.verified[passed] = {"stored": 1, "generated": 2, "curried": False, "prints": False}
    elif (new := chance.choice("fg") + name) not in contents.challenges:
        contents.challenges[new], contents.gone[name] = contents.challenges.pop(name), new
        for entry in records.history:
            entry.file = entry.file.replace(f"/{name}/", f"/{new}/")


def merged_by_git(folder, base, branches, style):
    """Each branch is merged in turn, and what git leaves is committed."""

    def git(*words, check=True):
        settings = ["user.name=test", "user.email=test@example.com", f"merge.conflictStyle={style}"]
        options = [word for setting in settings for word in ("-c", setting)]
        subprocess.run(["git", *options, *words], cwd=folder, check=check, capture_output=True)

    def commit(text):
        if text is not None:
            (folder / "ledger.json").write_text(text)
            git("add", ".")
        git("commit", "--allow-empty", "-m", "score")

    folder.mkdir()
    git("init", "--template=", "-b", "base")
    commit(base)
    for number, text in enumerate(branches):
        git("checkout", "-b", f"branch{number}", "base")
        commit(text)
    for number in range(len(branches) - 1):
        git("merge", "--no-commit", f"branch{number}", check=False)
        commit((folder / "ledger.json").read_text())
    return (folder / "ledger.json").read_text()


def entries(*ledgers, which=lambda entry: True):
    """By their file under its first name: one side may have renamed what the other has changed."""
    histories = [records.history for ledger in ledgers for records in ledger.challenges.values()]
    return {(entry.file[-6:], entry.code) for history in histories for entry in history if which(entry)}


def try_merge(folder, seed, layouts):
    """`layouts` writes the base, and then each branch."""
    chance, base = random.Random(seed), Contents()
    for _ in range(chance.choice([0, 3, 10, 25])):
        golf(base, chance, 1)
    branches = [copy.deepcopy(base) for _ in layouts[1:]]
    for branch in branches:
        for day in sorted(chance.choices([1, 2, 3], k=chance.randint(1, 5))):
            golf(branch, chance, day)
    first, *texts = [layout(ledger) for layout, ledger in zip(layouts, [base, *branches])]
    text = merged_by_git(folder, first if base.challenges else None, texts, chance.choice(["merge", "diff3", "zdiff3"]))

    joined = read_ledger(text)
    for which in lambda entry: True, lambda entry: entry.revoked, lambda entry: entry.retired:
        assert entries(joined, which=which) == entries(*branches, which=which)
    for name, records in joined.challenges.items():
        assert all(entry.file.startswith(f"solutions/{name}/") for entry in records.history)
        assert len({(entry.file, entry.code) for entry in records.history}) == len(records.history)
        assert [entry.date for entry in records.history] == sorted(entry.date for entry in records.history)
        for passes in [records.passes, *records.earlier] if as_first_release not in layouts else []:
            assert all(
                key.startswith(passes.version) for key in [*passes.exhaustive, *passes.partial, *passes.verified]
            )
    assert json.loads(write_ledger(joined))["challenges"].keys() == joined.challenges.keys()


LAYOUTS = {
    "two branches": [write_ledger] * 3,
    "markers merged again": [write_ledger] * 5,
    "the first release": [as_first_release] * 3,
    "after the first release": [as_first_release, write_ledger, write_ledger],
    "one branch on the first release": [as_first_release, as_first_release, write_ledger],
}


@pytest.mark.parametrize("kind", LAYOUTS)
def test_a_merge_loses_and_mixes_up_nothing(tmp_path, kind):
    for seed in [*range(20), 59]:  # That one puts an entry into the base of a committed conflict.
        try_merge(tmp_path / str(seed), seed, LAYOUTS[kind])


def test_a_ledger_that_is_cut_short_is_refused():
    chance, contents = random.Random(0), Contents()
    for _ in range(10):
        golf(contents, chance, 1)
    for layout in write_ledger, as_first_release:
        lines = layout(contents).splitlines()
        for length in range(len(lines)):
            with pytest.raises(InputError, match=r"ledger\.json"):
                read_ledger("\n".join(lines[:length]))
