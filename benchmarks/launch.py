"""Run a command, and write its seconds, CPU seconds, peak MB and status to the file that the first argument names.

Linux starts a child's peak memory at its parent's, so the parent has to be a process as small as this one.
"""

import os
import sys
import time

if __name__ == "__main__":
    report, *command = sys.argv[1:]
    began = time.perf_counter()
    _, status, usage = os.wait4(os.posix_spawnp(command[0], command, os.environ), 0)
    seconds, cpu_seconds = time.perf_counter() - began, usage.ru_utime + usage.ru_stime
    with open(report, "w") as file:
        print(seconds, cpu_seconds, usage.ru_maxrss / 1000, os.waitstatus_to_exitcode(status), file=file)
