"""Permalinks of Attempt This Online, as its front end reads and writes them."""

import base64
import json
import re
import shlex
import zlib
from collections.abc import Sequence
from contextlib import suppress
from typing import Any
from urllib.parse import unquote

import msgpack

from ..errors import InputError
from ..files import is_utf8
from .snippet import LINK_DATA, Snippet, from_base64, inflated

ATO = "https://ato.pxeger.com/run?1="
PATTERN = rf"ato\.pxeger\.com/run/?\?(?P<query>{LINK_DATA})"

# ATO keeps a run's options, arguments and input in files, which its own runner then reads.
RUNNER_START = """\
# This runs the program on the input below, and then on more examples.
ln() { command ln -f "$@"; }
mkdir() { command mkdir -p "$@"; }
words() { for word; do printf '%s\\0' "$word"; done; }
run() { printf '%s\\n' "$(. /ATO/default_runner)"; }
example() { printf %s "$1" >/ATO/input; shift; words "$@" >/ATO/arguments; run; }
"""


def runner_for(options: Sequence[str], more_examples: Sequence[Sequence[str]]) -> str:
    """Each example is its standard input, and then its arguments."""
    lines = [f"{shlex.join(['words', *options])} >/ATO/options", "run"]
    return RUNNER_START + "\n".join(lines + [shlex.join(["example", *example]) for example in more_examples])


def ato_link(snippet: Snippet) -> str:
    def encoded(field: bytes, encoding: str = "utf-8") -> list[str]:
        # A browser's text box would change a carriage return.
        is_text = is_utf8(field) and not re.search(rb"[\0\r]", field)
        return [field.decode(), encoding] if is_text else [base64.b64encode(field).decode(), "base64"]

    options, args = (
        json.dumps(words, ensure_ascii=False) if words else "" for words in (snippet.options, snippet.args)
    )
    header, footer, stdin = map(encoded, (snippet.header, snippet.footer, snippet.input))
    code = encoded(snippet.code, "sbcs" if snippet.counts == "characters" else "utf-8")
    fields = [snippet.language, options, *header, *code, *footer, args, *stdin]
    if snippet.runner:
        fields[1], runner_encoding = encoded(snippet.runner.encode())
        fields.append(runner_encoding)
    return ATO + base64.urlsafe_b64encode(zlib.compress(msgpack.packb(fields), 9, -15)).decode().rstrip("=")


def read(link: re.Match[str]) -> Snippet:
    pairs = (field.removeprefix("amp;").partition("=")[::2] for field in link["query"].partition("#")[0].split("&"))
    query = {key: unquote(value) for key, value in pairs}
    schemas = sorted(filter(str.isdecimal, query))
    known = [schema for schema in schemas if schema in ("0", "1")]
    if not schemas:
        raise InputError("the link holds no code")
    if not known:
        raise InputError(f"the link has ATO's format {schemas[0][:20]}, and golfbench knows 0 and 1")
    state = inflated(query[known[-1]])
    try:
        snippet = _read_fields(known[-1], msgpack.unpackb(state))
    except (ValueError, AttributeError, TypeError):
        raise InputError("the link is corrupt: it does not hold the fields that ATO writes") from None
    if not (language := query.get("L") or query.get("l") or snippet.language):
        raise InputError("the link names no language")
    return snippet._replace(language=language)


def _read_fields(schema: str, fields: Any) -> Snippet:
    if not isinstance(fields, list) or len(fields) not in ((9,) if schema == "0" else (11, 12)):
        raise ValueError
    if schema == "0":
        fields = [fields[0], "", *fields[1:7], "", *fields[7:]]
    header, code, footer, stdin = (_decoded(*fields[at : at + 2]) for at in (2, 4, 6, 9))
    counts = "characters" if fields[5] == "sbcs" else "bytes"
    snippet = Snippet(str(fields[0] or ""), header, code, footer, stdin, _listed(fields[8]), counts=counts)
    if not any(fields[11:]):
        return snippet._replace(options=_listed(fields[1]))
    runner = _decoded(fields[1], fields[11]).decode(errors="replace")
    own_options = re.search(r"(?ms)^words (.*?) ?>/ATO/options$", runner)
    return snippet._replace(runner=runner, options=tuple(shlex.split(own_options[1])) if own_options else ())


def _decoded(text: str | None, encoding: str | None) -> bytes:
    if encoding not in ("utf-8", "sbcs", "base64", None):
        raise ValueError
    return from_base64("".join((text or "").split())) if encoding == "base64" else (text or "").encode()


def _listed(text: Any) -> tuple[str, ...]:
    with suppress(ValueError, TypeError, RecursionError):
        words = json.loads(text or "[]")
        if isinstance(words, list):
            return tuple(word if isinstance(word, str) else json.dumps(word) for word in words)
    return (str(text),)
