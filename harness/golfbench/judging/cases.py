"""The cases of a challenge, shared among all the solutions that one judge checks."""

import math
import sys
import threading
from bisect import bisect_right
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import closing
from functools import lru_cache, partial
from itertools import count, islice

from ..challenges.comparisons import Args
from ..challenges.declaration import Case
from ..challenges.loaded import LoadedChallenge
from ..challenges.stored import StoredCases
from ..errors import BrokenChallenge
from ..files import digest
from ..running.interrupts import result_of
from ..running.pool import WorkerPool
from .batch import check_reference
from .cache import Cache, harness_digest
from .generation import CHUNK_SIZE, Chunk, generate
from .listing import MOST_SCATTERED, Listing, Unlisted, list_domain

NO_REPEAT_WITHIN = 1000  # With no such limit, each new input would be harder to find than the last.
FEWEST_NEW_CASES = 6  # A chunk with fewer shows that the generator has no more inputs to give.
CHUNKS_HELD = 16
REFERENCE_BATCH = 2000


class ChunkSeeds:
    """Which chunk each generated case came from. Shrinking finds a rare failure again only from that chunk's seed."""

    def __init__(self, seed: int) -> None:
        self.seed = seed
        self.starts: list[int] = []  # The position of each chunk's first case.

    def seed_of(self, chunk_number: int) -> str:
        return f"{self.seed}/{chunk_number}"

    def seed_at(self, position: int) -> str:
        return self.seed_of(max(0, bisect_right(self.starts, position) - 1))


class CaseSource:
    def __init__(self, pool: WorkerPool, cache: Cache) -> None:
        self._pool, self._cache = pool, cache
        self._chunks: dict[str, Future[Chunk]] = {}  # The one that was used last is at the end.
        self._lock = threading.Lock()
        self._listings: dict[str, Listing] = {}
        self._listing_lock = threading.Lock()
        self._examples = lru_cache(maxsize=4)(StoredCases.examples)

    def cache_key(self, challenge: LoadedChallenge) -> str:
        """Changes with anything that could change the challenge's generated cases or its verdicts."""
        machine = [challenge.libraries, harness_digest(), sys.version]
        return digest(challenge.name, challenge.version, challenge.venue.name, machine)

    def stored(self, challenge: LoadedChallenge) -> tuple[list[Case], list[Case]]:
        """The regressions and the examples. The reference must pass them all."""
        regressions, examples = challenge.stored.regressions(), self._examples(challenge.stored)
        cases = regressions + examples
        if not cases and not challenge.has_generator:
            raise BrokenChallenge(f"{challenge.name} has no cases")
        key = digest(self.cache_key(challenge), regressions)
        if challenge.declaration.reference and not self._cache.get("references", key):
            batches = (cases[start : start + REFERENCE_BATCH] for start in range(0, len(cases), REFERENCE_BATCH))
            for run in [self._pool.submit(_check_reference, challenge, batch) for batch in batches]:
                result_of(run)
            self._cache.put("references", key, True)
        return regressions, examples

    def generated(self, challenge: LoadedChallenge, wanted: int, seeds: ChunkSeeds) -> Iterator[Case]:
        """As many as wanted, unless the generator has fewer inputs. `seeds` learns where each chunk starts."""
        if not challenge.has_generator or not wanted:
            return
        key = self.cache_key(challenge)
        recent: dict[str, None] = {}
        given, seeds.starts = 0, []
        for number in count():
            # The next chunks are asked for too, so that all the workers generate at once.
            ahead = min(self._pool.size, math.ceil((wanted - given) / CHUNK_SIZE))
            chunk, *_ = [self._chunk(challenge, key, seeds.seed_of(number + more)) for more in range(ahead)]
            seeds.starts.append(given)
            cases, may_go_on = result_of(chunk)
            for input_digest, args, expected in cases:
                if input_digest not in recent:
                    recent[input_digest] = None
                    yield Case(args, expected)
                    given += 1
                    if given == wanted:
                        return
            if not may_go_on or given - seeds.starts[-1] < FEWEST_NEW_CASES:
                return
            for input_digest in list(recent)[:-NO_REPEAT_WITHIN]:
                del recent[input_digest]

    def _chunk(self, challenge: LoadedChallenge, challenge_key: str, seed: str) -> Future[Chunk]:
        """From memory, from the cache, or from a worker."""
        key = digest(challenge_key, seed)

        def keep(done: Future[Chunk]) -> None:
            if not done.exception():
                self._cache.put("cases", key, done.result())

        with self._lock:
            chunk = self._chunks.pop(key, None)
            if chunk is None and (cached := self._cache.get("cases", key)) is not None:
                chunk = Future()
                chunk.set_result(cached)
            elif chunk is None:
                chunk = self._pool.submit(generate, challenge, seed)
                chunk.add_done_callback(keep)
            self._chunks[key] = chunk
            if len(self._chunks) > CHUNKS_HELD + 2 * self._pool.size:
                del self._chunks[next(iter(self._chunks))]
            return chunk

    def listing(self, challenge: LoadedChallenge, progress: Callable[[int], None]) -> Listing | Unlisted:
        """The finite domain in the order of `--exhaustive`. It is listed once for all the challenge's solutions."""
        assert challenge.declaration.domain
        if (size := challenge.declaration.domain.size) > MOST_SCATTERED:
            return Unlisted(partial(self.domain, challenge), size)
        key = self.cache_key(challenge)
        with self._listing_lock:
            if key not in self._listings:
                if (chunks := self._cache.get("domains", key)) is None:
                    chunks = list_domain(self._pool, challenge, progress)
                    self._cache.put("domains", key, chunks)
                self._listings = {key: Listing(chunks)}
            return self._listings[key]

    def domain(self, challenge: LoadedChallenge) -> Iterator[Args]:
        """Every input of the finite domain. Its iterator is the challenge's own code, so it runs in a worker."""
        with closing(self._pool.stream(_domain_in_chunks, challenge)) as chunks:
            for chunk in chunks:
                yield from chunk


def _check_reference(challenge: LoadedChallenge, cases: list[Case]) -> None:
    if challenge.draft:
        from .drafts import check_draft

        check_draft(challenge, cases)
    else:
        check_reference(challenge, cases)


def _domain_in_chunks(challenge: LoadedChallenge) -> Iterator[list[Args]]:
    inputs = challenge.domain_inputs()
    while chunk := list(islice(inputs, CHUNK_SIZE)):
        yield chunk
