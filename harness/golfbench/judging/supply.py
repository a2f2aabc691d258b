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
from ..challenges.hole import Hole
from ..errors import BrokenChallenge
from ..files import digest
from ..running.crew import Crew
from ..running.interrupts import result_of
from .attempt import audit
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


class Supply:
    def __init__(self, crew: Crew, cache: Cache) -> None:
        self._crew, self._cache = crew, cache
        self._chunks: dict[str, Future[Chunk]] = {}
        self._lock = threading.Lock()
        self._examples = lru_cache(maxsize=4)(Hole.examples)

    def identity(self, hole: Hole) -> str:
        libraries = fingerprint.libraries(hole.topic) if hole.topic else ""
        return digest(hole.name, hole.version, hole.venue.name, libraries, harness_version(), sys.version)

    def stored(self, hole: Hole) -> tuple[list[Case], list[Case]]:
        """The regressions and the examples, once the reference has passed them."""
        regressions, examples = hole.regressions(), self._examples(hole)
        cases = regressions + examples
        if not cases and hole.challenge.strategy is None:
            raise BrokenChallenge(f"{hole.name} has no cases")
        key = digest(self.identity(hole), regressions)
        if hole.challenge.reference and not self._cache.get("audits", key):
            for task in [self._crew.submit(audit, hole, cases[at : at + 2000]) for at in range(0, len(cases), 2000)]:
                result_of(task)
            self._cache.put("audits", key, True)
        return regressions, examples

    def generated(self, hole: Hole, wanted: int, seed: object, origins: Origins | None = None) -> Iterator[Case]:
        """Different cases, fewer than wanted only if the strategy runs dry. `origins` is filled in on the way."""
        if hole.challenge.strategy is None or not wanted:
            return
        identity = self.identity(hole)
        recent: dict[str, None] = {}
        given = 0
        for index in count():
            ahead = min(self._crew.size, -(-(wanted - given) // CHUNK))
            chunk, *_ = [self._chunk(hole, identity, _chunk_seed(seed, index + more)) for more in range(ahead)]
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

    def _chunk(self, hole: Hole, identity: str, seed: str) -> Future[Chunk]:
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
                chunk = self._crew.submit(generate, hole, seed)
                chunk.add_done_callback(keep)
            self._chunks[key] = chunk
            if len(self._chunks) > CHUNKS_HELD + 2 * self._crew.size:
                del self._chunks[next(iter(self._chunks))]
            return chunk


def whole_domain(hole: Hole) -> Iterator[Args]:
    """Streamed, and held to its declared size: the scoreboard will say that all of it ran."""
    domain = hole.challenge.domain
    if domain is None:
        return
    inputs = hole.guarded("domain", lambda: iter(domain.inputs()))
    done, size = object(), 0
    while (args := hole.guarded("domain", lambda: next(inputs, done))) is not done:
        size += 1
        yield args if isinstance(args, tuple) else (args,)
    if size != domain.size:
        raise BrokenChallenge(f"the domain of {hole.name} has {size:,} inputs, but declares {domain.size:,}")
