import zlib

import pytest

from bench import interpreter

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


def test_code_golf_keeps_separate_records(bench):
    bench.cases("c", [((), "ééé")], "venue='code.golf'")
    bench.write("solutions/c/wide.py", "print('ééé')")
    bench.write("solutions/c/bytes.py", "print('é'*3) ")
    bench("score")
    summary = bench.read("scoreboard.md").partition("## c")[0].splitlines()
    assert any("14 bytes" in line and "bytes.py" in line for line in summary)
    assert any("12 chars" in line and "wide.py" in line for line in summary)


@pytest.mark.parametrize(
    ("code", "verdict"),
    [
        ("p=lambda g:[*zip(*g)]", "pass"),
        ("p=lambda g:[[x>0for x in r]for r in zip(*g)]", "pass"),
        ("p=lambda g:[[x/1for x in r]for r in zip(*g)]", "pass"),
        ("exec('p=lambda g:[*zip(*g)]')", "pass"),
        (PACKED % ascii(zlib.compress(b"p=lambda g:[*zip(*g)]", 9, -15).decode("L1")).encode(), "pass"),
        ("p=lambda g:[[x+0j for x in r]for r in zip(*g)]", "error"),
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
    bench.write("solutions/b/a.py", "i=iter(range(9999));p=lambda g:next(i)" + " " * 3000)
    bench("score")
    assert "Total: 2,463 points; 2 of 3 tasks solved, in 3,076 bytes." in bench.read("scoreboard.md")
