"""Reading TOML settings strictly: every key is known and every value has its type."""

import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from .errors import InputError, unknown
from .files import read_text

FORMAT = 1
Table = dict[str, Any]
Schema = Mapping[str, type | tuple[str, ...]]  # A tuple lists the words that are allowed.

KINDS = {
    str: "a string",
    bool: "true or false",
    int: "a whole number from 0 up",
    float: "a number above 0, and at most 1e9",
    list: "a list of strings",
    dict: "a table",
}


def read_toml(path: Path) -> Table:
    try:
        table = tomllib.loads(read_text(path))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(f"{path}: {error}") from None
    check_format(table.pop("version", FORMAT), path)
    return table


def check_format(version: object, place: object) -> None:
    if version != FORMAT:
        raise InputError(f"{place} has format version {version!r}, and this golfbench reads only {FORMAT}")


def checked(table: object, schema: Schema, place: str) -> Table:
    if not isinstance(table, dict):
        raise InputError(f"{place} must be a table")
    for key, value in table.items():
        if key not in schema:
            raise InputError(f"{place}: {unknown('key', key, schema)}")
        kind = schema[key]
        if isinstance(kind, tuple):
            if value not in kind:
                raise InputError(f"{place}: {unknown(key, str(value), kind)}")
        elif not _fits(value, kind):
            raise InputError(f"{place}: {key} must be {KINDS[kind]}, not {value!r}")
    return {key: tuple(value) if isinstance(value, list) else value for key, value in table.items()}


def _fits(value: Any, kind: type) -> bool:
    if kind is float:
        return type(value) in (int, float) and 0 < value <= 1e9
    if kind is int:
        return type(value) is int and value >= 0
    if kind is list:
        return type(value) is list and all(type(item) is str for item in value)
    return type(value) is kind
