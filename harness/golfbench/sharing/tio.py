"""Permalinks of Try It Online, as its front end reads and writes them."""

import base64
import re
import tomllib
import zlib
from pathlib import Path
from urllib.parse import unquote

from ..errors import InputError
from ..files import is_utf8
from .snippet import LINK_DATA, Snippet, from_base64, inflated

TIO = "https://tio.run/##"
PATTERN = (
    r"(?:tio\.run\.?/?(?:\?[^#\s]{0,200})?(?:nexus/?#?|#)(?P<language>[^#\s]*)|(?<![\w-])(?P<host>[\w-]{1,40}+)\.tryitonline\.net/?)"
    rf"(?:#|%23)(?P<data>{LINK_DATA})"
)
_RENAMED = {"perl": "perl5", "implicit": "simplestack", "wolframlanguage": "mathematica", "java-openjdk9": "java-jdk"}


def tio_link(snippet: Snippet, options_field: str = "options") -> str:
    """A compiler's options go in the field `cflags`."""
    fields = [snippet.language.encode(), *snippet[1:5], *(arg.encode() for arg in snippet.args)]
    if any(not is_utf8(field) or b"\r" in field for field in fields):
        raise InputError("a TIO link holds only UTF-8 text without carriage returns")
    state = b"\xff".join(fields)
    if snippet.options:
        state += b"\xfe" + b"\xff".join(word.encode() for word in (options_field, *snippet.options))
    return TIO + base64.b64encode(zlib.compress(state, 9, -15), b"@/").decode().rstrip("=")


def read(link: re.Match[str]) -> Snippet:
    language, data = (link["language"] or link["host"] or "").lower(), unquote(link["data"])
    has_named_fields = re.search(r"(^|&)(header|code|footer|input|args|debug)=", data)
    snippet = _read_named(language, data) if has_named_fields else _read_deflated(language, data)
    if snippet.language == "perl":  # Its flags were given as arguments then.
        snippet = snippet._replace(args=(), options=snippet.args)
    language = _RENAMED.get(snippet.language, snippet.language)
    ways = tomllib.loads(Path(__file__).with_name("tio_counts.toml").read_text("utf-8"))
    counts = next((way for way, names in ways.items() if language in names.split()), "bytes")
    return snippet._replace(language=language, counts=counts)


def _read_named(language: str, data: str) -> Snippet:
    """The oldest links name their fields, and do not compress them."""
    named = dict(field.partition("=")[::2] for field in data.split("&"))
    header, code, footer, stdin = (from_base64(named.get(key, "")) for key in ("header", "code", "footer", "input"))
    args = [*map(from_base64, named["args"].split("+"))] if "args" in named else []
    return Snippet(language, header, code, footer, stdin, _words(args))


def _read_deflated(language: str, data: str) -> Snippet:
    prefix = language.encode() + b"\xff" if language else b""
    main, *extras = (prefix + inflated(data)).partition(b"\xf5")[0].split(b"\xfe")
    fields = main.split(b"\xff")
    if len(fields) < 5:
        raise InputError(f"the link is corrupt: it has {len(fields)} fields, where TIO writes at least 5")
    if not all(map(is_utf8, fields)):
        raise InputError("the link is corrupt: its text is not UTF-8")
    options = _words([word for extra in extras for word in extra.split(b"\xff")[1:]])
    return Snippet(fields[0].decode().lower(), fields[1], fields[2], fields[3], fields[4], _words(fields[5:]), options)


def _words(fields: list[bytes]) -> tuple[str, ...]:
    return tuple(field.decode(errors="replace") for field in fields)
