"""The limits on a candidate's time.

A timer raises Late in it. Code that is stuck in C, or catches that, is ended by the kernel a little later. The parent
ends a process that waits instead of running, and replaces one that has ended.
"""

import mmap
import os
import select
import signal
import time
from collections.abc import Callable
from types import FrameType

from ...running.inside import cleanup
from .messages import MOST_CANDIDATES

POLL_MS = 100
GRACE_SECONDS = 0.006  # Of CPU time, from Late to the end of the process.
COMPILING_SECONDS = WAITING_SECONDS = 1


class Late(BaseException):
    pass


class Watchdog:
    def __init__(self) -> None:
        # These three are in memory that the process shares with its parent.
        self._deadline = memoryview(mmap.mmap(-1, 8)).cast("d")
        self.is_exchanging = memoryview(mmap.mmap(-1, 1)).cast("?")
        self.fates = memoryview(mmap.mmap(-1, 4 * (MOST_CANDIDATES + 1))).cast("i")
        """Those of a job's candidates so far, after their count."""
        self._cpu_deadline = 0.0
        self.was_late = False

    def fates_so_far(self) -> list[int]:
        return self.fates[1 : self.fates[0] + 1].tolist()

    # In the process

    def allow(self, seconds: float) -> None:
        """Raise Late in what runs next, once it has used this much CPU time."""
        self.was_late = False
        self._deadline[0] = time.monotonic() + 4 * seconds + WAITING_SECONDS
        self._cpu_deadline = time.process_time() + seconds
        signal.setitimer(signal.ITIMER_PROF, 1.5 * seconds + GRACE_SECONDS)
        signal.setitimer(signal.ITIMER_REAL, seconds)  # Only this timer is finer than the kernel's tick.

    def allow_compiling(self) -> None:
        signal.setitimer(signal.ITIMER_PROF, COMPILING_SECONDS)

    def disarm(self) -> None:
        """Late is raised no more. The kernel's timer still runs, so another call must follow soon."""
        self._cpu_deadline = 0

    def stop(self) -> None:
        self._cpu_deadline = self._deadline[0] = 0
        for timer in signal.ITIMER_PROF, signal.ITIMER_REAL:
            signal.setitimer(timer, 0)

    def _on_alarm(self, number: int, frame: FrameType | None) -> None:
        if not self._cpu_deadline:
            return
        left = self._cpu_deadline - time.process_time()
        if left > 1e-4:  # The machine is busy.
            signal.setitimer(signal.ITIMER_REAL, left)
        else:
            self.was_late = True
            raise Late

    # In the parent

    def run_child(self, work: Callable[[], None], requests: int) -> int:
        """Do the work in a fork, until that ends or is stuck, and return its status. EOFError if the pipe closes."""
        self._deadline[0] = self.fates[0] = 0
        ended, alive = os.pipe()
        if not (child := os.fork()):
            try:
                signal.signal(signal.SIGALRM, self._on_alarm)
                work()
                os._exit(0)
            finally:
                os._exit(1)
        os.close(alive)
        hangups = select.poll()
        for descriptor in ended, requests:
            hangups.register(descriptor, 0)
        while not (closed := dict(hangups.poll(POLL_MS))) and not 0 < self._deadline[0] < time.monotonic():
            pass
        if ended not in closed:
            os.kill(child, signal.SIGKILL)
        status = os.waitpid(child, 0)[1]
        cleanup.kill_children()
        os.close(ended)
        if requests in closed:
            raise EOFError
        return status
