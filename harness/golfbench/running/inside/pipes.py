"""Whole messages over a pipe."""

import marshal
import os


def send(descriptor: int, message: bytes) -> None:
    rest = memoryview(len(message).to_bytes(8, "little") + message)
    while rest:
        rest = rest[os.write(descriptor, rest) :]


def send_data(descriptor: int, message: object) -> None:
    """For a message that is made of built-in types."""
    send(descriptor, marshal.dumps(message))  # type: ignore[arg-type]


def receive(descriptor: int) -> bytes:
    """Raises EOFError when the other side is gone."""
    return _read(descriptor, int.from_bytes(_read(descriptor, 8), "little"))


def _read(descriptor: int, size: int) -> bytes:
    parts = []
    while size:
        parts.append(part := os.read(descriptor, min(size, 1 << 16)))
        if not part:
            raise EOFError
        size -= len(part)
    return b"".join(parts)
