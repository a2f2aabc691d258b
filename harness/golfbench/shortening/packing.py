"""Self-extracting forms of Python source."""

import ast
import re
import zlib
from collections.abc import Iterator
from itertools import product

import deflate
import zopfli.zlib

from ..languages.syntax import parse
from .literals import QUOTES, escaped

ITERATIONS = (1, 2, 4, 15, 60, 300)


def framings(source: bytes, entry: str) -> Iterator[tuple[bytes, str, bytes]]:
    """Each way to pack the source: the modules imported outside the packing, `exec` or `eval`, and the code to pack."""
    splits = [(b"", source)]
    if lead := re.match(rb"import ([\w,]+)[;\n]", source):
        splits.append((b"," + lead[1], source[lead.end() :]))
    for modules, inner in splits:
        match (parse(inner) or ast.Module([], [])).body:
            case [ast.Expr(ast.Lambda())]:
                yield modules, "eval", inner
            case [*_, ast.Expr(ast.Lambda()) as last]:  # `exec` would drop the function, so it needs a name.
                lines = inner.splitlines(keepends=True)
                at = sum(map(len, lines[: last.lineno - 1])) + last.col_offset
                yield modules, "exec", inner[:at] + f"{entry}=".encode() + inner[at:]
            case _:
                yield modules, "exec", inner


def zopfli_stream(data: bytes, iterations: int) -> bytes:
    # Zopfli offers no raw DEFLATE, so cut off zlib's header and checksum.
    return bytes(zopfli.zlib.compress(data, numiterations=iterations, blocksplitting=len(data) > 2000)[2:-4])


def libdeflate_stream(data: bytes, level: int) -> bytes:
    return bytes(deflate.deflate_compress(data, level))


def streams(data: bytes) -> set[bytes]:
    """Raw DEFLATE from every compressor. The shortest stream may need the most escapes, so all are kept."""
    found = {libdeflate_stream(data, level) for level in range(1, 13)}
    found |= {zopfli_stream(data, iterations) for iterations in ITERATIONS[: 6 if len(data) < 4000 else 4]}
    for level, strategy in product((4, 6, 9), (zlib.Z_DEFAULT_STRATEGY, zlib.Z_FILTERED, zlib.Z_FIXED)):
        compressor = zlib.compressobj(level, wbits=-15, memLevel=9, strategy=strategy)
        found.add(compressor.compress(data) + compressor.flush())
    return found


def quoted(stream: bytes) -> bytes:
    text = stream.decode("latin-1")
    return min((quote + escaped(text, quote) + quote for quote in QUOTES), key=len).encode("latin-1")


def wrapped(modules: bytes, runner: str, stream: bytes) -> bytes:
    try:
        zlib.decompress(stream, -9)
        window = -9
    except zlib.error:
        window = -15
    template = b'#coding:L1\nimport zlib%b\n%b(zlib.decompress(bytes(%b,"L1"),%d))'
    return template % (modules, runner.encode(), quoted(stream), window)


def two_in_one(source: bytes, entry: str) -> bytes | None:
    """Two ASCII characters in each UTF-16 one: more bytes, but about half the characters."""
    _, runner, inner = next(framings(source, entry))
    if not inner.isascii():
        return None
    if len(inner) % 2:
        inner += b" "
    text = inner.decode("utf-16-le")
    return f'{runner}(bytes("{text}","u16")[2:])'.encode()
