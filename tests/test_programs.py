"""Each language's programs: their input, their verdicts, and the links that are written for them."""

import shutil

import pytest

from bench import EXTENSIONS, FROM_SOURCE, interpreter, judged, require
from golfbench.languages.table import Languages
from golfbench.sharing.links import read_link
from sites import run_on_site

pytestmark = pytest.mark.languages

RUNNABLE = [language for language in Languages({}, "").all() if not language.is_only_counted]
DOUBLED = [((21,), 42), ((50,), 100), ((67,), 134)]


@pytest.mark.parametrize("language", RUNNABLE, ids=lambda language: language.name)
def test_a_program_passes_and_its_links_run(bench, language):
    interpreter(language.name)
    bench.cases("c", DOUBLED)
    path = bench.write(f"solutions/c/a{language.extensions[0]}", language.hello)
    assert bench.verdicts() == {path.name: "pass"}
    for site, expected in ("ato", ["42", "100", "134"]), ("tio", ["42"]):
        if name := getattr(language, site):
            snippet = read_link(bench("answer", path, "--site", site).stdout)
            assert (snippet.language, snippet.code) == (name, language.hello.encode())
            assert run_on_site(snippet, language.name, bench.root / site).replace("[1]", "").split() == expected


@pytest.mark.parametrize("language", RUNNABLE, ids=lambda language: language.name)
def test_a_wrong_program_fails(tmp_path, language):
    assert judged(tmp_path, language.name, language.hello, [((21,), 42), ((50,), 101)])["verdict"] == "wrong"


TEXTS = [(("12",), "1212"), (("a b",), "a ba b")]
LISTS = [(([3, 1, 2],), [6, 2, 4]), (([-5],), [-10])]
PAIRS = [((3, -4), -12), ((5, 6), 30)]


@pytest.mark.parametrize(
    ("language", "code", "flags", "cases"),
    [
        ("lua", "a,b=...print(a*b)", [], PAIRS),
        ("php", "<?=$argv[1]*$argv[2];", [], PAIRS),
        ("php", "echo$argv[1]*$argv[2];", ["-r"], PAIRS),
        ("php", "echo$argn.$argn;", ["-nR"], TEXTS),
        ("php", "<?=$argn.$argn.$unset;", [], TEXTS),
        ("php", "plain text", [], [((), "plain text")]),
        ("raku", "say get.comb(/'-'?\\d/).map(2* *)", [], LISTS),
        ("raku", "say [*] @*ARGS", [], PAIRS),
        ("sed", "s/(.+)/\\1\\1/", ["-E"], TEXTS),
        ("awk", "$0=$0$0", [], TEXTS),
        ("dc", "??*p", [], PAIRS),
        ("dc", "?2r^p", [], [((300,), 2**300)]),
        ("jq", ".+.", [], TEXTS),
        ("jq", ".+.", ["-R"], TEXTS),
        ("jq", "map(2*.)", [], LISTS),
        ("zsh", "<<<$[$1*$2]", [], PAIRS),
        ("brainfuck", "echo!,[.,]", [], [(("é!",), "é!")]),
        ("java", "public class Any{public static void main(String[]a){System.out.print(a[0]+a[0]);}}", [], TEXTS),
        ("go", 'package main\nimport(."fmt";."os")\nfunc main(){Print(Args[1]+Args[1])}', [], TEXTS),
        ("julia", "show(Any[2 .*eval(Meta.parse(readline()))...])", [], LISTS),
        ("r", "scan()*2", [], [*LISTS, (([*range(60)],), [*range(0, 120, 2)])]),
        ("r", "a=scan()\nb=scan()\ncat(a*b)", [], PAIRS),
        ("r", "strrep(readline(),2)", [], TEXTS),
        ("r", 'cat(strrep(readLines("stdin"),2))', [], TEXTS),
        ("r", '"some text"', [], [((), "some text")]),
        ("vyxal", "d", [], LISTS),
        ("vyxal", ":+", [], TEXTS),
        ("vyxal", "ɾ", ["s"], [((4,), 10)]),
        ("thunno2", "D+", [], TEXTS),
        ("thunno2", "R", ["S"], [((4,), 10)]),
        ("jelly", "Ḥ", [], LISTS),
        ("jelly", ";", [], TEXTS),
        ("05ab1e", "*", [], PAIRS),
        ("charcoal", "⁺θθ", [], [(("a b",), "a ba b")]),
        ("perl", "#!perl -pl\n$_ x=2", [], TEXTS),
    ],
)
def test_input_and_output_as_the_language_has_them(bench, language, code, flags, cases):
    interpreter(language)
    bench.cases("c", cases)
    name = f"a.{EXTENSIONS[language]}"
    bench.write("solutions/c/solutions.toml", f"['{name}']\nflags={flags}")
    assert bench.check("c", code, file=name)["failure"] is None
    printed = run_on_site(read_link(bench("answer", f"solutions/c/{name}").stdout), language, bench.root / "ato")
    for _, expected in cases:
        assert str(expected[-1] if isinstance(expected, list) else expected) in printed.replace("\\\n", "")


