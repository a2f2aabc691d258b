"""Codecs: how one language's functions are given values, and how its answers are read."""

import json
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import chain, repeat
from typing import Any

from ..challenges.comparisons import Args
from ..challenges.printed import Notation
from ..challenges.values import Members, as_dict, as_key, as_set, is_beyond_json, jsonable, parts

LONGEST_DECIMAL = 10_000  # Bits. Python limits the length of an int in decimal, but not in hexadecimal.


class Codec(Notation, ABC):
    truth_rule = ""  # In words, where the language takes for true what Python does not.
    gives_arrays = False  # The driver makes a NumPy array of each list. Only a flexible challenge allows that.

    @abstractmethod
    def write_arguments(self, args: Args) -> str:
        """One line, as its driver or a link's footer reads it. Raises InputError if the language has no such value."""

    def encode_inputs(self, inputs: Sequence[Any]) -> Any:
        """What a job holds under `inputs`."""
        return [*map(self.write_arguments, inputs)]

    @abstractmethod
    def encode_job(self, job: Mapping[str, Any]) -> bytes: ...

    @abstractmethod
    def decode_reports(self, data: bytes) -> Iterator[Any]:
        """May raise ValueError, EOFError, TypeError or RecursionError at a report that is garbled."""

    def fit(self, answer: Any, expected: Any) -> Any:
        """Where one of the language's types stands for several of Python's, take the one that is expected."""
        return answer

    def may_help(self, args: Args, reason: str) -> bool:
        """Whether a function that failed on these arguments under the standard codec may want this one."""
        return False

    def loss(self, args: Args) -> str:
        """In words, what a function does not get to see of these arguments."""
        return ""


class FittingCodec(Codec):
    """For a language whose types do not match Python 3's one to one."""

    def fit(self, answer: Any, expected: Any) -> Any:
        wants_set = isinstance(expected, set | frozenset)
        if isinstance(answer, set | frozenset) or (isinstance(answer, Members) and (wants_set or expected is None)):
            model = _model_of(expected) if wants_set else None
            return as_set([self.fit(member, model) for member in answer])
        if isinstance(answer, list | tuple):
            # Past the end of the expected list, its last item shows the type.
            models = [*expected] if wants_set or isinstance(expected, list | tuple) else []
            return [*map(self.fit, answer, chain(models, repeat(models[-1] if models else None)))]
        if isinstance(answer, dict):
            table = expected if isinstance(expected, dict) else {}
            keys = [as_key(key) for key in self.fit_keys([*answer], table)]
            return as_dict([(key, self.fit(item, table.get(key))) for key, item in zip(keys, answer.values())])
        if isinstance(answer, bytes) and not isinstance(expected, bytes | None):
            return self.read_bytes(answer)
        if isinstance(answer, str) and isinstance(expected, bytes):
            return answer.encode(errors="replace")
        return answer

    def fit_keys(self, keys: list[Any], expected: dict[Any, Any]) -> list[Any]:
        model = _model_of(expected)
        return [self.fit(key, model) for key in keys]

    def read_bytes(self, data: bytes) -> Any:
        """What returned bytes stand for, where no bytes are expected."""
        return data.decode(errors="replace")


def _model_of(members: Collection[Any]) -> Any:
    """Members have no places, so one shows the type only if all are text, or all bytes."""
    return next(iter(members)) if set(map(type, members)) in ({str}, {bytes}) else None


class Named(list[Any]):
    """Items that also have names, as in R. They are a list, unless a dict is expected."""

    def __init__(self, names: list[Any], items: list[Any]) -> None:
        super().__init__(items)
        self.names = names


_TAGS: dict[str, Any] = {
    "int": lambda digits: int(digits, 16),
    "complex": lambda pair: complex(*pair),
    "bytes": bytes.fromhex,
    "set": Members,
    "dict": as_dict,
    "named": lambda pair: Named(*pair),
}


def _untag(table: dict[str, Any]) -> Any:
    [(tag, content)] = table.items()
    return _TAGS[tag](content)


_decode = json.JSONDecoder(object_hook=_untag).decode


class LiteralCodec(FittingCodec):
    """Arguments go as source, which the driver evaluates. Answers come as JSON, with objects as in `_TAGS`."""

    wraps_lines = True

    def __init__(self, *, as_json: bool = False) -> None:
        """With `as_json`, a set is given as a sorted array, and a dict's keys as text."""
        self._as_json = as_json

    @abstractmethod
    def write_other(self, value: Any) -> str:
        """Any plain value but a list, a tuple or a bool."""

    def write(self, value: Any) -> str:
        if isinstance(value, list | tuple):
            return f"[{', '.join(map(self.write, value))}]"
        return str(value).lower() if isinstance(value, bool) else self.write_other(value)

    def write_arguments(self, args: Args) -> str:
        return self.write(jsonable(args) if self._as_json else args)

    def encode_job(self, job: Mapping[str, Any]) -> bytes:
        return json.dumps(job).encode()

    def decode_reports(self, data: bytes) -> Iterator[Any]:
        return (_decode(line.decode()) for line in data.split(b"\n")[:-1])

    def may_help(self, args: Args, reason: str) -> bool:
        return self._as_json and any(map(is_beyond_json, parts(args)))

    def fit_keys(self, keys: list[Any], expected: dict[Any, Any]) -> list[Any]:
        if expected and all(isinstance(key, str) for key in expected):  # A case in JSON can have no other keys.
            keys = [str(key) if type(key) in (int, float) else key for key in keys]
        return super().fit_keys(keys, expected)


def job_as_lines(job: Mapping[str, Any], keys: Sequence[str]) -> bytes:
    """For a driver whose language reads no JSON: a line for each of these keys, and then one for each input."""
    values = [int(job[key]) if isinstance(job[key], bool) else job[key] for key in keys]
    return "".join(f"{line}\n" for line in [*values, *job["inputs"]]).encode()


def write_int(number: int) -> str:
    return hex(number) if number.bit_length() > LONGEST_DECIMAL else str(number)
