"""Finding a language's interpreter or compiler on this machine."""

import os
import re
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ..languages.table import Language


class Interpreter(NamedTuple):
    path: str
    version: str
    identity: str  # Changes whenever the program is replaced.

    @property
    def is_own(self) -> bool:
        """Whether this is the Python that runs golfbench."""
        return self.path == sys.executable


def base_environment() -> dict[str, str]:
    """Nothing else is inherited: PYTHONUNBUFFERED alone changes what a program prints."""
    return {
        "PATH": os.environ.get("PATH", os.defpath),
        "LANG": "C.UTF-8",
        "PYTHONDONTWRITEBYTECODE": "1",
        "OPENBLAS_NUM_THREADS": "1",  # NumPy's buffers for each core would count against the memory limit.
    }


@cache
def find_interpreter(language: Language) -> Interpreter | None:
    if language.name == "python" and not language.commands:
        return _described(sys.executable, sys.version)
    for path in dict.fromkeys(_candidates(language.commands)):
        if os.path.isfile(path) and os.access(path, os.X_OK) and (found := _probed(path, language)):
            return found
    return None


def _candidates(commands: tuple[str, ...]) -> Iterator[str]:
    """PATH, then pyenv's and uv's installs, newest first, then shims, which are slow and often lead nowhere."""
    home = Path.home()
    data = Path(os.environ.get("XDG_DATA_HOME", home / ".local/share"))
    stores = [
        Path(os.environ.get("PYENV_ROOT", home / ".pyenv")) / "versions",
        Path(os.environ.get("UV_PYTHON_INSTALL_DIR", data / "uv/python")),
    ]
    on_path = [Path(folder) for folder in os.get_exec_path() if folder]
    installs = [folder for store in stores for folder in sorted(store.glob("*/bin"), key=_newest_first)]
    for folder in sorted(on_path + installs, key=lambda folder: folder.name == "shims"):
        yield from (str((folder / os.path.expanduser(command)).absolute()) for command in commands)
    if f"python3.{sys.version_info.minor}" in commands:
        yield sys.executable


def _newest_first(folder: Path) -> list[int]:
    return [-int(number) for number in re.findall(r"\d+", folder.parent.name)]


def _probed(path: str, language: Language) -> Interpreter | None:
    import subprocess

    if language.skip_probe:
        return _described(path, "")
    try:
        command = [path, *language.probe]
        probe = subprocess.run(command, input=b"", capture_output=True, env=base_environment(), timeout=20, cwd="/")
    except (OSError, subprocess.TimeoutExpired):
        return None
    return None if probe.returncode else _described(path, (probe.stdout + probe.stderr).decode(errors="replace"))


def _described(path: str, banner: str) -> Interpreter:
    status = os.stat(path)
    version = re.search(r"\d+(\.\d+)+", banner)
    return Interpreter(path, version[0] if version else "", f"{path} {status.st_size} {status.st_mtime_ns} {banner}")
