"""Keeping how far `--exhaustive` has come: in the ledger for a file in `solutions/`, and else in the cache."""

from pathlib import Path

from ..files import digest
from ..judging.cache import Cache
from ..judging.coverage import Coverage
from ..judging.verdict import Result
from ..solutions.solution import Solution
from .ledger import Ledger


class KeptCoverage:
    def __init__(self, root: Path, cache: Cache, strict: bool) -> None:
        """With no cache, every run starts anew. A strict one goes on only from strict ones, which the cache has."""
        self._root, self._cache, self._strict = root, cache, strict
        Ledger(root)  # A damaged one is refused before any work.

    def load(self, solution: Solution) -> Coverage | None:
        if self._cache.folder and _is_in_ledger(solution) and not self._strict:
            return Ledger(self._root).records_of(solution.challenge).coverage_of(solution)
        kept = self._cache.get("coverage", self._key(solution))
        return Coverage(*kept) if kept else None

    def save(self, solution: Solution, coverage: Coverage) -> None:
        if _is_in_ledger(solution):
            with Ledger.editing(self._root) as ledger:
                ledger.records_of(solution.challenge).passes.add_coverage(solution.fingerprint, coverage)
        if self._strict or not _is_in_ledger(solution):
            other_shards = self.load(solution)
            if other_shards and other_shards.listing == coverage.listing:
                coverage = coverage.joined(other_shards)
            self._cache.put("coverage", self._key(solution), (*coverage,))

    def note_failure(self, result: Result) -> None:
        if _is_in_ledger(result.solution):
            with Ledger.editing(self._root) as ledger:
                ledger.records_of(result.solution.challenge).drop_passes_if_disproved(result)

    def _key(self, solution: Solution) -> str:
        challenge = solution.challenge
        return digest(solution.fingerprint, challenge.name, challenge.version, challenge.venue.name, self._strict)


def _is_in_ledger(solution: Solution) -> bool:
    return solution.name.startswith("solutions/")
