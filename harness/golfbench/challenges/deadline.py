"""The deadline of the call into a challenge's code that this process is making."""

import mmap
import signal
import struct
import threading
import time
from typing import Any

_LAYOUT = struct.Struct("d512p")  # When the call must end (0 if there is none), and words that name it.


class DeadlinePassed(BaseException):
    """Not an Exception, so that neither the challenge's code nor Hypothesis catches it and goes on."""


class OwnDeadline:
    """A timer in the command's own process. Python delivers its signal only to the main thread."""

    def __init__(self) -> None:
        self._replaced_handler: Any = None

    def start(self, seconds: float, call: str) -> None:
        self.stop()
        if threading.current_thread() is threading.main_thread():
            self._replaced_handler = signal.signal(signal.SIGALRM, self._interrupt)
            signal.setitimer(signal.ITIMER_REAL, seconds)

    def stop(self) -> None:
        if threading.current_thread() is threading.main_thread() and self._replaced_handler is not None:
            signal.setitimer(signal.ITIMER_REAL, 0)
            signal.signal(signal.SIGALRM, self._replaced_handler)
            self._replaced_handler = None

    def _interrupt(self, *_: object) -> None:
        raise DeadlinePassed


class SharedDeadline:
    """A worker's deadline, in memory that its parent reads. The parent can end even a call that is stuck in C."""

    def __init__(self) -> None:
        self._memory = mmap.mmap(-1, _LAYOUT.size)

    def use_in_this_process(self) -> None:
        """In the worker: use this deadline from now on, and give up an overdue call on SIGALRM."""
        global current
        current = self
        signal.signal(signal.SIGALRM, self._interrupt)

    def start(self, seconds: float, call: str) -> None:
        self._memory[:] = _LAYOUT.pack(time.monotonic() + seconds, call.encode())

    def stop(self) -> None:
        self._memory[:8] = bytes(8)

    def overdue(self) -> tuple[float, str] | None:
        """By how many seconds a call is late, and the words that name it."""
        deadline, call = _LAYOUT.unpack(self._memory[:])
        late = time.monotonic() - deadline
        return (late, call.decode(errors="replace")) if deadline and late > 0 else None

    def _interrupt(self, *_: object) -> None:
        if self.overdue():  # The call may have ended since the parent looked.
            raise DeadlinePassed


current: OwnDeadline | SharedDeadline = OwnDeadline()
