"""The server: a small, warm Python that starts solutions, enforces their limits from outside and cleans up.

Its own standard input, output and error are those of the solutions, so that a fork of it finds them just as a
fresh interpreter would. It ends, leaving nothing, as soon as its request pipe closes.
"""

from __future__ import annotations

import gc
import marshal
import os
import resource
import select
import sys
import time

from . import cleanup, function, pipes, program

TYPE_CHECKING = False
if TYPE_CHECKING:
    import signal
    from typing import Any, NoReturn

    Request = dict[str, Any]
    # The exit status, the limit that ended it, seconds, standard output, standard error, a driver's records.
    Run = tuple[int, str, float, bytes, bytes, bytes]
else:
    import _signal as signal

STDERR_KEPT = 1 << 15
POLL = 0.02


class ForkServer:
    def __init__(self, root: str, requests: int, replies: int, stderr: int, records: int) -> None:
        self.root, self.requests, self.replies, self.stderr, self.records = (root, requests, replies, stderr, records)
        self.wakeups, waker = os.pipe()
        self.private = (requests, replies, stderr, self.wakeups, waker)
        for descriptor in (stderr, self.wakeups, waker):
            os.set_blocking(descriptor, False)
        signal.set_wakeup_fd(waker, warn_on_full_buffer=False)
        signal.signal(signal.SIGCHLD, lambda *_: None)

    def serve(self) -> None:
        while True:
            request = marshal.loads(pipes.receive(self.requests))
            runs = self.answer(request)
            product = b""
            if request["collect"] and os.path.isfile(request["collect"]):
                with open(request["collect"], "rb") as file:
                    product = file.read()
            pipes.send(self.replies, marshal.dumps((runs, product)))

    def answer(self, request: Request) -> list[Run]:
        runs: list[Run] = []
        began, printed, laid = time.monotonic(), 0, None
        for number, (stdin, arguments) in enumerate(request["runs"]):
            if laid is None or laid != self.survey():  # A program may have changed its own file.
                self.lay_out(request["files"])
                laid = self.survey()
                if request["mode"] == "fork":
                    program.prepare(request["job"])
            cleanup.renew(f"{self.root}/work")
            runs.append(run := self.run(request, stdin, arguments, request["seed"] + number))
            printed += len(run[3])
            if run[1] or printed > request["output"] or time.monotonic() - began > request["slice"]:
                break
        return runs

    def lay_out(self, files: dict[str, bytes]) -> None:
        cleanup.renew(f"{self.root}/source")
        for name, content in files.items():
            with open(os.open(f"{self.root}/source/{name}", os.O_WRONLY | os.O_CREAT, 0o700), "wb") as file:
                file.write(content)

    def survey(self) -> list[tuple[str, int, int]]:
        try:
            return [(e.name, e.stat().st_mtime_ns, e.stat().st_size) for e in os.scandir(f"{self.root}/source")]
        except OSError:
            return []

    def run(self, request: Request, stdin: bytes, arguments: list[bytes], seed: int) -> Run:
        for descriptor, content in (0, stdin), (1, b""), (self.records, b""):
            program.refill(descriptor, content)
        gc.freeze()  # The child then neither scans nor copies what is here already.
        began = time.monotonic()
        child = os.fork()
        if not child:
            self.become(request, arguments, seed)
        try:
            status, limit, stderr = self.watch(child, request)
        finally:
            try:  # noqa: SIM105 (contextlib is not worth its import)
                os.killpg(child, signal.SIGKILL)
            except OSError:
                pass
            cleanup.kill_children()
        seconds = time.monotonic() - began
        stdout, records = (os.pread(file, os.fstat(file).st_size, 0) for file in (1, self.records))
        return status, limit, seconds, stdout, (stderr + _drain(self.stderr))[-STDERR_KEPT:], records

    def watch(self, child: int, request: Request) -> tuple[int, str, bytes]:
        """Wait for the end, or bring it about. A driver's clock starts again with each record that it writes."""
        stderr, limit, progress = b"", "", 0
        deadline = time.monotonic() + request["timeout"]
        while True:
            ready = select.select([self.wakeups, self.stderr, self.requests], [], [], POLL)[0]
            if self.requests in ready:
                raise EOFError
            if self.wakeups in ready:
                _drain(self.wakeups)
            if self.stderr in ready:
                stderr = (stderr + _drain(self.stderr))[-STDERR_KEPT:]
            ended, status, usage = os.wait4(child, os.WNOHANG)
            if ended:
                peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
                starved = status and peak > 0.9 * request["memory"]
                return os.waitstatus_to_exitcode(status), limit or "memory" * bool(starved), stderr
            if (written := os.fstat(self.records).st_size) != progress:
                progress, deadline = written, time.monotonic() + request["timeout"]
            if os.fstat(1).st_size >= _file_limit(request):
                limit = "output"
            elif time.monotonic() > deadline:
                limit = "timeout"
            if limit:
                os.kill(child, signal.SIGKILL)

    def become(self, request: Request, arguments: list[bytes], seed: int) -> NoReturn:
        """In the child: put on the limits, and turn into the solution."""
        os.setpgid(0, 0)
        signal.set_wakeup_fd(-1)
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        for descriptor in self.private:
            os.close(descriptor)
        if request["driven"]:
            os.dup2(self.records, function.RECORDS)
        os.close(self.records)
        os.chdir(f"{self.root}/work")
        limits = {resource.RLIMIT_CORE: 0, resource.RLIMIT_FSIZE: _file_limit(request)}
        # RLIMIT_DATA, since Node reserves far more address space than it ever uses.
        for kind, value in (limits | {resource.RLIMIT_DATA: request["memory"]}).items():
            try:  # noqa: SIM105
                resource.setrlimit(kind, (value, value))
            except (ValueError, OSError):
                pass  # macOS refuses some limits.

        if request["mode"] == "function":
            function.serve(request["job"])
        elif request["mode"] == "plain":
            program.serve_stateless(request["job"])
        elif request["mode"] == "fork":
            program.run_as_main(request["job"], arguments)
        else:
            for number in (signal.SIGPIPE, signal.SIGXFSZ):  # Python ignores these, and exec would pass that on.
                signal.signal(number, signal.SIG_DFL)
            command = [*request["command"], *arguments]
            try:
                os.execve(command[0], command, {**os.environ, "PYTHONHASHSEED": str(seed % 2**32)})
            except (OSError, ValueError) as error:
                os.write(2, f"cannot start {request['command'][0]}: {error}".encode())
                os._exit(127)
        os._exit(0)


def _file_limit(request: Request) -> int:
    """A driver stops once its cases have printed the limit in all, so one more case may double it."""
    return max(2 * int(request["output"]) + 2, 1 << 24)


def _drain(descriptor: int) -> bytes:
    try:
        return os.read(descriptor, 1 << 16)
    except BlockingIOError:
        return b""


def main() -> None:
    root, *descriptors = sys.argv[1:]
    server = ForkServer(root, *map(int, descriptors))
    own = os.getpid()
    os.mkdir(root, 0o700)
    sys.path[0] = f"{root}/source"
    try:
        server.serve()
    except (EOFError, BrokenPipeError):
        pass
    finally:
        if os.getpid() == own:  # A forked program passes here on its way to a real shutdown.
            cleanup.remove(root)
    os._exit(0)
