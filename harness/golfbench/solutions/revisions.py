"""A file as it was in a git revision."""

import subprocess
from pathlib import Path

from ..errors import InputError
from .solution import MAX_BYTES


def read_revision(word: str, root: Path) -> tuple[Path, bytes]:
    """`REVISION:PATH`, with the path from here, from the workspace's root or from the repository's."""
    revision, _, name = word.rpartition(":") if word.startswith(":") else word.partition(":")
    complaint = "no such revision"
    for folder in [] if word.startswith("-") else dict.fromkeys([Path.cwd(), root, *root.parents]):
        try:
            found = subprocess.run(["git", "cat-file", "blob", f"{revision}:./{name}"], cwd=folder, capture_output=True)
        except FileNotFoundError:
            raise InputError(f"cannot read {word}: there is no such file, and git is not installed") from None
        if len(found.stdout) > MAX_BYTES:
            raise InputError(f"{word} is larger than the limit of {MAX_BYTES >> 20} MiB")
        if not found.returncode:
            return folder / name, found.stdout
        if folder == Path.cwd():
            complaint = found.stderr.decode(errors="replace").strip().removeprefix("fatal: ")
        if (folder / ".git").exists():
            break
    raise InputError(f"cannot read {word}: {complaint}")
