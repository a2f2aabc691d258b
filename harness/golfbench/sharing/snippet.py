"""What a permalink holds, and the encodings that the sites have in common."""

import base64
import re
import zlib
from typing import NamedTuple

from ..errors import InputError

MAX_STATE = 4 << 20
# Markdown and prose around a link end it.
LINK_DATA = r"""[^\s)>\]"'`.,]*"""


class Snippet(NamedTuple):
    language: str  # The site's name for it.
    header: bytes
    code: bytes
    footer: bytes
    input: bytes
    args: tuple[str, ...] = ()
    options: tuple[str, ...] = ()
    counts: str = "bytes"  # What the site counts: also "characters", "nibbles", "bits", or the bytes of an "xxd" dump.
    runner: str = ""  # A script that ATO runs in place of its own.

    @property
    def size_on_site(self) -> int:
        text = self.code.decode(errors="replace")
        if self.counts == "xxd":
            last = re.search(r"([\da-f]+):(.*?)\s\s.*\Z", text[-200:], re.I)
            return int(last[1], 16) + len(re.findall(r"\S\S", last[2])) if last else 0
        per_byte = {"characters": 1, "nibbles": 2, "bits": 8}.get(self.counts)
        return -(-len(text) // per_byte) if per_byte else len(self.code)


def from_base64(body: str) -> bytes:
    body = body.rstrip("=").translate(str.maketrans("@-_", "++/"))
    if stray := re.search(r"[^A-Za-z0-9+/]", body):
        raise InputError(f"the link is corrupt: character {stray.start() + 1} of its data is {stray[0]!r}")
    if len(body) % 4 == 1:
        raise InputError("the link is cut off")
    return base64.b64decode(body + "==")


def inflated(body: str, window: int = -zlib.MAX_WBITS) -> bytes:
    """Whatever follows the end of the data is ignored, as the sites ignore it."""
    inflater = zlib.decompressobj(window)
    try:
        state = inflater.decompress(from_base64(body), MAX_STATE + 1)
    except zlib.error as error:
        raise InputError(f"the link is corrupt: {str(error).rpartition(': ')[2]}") from None
    if len(state) > MAX_STATE:
        raise InputError(f"the link inflates past the limit of {MAX_STATE >> 20} MiB")
    if not inflater.eof:
        raise InputError("the link is cut off")
    return state
