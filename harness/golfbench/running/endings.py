"""From what a server saw of a process to the outcome of each case."""

import re
import signal

from . import drivers
from .executable import Executable
from .outcome import Ending, Outcome

_ENDINGS = {ending.value: ending for ending in Ending}


def process_outcome(
    executable: Executable, status: int, limit: str, seconds: float, stdout: bytes, stderr: bytes
) -> Outcome:
    errors = re.sub(r"/\S*/golfbench-[0-9a-f]{12}/source/", "", stderr.decode(errors="replace")) if stderr else ""
    starved = executable.solution.language.out_of_memory
    if len(stdout) > executable.limits.output or status == -signal.SIGXFSZ:
        limit = "output"
    elif not limit and status and starved and re.search(starved, errors):
        limit = "memory"
    elif not limit and seconds > executable.limits.timeout:
        limit = "timeout"
    if limit:
        ending = _ENDINGS[limit]
        return Outcome(ending, executable.limits.exceeded(ending), stdout[: executable.limits.output], seconds, errors)
    return Outcome(Ending.CRASHED if status else Ending.RETURNED, _cause(status, errors), stdout, seconds, errors)


def _cause(status: int, errors: str) -> str:
    if status < 0:
        return f"killed by a signal: {signal.strsignal(-status)}"
    lines = [line.strip() for line in errors.splitlines()[-100:] if line.strip("^~ ")]
    named = [line for line in lines if re.search(r"^\w*(Error|Exception)\b|\(\w+Error\)$|\berror[:,]", line[:400])]
    return (named or lines or [f"exit status {status}"])[-1][:300]


def driven_outcomes(
    executable: Executable,
    driver: str,
    status: int,
    limit: str,
    seconds: float,
    stdout: bytes,
    stderr: bytes,
    records: bytes,
) -> list[Outcome]:
    limits, outcomes, start = executable.limits, [], 0
    for record in drivers.read_records(driver, records):
        try:
            word, value, took, end = record
            ending, printed = _ENDINGS[word], stdout[start : None if end < 0 else end]
        except (TypeError, ValueError, KeyError):
            break
        start += len(printed)
        if len(printed) > limits.output or took > limits.timeout:
            ending = Ending.OUTPUT if len(printed) > limits.output else Ending.TIMEOUT
        if ending is not Ending.RETURNED and ending in (Ending.TIMEOUT, Ending.MEMORY, Ending.OUTPUT):
            value = limits.exceeded(ending)
        outcomes.append(Outcome(ending, value, printed, took))
    spent = seconds - sum(outcome.seconds for outcome in outcomes)
    last = process_outcome(executable, status, limit, min(spent, limits.timeout), stdout[start:], stderr)
    if not outcomes and last.ending is Ending.RETURNED:
        return [last._replace(ending=Ending.CRASHED, value="the process ended during the call")]
    if not outcomes or last.ending is not Ending.RETURNED:
        return [*outcomes, last]
    return [*outcomes[:-1], outcomes[-1]._replace(stderr=last.stderr)]
