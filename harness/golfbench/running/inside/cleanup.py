"""Removing what a solution leaves behind."""

import os

SIGKILL = 9


def kill_children() -> None:
    """End every child. Orphans become our children, so this also ends a daemon that a solution started."""
    while True:
        try:
            if os.waitpid(-1, os.WNOHANG)[0]:
                continue
        except ChildProcessError:
            return
        if not (children := _children()):
            return
        for child in children:
            os.kill(child, SIGKILL)
        for child in children:
            os.waitpid(child, 0)


def _children() -> list[int]:
    found = []
    for name in filter(str.isdigit, os.listdir("/proc") if os.path.isdir("/proc") else []):
        try:
            with open(f"/proc/{name}/stat", "rb") as file:
                if int(file.read().rpartition(b")")[2].split()[1]) == os.getpid():
                    found.append(int(name))
        except (OSError, IndexError):
            pass  # It has just ended.
    return found


def renew(folder: str) -> None:
    """Leave an empty folder here, whatever became of it."""
    try:
        if os.lstat(folder).st_mode == 0o40700 and not os.listdir(folder):
            return
    except OSError:
        pass
    remove(folder)
    os.mkdir(folder, 0o700)


def remove(top: str) -> None:
    """Delete a tree. Inner folders are moved up rather than entered, so that no path gets too long."""
    if not _is_folder(top):
        if os.path.lexists(top):
            os.unlink(top)
        return
    os.chmod(top, 0o700)
    pending = [f"{top}/{name}" for name in os.listdir(top)]
    while pending:
        path = pending.pop()
        if not _is_folder(path):
            os.unlink(path)
            continue
        os.chmod(path, 0o700)
        for name in os.listdir(path):
            pending.append(moved := f"{top}/{os.urandom(8).hex()}")
            if _is_folder(f"{path}/{name}"):
                os.chmod(f"{path}/{name}", 0o700)
            os.rename(f"{path}/{name}", moved)
        os.rmdir(path)
    os.rmdir(top)


def _is_folder(path: str) -> bool:
    return os.path.isdir(path) and not os.path.islink(path)
