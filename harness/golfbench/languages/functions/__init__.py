"""The languages in which a solution may be a function. Each is one module here, named as in `driver = "…"`.

A *driver* is a small program in the language itself. It reads a job, calls the solution on each input, and writes a
report of each call. `running/inside/messages.py` describes both.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import cache
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules
from typing import NamedTuple

from ...challenges.comparisons import Args
from ...challenges.declaration import Case
from ..codec import Codec

FOLDER = Path(__file__).parent
NAMES = tuple(sorted(module.name for module in iter_modules([str(FOLDER)])))


class Function(NamedTuple):
    """All that decides which function a file holds, and what it takes."""

    source: bytes
    entry: str
    flags: tuple[str, ...] = ()


class Build(NamedTuple):
    """What a compiler is given, to join a function with its driver."""

    files: dict[str, bytes]
    flags: tuple[str, ...] = ()


class Surroundings(NamedTuple):
    """What a permalink needs beside a function's code, to run the examples."""

    header: str
    footer: str
    flags: tuple[str, ...] = ()
    input: str = ""


class ExampleCall(NamedTuple):
    """How a permalink's footer calls a function."""

    examples: Sequence[Case]  # With the arguments as the function takes them.
    codec: Codec
    curried_over: int = 0  # The number of arguments of a curried function.
    prints: bool = False  # Then the result is not shown.
    may_fail: bool = False  # An error is shown, and the next example follows.
    in_argument: bool = False  # An argument is shown, in place of the result.
    is_in_other_form: bool = False  # The answer has other types than the examples show.
    terms: int = 0  # If not 0, so many are shown of an endless generator's.

    @property
    def changed_argument(self) -> int | None:
        lists = [place for place, arg in enumerate(self.examples[0].args) if isinstance(arg, list)]
        return lists[0] if lists and self.in_argument else None


class Functions(ABC):
    """All that the harness knows about one language's functions."""

    driver_file: Path
    codecs: Mapping[str, Codec]  # The standard one under "", and others under the name that a convention gives them.
    has_signatures = False  # The function's own types decide how it is given a value.
    always_returns = False  # A function returns some value even if it means to return none.
    answers_in_argument = False  # It cannot return a list, so any challenge lets it leave one in an argument.
    more_stack_flags: Sequence[str] = ()  # For the interpreter, beside what `running/stack.py` sets.
    more_stack_bytes = 0  # If it cannot take the usual amount.
    more_stack_header = ""  # In a permalink: a line that gives more stack.

    @abstractmethod
    def holds_function(self, function: Function) -> bool:
        """False means that the source is a program."""

    @abstractmethod
    def function_name(self, source: bytes, entry: str) -> str | None:
        """The name under which the source defines its function, or None if that has no name."""

    @abstractmethod
    def may_keep_state(self, source: bytes) -> bool:
        """Whether an answer could depend on earlier calls. In doubt, it could."""

    @abstractmethod
    def surroundings(self, function: Function, code: bytes, call: ExampleCall) -> Surroundings:
        """`code` is the counted part of the function's source."""

    def needed_flags(self, function: Function) -> dict[str, str]:
        """Those without which it cannot be right, each with the reason. A post must name them."""
        return {}

    def codec_for(self, codec: Codec, function: Function) -> Codec:
        """Where it `has_signatures`: that one of its `codecs`, made for this function."""
        return codec

    def builds(self, function: Function, samples: Sequence[Args]) -> list[Build]:
        """Where it is compiled: the ways to build it, in the order in which to try them."""
        return []

    def driver_source(self, is_own_python: bool) -> bytes:
        return self.driver_file.read_bytes()

    def command_for(self, command: Sequence[str], source: bytes) -> list[str]:
        """The command line that runs this source, as a function or as a program."""
        return list(command)


@cache
def functions_of(name: str) -> Functions:
    functions: Functions = import_module(f".{name}", __name__).FUNCTIONS
    return functions
