import base64
import re
import subprocess
import sys
import zlib

import msgpack
import pytest

from bench import interpreter
from golfbench import InputError
from golfbench.packing.libraries import libdeflate_stream
from golfbench.packing.wrappers import Framing, wrapped
from golfbench.sharing.links import ATO, TIO, Snippet, ato_link, read_link, tio_link
from sites import run_on_site

REAL_TIO = (
    TIO + "DcoxDoAgDADAGV7RxaSNSw2bSR/jINoECwEcfD0yXnLl63e2MEaSpK1jPew6cWMm8u19hH3MFRTUIO3eaQTUJYgwTbk5VlFfqlrHCRrjBw"
)
REAL_ATO = ATO + "m70iLzU7PzexJHHBgqWlJWm6FksMFYy0lxQnJRdDBWASAA"


def deflated(state):
    return base64.urlsafe_b64encode(zlib.compress(state, 9, -15)).decode().rstrip("=")


def test_real_links(bench):
    assert bench.json("import", f"[Try it online!]({REAL_TIO})", "-o", "a")["language"] == "python3"
    assert bench.read("a").startswith("l=list(range(100))")
    assert "nekomata" in bench("import", REAL_ATO, "-o", "b").stdout
    assert bench.read("b") == "1 2+"
    assert "--force" in bench.refusal("import", REAL_ATO, "-o", "a")


def test_links_round_trip():
    snippet = Snippet("perl5", b"h", "é\n`".encode() * 40, b"f", b"1\n", ("a", ""), ("-p",))
    assert read_link(tio_link(snippet)) == snippet
    binary = snippet._replace(code=bytes(range(256)))
    assert read_link(ato_link(binary)) == binary
    with pytest.raises(InputError, match="only UTF-8"):
        tio_link(binary)


def test_older_links():
    state = msgpack.packb(["zsh", "h", "utf-8", "AP8=", "base64", "", "utf-8", "i", "utf-8"])
    assert read_link(ATO.replace("1=", "0=") + deflated(state)) == Snippet("zsh", b"h", b"\0\xff", b"", b"i")
    assert read_link("https://tio.run/#ruby#" + deflated(b"\xffp 1\xff\xff\xf5debug")).code == b"p 1"


@pytest.mark.parametrize(
    ("link", "message"),
    [
        (REAL_TIO[:-20], "cut off"),
        (REAL_ATO[:-9], "cut off"),
        (TIO + "////////", "corrupt"),
        (TIO + "ab!c", "character 3"),
        (TIO + deflated(b"python3\xffx"), "2 fields"),
        (ATO + deflated(msgpack.packb([1] * 11)), "corrupt"),
        (ATO + deflated(b"\x91" * 9999), "corrupt"),
        (TIO + deflated(bytes(50 << 20)), "inflates past the limit of 4 MiB"),
        ("https://example.org/", "no permalink"),
    ],
    ids=lambda value: value[-20:],
)
def test_bad_links_are_refused(bench, link, message):
    assert message in bench.refusal("import", link, "-o", "a")
    assert not (bench.root / "a").exists()


