"""A solution made ready to run."""

from typing import NamedTuple

from ..solutions.solution import Solution
from .interpreters import Interpreter
from .outcome import Limits


class Executable(NamedTuple):
    solution: Solution
    interpreter: Interpreter
    limits: Limits
    sandbox: tuple[str, ...] = ()
    binary: bytes = b""

    @property
    def has_fast_path(self) -> bool:
        return self.interpreter.is_own and not self.solution.flags
