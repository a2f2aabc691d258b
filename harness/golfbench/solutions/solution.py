"""A golfed file, and how it asks to be called."""

import codecs
from dataclasses import dataclass
from pathlib import Path

from ..challenges.loaded import LoadedChallenge
from ..files import digest, is_utf8
from ..settings import Schema, Table
from .languages import Language
from .unpacking import unpack

MAX_BYTES = 1 << 20

# What solutions.toml may say about a file.
SCHEMA: Schema = {
    **dict.fromkeys(["idea", "language", "shape", "header", "footer", "entry"], str),
    "form": ("function", "program"),
    "input": ("stdin", "arguments"),
    "flags": list,
    "timeout": float,
    "cases": int,
}


@dataclass(frozen=True)
class Solution:
    name: str
    code: bytes
    challenge: LoadedChallenge
    language: Language
    form: str
    entry: str
    input: str
    path: Path | None = None
    """None for code that is no file, such as a git revision or a past record."""
    idea: str = ""
    shape: str | None = None
    header: str = ""
    footer: str = ""
    flags: tuple[str, ...] = ()
    timeout: float | None = None
    cases: int | None = None
    # These two show only when the function is called.
    curried: bool = False
    prints: bool = False

    @property
    def size(self) -> int:
        return len(self.code)

    @property
    def chars(self) -> int:
        return count_chars(self.code)

    def score(self, metric: str) -> int:
        return self.chars if metric == "chars" else self.size

    @property
    def source(self) -> bytes:
        """What runs: the code between its uncounted header and footer, joined as on TIO."""
        prelude = self.challenge.venue.preludes.get(self.language.name, "")
        code = self.code
        before = "".join(f"{part}\n" for part in (prelude, self.header) if part)
        if prelude and code.startswith(b"#!"):  # Perl reads flags from the first line only.
            shebang, _, code = code.partition(b"\n")
            before = f"{shebang.decode(errors='replace')}\n{before}"
        return before.encode() + code + (self.footer and f"\n{self.footer}").encode()

    @property
    def calling(self) -> Table:
        """The settings that, with the code, decide what runs."""
        values = {key: getattr(self, key) for key in ("form", "input", "entry", "shape", "header", "footer")}
        values |= {"language": self.language.name, "flags": self.flags}
        return {key: value for key, value in values.items() if value}

    @property
    def fingerprint(self) -> str:
        return digest(self.code, sorted(self.calling.items()))

    @property
    def is_printer(self) -> bool:
        """Whether its answer is what it prints."""
        return self.form == "program" or self.prints

    @property
    def packed(self) -> bool:
        return self.language.driver == "python" and unpack(self.code) is not None

    @property
    def style(self) -> str:
        """The form in words, with all that makes it other than standard."""
        form = "curried " * self.curried + "printing " * self.prints + self.form
        marks = [
            "arguments" * (self.form == "program" and self.input != self.challenge.venue.input),
            f"input as {self.shape}" * bool(self.shape),
            " ".join(self.flags),
            "header" * bool(self.header),
            "footer" * bool(self.footer),
            "packed" * self.packed,
        ]
        return ", ".join(filter(None, [form, *marks]))

    @property
    def waste(self) -> list[str]:
        """Bytes that an editor adds unasked. They count, and are only pointed out."""
        notes = []
        if self.code.startswith(codecs.BOM_UTF8):
            notes.append("a BOM at the start wastes 3 bytes")
        if (count := self.code.count(b"\r\n")) and not self.packed:
            notes.append(f"CRLF line ends waste {count} byte{'s' * (count > 1)}")
        if self.code.endswith(b"\n"):
            notes.append("a final newline wastes 1 byte")
        return notes


def count_chars(code: bytes) -> int:
    """Code points; a file that is not UTF-8 has one character in each byte."""
    return len(code.decode() if is_utf8(code) else code)