@pytest.mark.parametrize(
    ("language", "file", "code"),
    [
        ("python", "a.py", "lambda a,b:a*b"),
        ("python", "a.py", "from os import*\nf=lambda a:a\nlambda a,b:f(a)*b#end"),
        ("python", "a.py", "def g(a,b):print(a*b)"),
        ("python", "a.py", "lambda a:lambda b:a*b"),
        ("python", "a.py", "int.__mul__"),
        ("python", "a.py", "from re import*\nargs=1;lambda a,b:a*b*args"),
        ("python", "a.py", "(lambda a,b:a*b)"),
        ("python", "a.py", "lambda a,b:f(a,b)\nfrom operator import mul as f"),
        ("python", "a.py", "k=1\nlambda a,b:f(a)*b\nf=lambda a:a*k"),
        ("javascript", "a.js", "(a,b)=>f(a)*b\nf=a=>a"),
        ("ruby", "a.rb", "->a,b{F[a]*b}\nF=->a{a}"),
        ("javascript", "a.js", "g=a=>a,(a,b)=>g(a)*b"),
        ("python", "a.py", wrapped(Framing(b"", "eval", b""), libdeflate_stream(b"lambda a,b:a*b" + b" " * 99, 9))),
        ("python", "a.py", "print(int(input())*int(input()))"),
        ("python2", "a.py2", "k=1\nlambda a,b:int(`a*b*k`)"),
        ("javascript", "a.js", "a=>b=>a*b"),
        ("javascript", "a.js", "k=1;(a,b)=>a*b*k"),
        ("javascript", "a.js", "g=(a,b)=>a&&b+g(a-1,b)"),
        ("ruby", "a.rb", "->a,b{a*b}"),
        ("ruby", "a.rb", "k=1;->a{->b{a*b*k}}"),
        ("ruby", "a.rb", "def m(a,b)a*b end"),
    ],
)
def test_the_link_in_an_answer_runs_the_examples(bench, language, file, code):
    command = sys.executable if language == "python" else interpreter(language)
    bench.cases("c", [((3, 4), 12), ((5, 6), 30)])
    path = bench.write(f"solutions/c/{file}", code)
    snippet = read_link(bench("answer", path).stdout)
    assert snippet.code == path.read_bytes()
    whole = bench.write("joined", b"\n".join(filter(None, [snippet.header, snippet.code, snippet.footer])))
    run = subprocess.run([command, whole], input=snippet.input, capture_output=True)
    assert (run.stdout, run.stderr) == (b"12\n" if b"input()" in snippet.code else b"12\n30\n", b"")


def test_the_heading_strikes_out_the_verified_history(double):
    for code in "lambda number:number*2", "lambda n: n * 2":
        double.write("solutions/double/a.py", code)
        double("score")
    double.write("solutions/double/a.py", "lambda n:2*n#```")
    assert double("answer", "solutions/double/a.py").stdout.startswith("# Python 3, <s>22</s> 16 bytes\n\n````python\n")
    double.write("solutions/double/a.py", "lambda n:n*2#\x01")
    post = double("answer", "solutions/double/a.py").stdout
    assert post.startswith("# Python 3, <s>22</s> <s>15</s> 14 bytes")
    assert bytes.fromhex(re.search(r"00000000: (.{39})", post)[1]) == b"lambda n:n*2#\x01"


def test_a_failing_file_gets_no_post(double):
    assert not double("answer", double.write("solutions/double/a.py", "lambda n:n"), status=1).stdout


def test_tio_is_not_offered_code_that_it_cannot_run(double):
    path = double.write("solutions/double/a.py", "lambda n:n*2+(0).bit_count()")
    assert "TIO has only Python 3.7 and 3.8" in double.refusal("answer", path, "--site", "tio")


@pytest.mark.parametrize(
    ("language", "file", "code", "case", "printed"),
    [
        ("c", "a.c", 'main(n){scanf("%d",&n);printf("%.f",sqrt(n));}', ((49,), 7), "7"),
        ("javascript", "a.js", "n=>2n**BigInt(n)", ((70,), 2**70), f"{2**70}n"),
        ("javascript", "a.js", "a=>new Set(a)", (([1, 1, 2],), {1, 2}), "Set(2) { 1, 2 }"),
        ("python2", "a.py2", "lambda s,d:len(s+d[s[:2]])", (("é'\\", {"é": "€"}), 7), "7"),
    ],
)
def test_a_link_gives_the_values_that_the_judge_gives(bench, language, file, code, case, printed):
    bench.cases("c", [case])
    interpreter(language)
    snippet = read_link(bench("answer", bench.write(f"solutions/c/{file}", code)).stdout)
    assert run_on_site(snippet, language, bench.root / "ato").strip() == printed
