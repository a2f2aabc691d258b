"""Running a solution on inputs. This happens in a worker of the crew."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from ..challenges.comparisons import Args, truthy
from ..challenges.textforms import write_value
from ..solutions.solution import Solution
from . import drivers
from .endings import driven_outcomes, process_outcome
from .launch import Launch
from .outcome import Ending, Limits, Outcome
from .plain import plain_imports
from .wardens import Warden, WardenLost, warden_for

SLICE = 0.25
COMPILING = Limits(timeout=60, memory=4 << 30, output=64 << 20)


class Way(NamedTuple):
    """In a fresh process or on the fast path, under which hash seed, and for how long a batch goes on."""

    fresh: bool = False
    seed: int | None = None
    """None is the worker's own seed."""
    slice: float = SLICE
    explain: bool = False
    """Whether a function's crash prints its traceback."""


worker_seed = 1


def run(launch: Launch, inputs: Sequence[Args], way: Way) -> list[Outcome]:
    """The outcomes of the first inputs: at least one, and all unless the slice of time ends or a run fails."""
    solution = launch.solution
    is_fast = launch.has_fast_path and not way.fresh
    seed = worker_seed if way.seed is None else way.seed
    warden = _warden(launch, seed if is_fast else worker_seed)
    request = _request(launch, warden, launch.limits, solution.language.run) | {"seed": seed, "slice": way.slice}
    job = {"path": _path(warden, solution), "explain": way.explain, "lazy": not solution.hole.venue.imported}
    job |= {"slice": way.slice, "output": launch.limits.output}

    if solution.form == "function":
        driver = solution.language.driver
        shaped = [solution.hole.shaped(args, solution.shape) for args in inputs] if solution.shape else inputs
        job |= {"entry": solution.entry, "curried": solution.curried, "imported": solution.hole.venue.imported}
        job |= {"inputs": drivers.write_inputs(driver, shaped), "truth": solution.hole.challenge.compare is truthy}
        request |= {"mode": "function", "job": job} if is_fast else _exec_driver(launch, warden, request, job)
    else:
        driver = "python"
        runs = [program_input(solution, args) for args in inputs]
        if is_fast and (modules := plain_imports(solution.source)) is not None:
            request |= {
                "mode": "plain",
                "job": job | {"modules": modules, "inputs": drivers.write_inputs(driver, runs)},
            }
        else:
            request |= {"mode": "fork" if is_fast else "exec", "job": job, "runs": runs, "driven": False}
    try:
        results, _ = warden.ask(request)
    except WardenLost:
        return [Outcome(Ending.CRASHED, "it killed the process that ran it")]
    if request["driven"]:
        return driven_outcomes(launch, driver, *results[0])[: len(inputs)]
    return [process_outcome(launch, *result[:5]) for result in results]


def compile_solution(launch: Launch) -> tuple[bytes, Outcome]:
    """The binary, which is empty if compiling failed, and what the compiler said."""
    warden = _warden(launch, worker_seed)
    request = _request(launch, warden, COMPILING, launch.solution.language.compile)
    [result], binary = warden.ask(request | {"collect": f"{warden.root}/source/binary", "driven": False})
    return binary * (result[0] == 0), process_outcome(launch._replace(limits=COMPILING), *result[:5])


def program_input(solution: Solution, args: Args) -> tuple[bytes, list[bytes]]:
    """Standard input, and command-line arguments."""
    if solution.input == "arguments":
        return b"", [write_value(arg).encode(errors="replace") for arg in solution.hole.shaped(args, solution.shape)]
    return solution.hole.write_input(args, solution.shape).encode(errors="replace"), []


def _warden(launch: Launch, seed: int) -> Warden:
    venue = launch.solution.hole.venue
    environment = {"PYTHONHASHSEED": str(seed % 2**32)} | ({"PYTHONUNBUFFERED": "1"} if venue.unbuffered else {})
    if venue.banned_modules:
        environment["PYTHONPATH"] = str(Path(__file__).parent / "inside/banning")
        environment["GOLFBENCH_BANNED"] = " ".join(venue.banned_modules)
    return warden_for(environment, launch.sandbox)


def _path(warden: Warden, solution: Solution) -> str:
    return f"{warden.root}/source/solution{next(iter(solution.language.extensions), '')}"


def _request(launch: Launch, warden: Warden, limits: Limits, template: Sequence[str]) -> dict[str, Any]:
    path = _path(warden, launch.solution)
    files = {path.rpartition("/")[2]: launch.solution.source} | ({"binary": launch.binary} if launch.binary else {})
    request = {"mode": "exec", "command": _command(launch, warden, template, path), "files": files, "collect": ""}
    return request | limits._asdict() | {"runs": [(b"", [])], "driven": True, "seed": 0, "slice": 0}


def _command(launch: Launch, warden: Warden, template: Sequence[str], file: str) -> list[str]:
    values = {"command": launch.interpreter.path, "file": file, "binary": f"{warden.root}/source/binary"}
    words = [re.sub(r"\{(command|file|binary)\}", lambda name: values[name[1]], word) for word in template]
    return [part for word in words for part in (launch.solution.flags if word == "{flags}" else [word])]


def _exec_driver(launch: Launch, warden: Warden, request: dict[str, Any], job: dict[str, Any]) -> dict[str, Any]:
    language = launch.solution.language
    name = drivers.FILES[language.driver]
    source = drivers.driver_source(language.driver, launch.interpreter.is_own)
    files = request["files"] | {name: source, "job": drivers.write_job(language.driver, job)}
    return {"files": files, "command": _command(launch, warden, language.run, f"{warden.root}/source/{name}")}
