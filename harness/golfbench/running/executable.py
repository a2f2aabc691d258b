"""A solution made ready to run."""

from typing import NamedTuple

from ..solutions.choices.answers import AS_STATUS, ON_STDERR
from ..solutions.solution import Solution
from .interpreters import Interpreter
from .outcome import Limits


class Executable(NamedTuple):
    solution: Solution
    interpreter: Interpreter
    limits: Limits
    sandbox: tuple[str, ...] = ()  # The start of a command line that confines the rest, under `--sandbox`.
    binary: bytes = b""

    @property
    def has_fast_path(self) -> bool:
        """Whether it can run in a fork of a Python that has already started."""
        needs_real_exit = any(phrase in (AS_STATUS, ON_STDERR) for phrase in self.solution.convention.choices)
        is_own_python = self.interpreter.is_own and self.solution.language.runs_the_file_itself
        return is_own_python and not (self.solution.settings.flags or needs_real_exit)

    def with_solution(self, solution: Solution) -> "Executable":
        return self._replace(solution=solution)

    def with_timeout(self, seconds: float) -> "Executable":
        """The same, with a time limit of at most `seconds`."""
        return self.with_time_limit(min(self.limits.timeout, seconds))

    def with_time_limit(self, seconds: float) -> "Executable":
        return self._replace(limits=self.limits._replace(timeout=seconds))
