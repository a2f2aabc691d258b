"""Finding a permalink in a text, and reading it."""

import re

from ..errors import InputError
from . import ato, own_sites, tio
from .ato import ATO, ato_link
from .snippet import MAX_STATE, Snippet
from .tio import TIO, tio_link

__all__ = ["ATO", "TIO", "Snippet", "ato_link", "read_link", "tio_link"]

_READERS = {
    tio.PATTERN: tio.read,
    ato.PATTERN: ato.read,
    own_sites.VYXAL_PATTERN: own_sites.read_vyxal,
    own_sites.THUNNO_PATTERN: own_sites.read_thunno,
}


def read_link(text: str) -> Snippet:
    """Read the first permalink in the text. It may have a whole post around it."""
    if len(text) > 2 * MAX_STATE:
        raise InputError(f"the link is larger than the limit of {2 * MAX_STATE >> 20} MiB")
    found = [(link, read) for pattern, read in _READERS.items() if (link := re.search(pattern, text, re.IGNORECASE))]
    if not found:
        raise InputError(f"this is no permalink: expected one that starts {TIO} or {ATO}, or one of Vyxal or Thunno 2")
    link, read = min(found, key=lambda pair: pair[0].start())
    return read(link)
