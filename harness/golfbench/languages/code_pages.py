"""Code pages: the tables by which a golfing language has one byte for each of its characters."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ..files import is_utf8

NAMES = ("", "jelly", "05ab1e", "vyxal", "husk", "charcoal", "apl", "latin-1")
MOST_NAMED = 6

# Charcoal writes a character outside its page as the byte FF and two or three more.
_ESCAPE = re.compile(rb"\xff([\x80-\xbf].|[\xc0-\xdf]..)", re.DOTALL)
_FIRST_ESCAPED = {2: 128, 3: 16512}


class CodePage(NamedTuple):
    title: str
    characters: str  # By byte.
    members: frozenset[str]  # With the aliases.
    has_escapes: bool = False
    is_read_as_saved: bool = False  # Its interpreters read the page's own bytes. The others are given UTF-8.

    def text(self, code: bytes) -> str:
        """The characters of a file that was saved either as UTF-8 or in this page."""
        if self._is_saved_as_utf8(code):
            return code.decode()
        pieces = _ESCAPE.split(code) if self.has_escapes else [code]
        return "".join(_unescaped(piece) if at % 2 else self._decoded(piece) for at, piece in enumerate(pieces))

    def outside(self, code: bytes) -> list[str]:
        """The characters that have no byte here, in the order in which they first appear."""
        return [char for char in dict.fromkeys(self.text(code)) if char not in self.members]

    def note_on(self, code: bytes) -> str:
        """Empty if the code fits the page."""
        from unicodedata import name

        outside = [char for char in self.outside(code) if not self.has_escapes or _escaped_size(char) > 1]
        if not outside:
            return ""
        char, line = outside[0], self.text(code).partition(outside[0])[0].count("\n") + 1
        shown = f"{char!r} (U+{ord(char):04X} {name(char, '').lower()}".rstrip()
        others = f", nor {', '.join(map(repr, outside[1:MOST_NAMED]))}" if outside[1:] else ""
        cost = "each such character takes 3 or 4 bytes" if self.has_escapes else "the file is counted as UTF-8"
        return f"the {self.title} code page has no {shown}, line {line}){others}, so {cost}"

    def size(self, code: bytes) -> int:
        """Code that does not fit the page counts as the UTF-8 that it is."""
        if not self._is_saved_as_utf8(code):
            return len(code)
        text = code.decode()
        if self.has_escapes:
            return sum(1 if char in self.members else _escaped_size(char) for char in text)
        return len(text) if self.members.issuperset(text) else len(code)

    def for_interpreter(self, code: bytes) -> bytes:
        if self.is_read_as_saved and not self.outside(code):
            return bytes(map(self.characters.index, self.text(code)))
        return self.text(code).encode(errors="replace")

    def _is_saved_as_utf8(self, code: bytes) -> bool:
        """The page's bytes are seldom valid UTF-8. Where they are ASCII, a control character gives them away."""
        if not code.isascii():
            return is_utf8(code)
        return self.members.issuperset(code.decode().replace("\r\n", "").replace("\n", ""))

    def _decoded(self, code: bytes) -> str:
        return "".join(self.characters[byte] for byte in code)


def _unescaped(escape: bytes) -> str:
    number = int.from_bytes(escape) % (1 << 7 * len(escape)) + _FIRST_ESCAPED[len(escape)]
    return chr(number) if number < 0x110000 else "\ufffd"


def _escaped_size(char: str) -> int:
    if ord(char) < 256:  # Charcoal's own count lets these pass.
        return 1
    return 3 if ord(char) < _FIRST_ESCAPED[3] else 4


@cache
def code_page(name: str) -> CodePage:
    if name == "latin-1":
        characters = "".join(map(chr, range(256)))
        return CodePage("Latin-1", characters, frozenset(characters), is_read_as_saved=True)
    table = tomllib.loads(Path(__file__).with_name("code_pages.toml").read_text("utf-8"))[name]
    characters = "".join(table["rows"])
    members = frozenset(characters + table.get("aliases", ""))
    return CodePage(table["title"], characters, members, table.get("has_escapes", False))


def as_utf8(code: bytes, page_name: str) -> bytes:
    """The code as a person reads it."""
    return code_page(page_name).text(code).encode(errors="replace") if page_name else code
