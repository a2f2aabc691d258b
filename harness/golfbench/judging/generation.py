"""All use of Hypothesis: generating cases, and shrinking a failure. This happens in a worker."""

import random
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from ..challenges.comparisons import Args
from ..challenges.declaration import Case
from ..challenges.loaded import LoadedChallenge
from ..challenges.loading import describe
from ..challenges.values import plain
from ..errors import BrokenChallenge
from ..files import digest
from ..running.executable import Executable
from ..running.runner import RunOptions
from .batch import Task, run_batch
from .verdict import Failure

CHUNK = 250  # Hypothesis remembers all that one run draws, so long series are made of many runs.


class _Enough(BaseException):
    """Hypothesis lets this through, where it would shrink an Exception."""


class _Failed(Exception):
    pass


def generate(challenge: LoadedChallenge, seed: str) -> list[tuple[str, Args, Any]]:
    """One chunk of cases: a name for the input, the input, and the reference's answer."""
    inputs: list[Args] = []
    challenge.guarded("strategy", lambda: _explore(challenge, seed, inputs.append, shrinks=False))
    # Hypothesis starts small, and a slow solution that meets only the first few should meet large ones too.
    random.Random(seed).shuffle(inputs)
    return [(digest(args), *challenge.solve(args)) for args in inputs]


def shrink(
    executable: Executable, failure: Failure, options: RunOptions, seed: str, patience: float, task: Task = run_batch
) -> Failure:
    """The smallest failure of the same kind that turns up in time."""
    challenge = executable.solution.challenge
    deadline = time.monotonic() + patience
    executable = executable._replace(
        limits=executable.limits._replace(timeout=min(executable.limits.timeout, 1 + 10 * failure.seconds))
    )
    tried: dict[str, Failure | None] = {}

    def test(args: Args) -> None:
        nonlocal failure
        if time.monotonic() > deadline:
            raise _Enough
        if (name := digest(args)) not in tried:
            tried[name] = task(executable, [challenge.solve(args)], options).failure
        if (found := tried[name]) and found.verdict is failure.verdict:
            failure = min(found, failure, key=lambda either: _size_of(either.case))
            raise _Failed

    try:
        with suppress(_Failed, _Enough):
            _explore(challenge, seed, test, shrinks=True)
    except BrokenChallenge:
        raise
    except Exception as error:
        raise BrokenChallenge(f"the strategy of {challenge.name} failed: {describe(error, challenge.folder)}") from None
    return failure


def _size_of(case: Case | None) -> int:
    return len(repr(case and case.args))


def _explore(challenge: LoadedChallenge, seed: str, test: Callable[[Args], None], shrinks: bool) -> None:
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
    @hypothesis.given(challenge.strategy())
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
