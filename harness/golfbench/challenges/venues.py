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
    trims_lines: bool = False  # Whitespace at the end of each printed line is ignored.
    refuses_blank_output: bool = False
    text_only: bool = False  # Source must be UTF-8 without NUL, and no code page counts.
    source_kib: int | None = None  # Source must be smaller.
    requires_entry: bool = False  # The file is imported as a module, and its function must have the entry's name.
    one_process_for_all_cases: bool = (
        False  # One process gets all the cases in order, so a function may keep state between them.
    )
    scores_on_stored_cases: bool = False  # It has no hidden cases, so whatever passes these is right.
    json_answers: bool = False  # A function must return what JSON can hold: a generator is no answer.
    standard_convention_only: bool = False  # A function may neither be curried nor print its answer.
    often_flexible: bool = False  # So a failure on a strict challenge says which choices would have passed.
    allows_libraries: bool = False  # A solution may import what does not ship with its language.
    banned_modules: tuple[str, ...] = ()
    unbuffered: bool = False
    source_words: Mapping[str, tuple[str, ...]] = MappingProxyType({})
    """By language: the words that stand for `{file}` in its command. With `-` among them, the source is on stdin."""
    preludes: Mapping[str, str] = MappingProxyType({})
    """By language: code that adds what the site's interpreter offers, for where those words cannot be used."""
    epilogues: Mapping[str, str] = MappingProxyType({})  # By language: code that the site puts after a solution.
    flags: Mapping[str, tuple[str, ...]] = MappingProxyType({})  # By language: those that the site always gives.
    arguments_on_stdin: tuple[str, ...] = ()  # The languages that get them there, each with a NUL after it.
    nul_ends_lines: tuple[str, ...] = ()  # The languages in whose output a NUL counts as a newline.
    scores_packed: bool = False  # Golfers edit readable source, and hand in whichever is shorter once it is packed.
    task_file: str = ""  # A submission is bare Python files. This gives one's name from its task's number.
    full_marks: int | None = None

    @property
    def allows_zlib(self) -> bool:
        return "zlib" not in self.banned_modules

    def points(self, score: int) -> int | None:
        return None if self.full_marks is None else max(1, self.full_marks - score)


VENUES = {
    venue.name: venue
    for venue in [
        Venue("se", often_flexible=True, allows_libraries=True),
        Venue(
            "code.golf",
            forms=("program",),
            input="arguments",
            metrics=("bytes", "chars"),
            timeout=5,
            output_kib=128,
            trims_lines=True,
            refuses_blank_output=True,
            text_only=True,
            source_kib=128,
            banned_modules=("zlib", "binascii"),
            unbuffered=True,
            source_words={
                "python": ("-",),
                "ruby": ("-",),
                "bash": ("-s", "-"),
                "perl": ("-E", "{code}", "--"),
                "javascript": ("{helpers}/v8_shell.js", "{file}"),
                "c": ("{file}", "{helpers}/tcc.c"),
                "golfscript": ("{file}", "--"),
            },
            flags={"awk": ("-v", r"RS=\0"), "sed": ("-E", "-z", "-u"), "jq": ("-n", "--args")},
            arguments_on_stdin=("awk", "brainfuck", "sed"),
            nul_ends_lines=("sed",),
            epilogues={"php": ";"},
            preludes={
                "php": "<?php",
                "perl": 'use feature ":" . substr $^V, 1;',
                "javascript": "write=(...a)=>{process.stdout.write(a.map(String).join` `)};"
                "print=(...a)=>write(a.map(String).join` `+`\\n`);arguments=process.argv.slice(2);",
            },
        ),
        Venue(
            "neurips",
            forms=("function",),
            entry="p",
            timeout=120,
            requires_entry=True,
            one_process_for_all_cases=True,
            scores_on_stored_cases=True,
            json_answers=True,
            standard_convention_only=True,
            scores_packed=True,
            task_file="task{:03}.py",
            full_marks=2500,
        ),
    ]
}
