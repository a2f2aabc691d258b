"""Making a solution ready to run: its interpreter, its limits, its sandbox and its binary."""

import io

from ..files import digest, is_utf8
from ..languages.table import UNKNOWN
from ..running import machine
from ..running.executable import Executable
from ..running.interpreters import find_interpreter
from ..running.outcome import Limits
from ..running.pool import WorkerPool
from ..running.runner import compile_solution
from ..solutions.solution import Solution
from ..workspace import MARKER, Settings, Workspace
from .cache import Cache, harness_digest
from .verdict import Failure, Verdict
from .warnings import only_programs


class CannotRun(Exception):
    """There is no interpreter, the venue refuses the file, or it does not compile."""

    def __init__(self, verdict: Verdict, reason: str, stderr: str = "") -> None:
        super().__init__(reason)
        self.failure = Failure(verdict, reason, stderr=stderr)


def prepare(solution: Solution, workspace: Workspace, sandbox: bool, pool: WorkerPool, cache: Cache) -> Executable:
    executable = prepare_uncompiled(solution, workspace, sandbox)
    return executable._replace(binary=_binary(executable, pool, cache)) if solution.language.compile else executable


def prepare_uncompiled(solution: Solution, workspace: Workspace, sandbox: bool) -> Executable:
    language = solution.language
    if language is UNKNOWN:
        raise CannotRun(Verdict.SKIPPED, "no language has this extension; name one in solutions.toml")
    if language.is_only_counted:
        advice = f"name its `commands` under [languages.{language.name}] in {MARKER}"
        raise CannotRun(Verdict.SKIPPED, f"{language.title} is only counted; to run it, {advice}")
    if not (interpreter := find_interpreter(language)):
        advice = f"; get it with {language.install}" if language.install else ""
        raise CannotRun(Verdict.SKIPPED, f"{' or '.join(language.commands)} is not installed{advice}")
    _check_venue_rules(solution)
    executable = Executable(solution, interpreter, _limits(solution, workspace.settings))
    if sandbox:
        from ..running.sandbox import wrap

        executable = executable._replace(sandbox=tuple(wrap(interpreter.path, workspace.root, language.folders)))
    return executable


def _check_venue_rules(solution: Solution) -> None:
    venue, convention = solution.challenge.venue, solution.convention
    if convention.form not in venue.forms or (convention.is_function and not solution.language.functions):
        raise CannotRun(Verdict.ERROR, f"{venue.name} takes only {venue.forms[0]}s")
    if venue.text_only and (b"\0" in solution.code or not is_utf8(solution.code)):
        raise CannotRun(Verdict.ERROR, f"{venue.name} takes only UTF-8 source without NUL")
    if venue.source_kib and len(solution.code) >= venue.source_kib * 1024:
        raise CannotRun(Verdict.ERROR, f"{venue.name} takes only source of less than {venue.source_kib} KiB")
    if solution.source_is_on_stdin and solution.language.is_python3 and _declares_an_encoding(solution.source):
        raise CannotRun(Verdict.ERROR, f"on {venue.name} Python reads a pipe, where a coding line is an error")


def _declares_an_encoding(source: bytes) -> bool:
    """One that Python must go back and read the source again for. It does so for all but UTF-8."""
    from tokenize import detect_encoding

    try:
        return detect_encoding(io.BytesIO(source).readline)[0] not in ("utf-8", "utf-8-sig")
    except SyntaxError:
        return False  # Python itself will say what is wrong.


def _limits(solution: Solution, settings: Settings) -> Limits:
    challenge, venue = solution.challenge, solution.challenge.venue
    return Limits(
        timeout=solution.settings.timeout or challenge.declaration.timeout or venue.timeout or settings.timeout,
        memory=int(settings.memory_mib * 2**20),
        output=int((venue.output_kib or settings.output_kib) * 1024),
    )


def _binary(executable: Executable, pool: WorkerPool, cache: Cache) -> bytes:
    solution = executable.solution
    how = [solution.language, solution.source_words, executable.interpreter.identity, harness_digest()]
    challenge = solution.challenge  # A function's types may come from its cases.
    cases = [challenge.version, challenge.stored.declared_key] if solution.convention.is_function else []
    key = digest(solution.fingerprint, how, cases)
    binary: bytes | None = cache.get("binaries", key)
    if not binary:
        binary, outcome = pool.call(compile_solution, executable)
        if not binary:
            machine.raise_if_at_fault(outcome.stderr, in_sandbox=bool(executable.sandbox))
            lacks_main = not solution.language.functions and b"main" not in solution.source
            cause = only_programs(solution.language) if lacks_main else outcome.value
            raise CannotRun(Verdict.ERROR, f"it does not compile: {cause}", outcome.stderr)
        cache.put("binaries", key, binary)
    return binary
