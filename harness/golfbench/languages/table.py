"""The table of languages."""

import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, NamedTuple

from ..errors import InputError, unknown
from ..settings import Table, checked
from . import code_pages
from .codec import Codec
from .dialects import DIALECTS
from .functions import NAMES, Functions, functions_of
from .functions.python import Python2Codec

# The first release had only these. A workspace's table of any other name may be older than the built-in one.
FIRST_BUILT_IN = frozenset(["python", "python2", "pypy", "javascript", "ruby", "perl", "bash", "c"])
_HOW_IT_RUNS = ("run", "compile", "probe", "skip_probe", "driver", "dialect", "takes_arguments_if", "hello")
_PATTERNS = ("out_of_memory", "takes_arguments_if", "too_new_for_tio")


class Language(NamedTuple):
    """A table of languages.toml. docs/languages.md explains each key."""

    name: str
    title: str
    extensions: tuple[str, ...] = ()
    commands: tuple[str, ...] = ()
    run: tuple[str, ...] = ("{command}", "{flags}", "{file}")
    compile: tuple[str, ...] = ()
    probe: tuple[str, ...] = ("--version",)
    skip_probe: bool = False
    driver: Annotated[str, NAMES] = ""
    dialect: Annotated[str, tuple(DIALECTS)] = ""
    code_page: Annotated[str, code_pages.NAMES] = ""
    takes_arguments_if: str = ""
    folders: tuple[str, ...] = ()
    hello: str = ""
    out_of_memory: str = ""
    install: str = ""
    tio: str = ""
    ato: str = ""
    site_names: tuple[str, ...] = ()
    site_flags: tuple[str, ...] = ()
    tio_flags: Annotated[str, ("options", "cflags", "")] = "options"
    too_new_for_tio: str = ""

    @property
    def is_only_counted(self) -> bool:
        return not self.commands and self.name != "python"

    @property
    def runs_the_file_itself(self) -> bool:
        """False if its command runs something else, such as an interpreter that is written in Python."""
        return self.run == self._field_defaults["run"] and not self.compile

    @property
    def functions(self) -> Functions | None:
        """None if a solution in this language can only be a program."""
        return functions_of(self.driver) if self.driver else None

    @property
    def codecs(self) -> Mapping[str, Codec]:
        if self.name == "python2":
            return {"": Python2Codec()}
        return functions_of(self.driver).codecs if self.driver else {"": DIALECTS[self.dialect].codec}

    @property
    def is_python3(self) -> bool:
        return self.driver == "python" and self.name != "python2"


UNKNOWN = Language("unknown", "unknown language")


class Languages:
    def __init__(self, overrides: Table, place: str) -> None:
        tables = tomllib.loads(Path(__file__).with_name("languages.toml").read_text("utf-8"))
        self._table = {name: Language(name, **checked(table, Language, name)) for name, table in tables.items()}
        for name, table in overrides.items():
            where = f"{place}, [languages.{name}]"
            changes = checked(table, Language, where, without=["name"])
            language = self._base_for(name, changes)._replace(**changes)
            _check(language, where)
            self._table.pop(name, None)
            self._table = {name: language, **self._table}  # First, so that it wins a shared extension.

    def all(self) -> list[Language]:
        return list(self._table.values())

    def named(self, name: str) -> Language:
        if language := self._find(name) or self._find(name.lower()):
            return language
        raise unknown("language", name, self._table)

    def of_file(self, name: str) -> Language:
        suffix = Path(name).suffix.lower()
        return next((language for language in self._table.values() if suffix in language.extensions), UNKNOWN)

    def on_site(self, name_on_site: str) -> Language | None:
        """The language that runs what a link to TIO or ATO holds."""
        known = (each for each in self._table.values() if name_on_site in (each.ato, each.tio, *each.site_names))
        return next(known, None) if name_on_site else None

    def code_page_of(self, name: str) -> str:
        language = self._find(name)
        return language.code_page if language else ""

    def _base_for(self, name: str, changes: Table) -> Language:
        """A table that defines a whole language takes nothing about how it runs from a built-in one."""
        language = self._find(name) or Language(name, name)
        is_whole = "commands" in changes and bool(changes.keys() & {"extensions", "run", "compile"})
        if is_whole and name not in FIRST_BUILT_IN and not language.is_python3:
            return language._replace(**{key: Language._field_defaults[key] for key in _HOW_IT_RUNS})
        return language

    def _find(self, name: str) -> Language | None:
        if name not in self._table and (match := re.fullmatch(r"python(3\.\d+)", name)):
            install = f"`uv python install {match[1]}`, or `pyenv install {match[1]}`"
            title = f"Python {match[1]}"
            return self._table["python"]._replace(name=name, title=title, commands=(name,), install=install)
        return self._table.get("python" if name == "python3" else name)


def _check(language: Language, where: str) -> None:
    if language.is_only_counted and not language.code_page:
        raise InputError(f"{where}: commands must name its interpreter or compiler")
    if not language.run:
        raise InputError(f"{where}: run must hold a command line")
    for key in _PATTERNS:
        try:
            re.compile(getattr(language, key))
        except re.error as error:
            raise InputError(f"{where}: {key} is no regular expression: {error}") from None
