import random
import zlib

import pytest

from bench import interpreter, table_rows

PACKED = b'#coding:L1\nimport zlib\nexec(zlib.decompress(bytes(%b,"L1"),-9))'


@pytest.mark.parametrize(
    ("code", "verdict"),
    [
        ("import sys\nfor a in sys.argv[1:]:print(a,' \\t')\nprint()", "pass"),
        ("import sys,os;print(*sys.argv[1:],sep='\\n');os._exit(0)", "pass"),
        ("import sys;print();print(*sys.argv[1:],sep='\\n')", "wrong"),
        ("print(input())", "error"),
        ("import sys,zlib;print(*sys.argv[1:],sep='\\n')", "error"),
        ("import sys,base64;print(*sys.argv[1:],sep='\\n')", "error"),
        ("import sys;print(*sys.argv[1:],sep='\\n');print(' '*2**17)", "limit"),
        (b"#coding:L1\nimport sys;print(*sys.argv[1:],sep='\\n')#\xff", "error"),
        ("lambda*a:'\\n'.join(a)", "wrong"),
        ("#coding:utf8\nimport sys;print(*sys.argv[1:],sep='\\n')", "error"),
        ("#coding:utf-8\nimport sys;print(*sys.argv[1:],sep='\\n')", "pass"),
        ("import sys;print(*sys.argv[1:],sep='\\x0b\\f\\r\\n')", "pass"),
        ("import sys;print(*sys.argv[1:],sep='\\xa0\\n')", "wrong"),
        ("import sys;print(*sys.argv[1:],sep='\\n',end=' '*(2**17-6))", "pass"),
        ("import sys;print(*sys.argv[1:],sep='\\n',end=' '*(2**17-5))", "limit"),
        pytest.param("import sys;print(*sys.argv[1:],sep='\\n')".ljust(2**17 - 1), "pass", id="longest"),
        pytest.param("import sys;print(*sys.argv[1:],sep='\\n')".ljust(2**17), "error", id="too long"),
    ],
)
def test_code_golf(bench, code, verdict):
    bench.cases("c", [((f"a{n}", "b c"), f"a{n}\nb c") for n in range(9)], "venue='code.golf'")
    assert bench.check("c", code)["verdict"] == verdict


def test_code_golf_has_five_seconds_and_its_interpreters_habits(bench):
    interpreter("javascript")
    interpreter("perl")
    bench.cases("c", [(("a", "b"), "a\nb")], "venue='code.golf'")
    bench.write("solutions/c/a.js", "for(a of arguments)print(a)")
    bench.write("solutions/c/a.pl", "say for@ARGV")
    bench.write("solutions/c/slow.py", "import time;time.sleep(6);print('a\\nb')")
    bench.write("solutions/c/b.pl", "#!perl -l\nprint for@ARGV")
    assert bench.verdicts() == {"b.pl": "pass", "a.js": "pass", "a.pl": "pass", "slow.py": "timeout"}


@pytest.mark.parametrize(
    ("language", "file", "code", "printed"),
    [
        ("python", "a.py", "import sys;print(*sys.argv)", "- -x b"),
        ("python", "a.py", "import os,sys;print(sys.argv[0],__file__,repr(open(0).read()))", "- <stdin> ''"),
        ("ruby", "a.rb", "puts [$0,*$*]*' '", "- -x b"),
        ("perl", "a.pl", 'say"$0 @ARGV"', "-e -x b"),
        ("bash", "a.sh", "echo $# $@ ${BASH_SOURCE-none}", "2 -x b none"),
        ("c", "a.c", 'main(int c,char**v){printf("%s %s",*v,v[1]);*(int*)0=0;}', "- -x"),
        ("javascript", "a.js", "print([1,2],3n)", "1,2 3"),
        ("javascript", "a.js", "console.log('%d',[[]],{},-0,null)", "%d  [object Object] 0 null"),
        ("javascript", "a.js", "write(1,2);write(3);print();printErr(4);write(arguments)", "1 23\n-x,b"),
        ("javascript", "a.js", "print(typeof require,typeof process,typeof btoa)", "undefined undefined undefined"),
        ("javascript", "a.js", "var a=1;print(this.a);quit();print(2)", "1"),
    ],
)
@pytest.mark.parametrize("flags", [[], ["--strict"]])
def test_code_golf_starts_a_program_as_the_site_does(bench, language, file, code, printed, flags):
    interpreter(language)
    bench.cases("c", [(("-x", "b"), printed)], "venue='code.golf', compare=text")
    assert bench.check("c", code, *flags, file=file)["failure"] is None


def test_code_golfs_javascript_cannot_end_in_an_error(bench):
    interpreter("javascript")
    bench.cases("c", [((), "1")], "venue='code.golf'")
    result = bench.check("c", "print(1);x", file="a.js")
    assert (result["verdict"], result["failure"]["reason"]) == ("error", "ReferenceError: x is not defined")


