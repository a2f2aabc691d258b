"""What the judge is asked to do."""

from collections.abc import Callable
from typing import NamedTuple, Self

from ..workspace import Settings
from .coverage import CoverageStore

Progress = Callable[[str, str, int, int], None]  # The solution's name, the stage, cases done, cases in all.


class DomainPlan(NamedTuple):
    """Which part of a finite domain to run."""

    store: CoverageStore
    shard: tuple[int, int] = (1, 1)  # The I-th of N equal parts.
    budget: float | None = None  # Seconds by the clock, for each solution.


class Plan(NamedTuple):
    """Which cases to run, and what to do about a failure."""

    cases: int = 1000  # How many generated cases.
    seed: int = 0
    budget: float | None = None  # Seconds of the solution's own time, after which no more generated cases start.
    exhaustive: DomainPlan | None = None
    strict: bool = False  # Give every case a fresh process of its own.
    save: bool = False  # Keep a failure that the stored cases missed as a regression.
    for_scoreboard: bool = False  # Scoring has no budget, so solutions.toml may lower `cases` for a slow file.
    shrink_seconds: float = 5
    asked_for: tuple[str, ...] = ()  # Those of "cases" and "seed" that were given, and are not just the settings.

    @classmethod
    def from_settings(
        cls, settings: Settings, cases: int | None = None, budget: float | None = None, seed: int | None = None
    ) -> Self:
        """A count that is asked for runs in full, unless a budget is asked for too."""
        if budget is None and cases is None:
            budget = settings.budget
        asked_for = tuple(name for name, value in (("cases", cases), ("seed", seed)) if value)
        cases, seed = settings.cases if cases is None else cases, settings.seed if seed is None else seed
        return cls(cases, seed, budget, asked_for=asked_for)

    @classmethod
    def for_score(cls, settings: Settings, cases: int | None = None) -> Self:
        """With no budget, the result does not depend on the machine's speed."""
        return cls(settings.cases if cases is None else cases, settings.seed, for_scoreboard=True)

    def verdict_only(self) -> Self:
        """For a caller that will not show the failure."""
        return self._replace(save=False, shrink_seconds=0)


class JudgeOptions(NamedTuple):
    """`--jobs`, `--no-cache` and `--sandbox`. None of them changes what is right."""

    jobs: int | None = None
    cache: bool = True
    sandbox: bool = False
