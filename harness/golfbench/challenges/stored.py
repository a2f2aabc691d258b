"""A challenge's stored cases: its examples and its regressions."""

from functools import cached_property
from pathlib import Path

from ..files import locked, write
from .casefile import format_cases, read_cases
from .declaration import Case, Challenge
from .sources import REGRESSIONS
from .values import frozen


class StoredCases:
    def __init__(self, declaration: Challenge, folder: Path) -> None:
        self._declaration, self._folder = declaration, folder
        self.case_file = folder / declaration.cases if declaration.cases else None
        self.regressions_file = folder / f"{declaration.name}{REGRESSIONS}"

    def examples(self) -> list[Case]:
        """Those in the declaration, and then those in its case file."""
        cases = [Case(tuple(args), expected) for args, expected in self._declaration.examples]
        return cases + read_cases(self.case_file) if self.case_file else cases

    @cached_property
    def first_example(self) -> Case | None:
        """It shows the types of the arguments and of the answer."""
        return next(iter(self.examples()), None)

    def regressions(self) -> list[Case]:
        return read_cases(self.regressions_file) if self.regressions_file.exists() else []

    def add_regression(self, case: Case) -> bool:
        """False if there is already one with this input."""
        with locked(self._folder):
            known = self.regressions()
            is_new = all(frozen(case.args) != frozen(other.args) for other in known)
            if is_new:
                write(self.regressions_file, format_cases([*known, case]))
            return is_new
