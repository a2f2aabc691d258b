"""Writing to the terminal: results on standard output, progress on standard error."""

import json
import os
import re
import sys
import threading
import time
from collections.abc import Iterable
from typing import Any, TextIO

from ..challenges.picture import Span
from ..wording import duration
from .visible import visible, width_of

CODES = {"red": "31", "green": "32", "yellow": "33", "blue": "94", "magenta": "35", "cyan": "36", "grey": "90"}
CODES |= {"orange": "38;5;208", "brown": "38;5;130", "black": "2", "bold": "1", "dim": "2"}

QUIET_SECONDS = 4

_lock = threading.RLock()
_status_shown = False
_last_written = 0.0


def _out() -> TextIO:
    # Commands point sys.stdout at standard error, so that a print in a challenge cannot spoil the results.
    return sys.__stdout__ or sys.stdout


def columns() -> int:
    try:
        return max(40, os.get_terminal_size(_out().fileno()).columns or 80)
    except OSError:
        return 100


def height(lines: Iterable[str]) -> int:
    """How many rows of the screen the lines take, once the terminal has wrapped them."""
    return sum(max(1, -(-width_of(re.sub(r"\x1b\[[\d;]*m", "", line)) // columns())) for line in lines)


def can_show(text: str) -> bool:
    """Whether the text, copied from the terminal, has the bytes that it has as a file's name."""
    return text.isprintable() and text.encode(_out().encoding, "replace") == os.fsencode(text)


def has_colour() -> bool:
    return _out().isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def paint(text: str, colour: str) -> str:
    return f"\x1b[{CODES[colour]}m{text}\x1b[0m" if text and colour in CODES and has_colour() else text


def painted(spans: Iterable[Span]) -> str:
    """Spans come from challenges and may quote a solution, so they are made visible here."""
    pairs = ((span, "") if isinstance(span, str) else span for span in spans)
    parts = ("\n".join(paint(visible(line), colour) for line in text.split("\n")) for text, colour in pairs)
    return "".join(parts).rstrip("\n")


def say(*lines: str) -> None:
    _write(_out(), *lines)


def _write(stream: TextIO, *lines: str) -> None:
    global _last_written
    with _lock:
        status("")
        print(*lines, sep="\n", file=stream, flush=True)
        _last_written = time.monotonic()


def say_bytes(data: bytes) -> None:
    """Exact bytes to a file or pipe, but nothing raw to a terminal."""
    if _out().isatty():
        say(visible(data.decode(errors="backslashreplace"), keep="\n\t"))
    else:
        _out().buffer.write(data)
        _out().flush()


def say_json(value: Any) -> None:
    say(json.dumps(value))


def warn(message: str) -> None:
    _write(sys.stderr, visible(message))


def status(line: str) -> None:
    """Show a line that the next one overwrites. Only a terminal gets it."""
    global _status_shown
    with _lock:
        if (line or _status_shown) and sys.stderr.isatty():
            print("\r\x1b[K" + visible(line)[: columns() - 1], end="", file=sys.stderr, flush=True)
            _status_shown = bool(line)


class Progress:
    """A status line. A log gets a line whenever nothing else has been written for some seconds."""

    def __init__(self) -> None:
        self._started = self._shown = time.monotonic()
        self._first_seen: dict[tuple[str, str], tuple[float, int]] = {}  # The time, and the cases done by then.

    def __call__(self, name: str, stage: str, done: int, total: int) -> None:
        now = time.monotonic()
        since, done_then = self._first_seen.setdefault((name, stage), (now, done))
        if done >= total:
            del self._first_seen[name, stage]
        line = f"{stage} {done:,}/{total:,}" if total else stage
        if stage in ("listing", "exhaustive") and done_then < done < total:
            line += f", {duration((now - since) / (done - done_then) * (total - done))} left"
        if sys.stderr.isatty():
            if now - self._shown > 0.1 or not total:
                self._shown = now
                status(f"{line}  {name}")
        # A run of hours should not fill the log.
        elif now - max(self._started, _last_written) > min(60, max(QUIET_SECONDS, (now - self._started) / 20)):
            warn(f"{line}  {name}")