def test_a_code_golf_file_may_still_ask_for_standard_input(bench):
    interpreter("javascript")
    bench.cases("c", [(("a",), "a")], "venue='code.golf'")
    bench.write("solutions/c/a.py", "print(input())")
    bench.write("solutions/c/a.js", "print(require('fs').readFileSync(0))")
    bench.write("solutions/c/solutions.toml", '["a.py"]\ninput="stdin"\n["a.js"]\ninput="stdin"')
    assert bench.verdicts() == {"a.py": "pass", "a.js": "pass"}


def test_shorten_aims_at_either_score(bench):
    words = "the quick brown fox jumps over a lazy dog while five boxing wizards vex Jim, by pluck and zest; 1234567890"
    bench.cases("c", [((), words)], "venue='code.golf'")
    bench.write("solutions/c/a.py", f"text = {words!r}\nprint(text)")
    assert "chars after" in bench("shorten", "solutions/c/a.py", "-o", "solutions/c/bytes.py", "--budget", 3).stdout
    bench("shorten", "solutions/c/a.py", "-o", "solutions/c/chars.py", "--budget", 3, "--chars")
    bench("shorten", "solutions/c/chars.py", "-o", "solutions/c/more.py", "--budget", 3, "--chars")
    first, fewest_bytes, fewest_chars, again = bench.json("check", status=0)["results"]
    assert fewest_chars["chars"] < fewest_bytes["chars"] == fewest_bytes["bytes"] < first["bytes"]
    assert fewest_bytes["bytes"] < fewest_chars["bytes"]
    assert again["chars"] <= fewest_chars["chars"]


def test_code_golf_keeps_separate_records(bench):
    bench.cases("c", [((), "ééé")], "venue='code.golf'")
    bench.write("solutions/c/wide.py", "print('ééé')")
    bench.write("solutions/c/bytes.py", "print('é'*3) ")
    bench("score")
    _, overview, header, *rows = table_rows(bench.read("scoreboard.md"))
    assert overview == ["[c]", "python 14 (12 chars)"]
    ranks = {row[header.index("file")]: (row[0], row[header.index("rank by chars")]) for row in rows}
    assert ranks == {"bytes.py": ("1", "2"), "wide.py": ("2", "1")}


@pytest.mark.parametrize(
    ("code", "verdict"),
    [
        ("p=lambda g:[*zip(*g)]", "pass"),
        ("p=lambda g:[[x>0for x in r]for r in zip(*g)]", "pass"),
        ("p=lambda g:[[x/1for x in r]for r in zip(*g)]", "pass"),
        ("exec('p=lambda g:[*zip(*g)]')", "pass"),
        (PACKED % ascii(zlib.compress(b"p=lambda g:[*zip(*g)]", 9, -15).decode("L1")).encode(), "pass"),
        ("p=lambda g:[[x+0j for x in r]for r in zip(*g)]", "error"),
        ("p=lambda g:[[x or-0.for x in r]for r in zip(*g)]", "error"),
        ("import numpy\np=lambda g:[[*r]for r in numpy.array(g).T/1]", "pass"),
        ("import numpy\np=lambda g:[[*r]for r in-(0-numpy.array(g).T/1)]", "error"),
        ("import numpy\np=lambda g:[[*r]for r in numpy.array(g).T]", "error"),
        ("import numpy\np=lambda g:[[*r]for r in numpy.array(g).T>0]", "error"),
        ("import numpy\np=lambda g:numpy.array(g).T", "error"),
        ("import numpy\np=lambda g:numpy.array(g).T.tolist()", "pass"),
        ("p=lambda g:zip(*g)", "error"),
        ("f=lambda g:[*zip(*g)]", "error"),
        ("lambda g:[*zip(*g)]", "error"),
        ("p=lambda g:print([*map(list,zip(*g))])", "wrong"),
    ],
)
def test_neurips(bench, code, verdict):
    bench.cases("c", [(([[0, 1]],), [[0], [1]]), (([[1], [1]],), [[1, 1]])], "venue='neurips'")
    assert bench.check("c", code)["verdict"] == verdict


def test_neurips_loads_once_and_totals_points(bench):
    bench.settings("venue = 'neurips'")
    for name in "abc":
        bench.cases(name, [((0,), n) for n in range(1200)])
    bench.write("solutions/a/a.py", "i=iter(range(9999));p=lambda g:next(i)")
    noise = bytes(random.Random(0).choices(range(14, 256), k=2988))  # It does not pack.
    bench.write("solutions/b/a.py", b"#coding:L1\ni=iter(range(9999));p=lambda g:next(i)#" + noise)
    bench("score")
    assert "Total: 2,463 points; 2 of 3 tasks solved, in 3,076 bytes." in bench.read("scoreboard.md")
