"""Reading files as people save them, and writing files atomically."""

import codecs
import fcntl
import hashlib
import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from .errors import InputError

MAX_TEXT = 256 << 20


def read_bytes(path: Path, limit: int = MAX_TEXT) -> bytes:
    try:
        with path.open("rb") as file:
            # A pipe has no size to ask for, and is cut at the limit instead.
            size = os.fstat(file.fileno()).st_size
            data = b"" if size > limit else file.read(size + 1 if size else limit + 1)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    if max(size, len(data)) > limit:
        raise InputError(f"{path} is larger than the limit of {limit >> 20} MiB")
    return data


def decode(data: bytes, place: object) -> str:
    """Text without a BOM and with plain newlines."""
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = data.decode("utf-16" if wide else "utf-8")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(f"{place}, line {line}: this is not UTF-8; save it as UTF-8") from None
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def is_utf8(data: bytes) -> bool:
    return data.decode(errors="replace").encode() == data


def read_text(path: Path, limit: int = MAX_TEXT) -> str:
    return decode(read_bytes(path, limit), path)


def write(path: Path, content: bytes | str, *, durable: bool = True) -> None:
    """Replace a file atomically. `durable=False` skips the wait for the disk, for what can be computed again."""
    data = content.encode(errors="backslashreplace") if isinstance(content, str) else content
    try:
        if path.exists() and not path.is_file():  # Renaming over /dev/stdout or a pipe would destroy it.
            path.write_bytes(data)
        else:
            _replace(path.resolve(), data, durable)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None


def _replace(path: Path, data: bytes, durable: bool) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".golfbench-{os.getpid()}-{threading.get_native_id()}.tmp")
    try:
        with draft.open("wb") as file:
            file.write(data)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        if path.exists():
            draft.chmod(path.stat().st_mode)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Keep other runs out for the length of the block. The lock is on the folder itself, so it leaves no file."""
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
    finally:
        os.close(descriptor)


def digest(*parts: object) -> str:
    """A short hash. Parts that are not bytes count by their repr."""
    summary = hashlib.sha256()
    for part in parts:
        data = part if isinstance(part, bytes) else ascii(part).encode()
        summary.update(b"%d:" % len(data))
        summary.update(data)
    return summary.hexdigest()[:20]
