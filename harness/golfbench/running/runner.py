"""Running a solution on inputs. This happens in a worker."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ..challenges.comparisons import Args
from ..languages.functions import Build
from ..solutions.choices.sequences import ENDLESS
from ..solutions.solution import Solution
from . import stack
from .endings import call_outcomes, compiler_outcome, process_outcome
from .endless import outcomes_of
from .executable import Executable
from .fork_servers import ForkServerClient, ServerKind, ServerLost, server_for
from .machine import KILLED_SERVER
from .outcome import Ending, Limits, Outcome
from .requests import RequestBuilder
from .stateless import stateless_imports

COMPILER_LIMITS = Limits(timeout=60, memory=4 << 30, output=64 << 20)
CASES_FOR_TYPES = 200

worker_seed = 1  # Each worker sets this to its own number.


class RunOptions(NamedTuple):
    fresh: bool = False  # Start a new interpreter, where the fast path would fork one that is already running.
    seed: int | None = None  # Python's hash seed. None stands for the worker's own.
    batch_seconds: float = 0.25  # No further case starts after this time.
    explain: bool = False  # Whether a function's crash prints its traceback.
    resets_state: bool = False  # The driver gives each call the state that the function had before any call.
    probes: bool = False  # A function goes on after a crash, and what it returns is not made true or false.

    def without_batch_limit(self) -> "RunOptions":
        """The whole batch runs, however long it takes."""
        return self._replace(batch_seconds=1e9)

    @property
    def hash_seed(self) -> int:
        return worker_seed if self.seed is None else self.seed


def run(executable: Executable, inputs: Sequence[Args], options: RunOptions) -> list[Outcome]:
    """The outcomes of the first inputs: at least one, and all unless the batch's time ends or a run fails."""
    if ENDLESS not in executable.solution.convention.choices:
        return _run(executable, inputs, options)
    counts = [*map(executable.solution.challenge.terms.count_up_to, inputs)]
    return outcomes_of(_run(executable, inputs[:1], options, enough_terms=max(counts))[0], counts)


def _run(executable: Executable, inputs: Sequence[Args], options: RunOptions, enough_terms: int = 0) -> list[Outcome]:
    solution = executable.solution
    is_fast = executable.has_fast_path and not options.fresh
    # A fork shares the hash seed of its server, while a fresh process can be given its own.
    server = _server(executable, options.hash_seed if is_fast else worker_seed)
    build = RequestBuilder(
        executable,
        server.source_folder,
        options.hash_seed,
        options.batch_seconds,
        options.explain,
        options.resets_state,
        options.probes,
        enough_terms,
    )
    if solution.convention.is_function and (functions := solution.language.functions):
        request = build.forked_function(inputs) if is_fast else build.fresh_function(functions, inputs)
    elif not is_fast:
        request = build.fresh_program(inputs)
    elif not enough_terms and (modules := stateless_imports(solution.source)) is not None:
        request = build.stateless_program(modules, inputs)
    else:
        request = build.forked_program(inputs)
    try:
        reports = server.ask(request)["reports"]
    except ServerLost:
        return [Outcome(Ending.CRASHED, KILLED_SERVER)]
    if request["has_driver"]:
        return call_outcomes(executable, reports[0])[: len(inputs)]
    return [process_outcome(executable, report) for report in reports]


def start_server(executable: Executable) -> None:
    """Start this worker's fork server before it is needed, without waiting for it."""
    _server(executable, worker_seed)


def compile_solution(executable: Executable) -> tuple[bytes, Outcome]:
    """The binary, which is empty if compiling failed, and what the compiler said."""
    compiler = executable._replace(limits=COMPILER_LIMITS)
    server = _server(compiler, worker_seed)
    failures = []
    for build in _builds(executable.solution):
        reply = server.ask(RequestBuilder(compiler, server.source_folder).compilation(build))
        [process] = reply["reports"]
        if process["status"] == 0:
            return reply["collected"], process_outcome(compiler, process)
        failures.append(process)
    return b"", compiler_outcome(compiler, failures[0])


def _builds(solution: Solution) -> Sequence[Build | None]:
    functions, challenge = solution.language.functions, solution.challenge
    if not (functions and solution.convention.is_function):
        return [None]
    standard = solution.convention._replace(choices=())
    cases = (challenge.stored.examples() or challenge.stored.regressions())[:CASES_FOR_TYPES]
    return functions.builds(solution.function, [standard.arguments(challenge, case.args) for case in cases]) or [None]


def _server(executable: Executable, hash_seed: int) -> ForkServerClient:
    return server_for(server_kind(executable, hash_seed))


def server_kind(executable: Executable, hash_seed: int) -> ServerKind:
    venue, convention = executable.solution.challenge.venue, executable.solution.convention
    environment = {"PYTHONHASHSEED": str(hash_seed % 2**32)}
    if venue.unbuffered or ENDLESS in convention.choices:
        environment["PYTHONUNBUFFERED"] = "1"
    if venue.banned_modules:
        environment["GOLFBENCH_BANNED"] = " ".join(venue.banned_modules)
    if convention.more_stack:
        environment |= stack.ENVIRONMENT
    if venue.banned_modules or convention.more_stack:
        environment["PYTHONPATH"] = str(Path(__file__).parent / "inside/startup")
    stack_bytes = stack.bytes_for(executable.solution.language) if convention.more_stack else 0
    return ServerKind(tuple(environment.items()), executable.sandbox, stack_bytes)
