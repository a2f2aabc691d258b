"""A finite domain's inputs in a scattered order, so that any part of them is a fair sample.

The order is that of a hash of each input. It is the same on every machine, also if the domain loops over a set.
"""

import hashlib
import marshal
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from itertools import islice

from ..challenges.comparisons import Args
from ..challenges.loaded import LoadedChallenge
from ..errors import InputError
from ..files import digest
from ..running.pool import WorkerPool
from .coverage import Span

MOST_SCATTERED = 5_000_000  # A larger domain would take minutes to list before its first input could run.
CHUNK_SIZE = 1000
CANONICAL = 2  # The last version of marshal that writes equal values alike.


class Listing:
    """The whole domain, held in compressed chunks."""

    is_scattered = True

    def __init__(self, chunks: list[bytes]) -> None:
        self._chunks = chunks
        self.digest = digest(*map(_digest_of_chunk, chunks))

    def inputs(self, span: Span) -> list[Args]:
        start, stop = span
        chunks = self._chunks[start // CHUNK_SIZE : (stop - 1) // CHUNK_SIZE + 1]
        written = [each for chunk in chunks for each in marshal.loads(zlib.decompress(chunk))]
        return [marshal.loads(each) for each in written[start % CHUNK_SIZE :][: stop - start]]


class Unlisted:
    """A domain that is too large to list, in its own order. Going back means starting it again."""

    is_scattered = False

    def __init__(self, start_inputs: Callable[[], Iterator[Args]], size: int) -> None:
        self._start_inputs, self._size = start_inputs, size
        self._inputs, self._position = start_inputs(), 0
        self.digest = digest(*(marshal.dumps(args, CANONICAL) for args in islice(start_inputs(), CHUNK_SIZE)))

    def inputs(self, span: Span) -> list[Args]:
        start, stop = span
        if start < self._position:
            self._inputs, self._position = self._start_inputs(), 0
        # The last span reads on, to find a domain that is larger than it declares.
        inputs = list(islice(self._inputs, start - self._position, stop - self._position + (stop == self._size)))
        self._position = stop
        return inputs


def list_domain(pool: WorkerPool, challenge: LoadedChallenge, progress: Callable[[int], None]) -> list[bytes]:
    """The chunks of a `Listing`. `progress` is told how many inputs have been read."""
    chunks = []
    with closing(pool.stream(_counts_and_chunks, challenge)) as items:
        for item in items:
            if isinstance(item, int):
                progress(item)
            else:
                chunks.append(item)
    return chunks


def _counts_and_chunks(challenge: LoadedChallenge) -> Iterator[int | bytes]:
    import sqlite3

    try:
        with closing(sqlite3.connect("")) as database:  # A temporary one sorts on disk, in little memory.
            database.execute("CREATE TABLE inputs (hash, args)")
            inputs, count = challenge.domain_inputs(), 0
            while chunk := [marshal.dumps(args, CANONICAL) for args in islice(inputs, CHUNK_SIZE)]:
                database.executemany("INSERT INTO inputs VALUES (?, ?)", _with_hashes(chunk))
                count += len(chunk)
                yield count
            rows = database.execute("SELECT args FROM inputs ORDER BY hash, args")
            while chunk := [args for (args,) in rows.fetchmany(CHUNK_SIZE)]:
                yield zlib.compress(marshal.dumps(chunk, CANONICAL), 1)
    except sqlite3.OperationalError as error:
        raise InputError(f"cannot list the domain of {challenge.name} in the temporary folder: {error}") from None


def _with_hashes(chunk: Iterable[bytes]) -> Iterator[tuple[bytes, bytes]]:
    return ((hashlib.blake2b(args, digest_size=8).digest(), args) for args in chunk)


def _digest_of_chunk(chunk: bytes) -> str:
    return digest(zlib.decompress(chunk))  # Two builds of zlib may compress it differently.
