"""The ledger's rules, on results that are written out here."""

import pytest

from golfbench.judging.coverage import Coverage
from golfbench.judging.verdict import CaseCounts, Failure, Result, Verdict
from golfbench.scoring.ledger import Ledger
from golfbench.scoring.records import ChallengeRecords
from golfbench.solutions.solution import Solution, SolutionSettings
from golfbench.workspace import Workspace


@pytest.fixture
def result(bench):
    """Code of the given size, or the given code, with a verdict."""
    bench.cases("c", [((), 0)])
    bench.cases("chars", [((), 0)], "venue='code.golf'")
    with Workspace(bench.root) as workspace:

        def make(file, code, verdict="pass", challenge="c", **settings):
            code = b"#" * code if isinstance(code, int) else code.encode()
            loaded = workspace.challenge(challenge)
            solution = Solution.assemble(file, code, loaded, SolutionSettings(**settings), workspace.languages)
            failure = None if verdict == "pass" else Failure(Verdict(verdict), "the reason")
            return Result(solution, CaseCounts(stored=1), failure)

        yield make


def after(*runs):
    records = ChallengeRecords("version")
    for results in runs:
        records.update(results)
    return records


def scores(entries, metric="bytes"):
    return [entry.score(metric) for entry in entries]


def test_a_file_enters_the_history_only_with_a_new_best_that_passes(result):
    runs = [[result("a.py", size)] for size in (20, 20, 25, 15)] + [[result("a.py", 5, "wrong")]]
    assert scores(after(*runs).history) == [20, 15]


def test_records_are_the_entries_that_beat_all_before_them_in_their_language(result):
    records = after([result("a.py", 20)], [result("b.py", 30), result("c.rb", 5)], [result("b.py", 10)])
    assert scores(records.history) == [20, 5, 30, 10]
    assert (scores(records.records("python")), scores(records.records("ruby"))) == ([20, 10], [5])


def test_of_files_that_arrive_together_only_the_shortest_held_the_record(result):
    assert scores(after([result("a.py", 30), result("b.py", 20)]).records("python")) == [20]


def test_each_metric_has_its_own_records(result):
    records = after([result("a.py", "#abc", challenge="chars")], [result("a.py", "#éé", challenge="chars")])
    assert (scores(records.records("python")), scores(records.records("python", "chars"), "chars")) == ([4], [4, 3])


@pytest.mark.parametrize("verdict", [verdict for verdict in Verdict if verdict is not Verdict.PASS])
def test_only_a_fault_of_the_code_revokes(result, verdict):
    records = after([result("a.py", 20)], [passed := result("a.py", 10)])
    records.passes.add_coverage(passed.solution.fingerprint, Coverage.whole(9))
    records.update([result("a.py", 10, verdict)])
    is_revoked = verdict in ("wrong", "error", "not-reusable", "flaky")
    assert scores(records.records("python")) == ([20] if is_revoked else [20, 10])
    assert bool(records.exhaustive) != is_revoked


def test_a_failure_under_other_settings_revokes_nothing(result):
    records = after([result("a.py", 10, footer="x")], [result("a.py", 10, "wrong")])
    assert scores(records.records("python")) == [10]
    records.update([result("renamed.py", 10, "wrong", footer="x", timeout=1, idea="Another")])
    assert records.history[0].revoked == "wrong: the reason"


@pytest.mark.parametrize(("today", "lost", "revoked"), [("pass", [10], []), ("timeout", [10], []), ("wrong", [], [10])])
def test_a_record_that_no_file_holds_is_lost_unless_it_fails(result, today, lost, revoked):
    present = [result("a.py", 20)]
    records = after([result("a.py", 10)], present)
    found = records.find_lost(present, ["bytes"], lambda entry: result(entry.file, entry.score(), today))
    assert scores(record for record, _ in found) == lost
    assert scores(entry for entry in records.history if entry.revoked) == revoked


@pytest.mark.parametrize("verdict", ["pass", "skipped"])
def test_any_file_of_that_score_holds_the_record(result, verdict):
    records = after([result("a.py", 10)])
    assert records.find_lost([result("b.py", 10, verdict)], ["bytes"], pytest.fail) == []


def test_a_skipped_file_counts_as_its_verified_pass_while_it_is_unchanged(result):
    records = after([result("a.rb", 10)])
    assert [each.verdict for each in records.update([result("a.rb", 10, "skipped")])] == ["pass"]
    assert [each.verdict for each in records.update([result("a.rb", 9, "skipped")])] == ["skipped"]
    assert records.verified == {}


def test_a_skipped_file_keeps_the_convention_of_its_verified_pass(result):
    passed = result("a.js", 10)
    convention = passed.solution.convention._replace(prints=True, codec="BigInt")
    records = after([passed._replace(solution=passed.solution.with_convention(convention))])
    [counted] = records.update([result("a.js", 10, "skipped")])
    assert counted.solution.convention == convention


def test_a_post_strikes_out_the_files_history_and_the_records_that_it_beat(result):
    records = after([result("a.py", 30)], [result("b.py", 25)], [result("b.py", 20)], [result("b.py", 20, "wrong")])
    assert records.earlier_scores(result("a.py", 28).solution) == [30]
    assert records.earlier_scores(result("a.py", 15).solution) == [30, 25]


def test_the_ledger_keeps_all_until_the_challenge_changes_and_then_the_history(bench, result):
    passed = result("a.rb", 10, flags=("-n",))
    with Ledger.editing(bench.root) as ledger:
        records = ledger.records_of(passed.solution.challenge)
        records.update([passed])
        records.passes.add_coverage(passed.solution.fingerprint, Coverage.whole(9))
    assert Ledger(bench.root).records_of(passed.solution.challenge) == records
    assert records.exhaustive and records.verified
    bench.cases("c", [((), 1)])
    with Workspace(bench.root) as workspace:
        changed = Ledger(bench.root).records_of(workspace.challenge("c"))
    assert (changed.history, changed.exhaustive, changed.verified) == (records.history, {}, {})
