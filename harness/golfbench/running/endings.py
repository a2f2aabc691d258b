"""From what a fork server saw of a process to the outcome of each case."""

import re
import signal
from contextlib import suppress

from .executable import Executable
from .inside.messages import CallReport, ProcessReport
from .outcome import Ending, Outcome

_ENDINGS = {ending.value: ending for ending in Ending}  # Quicker than `Ending(word)`.
_LIMITS = (Ending.TIMEOUT, Ending.MEMORY, Ending.OUTPUT)
_NAMES_AN_ERROR = r"^\w*(Error|ERROR|Exception|panic)\b|\(\w+Error\)$|^\S+:\d+:in .*\([A-Z][\w:]*\)$|\berror[:,]"
_TRACE = (  # The lines that follow an error in Raku, Lua, Julia, R and Rust.
    r"in (block|sub|method|code|expression) |\[C\]: |\S+:\d+: in |stack traceback:|Stacktrace:|\[\d+\] |@ "
    r"|Execution halted|note: run with"
)
_COMPILER_ERROR = r"(?m)^(?:.*\berror:(?: \[.*\])?\n.*|.*(?:\berror[:\[]|undefined reference|\.go:\d+:).*)"


def process_outcome(executable: Executable, process: ProcessReport) -> Outcome:
    limits, status, stdout, seconds = executable.limits, process["status"], process["stdout"], process["seconds"]
    stderr = process["stderr"].decode(errors="replace")
    if stderr:
        stderr = re.sub(r"/\S*/golfbench-[0-9a-f]{12}/source/", "", stderr)
    out_of_memory = executable.solution.language.out_of_memory
    if len(stdout) > limits.output or status == -signal.SIGXFSZ:
        ending = Ending.OUTPUT
    elif process["limit"]:
        ending = _ENDINGS[process["limit"]]
    elif status and out_of_memory and re.search(out_of_memory, stderr):
        ending = Ending.MEMORY
    elif seconds > limits.timeout or (limits.cpu_seconds and status == -signal.SIGPROF):
        ending = Ending.TIMEOUT
    else:
        ending = Ending.CRASHED if status else Ending.RETURNED
        return Outcome(ending, _cause(status, stderr), stdout, seconds, stderr, status)
    return Outcome(ending, limits.exceeded(ending), stdout[: limits.output], seconds, stderr)


def compiler_outcome(executable: Executable, process: ProcessReport) -> Outcome:
    """A compiler's first error is the cause, and the later ones follow from it. GHC puts its text on the next line."""
    outcome = process_outcome(executable, process)
    first = re.search(_COMPILER_ERROR, outcome.stderr)
    if first and outcome.ending is Ending.CRASHED:
        return outcome._replace(value=" ".join(first[0].split())[:300])
    return outcome


def _cause(status: int, stderr: str) -> str:
    if status < 0:
        return f"killed by a signal: {signal.strsignal(-status)}"
    lines = [line.strip() for line in stderr.splitlines()[-100:] if line.strip("^~ ")]
    lines = [line for line in lines if not re.match(_TRACE, line)] or lines
    named = [line for line in lines if re.search(_NAMES_AN_ERROR, line[:400])]
    return (named or lines or [f"exit status {status}"])[-1][:300]


def call_outcomes(executable: Executable, process: ProcessReport) -> list[Outcome]:
    """One for each call that the driver reported, and one more if its process then ended badly."""
    limits, stdout = executable.limits, process["stdout"]
    outcomes, start = [], 0
    # A solution can write over its driver's reports. Those before the first garbled one still count.
    with suppress(ValueError, EOFError, TypeError, RecursionError, KeyError):
        for call in map(CallReport._make, executable.solution.codec.decode_reports(process["calls"])):
            ending, printed = _ENDINGS[call.ending], stdout[start : None if call.stdout_end < 0 else call.stdout_end]
            if len(printed) > limits.output:
                ending = Ending.OUTPUT
            elif call.seconds > limits.timeout:
                ending = Ending.TIMEOUT
            value = limits.exceeded(ending) if ending in _LIMITS else call.value
            outcomes.append(Outcome(ending, value, printed, call.seconds))
            start += len(printed)

    seconds = process["seconds"] - sum(outcome.seconds for outcome in outcomes)
    rest = process_outcome(executable, {**process, "seconds": min(seconds, limits.timeout), "stdout": stdout[start:]})
    if rest.ending is not Ending.RETURNED:
        return [*outcomes, rest]
    if not outcomes:
        return [rest._replace(ending=Ending.CRASHED, value="the process ended during the call")]
    return [*outcomes[:-1], outcomes[-1]._replace(stderr=rest.stderr)]
