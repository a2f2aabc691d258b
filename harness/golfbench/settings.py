"""Reading TOML settings strictly: every key is known and every value has its type.

The keys of a table are the fields of a NamedTuple. `Annotated[str, words]` allows only those words.
"""

import tomllib
from collections.abc import Collection
from functools import cache
from pathlib import Path
from types import UnionType
from typing import Annotated, Any, get_args, get_origin, get_type_hints

from .errors import InputError, unknown
from .files import read_text

FORMAT = 1
Table = dict[str, Any]

KINDS = {
    str: "a string",
    bool: "true or false",
    int: "a whole number from 0 up",
    float: "a number above 0, and at most 1e9",
    tuple: "a list of strings",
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


def checked(table: object, fields_of: type, place: str, *, without: Collection[str] = ()) -> Table:
    """The table as keyword arguments for the NamedTuple `fields_of`, with its lists as tuples."""
    if not isinstance(table, dict):
        raise InputError(f"{place} must be a table")
    kinds = _kinds(fields_of)
    for key, value in table.items():
        if key not in kinds or key in without:
            raise InputError(f"{place}: {unknown('key', key, kinds.keys() - without)}")
        kind = kinds[key]
        if isinstance(kind, tuple):
            if value not in kind:
                raise InputError(f"{place}: {unknown(key, str(value), kind)}")
        elif not _fits(value, kind):
            raise InputError(f"{place}: {key} must be {KINDS[kind]}, not {value!r}")
    return {key: tuple(value) if isinstance(value, list) else value for key, value in table.items()}


@cache
def _kinds(fields_of: type) -> dict[str, type | tuple[str, ...]]:
    """For each field, its type or its allowed words."""
    kinds = {}
    for name, hint in get_type_hints(fields_of, include_extras=True).items():
        if isinstance(hint, UnionType):  # TOML has no None.
            hint = get_args(hint)[0]
        kinds[name] = get_args(hint)[1] if get_origin(hint) is Annotated else get_origin(hint) or hint
    return kinds


def _fits(value: Any, kind: type) -> bool:
    if kind is float:
        return type(value) in (int, float) and 0 < value <= 1e9
    if kind is int:
        return type(value) is int and value >= 0
    if kind is tuple:
        return type(value) is list and all(type(item) is str for item in value)
    return type(value) is kind
