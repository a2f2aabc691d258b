"""Running a solution on inputs. This happens in a worker of the pool."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from ..challenges.comparisons import Args
from ..challenges.textforms import write_value
from ..solutions.solution import Solution
from . import drivers
from .endings import driven_outcomes, process_outcome
from .executable import Executable
from .fork_servers import ForkServerClient, ServerLost, server_for
from .outcome import Ending, Limits, Outcome
from .stateless import stateless_imports

SLICE = 0.25
COMPILING = Limits(timeout=60, memory=4 << 30, output=64 << 20)


class RunOptions(NamedTuple):
    """In a fresh process or on the fast path, under which hash seed, and for how long a batch goes on."""

    fresh: bool = False
    seed: int | None = None
    """None is the worker's own seed."""
    slice: float = SLICE
    explain: bool = False
    """Whether a function's crash prints its traceback."""


worker_seed = 1


def run(executable: Executable, inputs: Sequence[Args], options: RunOptions) -> list[Outcome]:
    """The outcomes of the first inputs: at least one, and all unless the slice of time ends or a run fails."""
    solution = executable.solution
    is_fast = executable.has_fast_path and not options.fresh
    seed = worker_seed if options.seed is None else options.seed
    server = _server(executable, seed if is_fast else worker_seed)
    request = _request(executable, server, executable.limits, solution.language.run) | {
        "seed": seed,
        "slice": options.slice,
    }
    job = {
        "path": _path(server, solution),
        "explain": options.explain,
        "lazy": not solution.challenge.venue.json_answers,
    }
    job |= {"slice": options.slice, "output": executable.limits.output}

    if solution.form == "function":
        driver = solution.language.driver
        shaped = [solution.challenge.shaped(args, solution.shape) for args in inputs] if solution.shape else inputs
        job |= {
            "entry": solution.entry,
            "curried": solution.curried,
            "imported": solution.challenge.venue.requires_entry,
        }
        job |= {
            "inputs": drivers.write_inputs(driver, shaped),
            "truth": solution.challenge.comparison.traits.as_truth,
        }
        request |= {"mode": "function", "job": job} if is_fast else _exec_driver(executable, server, request, job)
    else:
        driver = "python"
        runs = [program_input(solution, args) for args in inputs]
        if is_fast and (modules := stateless_imports(solution.source)) is not None:
            request |= {
                "mode": "plain",
                "job": job | {"modules": modules, "inputs": drivers.write_inputs(driver, runs)},
            }
        else:
            request |= {"mode": "fork" if is_fast else "exec", "job": job, "runs": runs, "driven": False}
    try:
        results, _ = server.ask(request)
    except ServerLost:
        return [Outcome(Ending.CRASHED, "it killed the process that ran it")]
    if request["driven"]:
        return driven_outcomes(executable, driver, *results[0])[: len(inputs)]
    return [process_outcome(executable, *result[:5]) for result in results]


def compile_solution(executable: Executable) -> tuple[bytes, Outcome]:
    """The binary, which is empty if compiling failed, and what the compiler said."""
    server = _server(executable, worker_seed)
    request = _request(executable, server, COMPILING, executable.solution.language.compile)
    [result], binary = server.ask(request | {"collect": f"{server.root}/source/binary", "driven": False})
    return binary * (result[0] == 0), process_outcome(executable._replace(limits=COMPILING), *result[:5])


def program_input(solution: Solution, args: Args) -> tuple[bytes, list[bytes]]:
    """Standard input, and command-line arguments."""
    if solution.input == "arguments":
        return b"", [
            write_value(arg).encode(errors="replace") for arg in solution.challenge.shaped(args, solution.shape)
        ]
    return solution.challenge.write_input(args, solution.shape).encode(errors="replace"), []


def _server(executable: Executable, seed: int) -> ForkServerClient:
    venue = executable.solution.challenge.venue
    environment = {"PYTHONHASHSEED": str(seed % 2**32)} | ({"PYTHONUNBUFFERED": "1"} if venue.unbuffered else {})
    if venue.banned_modules:
        environment["PYTHONPATH"] = str(Path(__file__).parent / "inside/banning")
        environment["GOLFBENCH_BANNED"] = " ".join(venue.banned_modules)
    return server_for(environment, executable.sandbox)


def _path(server: ForkServerClient, solution: Solution) -> str:
    return f"{server.root}/source/solution{next(iter(solution.language.extensions), '')}"


def _request(
    executable: Executable, server: ForkServerClient, limits: Limits, template: Sequence[str]
) -> dict[str, Any]:
    path = _path(server, executable.solution)
    files = {path.rpartition("/")[2]: executable.solution.source} | (
        {"binary": executable.binary} if executable.binary else {}
    )
    request = {"mode": "exec", "command": _command(executable, server, template, path), "files": files, "collect": ""}
    return request | limits._asdict() | {"runs": [(b"", [])], "driven": True, "seed": 0, "slice": 0}


def _command(executable: Executable, server: ForkServerClient, template: Sequence[str], file: str) -> list[str]:
    values = {"command": executable.interpreter.path, "file": file, "binary": f"{server.root}/source/binary"}
    words = [re.sub(r"\{(command|file|binary)\}", lambda name: values[name[1]], word) for word in template]
    return [part for word in words for part in (executable.solution.flags if word == "{flags}" else [word])]


def _exec_driver(
    executable: Executable, server: ForkServerClient, request: dict[str, Any], job: dict[str, Any]
) -> dict[str, Any]:
    language = executable.solution.language
    name = drivers.FILES[language.driver]
    source = drivers.driver_source(language.driver, executable.interpreter.is_own)
    files = request["files"] | {name: source, "job": drivers.write_job(language.driver, job)}
    return {"files": files, "command": _command(executable, server, language.run, f"{server.root}/source/{name}")}
