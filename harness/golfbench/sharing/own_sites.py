"""Permalinks of the sites that Vyxal and Thunno 2 have of their own."""

import json
import re
from urllib.parse import parse_qsl, unquote

from ..errors import InputError
from ..languages.code_pages import code_page
from .snippet import LINK_DATA, Snippet, from_base64, inflated

# A closing bracket is Markdown's, unless another field follows.
_QUERY = r"""(?:[^\s>\]"]*&\w+=)?[^\s)>\]"]*"""
VYXAL_PATTERN = (
    r"(?:[lv]yxal\.pythonanywhere\.com|vyxapedia\.hyper-neutrino\.xyz/tio|(?P<third>vyxal\.github\.io)(?!/Lumi))"
    rf"(?:[^\s#]{{0,80}}#(?P<data>{LINK_DATA})|/?\?(?P<query>(?:code|flags|header|inputs)={_QUERY}))"
)
THUNNO_PATTERN = rf"not-thonnu\.github\.io/(?:run|interpreter)/?(?:#(?P<data>{LINK_DATA})|\?(?P<query>{_QUERY}))"
_GZIP_WINDOW = 31

# These flags make the site run a list of tests, wait longer, explain the code or count it otherwise.
_FLAGS_OF_THE_SITE = {"vyxal": "A~5bBT=", "thunno2": "VCe"}


def read_vyxal(link: re.Match[str]) -> Snippet:
    if link["query"]:  # Version 1.
        named = dict(parse_qsl(link["query"].replace("&amp;", "&")))
        texts = [named.get(key, "").replace("\r", "") for key in ("flags", "header", "code", "footer", "inputs")]
    else:
        try:
            texts = _vyxal_texts(unquote(link["data"]))
        except (ValueError, LookupError, TypeError, RecursionError):
            raise InputError("the link is corrupt or cut off: it does not hold the fields that Vyxal writes") from None
    if link["third"]:  # Its code page has changed from release to release.
        return _snippet("vyxal3", texts, fits=True)
    snippet = _snippet("vyxal", texts, code_page("vyxal").members.issuperset(texts[2]))
    is_bitstring = "!" in texts[0] and set(texts[2]) <= {"0", "1"}
    return snippet._replace(counts="bits") if is_bitstring else snippet


def _vyxal_texts(data: str) -> list[str]:
    """A JSON list. Later releases of version 3 have an object, which they escape or compress."""
    state = inflated(data, _GZIP_WINDOW) if data.startswith("H4sI") else from_base64(data)
    fields = json.loads(unquote(state) if state.startswith(b"%") else state)
    if isinstance(fields, dict):
        inputs = fields["inputs"]
        if inputs and isinstance(inputs[0], list):  # Named groups, of which the first is taken.
            inputs = inputs[0][1]
        text = inputs if isinstance(inputs, str) else "\n".join(inputs)
        fields = ["".join(fields["flags"]), fields["header"], fields["code"], fields["footer"], text]
    if not isinstance(fields, list) or [*map(type, fields[:5])] != [str] * 5:
        raise ValueError
    return fields[:5]


def read_thunno(link: re.Match[str]) -> Snippet:
    query = link["query"] or from_base64(unquote(link["data"])).decode(errors="replace")
    named = {key: unquote(value) for key, value in (field.partition("=")[::2] for field in query.split("&"))}
    if "code" not in named:
        raise InputError("the link holds no code")
    texts = [named.get(key, "") for key in ("flags", "header", "code", "footer", "input")]
    return _snippet("thunno2", texts, code_page("jelly").members.issuperset(texts[2]))


def _snippet(language: str, texts: list[str], fits: bool) -> Snippet:
    flags, *parts = texts
    header, code, footer, stdin = (text.encode(errors="replace") for text in parts)
    options = (flags,) if flags else ()
    return Snippet(language, header, code, footer, stdin, (), options, "characters" if fits else "bytes")


def flags_for_one_run(snippet: Snippet) -> tuple[str, ...]:
    left_out = str.maketrans("", "", _FLAGS_OF_THE_SITE.get(snippet.language, ""))
    return tuple(filter(None, (flag.translate(left_out) for flag in snippet.options)))
