"""The minifiers that the scoreboard compares golfed code with."""

import shutil
import subprocess
import sys
import tempfile
import warnings
from collections.abc import Callable
from pathlib import Path

Minifier = Callable[[bytes, str | None], bytes | None]  # From source, and a name to keep, to None if it fails.


class NotInstalled(Exception):
    pass


def pyminifier(source: bytes, entry: str | None) -> bytes | None:
    """It is under the GPL, so it runs as a separate program."""
    program = shutil.which("pyminifier", path=Path(sys.executable).parent) or shutil.which("pyminifier")
    if not program:
        raise NotInstalled
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "source.py").write_bytes(source)
        try:
            run = subprocess.run([program, "source.py"], cwd=folder, capture_output=True, timeout=60, check=True)
        except (OSError, subprocess.SubprocessError):
            return None
    # It signs its work with a comment, which would be unfair to count.
    return run.stdout.partition(b"# Created by pyminifier")[0].rstrip()


def python_minifier(source: bytes, entry: str | None) -> bytes | None:
    """With its strongest options. It keeps the name `entry`, if one is given."""
    from python_minifier import RemoveAnnotationsOptions, minify

    try:
        with warnings.catch_warnings(action="ignore"):
            return minify(
                source,
                # A dataclass needs its fields' annotations.
                remove_annotations=RemoveAnnotationsOptions(remove_class_attribute_annotations=False),
                remove_literal_statements=True,
                rename_globals=True,
                preserve_globals=[entry] if entry else None,
                preserve_shebang=False,
                remove_asserts=True,
                remove_debug=True,
            ).encode()
    except Exception:  # It raises its own kinds for source that it cannot print again.
        return None


MINIFIERS: dict[str, Minifier] = {
    "pyminifier": pyminifier,
    "python-minifier": python_minifier,
}
