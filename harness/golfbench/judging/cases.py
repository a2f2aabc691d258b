"""The cases of a challenge, shared among all the solutions that are judged in one run."""

import sys
import threading
from bisect import bisect_right
from collections.abc import Iterator
from concurrent.futures import Future
from functools import lru_cache
from itertools import count
from typing import Any

from ..challenges import fingerprint
from ..challenges.comparisons import Args
from ..challenges.declaration import Case
from ..challenges.loaded import LoadedChallenge
from ..errors import BrokenChallenge
from ..files import digest
from ..running.interrupts import result_of
from ..running.pool import WorkerPool
from .batch import audit
from .cache import Cache, harness_version
from .generation import CHUNK, generate

Chunk = list[tuple[str, Args, Any]]
WINDOW = 1000  # No input repeats within this many. With no limit, each new one would be harder to find.
CHUNKS_HELD = 16


class Origins:
    """Where the chunks of a series start. Shrinking finds a rare failure again only from its own chunk's seed."""

    def __init__(self, seed: object) -> None:
        self.seed = seed
        self.starts: list[int] = []

    def seed_at(self, position: int) -> str:
        return _chunk_seed(self.seed, max(0, bisect_right(self.starts, position) - 1))


def _chunk_seed(seed: object, index: int) -> str:
    return f"{seed}/{index}"


class CaseSource:
    def __init__(self, pool: WorkerPool, cache: Cache) -> None:
        self._crew, self._cache = pool, cache
        self._chunks: dict[str, Future[Chunk]] = {}
        self._lock = threading.Lock()
        self._examples = lru_cache(maxsize=4)(LoadedChallenge.examples)

    def identity(self, challenge: LoadedChallenge) -> str:
        libraries = fingerprint.libraries(challenge.topic) if challenge.topic else ""
        return digest(
            challenge.name, challenge.version, challenge.venue.name, libraries, harness_version(), sys.version
        )

    def stored(self, challenge: LoadedChallenge) -> tuple[list[Case], list[Case]]:
        """The regressions and the examples, once the reference has passed them."""
        regressions, examples = challenge.regressions(), self._examples(challenge)
        cases = regressions + examples
        if not cases and challenge.declaration.strategy is None:
            raise BrokenChallenge(f"{challenge.name} has no cases")
        key = digest(self.identity(challenge), regressions)
        if challenge.declaration.reference and not self._cache.get("audits", key):
            for task in [
                self._crew.submit(audit, challenge, cases[at : at + 2000]) for at in range(0, len(cases), 2000)
            ]:
                result_of(task)
            self._cache.put("audits", key, True)
        return regressions, examples

    def generated(
        self, challenge: LoadedChallenge, wanted: int, seed: object, origins: Origins | None = None
    ) -> Iterator[Case]:
        """Different cases, fewer than wanted only if the strategy runs dry. `origins` is filled in on the way."""
        if challenge.declaration.strategy is None or not wanted:
            return
        identity = self.identity(challenge)
        recent: dict[str, None] = {}
        given = 0
        for index in count():
            ahead = min(self._crew.size, -(-(wanted - given) // CHUNK))
            chunk, *_ = [self._chunk(challenge, identity, _chunk_seed(seed, index + more)) for more in range(ahead)]
            before = given
            if origins:
                origins.starts.append(given)
            for name, args, expected in result_of(chunk):
                if name not in recent:
                    recent[name] = None
                    yield Case(args, expected)
                    given += 1
                    if given == wanted:
                        return
            if given - before <= CHUNK // 50:
                return
            for name in list(recent)[:-WINDOW]:
                del recent[name]

    def _chunk(self, challenge: LoadedChallenge, identity: str, seed: str) -> Future[Chunk]:
        key = digest(identity, seed)

        def keep(done: Future[Chunk]) -> None:
            if not done.exception():
                self._cache.put("cases", key, done.result())

        with self._lock:
            chunk = self._chunks.pop(key, None)
            if chunk is None and (cached := self._cache.get("cases", key)) is not None:
                chunk = Future()
                chunk.set_result(cached)
            elif chunk is None:
                chunk = self._crew.submit(generate, challenge, seed)
                chunk.add_done_callback(keep)
            self._chunks[key] = chunk
            if len(self._chunks) > CHUNKS_HELD + 2 * self._crew.size:
                del self._chunks[next(iter(self._chunks))]
            return chunk


def whole_domain(challenge: LoadedChallenge) -> Iterator[Args]:
    """Streamed, and held to its declared size: the scoreboard will say that all of it ran."""
    domain = challenge.declaration.domain
    if domain is None:
        return
    inputs = challenge.guarded("domain", lambda: iter(domain.inputs()))
    done, size = object(), 0
    while (args := challenge.guarded("domain", lambda: next(inputs, done))) is not done:
        size += 1
        yield args if isinstance(args, tuple) else (args,)
    if size != domain.size:
        raise BrokenChallenge(f"the domain of {challenge.name} has {size:,} inputs, but declares {domain.size:,}")
