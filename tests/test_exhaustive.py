"""`check --exhaustive`: its order, its shards, its budget, and going on from an earlier run."""

import json
import random
import shutil
import signal

import pytest

from bench import DOUBLE, eventually
from golfbench.judging.coverage import Coverage

A = "solutions/double/a.py"
RIGHT = "lambda n:n*2"
SLOW = "import time\nf=lambda n:time.sleep(.02)or n*2"


def exhaust(bench, code, *words):
    return bench.check("double", code, "--exhaustive", "--cases", 0, *words)


def covered_and_ran(bench, code, *words):
    report = exhaust(bench, code, *words)["exhaustive"]
    return report["covered"], report["ran"]


def partial_passes(bench):
    if not (bench.root / "ledger.json").exists():
        return []
    return list(json.loads(bench.read("ledger.json"))["challenges"]["double"].get("partial", {}).values())


def with_domain(bench, domain):
    bench.declare("double", DOUBLE.replace("Domain(3000, lambda: ((n,) for n in range(3000)))", domain))


def logging_solution(log):
    return f"f=lambda n:print(n,file=open({str(log)!r},'a'))or n*2"


def test_shards_add_up_to_the_whole_and_the_scoreboard_gives_the_share(double):
    assert covered_and_ran(double, RIGHT, "--shard", "2/3") == (1000, 1000)
    double("score")
    assert "1,000 exhaustive (33.3%)" in double.read("scoreboard.md")
    shutil.rmtree(double.root / ".golfbench")
    assert covered_and_ran(double, RIGHT, "--shard", "2/3") == (1000, 0)
    assert covered_and_ran(double, RIGHT, "--shard", "1/2") == (2000, 1000)
    assert covered_and_ran(double, RIGHT) == (3000, 1000)
    assert partial_passes(double) == []
    double("score")
    assert "3,000 exhaustive (100%)" in double.read("scoreboard.md")


