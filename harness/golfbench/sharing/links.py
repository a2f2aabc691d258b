"""Permalinks of Try It Online and Attempt This Online, as their front ends read and write them."""

import base64
import json
import re
import zlib
from typing import Any, NamedTuple
from urllib.parse import unquote

import msgpack

from ..errors import InputError
from ..files import is_utf8

MAX_STATE = 4 << 20
TIO, ATO = "https://tio.run/##", "https://ato.pxeger.com/run?1="


class Snippet(NamedTuple):
    """What a link holds."""

    language: str
    header: bytes
    code: bytes
    footer: bytes
    input: bytes
    args: tuple[str, ...] = ()
    options: tuple[str, ...] = ()


def tio_link(snippet: Snippet) -> str:
    fields = [snippet.language.encode(), *snippet[1:5], *(arg.encode() for arg in snippet.args)]
    if any(not is_utf8(field) or b"\r" in field for field in fields):
        raise InputError("a TIO link holds only UTF-8 text without carriage returns")
    state = b"\xff".join(fields)
    if snippet.options:
        state += b"\xfeoptions" + b"".join(b"\xff" + option.encode() for option in snippet.options)
    return TIO + base64.b64encode(zlib.compress(state, 9, -15), b"@/").decode().rstrip("=")


def ato_link(snippet: Snippet) -> str:
    def encoded(field: bytes) -> list[str]:
        # A browser's text box would change a carriage return.
        is_text = is_utf8(field) and not re.search(rb"[\0\r]", field)
        return [field.decode(), "utf-8"] if is_text else [base64.b64encode(field).decode(), "base64"]

    options, args = (json.dumps(words) if words else "" for words in (snippet.options, snippet.args))
    header, code, footer, stdin = map(encoded, (snippet.header, snippet.code, snippet.footer, snippet.input))
    state = msgpack.packb([snippet.language, options, *header, *code, *footer, args, *stdin])
    return ATO + base64.urlsafe_b64encode(zlib.compress(state, 9, -15)).decode().rstrip("=")


def read_link(text: str) -> Snippet:
    """Read the TIO or ATO link in the text. It may have Markdown around it, as in a post."""
    if len(text) > 2 * MAX_STATE:
        raise InputError(f"the link is larger than the limit of {2 * MAX_STATE >> 20} MiB")
    if match := re.search(r"""tio\.run/?(?:nexus/?)?#([^#\s]*)#([^\s)>\]"'`.,]*)""", text, re.I):
        return _read_tio(match[1], unquote(match[2]))
    if match := re.search(r"""ato\.pxeger\.com/run/?\?(?:\S*?&)??(\d)=([^\s)>\]"'&#`.,]*)""", text, re.I):
        return _read_ato(match[1], _inflate(unquote(match[2])))
    raise InputError(f"this is no permalink: expected one that starts {TIO} or {ATO}")


def _decode(body: str) -> bytes:
    body = body.rstrip("=").translate(str.maketrans("@-_", "++/"))
    if stray := re.search(r"[^A-Za-z0-9+/]", body):
        raise InputError(f"the link is corrupt: character {stray.start() + 1} of its data is {stray[0]!r}")
    if len(body) % 4 == 1:
        raise InputError("the link is cut off")
    return base64.b64decode(body + "==")


def _inflate(body: str) -> bytes:
    inflater = zlib.decompressobj(-15)
    try:
        state = inflater.decompress(_decode(body), MAX_STATE + 1)
    except zlib.error as error:
        raise InputError(f"the link is corrupt: {str(error).rpartition(': ')[2]}") from None
    if len(state) > MAX_STATE:
        raise InputError(f"the link inflates past the limit of {MAX_STATE >> 20} MiB")
    if not inflater.eof:
        raise InputError("the link is cut off")
    if inflater.unused_data:
        raise InputError("the link is corrupt: there is more after the end of its data")
    return state


def _read_tio(language: str, body: str) -> Snippet:
    if "code=" in body:  # The oldest links name their fields, and do not compress them.
        named = dict(field.partition("=")[::2] for field in body.split("&"))
        header, code, footer, stdin = (_decode(named.get(key, "")) for key in ("header", "code", "footer", "input"))
        args = _words([_decode(arg) for arg in named.get("args", "").split("+") if arg])
        return Snippet(language, header, code, footer, stdin, args)
    prefix = language.encode() + b"\xff" if language else b""
    state = prefix + _inflate(body)
    main, *extras = state.partition(b"\xf5")[0].split(b"\xfe")
    fields = main.split(b"\xff")
    if len(fields) < 5:
        raise InputError(f"the link is corrupt: it has {len(fields)} fields, where TIO writes at least 5")
    if not all(map(is_utf8, fields)):
        raise InputError("the link is corrupt: its text is not UTF-8")
    options = _words([word for extra in extras for word in extra.split(b"\xff")[1:]])
    return Snippet(fields[0].decode().lower(), fields[1], fields[2], fields[3], fields[4], _words(fields[5:]), options)


def _words(fields: list[bytes]) -> tuple[str, ...]:
    return tuple(field.decode(errors="replace") for field in fields)


def _read_ato(schema: str, state: bytes) -> Snippet:
    def decoded(text: str, encoding: str) -> bytes:
        if encoding not in ("utf-8", "sbcs", "base64"):
            raise ValueError
        return _decode("".join(text.split())) if encoding == "base64" else text.encode()

    def listed(text: Any) -> tuple[str, ...]:
        try:
            return tuple(map(str, json.loads(text or "[]")))
        except (ValueError, TypeError, RecursionError):
            return (str(text),)

    if schema not in "01":
        raise InputError(f"the link has ATO's format {schema}, and golfbench knows 0 and 1")
    try:
        fields = msgpack.unpackb(state)
        if not isinstance(fields, list) or len(fields) not in ((9,) if schema == "0" else (11, 12)):
            raise ValueError
        if schema == "0":
            fields = [fields[0], "", *fields[1:7], "", *fields[7:]]
        header, code, footer, stdin = (decoded(*fields[at : at + 2]) for at in (2, 4, 6, 9))
        return Snippet(str(fields[0]), header, code, footer, stdin, listed(fields[8]), listed(fields[1]))
    except (ValueError, AttributeError, TypeError):
        raise InputError("the link is corrupt: it does not hold the fields that ATO writes") from None
