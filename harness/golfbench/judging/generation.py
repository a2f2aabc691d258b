"""All use of Hypothesis: generating cases, and shrinking a failure. This happens in a worker."""

import random
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

from ..challenges.comparisons import Args
from ..challenges.guard import Guard
from ..challenges.loaded import LoadedChallenge
from ..challenges.values import plain
from ..errors import BrokenChallenge
from ..files import digest
from ..running.executable import Executable
from ..running.runner import RunOptions
from .batch import BatchFunction, run_batch
from .verdict import Failure

CHUNK_SIZE = 250  # Hypothesis remembers all that one run draws, so a long series is made of many runs.

Chunk = list[tuple[str, Args, Any]]  # For each case: a digest of the input, the input, and the reference's answer.


class _Stop(BaseException):
    """Ends a run of Hypothesis, which would catch an Exception and shrink it."""


class _Failed(Exception):
    """Tells Hypothesis to look for a smaller input like this one."""


class _TimedDraws(NamedTuple):
    """An executor: Hypothesis calls its method for each draw, also for one that a filter then rejects."""

    guard: Guard

    def execute_example(self, draw_and_test: Callable[[], object]) -> object:
        self.guard.start_clock("strategy")
        return draw_and_test()


def generate(challenge: LoadedChallenge, seed: str) -> Chunk:
    inputs: list[Args] = []
    _draw_inputs(challenge, seed, inputs.append, shrinks=False)
    # Hypothesis starts small, and a slow solution that meets only the first few should meet large ones too.
    random.Random(seed).shuffle(inputs)
    return [(digest(args), *challenge.solve(args)) for args in inputs]


def shrink(
    executable: Executable,
    failure: Failure,
    options: RunOptions,
    seed: str,
    seconds: float,
    batch_function: BatchFunction = run_batch,
) -> Failure:
    """The smallest failure with the same verdict that turns up in `seconds`."""
    challenge = executable.solution.challenge
    deadline = time.monotonic() + seconds
    executable = executable.with_timeout(1 + 10 * failure.seconds)
    tried: dict[str, Failure | None] = {}

    def test(args: Args) -> None:
        nonlocal failure
        if time.monotonic() > deadline:
            raise _Stop
        if (key := digest(args)) not in tried:
            tried[key] = batch_function(executable, [challenge.solve(args)], options).failure
        if (found := tried[key]) and found.verdict is failure.verdict:
            failure = min(found, failure, key=_input_size)
            raise _Failed

    _draw_inputs(challenge, seed, test, shrinks=True)
    return failure


def _input_size(failure: Failure) -> int:
    assert failure.case
    return len(repr(failure.case.args))


def _draw_inputs(challenge: LoadedChallenge, seed: str, test: Callable[[Args], None], shrinks: bool) -> None:
    """Call `test` on one chunk of the strategy's inputs. The time limit of the challenge's code is for each draw."""
    import hypothesis
    from hypothesis import HealthCheck, Phase, Verbosity

    isolate_hypothesis()
    guard, strategy = challenge.guard.for_inputs(), challenge.strategy()
    broken: list[BrokenChallenge] = []

    @hypothesis.seed(seed)
    @hypothesis.settings(
        max_examples=CHUNK_SIZE,
        phases=[Phase.generate, Phase.shrink] if shrinks else [Phase.generate],
        database=None,
        deadline=None,
        derandomize=False,
        report_multiple_bugs=False,
        suppress_health_check=list(HealthCheck),
        verbosity=Verbosity.quiet,
    )
    @hypothesis.given(strategy)
    def run_test(executor: _TimedDraws, drawn: Any) -> None:
        guard.stop_clock()
        try:
            test(plain(drawn if isinstance(drawn, tuple) else (drawn,)))
        except BrokenChallenge as error:
            broken.append(error)
            raise _Stop from None

    def run_hypothesis() -> None:
        with suppress(_Failed, _Stop):
            run_test(_TimedDraws(guard))

    guard.call("strategy", run_hypothesis)
    if broken:
        raise broken[0]


def isolate_hypothesis() -> None:
    """Keep it from writing `.hypothesis/`, and from making the cases depend on which modules are imported."""
    from hypothesis import configuration
    from hypothesis.internal.conjecture import providers

    configuration.set_hypothesis_home_dir("/dev/null/hypothesis")
    # It mixes the constants of all imported source into its draws, and has no setting against that. These names are
    # private: tests/test_generation.py fails if replacing them stops working.
    if (no_constants := getattr(providers, "_local_constants", None)) is not None:
        providers._get_local_constants = lambda: no_constants
