"""What the judge finds."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Any, NamedTuple

from ..challenges.declaration import Case
from ..running.outcome import Ending
from ..solutions.solution import Solution
from .coverage import DomainReport


class Verdict(StrEnum):
    PASS = "pass"
    WRONG = "wrong"
    ERROR = "error"
    TIMEOUT = "timeout"
    LIMIT = "limit"
    NOT_REUSABLE = "not-reusable"
    FLAKY = "flaky"
    SKIPPED = "skipped"
    BROKEN = "broken"

    @property
    def is_repeatable(self) -> bool:
        """Whether its input alone shows the failure again, on any machine."""
        return self in (Verdict.WRONG, Verdict.ERROR)

    @property
    def disproves(self) -> bool:
        """Whether the code is at fault for certain, rather than a slow or small machine."""
        return self.is_repeatable or self in (Verdict.NOT_REUSABLE, Verdict.FLAKY)

    @property
    def exit_status(self) -> int:
        return {Verdict.PASS: 0, Verdict.SKIPPED: 0, Verdict.BROKEN: 2}.get(self, 1)


class Failure(NamedTuple):
    """Why a solution does not pass. There is no case if nothing could run."""

    verdict: Verdict
    reason: str
    case: Case | None = None
    got: Any = None
    printed: str = ""
    stderr: str = ""
    seconds: float = 0
    ending: Ending | None = None
    returned_value: bool = False  # Whether a function returned more than None, even if it is read as printing.
    hash_seed: int = 0

    @property
    def messages(self) -> str:
        """What its process said, if it did not end well."""
        return f"{self.reason}\n{self.stderr}" if self.ending is Ending.CRASHED else self.stderr

    @property
    def depends_on_input(self) -> bool:
        """Whether this input is worth retrying, shrinking and remembering. A half-typed file fails on any."""
        is_syntax = self.reason.startswith(("SyntaxError", "IndentationError"))
        return self.verdict.is_repeatable and (not is_syntax or "<string>" in self.reason + self.stderr)


class CaseCounts(NamedTuple):
    """How many cases of each kind really ran. Those of the domain may have run earlier."""

    remembered: int = 0
    stored: int = 0
    generated: int = 0
    exhaustive: int = 0

    def __str__(self) -> str:
        return " + ".join(f"{count:,} {kind}" for kind, count in self._asdict().items() if count) or "no cases"


class Result(NamedTuple):
    solution: Solution  # With its settled convention.
    counts: CaseCounts
    failure: Failure | None = None
    seconds: float = 0  # Spent in the solution itself.
    out_of_time: bool = False  # The budget ended the generated cases early.
    cached: bool = False
    saved: bool = False  # The failing input became a regression case.
    warnings: tuple[str, ...] = ()  # Why the verdict says less than it seems to.
    domain: DomainReport | None = None  # With `--exhaustive`.

    @property
    def verdict(self) -> Verdict:
        return self.failure.verdict if self.failure else Verdict.PASS

    @property
    def passed(self) -> bool:
        return self.failure is None

    @property
    def cases(self) -> int:
        return sum(self.counts)


def with_domain(passed: Result, report: DomainReport) -> Result:
    counts = passed.counts._replace(exhaustive=report.coverage.passed)
    return passed._replace(counts=counts, domain=report, cached=passed.cached and not report.ran)


def exit_status(results: Iterable[Result], no_skips: bool = False) -> int:
    """That of the worst verdict. With `no_skips`, a skipped file counts as one that fails."""
    statuses = (1 if no_skips and each.verdict is Verdict.SKIPPED else each.verdict.exit_status for each in results)
    return max(statuses, default=0)
