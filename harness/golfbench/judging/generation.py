"""All use of Hypothesis: generating cases, and shrinking a failure. This happens in a worker."""

import random
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from ..challenges.comparisons import Args
from ..challenges.declaration import Case
from ..challenges.hole import Hole
from ..challenges.loading import describe
from ..challenges.values import plain
from ..errors import BrokenChallenge
from ..files import digest
from ..running.launch import Launch
from ..running.runner import Way
from .attempt import Task, attempt
from .verdict import Miss

CHUNK = 250  # Hypothesis remembers all that one run draws, so long series are made of many runs.


class _Enough(BaseException):
    """Hypothesis lets this through, where it would shrink an Exception."""


class _Failed(Exception):
    pass


def generate(hole: Hole, seed: str) -> list[tuple[str, Args, Any]]:
    """One chunk of cases: a name for the input, the input, and the reference's answer."""
    inputs: list[Args] = []
    hole.guarded("strategy", lambda: _explore(hole, seed, inputs.append, shrinks=False))
    # Hypothesis starts small, and a slow solution that meets only the first few should meet large ones too.
    random.Random(seed).shuffle(inputs)
    return [(digest(args), *hole.solve(args)) for args in inputs]


def shrink(launch: Launch, miss: Miss, way: Way, seed: str, patience: float, task: Task = attempt) -> Miss:
    """The smallest failure of the same kind that turns up in time."""
    hole = launch.solution.hole
    deadline = time.monotonic() + patience
    launch = launch._replace(limits=launch.limits._replace(timeout=min(launch.limits.timeout, 1 + 10 * miss.seconds)))
    tried: dict[str, Miss | None] = {}

    def test(args: Args) -> None:
        nonlocal miss
        if time.monotonic() > deadline:
            raise _Enough
        if (name := digest(args)) not in tried:
            tried[name] = task(launch, [hole.solve(args)], way).miss
        if (found := tried[name]) and found.verdict is miss.verdict:
            miss = min(found, miss, key=lambda either: _size_of(either.case))
            raise _Failed

    try:
        with suppress(_Failed, _Enough):
            _explore(hole, seed, test, shrinks=True)
    except BrokenChallenge:
        raise
    except Exception as error:
        raise BrokenChallenge(f"the strategy of {hole.name} failed: {describe(error, hole.folder)}") from None
    return miss


def _size_of(case: Case | None) -> int:
    return len(repr(case and case.args))


def _explore(hole: Hole, seed: str, test: Callable[[Args], None], shrinks: bool) -> None:
    import hypothesis
    from hypothesis import HealthCheck, Phase, Verbosity

    _isolate_hypothesis()

    @hypothesis.seed(seed)
    @hypothesis.settings(
        max_examples=CHUNK,
        phases=[Phase.generate, *[Phase.shrink] * shrinks],
        database=None,
        deadline=None,
        derandomize=False,
        report_multiple_bugs=False,
        suppress_health_check=list(HealthCheck),
        verbosity=Verbosity.quiet,
    )
    @hypothesis.given(hole.strategy())
    def run(drawn: Any) -> None:
        test(plain(drawn if isinstance(drawn, tuple) else (drawn,)))

    run()


def _isolate_hypothesis() -> None:
    """Keep it from writing `.hypothesis/`, and from making the cases depend on which modules are imported."""
    from hypothesis import configuration
    from hypothesis.internal.conjecture import providers

    configuration.set_hypothesis_home_dir("/dev/null/hypothesis")
    # It mixes constants from all local source into what it draws, and has no setting against that.
    if (none := getattr(providers, "_local_constants", None)) is not None:
        providers._get_local_constants = lambda: none
