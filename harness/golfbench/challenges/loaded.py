"""A challenge in its place: with its folder, venue and stored cases, and its own code under guard."""

from __future__ import annotations

import signal
import sys
import threading
from collections.abc import Callable, Iterator
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from ..errors import BrokenChallenge, InputError, unknown
from ..files import locked, write
from . import comparisons, fingerprint, loading, textforms
from .casefile import format_cases, read_cases
from .comparisons import Args
from .declaration import Case, Challenge
from .picture import Picture
from .values import brief, frozen, plain
from .venues import VENUES

T = TypeVar("T")
PATIENCE = 30.0  # Seconds for one call of a challenge's own code, unless it sets a timeout.

_holes: WeakValueDictionary[int, LoadedChallenge] = WeakValueDictionary()


def _inherited(key: int) -> LoadedChallenge:
    return _holes[key]


class LoadedChallenge:
    def __init__(self, declaration: Challenge, topic: Path | None, default_venue: str) -> None:
        """`topic` is None for a challenge that a program declared, of which nothing is stored."""
        self.declaration = declaration
        self.name = declaration.name
        self.topic = topic
        self.folder = topic or Path.cwd()
        self.venue = VENUES[declaration.venue or default_venue]
        self.entry = declaration.entry or self.venue.entry
        compare = declaration.compare
        self.comparison = compare if isinstance(compare, comparisons.Comparison) else comparisons.Comparison(compare)
        _holes[id(self)] = self

    def __reduce__(self) -> tuple[Any, ...]:
        # A declaration is full of lambdas. Workers are forked, so they have it already.
        return _inherited, (id(self),)

    @cached_property
    def version(self) -> str:
        return fingerprint.version(self.topic) if self.topic else "undeclared"

    @cached_property
    def reference_file(self) -> Path | None:
        """The reference's source, if it has a file of its own in the topic."""
        module = sys.modules.get(getattr(self.declaration.reference, "__module__", None) or "")
        path = Path(getattr(module, "__file__", None) or "")
        return path if path.is_relative_to(self.folder) and path.name != loading.DECLARATION else None

    # Stored cases

    def examples(self) -> list[Case]:
        cases = [Case(tuple(args), expected) for args, expected in self.declaration.examples]
        return cases + (read_cases(self.folder / self.declaration.cases) if self.declaration.cases else [])

    @property
    def regressions_file(self) -> Path:
        return self.folder / f"{self.name}{fingerprint.REGRESSIONS}"

    def regressions(self) -> list[Case]:
        return read_cases(self.regressions_file) if self.regressions_file.exists() else []

    def add_regression(self, case: Case) -> bool:
        with locked(self.folder):
            known = self.regressions()
            is_new = all(frozen(case.args) != frozen(other.args) for other in known)
            if is_new:
                write(self.regressions_file, format_cases([*known, case]))
            return is_new

    @cached_property
    def model(self) -> Case | None:
        """A case that shows the types of the arguments and of the answer."""
        return next(iter(self.examples()), None)

    # The challenge's own code

    def guarded(self, role: str, function: Callable[..., T], *args: Any, refusals: bool = False) -> T:
        """Call the challenge's code and blame it for any fault. With `refusals`, a ValueError blames the text."""
        timed = threading.current_thread() is threading.main_thread()
        if timed:
            previous = signal.signal(signal.SIGALRM, _out_of_patience)
            signal.setitimer(signal.ITIMER_REAL, 3 * (self.declaration.timeout or 0) or PATIENCE)
        try:
            return function(*args)
        except (Exception, SystemExit) as error:
            if refusals and isinstance(error, ValueError):
                raise InputError(str(error)) from None
            on = f" on {brief(args)}" if args else ""
            cause = loading.describe(error, self.folder)
            raise BrokenChallenge(f"the {role} of {self.name} failed{on}: {cause}") from None
        finally:
            if timed:
                signal.setitimer(signal.ITIMER_REAL, 0)
                signal.signal(signal.SIGALRM, previous)

    def solve(self, args: Args) -> Case:
        reference = self.declaration.reference
        if reference is None:
            stored = (case for case in self.examples() if frozen(case.args) == frozen(args))
            if case := next(stored, None):
                return case
            raise InputError(f"{self.name} has no reference, and no stored case has this input")

        def answer(*args: Any) -> Any:
            value = reference(*plain(args))  # On a copy, which it is free to change.
            return plain(list(value) if isinstance(value, Iterator | range) else value)

        return Case(args, self.guarded("reference", answer, *args))

    def why_wrong(self, case: Case, got: Any) -> str | None:
        """Why an answer is wrong, or None."""
        compare = self.comparison
        if compare.accepts_equal and got == case.expected:
            return None
        if not compare.accepts_equal:
            case = Case(plain(case.args), plain(case.expected))  # A checker may sort in place.
        reason: object = self.guarded("checker", compare, case.args, case.expected, got)
        if reason is None or (isinstance(reason, str) and reason):
            return reason
        raise BrokenChallenge(f"the checker of {self.name} returned {brief(reason)}, not None or a reason")

    def strategy(self) -> Any:
        strategy: Any = self.declaration.strategy
        if isinstance(strategy, str):
            module, _, name = strategy.partition(":")
            strategy = self.guarded("strategy", lambda: getattr(loading.import_from(self.folder, module), name))
        return self.guarded("strategy", strategy) if callable(strategy) else strategy

    def shaped(self, args: Args, shape: str | None) -> Args:
        if shape is None:
            return args
        if shape not in self.declaration.shapes:
            raise unknown(f"input shape of {self.name}:", shape, self.declaration.shapes)
        return tuple(self.guarded(f"shape {shape}", self.declaration.shapes[shape], *plain(args)))

    def draw(self, case: Case, answer: Any) -> Picture | None:
        from .grids import draw_grids

        if self.declaration.draw:
            return self.guarded("drawing", self.declaration.draw, case.args, answer)
        return draw_grids(case.args, case.expected, answer)

    # Text forms

    def read_input(self, text: str) -> Args | Case:
        if self.declaration.read_input:
            return self.guarded("input reader", self.declaration.read_input, text, refusals=True)
        return textforms.read_input(text, self.model and self.model.args)

    def write_input(self, args: Args, shape: str | None = None) -> str:
        if shape or not self.declaration.write_input:
            return textforms.write_input(*self.shaped(args, shape))
        return self.guarded("input writer", self.declaration.write_input, *args)

    def read_output(self, text: str, expected: Any) -> Any:
        """Printed text as an answer. An InputError means that it is none."""
        if self.venue.trims_lines and not (text := comparisons.trim_lines(text)).strip():
            raise InputError(f"blank output never passes on {self.venue.name}")
        if self.declaration.read_output:
            return self.guarded("output reader", self.declaration.read_output, text, refusals=True)
        if self.comparison.traits.as_text:
            return text
        if self.venue.trims_lines and isinstance(expected, str) and text == comparisons.trim_lines(expected):
            return expected
        return textforms.read_output(text, expected, strict=self.comparison.traits.exact_spelling)

    def write_output(self, value: Any) -> str:
        return self.guarded("output writer", self.declaration.write_output or textforms.write_value, value)


def _out_of_patience(*_: object) -> None:
    raise TimeoutError("it does not end")