def test_the_shards_divide_the_domain_and_each_is_a_fair_sample(double, tmp_path):
    shards = []
    for number in 1, 2, 3:
        log = tmp_path / f"log{number}"
        assert exhaust(double, logging_solution(log), "--shard", f"{number}/3")["verdict"] == "pass"
        shards.append(set(map(int, log.read_text().split())) - {1, 2, 7})
    assert sorted(each for shard in shards for each in shard) == sorted(set(range(3000)) - {1, 2, 7})
    for shard in shards:
        assert all(70 < sum(each // 300 == tenth for each in shard) < 130 for tenth in range(10))
        assert 450 < sum(each % 2 for each in shard) < 550


def test_the_order_does_not_depend_on_how_the_domain_lists_its_inputs(double):
    listings = []
    for inputs in "range(3000)", "map(int, {*map(str, range(3000))})":
        with_domain(double, f"Domain(3000, lambda: ((n,) for n in {inputs}))")
        exhaust(double, RIGHT, "--shard", "1/30")
        listings += partial_passes(double)
    assert listings == [listings[0]] * 2


def test_a_budget_stops_it_and_the_same_command_goes_on(double):
    first, second = (exhaust(double, SLOW, "--budget", 0.5) for _ in range(2))
    before, now = first["exhaustive"], second["exhaustive"]
    assert 0 < before["covered"] == now["covered"] - now["ran"] < now["covered"] < 3000
    assert now["seconds_left"] > 0
    assert "left; the same command goes on from here" in second["notes"][-1]


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_a_run_that_is_stopped_keeps_how_far_it_came(double, stop):
    double.write(A, SLOW)
    with double.start("check", A, "--exhaustive", "--cases", "0") as process:
        eventually(lambda: partial_passes(double))
        process.send_signal(stop)
        assert "Traceback" not in process.communicate()[1]
    [kept] = partial_passes(double)
    covered, ran = covered_and_ran(double, SLOW, "--budget", 0.1)
    assert kept["spans"] == [[0, covered - ran]]


def test_other_bytes_another_challenge_and_a_deeper_check_start_again(double):
    exhaust(double, RIGHT, "--shard", "1/100")
    assert covered_and_ran(double, "lambda n:n+n", "--shard", "2/100") == (30, 30)
    assert covered_and_ran(double, RIGHT, "--shard", "1/100", "--no-cache") == (30, 30)
    assert covered_and_ran(double, RIGHT, "--shard", "1/100", "--strict") == (30, 30)
    assert covered_and_ran(double, RIGHT, "--shard", "2/100", "--strict") == (60, 30)
    double.write("reference/double/solution.py", "def double(n):\n    return 2 * n\n")
    assert covered_and_ran(double, RIGHT, "--shard", "2/100") == (30, 30)


def test_a_wrong_answer_is_found_in_its_own_shard_and_ends_the_pass(double):
    code, verdicts = "lambda n:n*2*(n!=2917)", {}
    for shard in "1/2", "2/2":
        verdicts[shard] = exhaust(double, code, "--shard", shard, "--no-cache")["verdict"]
    right, wrong = sorted(verdicts, key=verdicts.get)
    assert (verdicts[right], verdicts[wrong]) == ("pass", "wrong")
    exhaust(double, code, "--shard", right, "--no-cache")
    assert partial_passes(double)
    assert exhaust(double, code)["failure"]["args"] == [2917]
    assert partial_passes(double) == []


def test_a_file_outside_solutions_goes_on_from_the_cache(double):
    double.write("draft.py", RIGHT)
    for number in 1, 2:
        words = "check", "draft.py", "--challenge", "double", "--exhaustive", "--shard", f"{number}/3"
        assert double.json(*words)["results"][0]["exhaustive"]["covered"] == 1000 * number
    assert not (double.root / "ledger.json").exists()


def test_a_domain_too_large_to_list_starts_at_once_and_says_that_a_part_is_not_fair(double):
    with_domain(double, "Domain(10**12, lambda: ((n,) for n in range(10**12)))")
    result = exhaust(double, RIGHT, "--budget", 0.2)
    assert "under 0.1% of the finite domain" in result["notes"][0]
    assert "a part is no fair sample" in result["notes"][-1]
    covered, ran = covered_and_ran(double, RIGHT, "--budget", 0.2)
    assert covered - ran == result["exhaustive"]["covered"]


@pytest.mark.parametrize(
    ("words", "message"),
    [(["--shard", "1/2"], "needs --exhaustive"), (["--exhaustive", "--shard", "3/2"], "--shard")],
)
def test_a_wrong_shard_is_refused(double, words, message):
    double.write(A, RIGHT)
    assert message in double("check", *words, status=2).stderr


@pytest.mark.parametrize("spans", [[[0, 3001]], [[5, 2]], [[0, "9"]], [0], None])
def test_damaged_progress_is_refused_and_left_alone(double, spans):
    exhaust(double, RIGHT, "--shard", "1/100")
    text = double.read("ledger.json").replace("[[0, 30]]", json.dumps(spans))
    double.write("ledger.json", text)
    assert "damaged" in double.refusal("check", "--exhaustive")
    assert double.read("ledger.json") == text


def test_spans_behave_as_a_set_of_positions():
    chance = random.Random(0)
    for _ in range(300):
        first, second, within = ([tuple(sorted(chance.sample(range(31), 2))) for _ in range(3)] for _ in range(3))
        coverage = Coverage(30).with_spans(first).joined(Coverage(30).with_spans(second))
        positions = {each for span in first + second for each in range(*span)}
        assert coverage.passed == len(positions)
        gaps = [each for span in coverage.gaps(within[0]) for each in range(*span)]
        assert gaps == sorted(set(range(*within[0])) - positions)


@pytest.mark.parametrize(("passed", "share"), [(1, "under 0.1%"), (1000, "10%"), (9999, "99.9%"), (10_000, "100%")])
def test_a_share_is_never_rounded_up(passed, share):
    assert Coverage(10_000, ((0, passed),)).share == share


def test_a_log_is_told_what_a_long_run_is_doing(double):
    double.write(A, SLOW)
    with double.start("check", A, "--exhaustive", "--cases", "0") as process:
        line = next(line for line in process.stderr if " left" in line)
        process.send_signal(signal.SIGINT)
    assert line.startswith("exhaustive ")
    assert "/3,000, " in line
    assert line.endswith(f"{A}\n")
