"""Starting fork_servers and talking to them. Each worker keeps its own few."""

import fcntl
import marshal
import os
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from .inside import cleanup, pipes
from .interpreters import base_environment

MOST = 6
PR_SET_CHILD_SUBREAPER = 36
_START = f"""import sys
sys.path[0] = {str(Path(__file__).parent)!r}
sys.dont_write_bytecode = False
from inside.fork_server import main
sys.dont_write_bytecode = True
main()"""


class ServerLost(Exception):
    """The server ended in the middle of a request."""


class ForkServerClient:
    def __init__(self, environment: Mapping[str, str], wrapper: Sequence[str]) -> None:
        self.root = f"{'/tmp' if wrapper else _temporary_folder()}/golfbench-{os.urandom(6).hex()}"
        hears, self._requests = os.pipe()
        self._replies, answers = os.pipe()
        stderr_out, stderr_in = os.pipe()
        stdin, stdout, records = _scratch_file(), _scratch_file(), _scratch_file()
        self.pid = os.fork()
        if not self.pid:
            try:
                os.setsid()  # Out of reach of Ctrl-C, so that it lives to clean up.
                adopt_orphans()
                passed = [fcntl.fcntl(own, fcntl.F_DUPFD, 10) for own in (hears, answers, stderr_out, records)]
                for standard, descriptor in enumerate([stdin, stdout, stderr_in]):
                    os.dup2(descriptor, standard)
                os.chdir("/")
                command = [*wrapper, sys.executable, "-c", _START, self.root, *map(str, passed)]
                home = dict.fromkeys(["HOME", "TMPDIR"], f"{self.root}/work")
                os.execve(command[0], command, {**base_environment(), **home, **environment})
            finally:
                os._exit(127)
        for descriptor in hears, answers, stderr_out, stderr_in, stdin, stdout, records:
            os.close(descriptor)

    def ask(self, request: Mapping[str, Any]) -> Any:
        try:
            pipes.send(self._requests, marshal.dumps(dict(request)))
            return marshal.loads(pipes.receive(self._replies))
        except (EOFError, BrokenPipeError):
            dismiss_all()
            raise ServerLost from None

    def dismiss(self) -> None:
        os.close(self._requests)
        os.close(self._replies)
        with suppress(ChildProcessError):
            os.waitpid(self.pid, 0)


_on_duty: dict[object, ForkServerClient] = {}


def server_for(environment: Mapping[str, str], wrapper: Sequence[str]) -> ForkServerClient:
    key = (*environment.items(), *wrapper)
    _on_duty[key] = _on_duty.pop(key) if key in _on_duty else ForkServerClient(environment, wrapper)
    if len(_on_duty) > MOST:
        _on_duty.pop(next(iter(_on_duty))).dismiss()
    return _on_duty[key]


def dismiss_all() -> None:
    """A server cleans up after itself. If a solution killed it, that falls to us."""
    fork_servers = [_on_duty.pop(key) for key in list(_on_duty)]
    for server in fork_servers:
        server.dismiss()
    cleanup.kill_children()
    for server in fork_servers:
        cleanup.remove(server.root)


def adopt_orphans() -> None:
    """Become the parent of descendants that daemonise. It lasts through exec, and only Linux has it."""
    if sys.platform == "linux":
        with suppress(ImportError):
            import ctypes

            ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)


def _temporary_folder() -> str:
    folder = os.path.abspath(os.environ.get("TMPDIR") or "/tmp")
    return folder if os.access(folder, os.W_OK) else "/tmp"


def _scratch_file() -> int:
    """A file, not a pipe: it is seekable, and never blocks on a child that sleeps with it open."""
    if hasattr(os, "memfd_create"):
        return os.memfd_create("golfbench")
    import tempfile

    with tempfile.TemporaryFile() as file:
        return os.dup(file.fileno())