@pytest.mark.parametrize(
    ("language", "code"),
    [
        ("awk", "$0=$0$0"),
        ("sed", "s/(.+)/\\1\\1/"),
        ("php", 'for(;$s=$argv[++$i];)echo"$s$s\\n"'),
        ("jq", "$ARGS.positional[]|.+."),
        ("brainfuck", ",[..,[..,]++++++++++.,]"),
        ("lua", "for _,s in ipairs(arg)do print(s..s)end"),
        ("perl", "#!perl -l\nprint$_.$_ for@ARGV;say''"),
    ],
)
def test_arguments_on_code_golf(bench, language, code):
    interpreter(language)
    bench.cases("c", [(("a", "b"), "aa\nbb")], "venue='code.golf'")
    name = f"a.{EXTENSIONS[language]}"
    assert bench.check("c", code, file=name)["failure"] is None
    printed = run_on_site(read_link(bench("answer", f"solutions/c/{name}").stdout), language, bench.root / "ato")
    assert printed.replace("\0", "\n").split() == ["aa", "bb"]


@pytest.mark.parametrize(
    ("language", "code", "cause"),
    [
        ("lua", "x.y=io.read()", "attempt to index"),
        ("raku", "die 'no luck'", "no luck"),
        ("julia", "print(x)", "UndefVarError"),
        ("r", "cat(x)", "'x' not found"),
        ("rust", "fn main(){None::<u8>.unwrap();}", "unwrap"),
        ("rust", "fn main(){x}", "cannot find value"),
        ("haskell", "main=print x", "Variable not in scope"),
        ("java", "n->n*2", "Java is run only as a program"),
    ],
)
def test_an_error_is_named(tmp_path, language, code, cause):
    result = judged(tmp_path, language, code, DOUBLED)
    assert result["verdict"] == "error"
    assert cause in result["failure"]["reason"]


def test_a_function_in_a_language_of_programs_gets_advice(bench):
    interpreter("raku")
    bench.cases("c", DOUBLED)
    assert "needs a header and footer" in bench.check("c", "2* *", file="a.raku")["notes"][0]
    bench.write("solutions/c/solutions.toml", "['a.raku']\nheader='my &f='\nfooter=';say f(+get)'")
    assert bench.verdicts() == {"a.raku": "pass"}


@pytest.mark.parametrize("name", [language.name for language in RUNNABLE if language.name not in FROM_SOURCE])
def test_the_self_test_passes_in_the_sandbox(bench, name):
    interpreter(name)
    require(shutil.which("bwrap"), "bubblewrap")
    assert bench.json("languages", name, "--sandbox")["languages"][0]["verdict"] == "pass"


def test_a_whole_table_of_the_workspace_replaces_a_built_in_one(bench):
    bench.settings("[languages.haskell]\nextensions=['.hs']\ncommands=['bash']")
    bench.cases("c", DOUBLED)
    assert bench.check("c", "read n;echo $[n*2]", file="a.hs")["verdict"] == "pass"


def test_tio_is_not_offered_what_it_cannot_do(bench):
    interpreter("r")
    bench.cases("c", DOUBLED)
    assert "too old" in bench.refusal("answer", bench.write("solutions/c/a.r", "\\(n)n*2"), "--site", "tio")
    interpreter("zsh")
    bench.write("solutions/c/solutions.toml", "['a.zsh']\nflags=['-F']")
    assert "no flags" in bench.refusal("answer", bench.write("solutions/c/a.zsh", "<<<$[$1*2]"), "--site", "tio")


def test_only_named_or_common_languages_must_be_there(bench):
    bench.settings("[languages.lua]\ncommands=['no-such-lua']")
    bench("languages", "lua", "apl")
    bench("languages", "lua", "--no-skips", status=1)
    bench("languages", "apl", "--no-skips")
