"""The rules of the sites where people golf. docs/venues.md gives the source of each."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple


class Venue(NamedTuple):
    name: str
    forms: tuple[str, ...] = ("function", "program")
    entry: str = "f"
    input: str = "stdin"
    metrics: tuple[str, ...] = ("bytes",)
    timeout: float | None = None
    output_kib: int | None = None
    trims_lines: bool = False
    """Output is text with each line trimmed, and blank output never passes."""
    text_only: bool = False
    """Source is UTF-8 without NUL."""
    imported: bool = False
    """The file is imported once, its entry gets every case in order, and results must be JSON."""
    banned_modules: tuple[str, ...] = ()
    unbuffered: bool = False
    preludes: Mapping[str, str] = MappingProxyType({})
    """By language: what the site's interpreter offers and ours lacks."""
    full_marks: int | None = None

    def points(self, size: int) -> int | None:
        return None if self.full_marks is None else max(1, self.full_marks - size)


VENUES = {
    venue.name: venue
    for venue in [
        Venue("se"),
        Venue(
            "code.golf",
            forms=("program",),
            input="arguments",
            metrics=("bytes", "chars"),
            timeout=5,
            output_kib=128,
            trims_lines=True,
            text_only=True,
            banned_modules=("zlib", "binascii"),
            unbuffered=True,
            preludes={
                "perl": 'use feature ":" . substr $^V, 1;',
                "javascript": "print=console.log;write=s=>process.stdout.write(`${s}`);"
                "arguments=process.argv.slice(2);",
            },
        ),
        Venue("neurips", forms=("function",), entry="p", timeout=120, imported=True, full_marks=2500),
    ]
}
