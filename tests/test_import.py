"""Every form of link, and what `import` keeps of it."""

import base64
import gzip
import json
import tomllib
import zlib
from urllib.parse import quote

import msgpack
import pytest

from bench import interpreter
from golfbench.sharing.links import Snippet, ato_link, tio_link

CODE = "Ḥ€S"


def encoded(text):
    return base64.b64encode(text.encode() if isinstance(text, str) else text).decode()


def deflated(state):
    return base64.b64encode(zlib.compress(state, 9, -15), b"@/").decode().rstrip("=")


def ato(language, encoding, code=CODE):
    fields = [language, "", "", "utf-8", code, encoding, "", "utf-8", "", "", "utf-8"]
    return base64.urlsafe_b64encode(zlib.compress(msgpack.packb(fields), 9, -15)).decode().rstrip("=")


WITHOUT_LANGUAGE = deflated(b"\xff" + CODE.encode() + b"\xff\xff")
VYXAL_3 = json.dumps({"format": 3, "header": "", "code": CODE, "footer": "", "flags": [], "inputs": [["a", ["1"]]]})


@pytest.mark.parametrize(
    ("link", "language", "size"),
    [
        (f"http://jelly.tryitonline.net/#code={encoded(CODE).rstrip('=')}&input=&args=MQ+Mg", "jelly", 3),
        (f"[Try it](https://tio.run/nexus/jelly#{WITHOUT_LANGUAGE} 'Jelly')", "jelly", 3),
        (f"https://tio.run/nexus/jelly#code={encoded(CODE)}", "jelly", 3),
        (f"https://TIO.run/#jelly#{quote(WITHOUT_LANGUAGE, safe='')}", "jelly", 3),
        (f"https://tio.run/nexus/gaia#{WITHOUT_LANGUAGE}", "gaia", 3),
        (f"https://tio.run/nexus/python3#{WITHOUT_LANGUAGE}", "python3", 7),
        (f"https://tio.run/nexus/perl#{WITHOUT_LANGUAGE}", "perl5", 7),
        (f"https://ato.pxeger.com/run?L=jelly&1={ato(None, 'sbcs')}", "jelly", 3),
        (f"https://ato.pxeger.com/run?1={ato('zsh', 'sbcs')}&amp;L=nekomata", "nekomata", 3),
        (f"https://vyxal.pythonanywhere.com/?v=2&c=1#{encoded(json.dumps(['', '', CODE, '', '']))}", "vyxal", 7),
        (f"(http://lyxal.pythonanywhere.com?flags=&code={quote(CODE)}&inputs=(1)&header=&footer=)", "vyxal", 7),
        (f"https://vyxal.github.io/latest.html#{encoded(gzip.compress(VYXAL_3.encode()))}", "vyxal3", 3),
        (f"https://Not-Thonnu.github.io/run#{encoded(f'header=&code={quote(CODE)}&flags=')}", "thunno2", 3),
    ],
    ids=range(13),
)
def test_every_form_of_link(bench, link, language, size):
    result = bench.json("import", link, "-o", "a")
    assert (result["language"], result["bytes"], result["site_bytes"]) == (language, size, size)
    assert bench.read("a") == CODE


def test_other_counts_of_the_sites(bench):
    dump = tio_link(Snippet("bubblegum", b"", b"00000000: 4142 43  ABC", b"", b""))
    assert bench.json("import", dump, "-o", "a")["bytes"] == 3
    result = bench.json("import", tio_link(Snippet("apl-dyalog", b"", "+/⍳".encode(), b"", b"")), "-o", "b")
    assert (result["bytes"], result["site_bytes"]) == (3, 5)
    assert "the site shows 5 bytes" in result["notes"][0]


def test_settings_are_kept_in_solutions(bench):
    interpreter("perl")
    bench.cases("c", [(("ab",), "<abab>")])
    bench.write("solutions/c/solutions.toml", "# Mine.\r\n[a.x]\r\nidea='repeat' # It stays.\r\nheader='old'\r\n")
    link = ato_link(Snippet("perl", b"", b"$_ x=2", b";$_=\"<$_>\"#'''\\\n\x01", b"", options=("-pl",)))
    bench("import", link, "-o", "solutions/c/a.x")
    text = bench.read("solutions/c/solutions.toml")
    assert "# Mine." in text
    assert "# It stays." in text
    footer = ";$_=\"<$_>\"#'''\\\n\x01"
    assert tomllib.loads(text) == {
        "a": {"x": {"idea": "repeat", "language": "perl", "flags": ["-pl"], "footer": footer}}
    }
    bench(
        "import", ato_link(Snippet("perl", b"", b"$_ x=2", b';$_="<$_>"', b"", options=("-pl",))), "-o", "solutions/c/b"
    )
    assert bench.verdicts("solutions/c/b") == {"b": "pass"}


def test_a_sites_own_flags_and_an_unknown_language_are_not_kept(bench):
    bench.cases("c", [((), 1)])
    bench("import", f"vyxal.pythonanywhere.com/#{encoded(json.dumps(['Aj', '', '1', '', '']))}", "-o", "solutions/c/a")
    said = bench("import", f"ato.pxeger.com/run?1={ato('nekomata', 'sbcs')}", "-o", "solutions/c/b").stdout
    assert "knows no language 'nekomata'" in said
    kept = tomllib.loads(bench.read("solutions/c/solutions.toml"))
    assert kept == {"version": 1, "a": {"language": "vyxal", "flags": ["j"]}, "b": {}}


def test_a_footer_of_tests_is_pointed_out(double):
    link = tio_link(Snippet("python3", b"f=\\", b"lambda n:n*2", b"print(f(50))", b""))
    double("import", link, "-o", "solutions/double/a.py")
    assert "its footer makes it a program" in double.json("check")["results"][0]["notes"][-1]


def test_damaged_settings_stop_the_import(bench):
    bench.write("solutions/c/solutions.toml", "[broken")
    link = tio_link(Snippet("ruby", b"", b"p 1", b"", b""))
    assert "solutions.toml" in bench.refusal("import", link, "-o", "solutions/c/a.rb")
    assert not (bench.root / "solutions/c/a.rb").exists()
