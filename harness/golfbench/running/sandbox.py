"""Wrapping a fork server in bubblewrap: no network, and no files but the system's and the interpreter's."""

import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from glob import glob
from pathlib import Path

from ..errors import InputError

SYSTEM = ["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/etc/alternatives", "/etc/ld.so.cache"]


def require_sandbox() -> None:
    if not shutil.which("bwrap"):
        raise InputError("--sandbox needs bubblewrap, which is not installed (`apt install bubblewrap`; Linux only)")
    probe = subprocess.run([*wrap(sys.executable, Path.cwd()), sys.executable, "-Sc", ""], capture_output=True)
    if probe.returncode:
        raise InputError(f"--sandbox cannot work here: {probe.stderr.decode(errors='replace').strip()}")


def wrap(interpreter: str, workspace: Path, folders: Sequence[str] = ()) -> list[str]:
    """The start of a command line that runs the rest in the sandbox. The interpreter also needs `folders`."""
    private = [Path.home(), workspace]
    words = [shutil.which("bwrap") or "bwrap", "--unshare-all", "--cap-drop", "ALL", "--die-with-parent", "--as-pid-1"]
    for path in SYSTEM:
        words += ["--ro-bind-try", path, path]
    words += ["--proc", "/proc", "--dev", "/dev", "--tmpfs", "/tmp", "--chdir", "/"]
    for folder in private:
        if any(folder.is_relative_to(path) for path in SYSTEM):
            words += ["--tmpfs", str(folder)]

    def may_show(folder: Path) -> bool:
        """An interpreter in ~/bin or ~/.local/bin must not bring the whole home with it."""
        is_system = str(folder) in SYSTEM
        return not is_system and not any(own.is_relative_to(folder) for own in [*private, Path.home() / ".local"])

    needed = [Path(sys.base_prefix), Path(sys.prefix), Path(__file__).with_name("inside")]
    for program in dict.fromkeys([sys.executable, interpreter]):
        needed += [Path(program).resolve().parent.parent, *_links(Path(program))]
    needed += [Path(path) for pattern in folders for path in glob(os.path.expanduser(pattern))]
    shown = [Path(path) for path in SYSTEM if not any(own.is_relative_to(path) for own in private)]
    for item in filter(may_show, needed):
        if not any(item.is_relative_to(folder) for folder in shown):
            shown.append(item)
            words += ["--ro-bind", str(item), str(item)]
    return words


def _links(program: Path) -> list[Path]:
    """The program, and each path that its symbolic links lead through."""
    paths = [program]
    while paths[-1].is_symlink():
        paths.append(Path(os.path.normpath(paths[-1].parent / paths[-1].readlink())))
    return paths
